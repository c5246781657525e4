"""Where a query matches: in a text, or in the rows of a table that was counted from it."""

import re
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lm import progress
from lm.arrays import Ints, Mask, gather, offsets_of, spread
from lm.errors import InputError
from lm.languages.elisions import APOSTROPHES
from lm.parallel import blocks, thread_map
from lm.search.query import Query, Word, escaped, readings
from lm.strings import look_up, matching, rows_where
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

_BETWEEN = pa.scalar(" ", pa.large_string())
_SPACE = r"[\s\pZ]"
# A keyboard has one mark where print has several. A line may end after a hyphen.
_ALIKE = {
    **dict.fromkeys(APOSTROPHES, f"[{APOSTROPHES}]"),
    **dict.fromkeys('"“”„', '["“”„]'),
    **dict.fromkeys("-‐‑", r"[-‐‑](?:\r?\n *)?"),
    **{mark: f"[{pair}]" for pair in [",，", "?？", "!！", ":：", ";；"] for mark in pair},
    "…": r"(?:…|\.\.\.)",
    " ": f"{_SPACE}+",
}


@dataclass(frozen=True, eq=False)
class Hits:
    """The token at which each match starts, and how many it has."""

    tokens: Tokens
    query: Query
    positions: Ints
    lengths: Ints

    def __len__(self) -> int:
        return len(self.positions)

    def phrases(self, which: slice = slice(None)) -> pa.LargeStringArray:
        """Each match as a table would list it."""
        starts, lengths = self.positions[which], self.lengths[which]
        terms = self.tokens.vocabulary.take(self.tokens.ids[spread(starts, starts + lengths)])
        return pc.binary_join(pa.LargeListArray.from_arrays(offsets_of(lengths), terms), _BETWEEN)

    def take(self, which: Ints) -> "Hits":
        return replace(self, positions=gather(self.positions, which), lengths=gather(self.lengths, which))


def find(tokens: Tokens, typed: str) -> Hits:
    """Where a word or phrase occurs, with any punctuation that was typed. * stands for any letters and ? for one."""
    tokens.require_text()
    if tokens.tokenizer.by_character:
        raise InputError("A concordance needs words, not characters.")
    return hits_of(tokens, parse(tokens, typed))


def parse(tokens: Tokens, typed: str) -> Query:
    """“there?” asks for a question mark if the text has one there, and otherwise for one more letter, if that helps."""
    first, *others = readings(tokens, typed)
    if not others or tokens.listed is not None:
        return [first, *others][-1]
    return next((query for query in (first, *others) if len(hits_of(tokens, query))), first)


def containing(table: pd.DataFrame, tokens: Tokens, typed: str) -> pd.DataFrame:
    """The rows that a search box leaves, of a table that was counted from these tokens."""
    return rows_with(table, tokens, parse(tokens, typed)) if typed.strip() else table


def rows_with(table: pd.DataFrame, tokens: Tokens, query: Query) -> pd.DataFrame:
    """The rows whose term holds the query's words. Terms have no punctuation, so for that the text is asked."""
    if re.search(r"\d", query.marks):
        raise InputError(f"Only letters are counted, so no row can be “{query.typed}”. Change that under Counting.")
    pattern = f"(?:^| ){' '.join(word.pattern for word in query.words)}(?: |$)"
    found = rows_where(table, lambda terms: _holding(terms, pattern, query.words))
    if not query.marks:
        return found
    phrases = hits_of(tokens, query).phrases()
    return rows_where(found, lambda terms: _with_one_of(terms, phrases))


def _with_one_of(terms: pa.LargeStringArray, phrases: pa.LargeStringArray) -> Mask:
    words, found = pc.split_pattern(terms, " "), np.zeros(len(terms), bool)
    for first, stop in combinations(range(pc.list_value_length(words).to_numpy().max(initial=0) + 1), 2):
        found |= look_up(pc.binary_join(pc.list_slice(words, first, stop), _BETWEEN), phrases) >= 0
    return found


def hits_of(tokens: Tokens, query: Query) -> Hits:
    words, distinct = query.words, list(dict.fromkeys(query.words))
    # Words with only spaces between them are tested together, as a stretch of known length.
    cuts = [n for n, word in enumerate(words) if not n or word.before or word.is_run or words[n - 1].is_run]
    if query.marks or any(word.is_run for word in words):
        _ = tokens.starts  # Once, and not by each thread.

    def scan(part: slice) -> tuple[Ints, Ints]:
        ids = tokens.ids[part]
        starts = at = np.flatnonzero(ids == int(only[0]) if len(only) == 1 else masks[0].take(ids)) + part.start
        for first, stop in pairwise([*cuts, len(words)]):
            if first:
                kept = _goes_on(tokens, at, words[first].before)
                starts, at = starts[kept], at[kept]
            if words[first].is_run:
                rows, at = _run(tokens, at, words[first], masks[first])
                starts = starts[rows]
            else:
                found = _stretch(tokens, at, masks[first:stop], is_begun=not first)
                starts, at = starts[np.isin(at, found)] if first else found, found + (stop - first)
        if words[0].before or query.after:
            kept = _is_framed(tokens, query, starts, at)
            starts, at = starts[kept], at[kept]
        return starts, (at - starts).astype(np.int16)

    with progress.stages(1, 2) as next_stage:
        by_word = dict(zip(distinct, thread_map(lambda word: _terms_for(tokens, word), distinct), strict=True))
        masks = [by_word[word] for word in words]
        only = np.flatnonzero(masks[0])
        next_stage()
        positions, lengths = zip(*thread_map(scan, blocks(max(len(tokens), 1), 1 << 19)), strict=True)
    return Hits(tokens, query, np.concatenate(positions), np.concatenate(lengths))


