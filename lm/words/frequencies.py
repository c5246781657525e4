"""How often each word or phrase occurs."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from lm.arrays import Floats, Ints, descending, gather, group_blocks
from lm.parallel import thread_stream
from lm.tokens.counting import phrase_levels, spell, symbols_of
from lm.tokens.tokens import Strings, Tokens, as_series, as_strings, count_by_group, groups_with
from lm.words.counts import in_rank_order


def frequencies(
    tokens: Tokens, n: int = 1, *, min_count: int = 1, documents: bool = True, dispersion: bool = False
) -> pd.DataFrame:
    """rank, term, count, documents and per_million for each n-gram, most frequent first.

    `dispersion` adds how evenly each is spread over the documents, from near 0 to 1: one minus Gries's DP.
    `documents=False` leaves that column out, which saves time.
    """
    listed = tokens.corpus.word_counts
    if listed is not None and n == 1 and not tokens.tokenizer.by_character:
        table = in_rank_order(listed[listed["count"] > 0])
        table = table.assign(documents=1, per_million=table["count"] * 1e6 / table["count"].sum())
        return table[table["count"] >= min_count]
    if listed is not None:
        tokens.require_text()

    levels, at = phrase_levels(tokens, n, locate=documents or dispersion)
    counts = levels[-1].counts
    order = descending(counts)[: np.count_nonzero(counts >= max(min_count, 1))]
    terms = spell(symbols_of(levels, order), tokens.vocabulary, tokens.tokenizer.separator)
    shown = gather(counts, order).astype(np.int64, copy=False)
    columns = {"rank": np.arange(1, len(order) + 1), "term": as_series(terms), "count": shown}
    evenness = {}
    if dispersion:
        spread = tokens.by_document if n == 1 else count_by_group(at, tokens.document_offsets, len(counts))
        columns["documents"], evenness["dispersion"] = _spread(spread, counts, order)
    elif documents:
        columns["documents"] = gather(groups_with(at, tokens.document_offsets, len(counts)), order)
    return pd.DataFrame(columns | {"per_million": shown * (1e6 / max(counts.sum(), 1))} | evenness, copy=False)


def _spread(by_document: sparse.csr_array, counts: Ints, which: Ints) -> tuple[Ints, Floats]:
    """For some terms: their documents, and the overlap between how they and how all terms are shared among those."""
    bounds, shares = by_document.indptr, by_document.sum(axis=1) / max(counts.sum(), 1)

    def overlaps(rows: slice) -> tuple[Ints, Floats]:
        entries = slice(bounds[rows.start], bounds[rows.stop])
        terms = by_document.indices[entries].astype(np.intp)
        expected = np.repeat(shares[rows], np.diff(bounds[rows.start : rows.stop + 1])) * counts.take(terms)
        return terms, np.minimum(by_document.data[entries], expected, out=expected)

    documents, overlap = np.zeros(len(counts), np.int64), np.zeros(len(counts))
    for terms, shared in thread_stream(overlaps, group_blocks(bounds, 1 << 18)):
        np.add.at(documents, terms, 1)
        np.add.at(overlap, terms, shared)
    return gather(documents, which), gather(overlap, which) / gather(counts, which)


def hide(table: pd.DataFrame, stop_words: Strings) -> pd.DataFrame:
    """The table without the rows whose term holds a stop word. No count, rank or total changes."""
    stops = as_strings(stop_words)
    if not len(stops):
        return table
    words = pc.split_pattern(as_strings(table["term"]), " ")
    hidden = np.zeros(len(table), bool)
    hidden[pc.list_parent_indices(words).filter(pc.is_in(pc.list_flatten(words), stops)).to_numpy()] = True
    return table[~hidden]


def containing(table: pd.DataFrame, text: str) -> pd.DataFrame:
    """The rows whose term contains some text, in any letter case."""
    if not text.strip():
        return table
    wanted = text.strip().replace("’", "'")
    return table[pc.match_substring(pa.array(table["term"]), wanted, ignore_case=True).to_numpy(zero_copy_only=False)]
