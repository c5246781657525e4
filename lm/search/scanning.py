"""Where one word or phrase stands in a text."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm import progress
from lm.arrays import Ints, Mask
from lm.parallel import blocks, thread_map
from lm.search.hits import BETWEEN, Hits, byte_edges
from lm.search.marks import SPACE, between_words, marks_pattern
from lm.search.patterns import Query, Word
from lm.search.vocabulary import beginning, terms_for
from lm.strings import matching
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

BLOCK = 1 << 19


def hits_of(tokens: Tokens, query: Query) -> Hits:
    if not query.words:
        following, signs = between_words(tokens, [query.after])
        return Hits(tokens, query, following, np.zeros(len(signs), np.int16), signs)
    words, distinct = query.words, list(dict.fromkeys(query.words))
    if query.needs_text:
        _ = tokens.starts  # Once, and not by each thread.

    def scan(part: slice) -> tuple[Ints, Ints]:
        ids = tokens.ids[part]
        starts = np.flatnonzero(ids == int(only[0]) if len(only) == 1 else masks[0].take(ids)) + part.start
        return completed(tokens, query, masks, starts)

    with progress.stages(1, 2) as next_stage:
        by_word = dict(zip(distinct, thread_map(lambda word: terms_for(tokens, word), distinct), strict=True))
        masks = [by_word[word] for word in words]
        only = np.flatnonzero(masks[0])
        next_stage()
        positions, lengths = zip(*thread_map(scan, blocks(max(len(tokens), 1), BLOCK)), strict=True)
    return Hits(tokens, query, np.concatenate(positions), np.concatenate(lengths))


def completed(tokens: Tokens, query: Query, masks: list[Mask], starts: Ints) -> tuple[Ints, Ints]:
    """Those places with a term of the first word's mask at which the rest follows, and how long each match is."""
    words, at = query.words, starts
    ends = tokens.document_offsets if query.is_loose else tokens.sequence_offsets
    # Words with only spaces between them are tested together, as a stretch of known length.
    cuts = [n for n, word in enumerate(words) if not n or word.before or word.is_run or words[n - 1].is_run]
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
        kept = ~is_done & matching(texts, beginning(word)) & _goes_on(tokens, following, "", ends)
        if not is_loose:
            kept[kept] = matching(_gaps(tokens, following[kept]), f"^{SPACE}*$")
        if not len(rows := rows[kept]):
            break
        more = tokens.vocabulary.take(tokens.ids[following[kept]])
        texts = pc.binary_join_element_wise(texts.filter(kept), more, BETWEEN)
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
