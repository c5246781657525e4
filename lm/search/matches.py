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
from lm.parallel import blocks, thread_map
from lm.search.marks import SPACE, between_words, marks_pattern
from lm.search.query import Query, Word, readings
from lm.strings import look_up, matching, rows_where
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

_BETWEEN = pa.scalar(" ", pa.large_string())
_MOST_CONTEXT_BYTES = 300


@dataclass(frozen=True, eq=False)
class Hits:
    """The token at which each match starts, and how many it has."""

    tokens: Tokens
    query: Query
    positions: Ints
    lengths: Ints
    signs: Ints | None = None
    """For a search with no word, the first byte and the end of each match. Its position is the token after it."""

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def name(self) -> str:
        """What was searched for, as a reader should see it."""
        return self.query.typed

    def by_document(self) -> Ints:
        """How many each document has."""
        return np.diff(np.searchsorted(np.sort(self.places), self.bounds))

    @property
    def places(self) -> Ints:
        """What tells where each match is: its token or, since a document of emoji has none, its byte."""
        return self.positions if self.signs is None else self.signs[:, 0]

    @property
    def bounds(self) -> Ints:
        """The place at which each document begins, and the end."""
        return self.tokens.document_offsets if self.signs is None else self.tokens.corpus.utf8[1]

    def rows(self, which: slice = slice(None)) -> Ints:
        """The document of each match."""
        return self.bounds.searchsorted(self.places[which], "right") - 1

    def edges(self, which: slice, reach: int) -> list[Ints]:
        """See `byte_edges`."""
        tokens, positions, rows = self.tokens, self.positions[which], self.rows(which)
        if self.signs is None:
            return byte_edges(tokens, positions, positions + self.lengths[which], reach)
        (start, stop), text = self.signs[which].T, tokens.corpus.utf8[0]
        first, last = _context(tokens, rows, positions, positions, reach)
        # A flood of emoji has no words to count. It is cut between two characters.
        first, last = np.maximum(first, start - _MOST_CONTEXT_BYTES), np.minimum(last, stop + _MOST_CONTEXT_BYTES)
        for edge in [first, last] * 3:
            edge -= (edge < len(text)) & (text.take(edge, mode="clip") & 0xC0 == 0x80)
        return [first, start, stop, last]

    def phrases(self, which: slice = slice(None)) -> pa.LargeStringArray:
        """Each match as a table would list it."""
        if self.signs is not None:
            return pc.replace_substring(excerpts(self.tokens, *self.signs[which].T), "\ufe0f", "")
        starts, lengths = self.positions[which], self.lengths[which]
        terms = self.tokens.vocabulary.take(self.tokens.ids[spread(starts, starts + lengths)])
        return pc.binary_join(pa.LargeListArray.from_arrays(offsets_of(lengths), terms), _BETWEEN)

    def take(self, which: Ints) -> "Hits":
        signs = None if self.signs is None else self.signs[which]
        return replace(self, positions=gather(self.positions, which), lengths=gather(self.lengths, which), signs=signs)


def find(tokens: Tokens, typed: str) -> Hits:
    """Where a word or phrase occurs, with any punctuation that was typed. * stands for any letters and ? for one."""
    tokens.require_text()
    if tokens.tokenizer.by_character:
        raise InputError("A concordance needs words, not characters.")
    return _first_found(tokens, readings(tokens, typed))


def find_each(tokens: Tokens, typed: str) -> list[Hits]:
    """For a box that can hold several searches."""
    return [find_or_nearest(tokens, typed)]


def find_or_nearest(tokens: Tokens, typed: str) -> Hits:
    """Few remember a quotation's punctuation. If it is not there as typed, its words are found with any other."""
    return loosened(find(tokens, typed))


def loosened(hits: Hits) -> Hits:
    if len(hits) or not hits.query.can_loosen:
        return hits
    return hits_of(hits.tokens, hits.query.loose()) or hits


def parse(tokens: Tokens, typed: str) -> Query:
    """“there?” asks for a question mark if the text has one there, and otherwise for one more letter, if that helps."""
    queries = readings(tokens, typed)
    return queries[-1] if len(queries) == 1 or tokens.listed is not None else _first_found(tokens, queries).query


def _first_found(tokens: Tokens, queries: list[Query]) -> Hits:
    first, *others = queries
    hits = hits_of(tokens, first)
    return hits or next(filter(None, (hits_of(tokens, query) for query in others)), hits)


def containing(table: pd.DataFrame, tokens: Tokens, typed: str) -> pd.DataFrame:
    """The rows that a search box leaves, of a table that was counted from these tokens."""
    return rows_with(table, tokens, parse(tokens, typed)) if typed.strip() else table