def marks_pattern(marks: str, tokens: Tokens) -> str:
    """A regular expression for typed punctuation. French puts a space before some marks, which few people type."""
    marks = marks.replace("...", "…")
    if tokens.tokenizer.language == "fr":
        marks = re.sub(" ?(?=[?!:;»])", "\n", marks)
    return "".join(f"{_SPACE}?" if each == "\n" else _ALIKE.get(each, escaped(each)) for each in marks)


def _holding(terms: pa.LargeStringArray, pattern: str, words: tuple[Word, ...]) -> Mask:
    """However long a pattern is, it is only tried on terms that are long enough."""
    found = pc.binary_length(terms).to_numpy() >= sum(len(word.text.replace("*", "")) for word in words)
    if found.any():
        found[found] = matching(terms.filter(found), pattern)
    return found


def _beginning(word: Word) -> str:
    """A regular expression for terms that hold all of a run, or end before it does."""
    first, *others = word.atoms
    return f"^{word.lead}{first}" + "".join(f"(?:$| ?{atom}" for atom in others) + ")" * len(others)


def _terms_for(tokens: Tokens, word: Word) -> Mask:
    """The terms with which a match of the word can begin."""
    if word.is_run:
        return matching(tokens.vocabulary, _beginning(word))
    if word.is_wild or word.or_tag:
        return _holding(tokens.vocabulary, f"^{word.pattern}$", (word,))
    return pc.equal(tokens.vocabulary, word.text).to_numpy(zero_copy_only=False)


def _end_of(offsets: Ints, positions: Ints) -> Ints:
    """Where the document or sequence of each token ends."""
    return offsets[offsets.searchsorted(positions, "right")]


def _goes_on(tokens: Tokens, at: Ints, marks: str) -> Mask:
    """Whether there is a token at each place, after these marks. Only punctuation that was typed ends a sentence."""
    kept = at < _end_of(tokens.document_offsets if marks else tokens.sequence_offsets, at - 1)
    if marks:
        kept[kept] = matching(_gaps(tokens, at[kept]), f"^{marks_pattern(marks, tokens)}$")
    return kept


def _gaps(tokens: Tokens, at: Ints) -> pa.LargeStringArray:
    return excerpts(tokens, tokens.starts[at - 1] + tokens.lengths[at - 1], tokens.starts[at])


def _stretch(tokens: Tokens, at: Ints, masks: list[Mask], is_begun: bool) -> Ints:
    """The places at which a term of each mask follows in turn. If `is_begun`, all have one of the first."""
    if len(masks) > 1:
        at = at[at + len(masks) <= _end_of(tokens.sequence_offsets, at)]
    for step, mask in enumerate(masks):
        if (step or not is_begun) and not mask.all():  # A bare * rules nothing out.
            progress.checkpoint()
            at = at.compress(mask.take(tokens.ids[step:].take(at)))
    return at


def _run(tokens: Tokens, at: Ints, word: Word, mask: Mask) -> tuple[Ints, Ints]:
    """Which places begin the run, and where it ends. Each takes one more token while what it has could become it."""
    rows, stops = np.flatnonzero(mask[tokens.ids[at]]), np.full(len(at), -1)
    texts = tokens.vocabulary.take(tokens.ids[at[rows]])
    for length in range(1, len(word.text) + 1):
        progress.checkpoint()
        is_done, following = matching(texts, f"^{word.pattern}$"), at[rows] + length
        stops[rows[is_done]] = following[is_done]
        kept = ~is_done & matching(texts, _beginning(word)) & _goes_on(tokens, following, "")
        kept[kept] = matching(_gaps(tokens, following[kept]), f"^{_SPACE}*$")
        if not len(rows := rows[kept]):
            break
        more = tokens.vocabulary.take(tokens.ids[following[kept]])
        texts = pc.binary_join_element_wise(texts.filter(kept), more, _BETWEEN)
    return np.flatnonzero(stops >= 0), stops[stops >= 0]


def _is_framed(tokens: Tokens, query: Query, starts: Ints, stops: Ints) -> Mask:
    """Which matches have the punctuation that was typed before the first word and after the last."""
    before, after, kept = query.words[0].before, query.after, np.ones(len(starts), bool)
    first, start, stop, last = byte_edges(tokens, starts, stops, 1)
    # Where only letters are counted, digits are among the marks, and U2 is not U235.
    lead, trail = (r"[^\pL\pN]" if each.isdigit() else "" for each in (before[:1], after[-1:]))
    if before:
        kept &= matching(excerpts(tokens, first, start), f"(?:^|{lead}){marks_pattern(before, tokens)}$")
    if after:
        kept &= matching(excerpts(tokens, stop, last), f"^{marks_pattern(after, tokens)}(?:$|{trail})")
    return kept


def byte_edges(tokens: Tokens, starts: Ints, stops: Ints, reach: int) -> list[Ints]:
    """Where the text of `reach` words before each match begins, where the match begins and ends, and so on after."""
    rows, documents = tokens.document_of(starts), tokens.corpus.utf8[1]
    first, last = tokens.document_offsets[rows], tokens.document_offsets[rows + 1] - 1
    before, after = np.maximum(starts - reach, first), np.minimum(stops - 1 + reach, last)
    return [
        np.where(before == first, documents[rows], tokens.starts[before]),
        tokens.starts[starts],
        tokens.starts[stops - 1] + tokens.lengths[stops - 1],
        np.where(after == last, documents[rows + 1], tokens.starts[after] + tokens.lengths[after]),
    ]
