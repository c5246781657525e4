"""Every occurrence of a word or phrase, with the text around it."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lm import limits, memory, progress
from lm.arrays import Ints, Mask, collect, descending, gather
from lm.errors import InputError
from lm.languages.alphabets import alphabetical_places
from lm.languages.elisions import spaced
from lm.memo import once_for_each
from lm.parallel import blocks, thread_map, thread_stream
from lm.strings import as_series, as_strings, utf8_buffer, utf8_strings
from lm.tokens.inputs import Text, as_tokens
from lm.tokens.originals import excerpts
from lm.tokens.terms import normalise
from lm.tokens.tokenize import tokenize_with
from lm.tokens.tokens import Tokens

_CONTEXT_WORDS = 8


@dataclass(frozen=True, eq=False)
class Hits:
    """The positions at which a phrase of `length` tokens starts."""

    tokens: Tokens
    query: str
    positions: Ints
    length: int

    def __len__(self) -> int:
        return len(self.positions)

    def sorted_by(self, side: str) -> "Hits":
        """In the alphabetical order of the three words to the "left" or "right", or from the "match" on."""
        steps = {"left": [-1, -2, -3], "right": [self.length + step for step in range(3)], "match": [0, 1, 2]}[side]
        order, places = np.arange(len(self), dtype=np.int32), _places(self.tokens)
        # The last word first, since each sort leaves ties as they are.
        for step in progress.steps(steps[::-1]):
            words = thread_stream(partial(self._words_at, places, step), blocks(len(self)))
            (keys,) = collect(words, len(self), [np.int32])
            order = gather(order, descending(len(self.tokens.vocabulary) - 1 - gather(keys, order)))
        return replace(self, positions=gather(self.positions, order))

    def _words_at(self, places: Ints, step: int, which: slice) -> list[Ints]:
        """The place in the alphabet of the word so many steps from each hit, or -1 beyond its document."""
        first, last = self._document_bounds(self.positions[which])
        at = self.positions[which] + step
        return [np.where((at >= first) & (at < last), places[self.tokens.ids.take(at, mode="clip")], -1)]

    def _document_bounds(self, positions: Ints) -> tuple[Ints, Ints]:
        rows = self.tokens.document_of(positions)
        return self.tokens.document_offsets[rows], self.tokens.document_offsets[rows + 1]

    def lines(self, which: slice = slice(None)) -> pd.DataFrame:
        """id, name, left, match, right and the token's position, in the original spelling and punctuation."""
        positions = self.positions[which]
        size = (240 + 10 * self.length) * len(positions)
        with memory.reserve(size, "Listing all these lines", "Try a rarer word or a longer phrase."):
            parts = thread_map(lambda part: self._texts(positions[part]), blocks(len(positions), 1 << 15))
        table = self.tokens.corpus.documents[["id", "name"]].take(self.tokens.document_of(positions))
        columns = {
            side: as_series(pa.chunked_array([part[place] for part in parts], pa.large_string()))
            for place, side in enumerate(["left", "match", "right"])
        }
        return table.reset_index(drop=True).assign(**columns, position=positions)

    def _texts(self, positions: Ints) -> list[pa.LargeStringArray]:
        tokens, rows = self.tokens, self.tokens.document_of(positions)
        first, last = self._document_bounds(positions)
        documents = tokens.corpus.utf8[1]
        final = positions + self.length - 1
        before, after = np.maximum(positions - _CONTEXT_WORDS, first), np.minimum(final + _CONTEXT_WORDS, last - 1)
        edges = [
            np.where(before == first, documents[rows], tokens.starts[before]),
            tokens.starts[positions],
            tokens.starts[final] + tokens.lengths[final],
            np.where(after == last - 1, documents[rows + 1], tokens.starts[after] + tokens.lengths[after]),
        ]
        return [_on_one_line(excerpts(tokens, edges[side], edges[side + 1])) for side in range(3)]


@once_for_each
def _places(tokens: Tokens) -> Ints:
    return alphabetical_places(tokens.vocabulary, tokens.tokenizer.language)


def _on_one_line(texts: pa.LargeStringArray) -> pa.LargeStringArray:
    """Line breaks and other control characters become spaces."""
    data, offsets = utf8_buffer(texts)
    return utf8_strings(np.maximum(data, ord(" ")), offsets)