def rows_with(table: pd.DataFrame, tokens: Tokens, query: Query) -> pd.DataFrame:
    """The rows whose term holds the query's words. Terms have no punctuation, so for that the text is asked."""
    if re.search(r"\d", query.marks):
        raise InputError(f"Only letters are counted, so no row can be “{query.typed}”. Change that under Counting.")
    if not query.words:
        return table.iloc[:0]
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
    if not query.words:
        following, signs = between_words(tokens, query.after)
        return Hits(tokens, query, following, np.zeros(len(signs), np.int16), signs)
    words, distinct = query.words, list(dict.fromkeys(query.words))
    ends = tokens.document_offsets if query.is_loose else tokens.sequence_offsets
    # Words with only spaces between them are tested together, as a stretch of known length.
    cuts = [n for n, word in enumerate(words) if not n or word.before or word.is_run or words[n - 1].is_run]
    if query.marks or any(word.is_run for word in words):
        _ = tokens.starts  # Once, and not by each thread.

    def scan(part: slice) -> tuple[Ints, Ints]:
        ids = tokens.ids[part]
        starts = at = np.flatnonzero(ids == int(only[0]) if len(only) == 1 else masks[0].take(ids)) + part.start
        for first, stop in pairwise([*cuts, len(words)]):
            if first:
                kept = _goes_on(tokens, at, words[first].before, ends)
                starts, at = starts[kept], at[kept]
            if words[first].is_run:
                rows, at = _run(tokens, at, words[first], masks[first], ends, query.is_loose)
                starts = starts[rows]
            else:
                found = _stretch(tokens, at, masks[first:stop], ends, is_begun=not first)
                starts, at = starts[np.isin(at, found)] if first else found, found + (stop - first)
        if words[0].before or query.after:
            kept = _is_framed(tokens, query, starts, at)
            starts, at = starts[kept], at[kept]
        return starts, (at - starts).astype(np.int16)

    with progress.stages(1, 2) as next_stage:
        by_word = dict(zip(distinct, thread_map(lambda word: terms_for(tokens, word), distinct), strict=True))
        masks = [by_word[word] for word in words]
        only = np.flatnonzero(masks[0])
        next_stage()
        positions, lengths = zip(*thread_map(scan, blocks(max(len(tokens), 1), 1 << 19)), strict=True)
    return Hits(tokens, query, np.concatenate(positions), np.concatenate(lengths))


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


def terms_for(tokens: Tokens, word: Word) -> Mask:
    """The terms with which a match of the word can begin."""
    if word.is_run:
        return matching(tokens.vocabulary, _beginning(word))
    if word.is_wild or word.or_tag or word.or_within:
        return _holding(tokens.vocabulary, f"^{word.pattern}$", (word,))
    return pc.equal(tokens.vocabulary, word.text).to_numpy(zero_copy_only=False)


def end_of(offsets: Ints, positions: Ints) -> Ints:
    """Where the document or sequence of each token ends."""
    return offsets[offsets.searchsorted(positions, "right")]


def _goes_on(tokens: Tokens, at: Ints, marks: str, ends: Ints) -> Mask:
    """Whether there is a token at each place, after these marks. Only punctuation that was typed crosses `ends`."""
    kept = at < end_of(tokens.document_offsets if marks else ends, at - 1)
    if marks:
        kept[kept] = matching(_gaps(tokens, at[kept]), f"^{marks_pattern(marks, tokens)}$")
    return kept


def _gaps(tokens: Tokens, at: Ints) -> pa.LargeStringArray:
    return excerpts(tokens, tokens.starts[at - 1] + tokens.lengths[at - 1], tokens.starts[at])


def _stretch(tokens: Tokens, at: Ints, masks: list[Mask], ends: Ints, is_begun: bool) -> Ints:
    """The places at which a term of each mask follows in turn. If `is_begun`, all have one of the first."""
    if len(masks) > 1:
        at = at[at + len(masks) <= end_of(ends, at)]
    for step, mask in enumerate(masks):
        if (step or not is_begun) and not mask.all():  # A bare * rules nothing out.
            progress.checkpoint()
            at = at.compress(mask.take(tokens.ids[step:].take(at)))
    return at


def _run(tokens: Tokens, at: Ints, word: Word, mask: Mask, ends: Ints, is_loose: bool) -> tuple[Ints, Ints]:
    """Which places begin the run, and where it ends. Each takes one more token while what it has could become it."""
    rows, stops = np.flatnonzero(mask[tokens.ids[at]]), np.full(len(at), -1)
    texts = tokens.vocabulary.take(tokens.ids[at[rows]])
    for length in range(1, len(word.text) + 1):
        progress.checkpoint()
        is_done, following = matching(texts, f"^{word.pattern}$"), at[rows] + length
        stops[rows[is_done]] = following[is_done]
        kept = ~is_done & matching(texts, _beginning(word)) & _goes_on(tokens, following, "", ends)
        if not is_loose:
            kept[kept] = matching(_gaps(tokens, following[kept]), f"^{SPACE}*$")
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
    first, last = _context(tokens, tokens.document_of(starts), starts, stops, reach)
    return [first, tokens.starts[starts], tokens.starts[stops - 1] + tokens.lengths[stops - 1], last]


def _context(tokens: Tokens, rows: Ints, starts: Ints, stops: Ints, reach: int) -> tuple[Ints, Ints]:
    documents = tokens.corpus.utf8[1]
    first, last = tokens.document_offsets[rows], tokens.document_offsets[rows + 1] - 1
    before, after = np.maximum(starts - reach, first), np.minimum(stops - 1 + reach, last)
    return (
        np.where(before == first, documents[rows], tokens.starts.take(before, mode="clip")),
        np.where(after == last, documents[rows + 1], tokens.starts[after] + tokens.lengths[after]),
    )
