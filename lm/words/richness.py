"""How large and varied a vocabulary is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import gammaln

from lm.arrays import Floats, Ints, run_starts
from lm.errors import InputError
from lm.parallel import blocks, thread_stream
from lm.tokens.tokens import Tokens
from lm.words.counts import Counts, ranked
from lm.words.zipf import log_spaced

DIVERSITY_SAMPLE = 100


def spectrum(counts: Counts) -> pd.DataFrame:
    """count, words: how many different words occur once, twice and so on."""
    values, words = np.unique(ranked(counts), return_counts=True)
    return pd.DataFrame({"count": values.astype(np.int64), "words": words})


@dataclass(frozen=True, eq=False)
class Growth:
    """The `types` met in the first so many `tokens`, and Heaps' law for them: types = constant * tokens ** exponent."""

    tokens: Ints
    types: Ints
    constant: float
    exponent: float


def vocabulary_growth(tokens: Tokens) -> Growth:
    """Heaps' law is fitted on log scales, leaving out the first hundredth of the text, where most words are new."""
    tokens.require_text()
    if len(tokens) < 10:
        raise InputError("This text is too short to show how its vocabulary grows.")
    first_seen = np.full(len(tokens.vocabulary), len(tokens))
    unseen = np.ones(len(first_seen), bool)

    def unmet(part: slice) -> Ints:
        """It may include terms of earlier blocks that are still on their way, which does no harm."""
        return part.start + np.flatnonzero(unseen.take(tokens.ids[part]))

    for new in thread_stream(unmet, blocks(len(tokens), 1 << 17)):
        np.minimum.at(first_seen, tokens.ids[new], new)
        unseen[tokens.ids[new]] = False
    read = np.union1d(log_spaced(1, len(tokens), 150), np.linspace(1, len(tokens), 150).astype(np.int64))
    types = np.searchsorted(np.sort(first_seen), read)
    fitted = read >= len(tokens) / 100
    exponent, intercept = np.polyfit(np.log(read[fitted]), np.log(types[fitted]), 1)
    return Growth(read, types, float(np.exp(intercept)), max(0.0, float(exponent)))


def _diversity(counts: sparse.csr_array, sizes: Ints) -> Floats:
    """For each row, the different words expected among 100 of its tokens drawn at random. NaN if it has fewer."""
    result = np.full(len(sizes), np.nan)
    rows = counts[sizes >= DIVERSITY_SAMPLE]
    total = np.repeat(sizes[sizes >= DIVERSITY_SAMPLE], np.diff(rows.indptr)) + 1.0
    others = total - rows.data
    log_missed = gammaln(others) - gammaln(total) + gammaln(total - DIVERSITY_SAMPLE)
    log_missed -= gammaln(np.maximum(others - DIVERSITY_SAMPLE, 0))
    result[sizes >= DIVERSITY_SAMPLE] = np.add.reduceat(-np.expm1(log_missed), rows.indptr[:-1])
    return result


def _measures(counts: sparse.csr_array, lines: Ints) -> pd.DataFrame:
    sizes = counts.sum(axis=1)
    once = np.diff(np.searchsorted(np.flatnonzero(counts.data == 1), counts.indptr))
    types = np.diff(counts.indptr)
    return pd.DataFrame(
        {"lines": lines, "tokens": sizes, "types": types, "once": once, "diversity": _diversity(counts, sizes)}
    )


def summarise(tokens: Tokens) -> tuple[pd.Series, pd.DataFrame]:
    """Lines that hold a word, tokens, types, words used once and diversity: for the corpus, and for each document."""
    tokens.require_text()
    text, offsets = tokens.corpus.utf8
    breaks = np.concatenate([offsets, *(np.flatnonzero(text[part] == 10) + part.start for part in blocks(len(text)))])
    line_starts = np.searchsorted(tokens.starts, np.sort(breaks.astype(np.uint32)))
    line_starts = line_starts[run_starts(line_starts)]
    lines = np.diff(np.searchsorted(line_starts, tokens.document_offsets))
    whole = _measures(sparse.csr_array(tokens.counts[None, :]), lines.sum(keepdims=True)).iloc[0]
    return whole, tokens.corpus.documents[["id", "name", "label"]].join(_measures(tokens.by_document, lines))