def _like(tokens: Tokens, wildcard: str) -> Mask:
    """The terms that a word with * or ? matches."""
    pattern = str(normalise(as_strings([wildcard]), tokens.tokenizer)[0])
    # However long the pattern is, it is only tried on terms that are long enough, with one * for each run of them.
    pattern = re.sub(r"[*?]+", lambda run: "?" * run[0].count("?") + ("*" if "*" in run[0] else ""), pattern)
    found = pc.binary_length(tokens.vocabulary).to_numpy() >= len(pattern.replace("*", ""))
    if found.any():
        like = re.sub(r"[%_\\]", r"\\\g<0>", pattern).replace("*", "%").replace("?", "_")
        found[found] = pc.match_like(tokens.vocabulary.filter(found), like).to_numpy(zero_copy_only=False)
    return found


def _check_length(length: int, most: int, unit: str) -> None:
    if length > most:
        raise InputError(f"A search can have at most {most:,} {unit}, and this has {length:,}. Look for a part of it.")


def _elided_apart(tokens: Tokens, piece: str) -> list[str]:
    """l' and arg* from L’arg*. The tokenizer would drop the wildcard, and the apostrophe of a lone 'l."""
    if re.search(r"[*?]", piece):
        return spaced(piece, tokens.tokenizer.language).split()
    term = normalise(as_strings([piece]), tokens.tokenizer)[0]
    return [str(term) if tokens.vocabulary.index(term).as_py() >= 0 and "'" in str(term) else piece]


def _slots(tokens: Tokens, query: str) -> list[Mask]:
    """For each token of a query, the terms that it matches. A term of the vocabulary is always taken as it stands."""
    _check_length(len(query), limits.SEARCH_CHARACTERS, "characters")
    vocabulary, pieces = tokens.vocabulary, unicodedata.normalize("NFC", query).split()
    _check_length(len(pieces), limits.SEARCH_WORDS, "words")
    words: list[tuple[str, bool]] = []
    if tokens.tokenizer.elisions:
        pieces = [word for piece in pieces for word in _elided_apart(tokens, piece)]
    for piece in pieces:
        is_term = vocabulary.index(piece).as_py() >= 0
        if is_term or re.search(r"[*?]", piece):
            words.append((piece, not is_term))
        else:
            words += [(term, False) for term in tokenize_with(piece, tokens.tokenizer).terms()]
    _check_length(len(words), limits.SEARCH_WORDS, "words")

    def slot(word: tuple[str, bool]) -> Mask:
        text, is_wild = word
        return _like(tokens, text) if is_wild else pc.equal(vocabulary, text).to_numpy(zero_copy_only=False)

    distinct = list(set(words))
    slots = dict(zip(distinct, thread_map(slot, distinct), strict=True))
    return [slots[word] for word in words]


def find(tokens: Tokens, query: str) -> Hits:
    """Where a word or phrase occurs within a sequence. In a word, * stands for any letters and ? for one."""
    tokens.require_text()
    if tokens.tokenizer.by_character:
        raise InputError("A concordance needs words, not characters.")
    with progress.stages(1, 2) as next_stage:
        slots = _slots(tokens, query)
        if not slots:
            raise InputError("Type a word or a phrase to look for.")
        next_stage()
        return Hits(tokens, query, _positions(tokens, slots), len(slots))


def _positions(tokens: Tokens, slots: list[Mask]) -> Ints:
    wanted = np.flatnonzero(slots[0])
    # A bare * rules nothing out.
    tests = [(step, slot) for step, slot in enumerate(slots) if step and not slot.all()]

    def scan(part: slice) -> Ints:
        ids = tokens.ids[part]
        found = np.flatnonzero(ids == int(wanted[0]) if len(wanted) == 1 else slots[0].take(ids)) + part.start
        if len(slots) > 1:
            found = found[
                found + len(slots) <= tokens.sequence_offsets[tokens.sequence_offsets.searchsorted(found, "right")]
            ]
        for step, slot in tests:
            progress.checkpoint()
            found = found.compress(slot.take(tokens.ids[step:].take(found)))
        return found

    return np.concatenate(thread_map(scan, blocks(len(tokens), 1 << 19)))


def concordance(tokens: Text, query: str) -> pd.DataFrame:
    """id, name, left, match, right for each occurrence of a word, phrase or wildcard, in the order of the text."""
    return find(as_tokens(tokens), query).lines()
