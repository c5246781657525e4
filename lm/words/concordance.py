"""Every occurrence of a word or phrase, with the text around it."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lm import memory
from lm.arrays import Ints, Mask
from lm.corpus.corpus import utf8_buffer, utf8_strings
from lm.errors import InputError
from lm.parallel import blocks, thread_map
from lm.tokens.originals import excerpts
from lm.tokens.terms import normalise
from lm.tokens.tokenize import tokenize_with
from lm.tokens.tokens import Tokens, as_series, as_strings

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
        """In the order of the three words to the "left" or "right", or of the "match" and the words after it."""
        steps = {"left": [-1, -2, -3], "right": [self.length + step for step in range(3)], "match": [0, 1, 2]}[side]
        first, last = self._document_bounds(self.positions)
        bits = len(self.tokens.vocabulary).bit_length()
        keys = np.zeros(len(self), np.int64)
        for step in steps[: 63 // bits]:
            at = self.positions + step
            keys = keys << bits | np.where((at >= first) & (at < last), self.tokens.ids.take(at, mode="clip") + 1, 0)
        return replace(self, positions=self.positions[np.argsort(keys, kind="stable")])

    def _document_bounds(self, positions: Ints) -> tuple[Ints, Ints]:
        rows = self.tokens.document_of(positions)
        return self.tokens.document_offsets[rows], self.tokens.document_offsets[rows + 1]

    def lines(self, which: slice = slice(None)) -> pd.DataFrame:
        """id, name, left, match, right and the token's position, in the original spelling and punctuation."""
        positions = self.positions[which]
        with memory.reserve(250 * len(positions), "Listing all these lines", "Try a rarer word or a longer phrase."):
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


def _on_one_line(texts: pa.LargeStringArray) -> pa.LargeStringArray:
    """Line breaks and other control characters become spaces."""
    data, offsets = utf8_buffer(texts)
    return utf8_strings(np.maximum(data, ord(" ")), offsets)


def _slots(tokens: Tokens, query: str) -> list[Mask]:
    """For each token of a query, the terms that it matches. A term of the vocabulary is always taken as it stands."""
    vocabulary, slots = tokens.vocabulary, []
    for piece in unicodedata.normalize("NFC", query).split():
        if vocabulary.index(piece).as_py() >= 0:
            slots.append(pc.equal(vocabulary, piece))
        elif re.search(r"[*?]", piece):
            pattern = str(normalise(as_strings([piece]), tokens.tokenizer)[0])
            like = re.sub(r"[%_\\]", r"\\\g<0>", pattern).replace("*", "%").replace("?", "_")
            slots.append(pc.match_like(vocabulary, like))
        else:
            slots += [pc.equal(vocabulary, term) for term in tokenize_with(piece, tokens.tokenizer).terms()]
    return [slot.to_numpy(zero_copy_only=False) for slot in slots]


def find(tokens: Tokens, query: str) -> Hits:
    """Where a word or phrase occurs within a sequence. In a word, * stands for any letters and ? for one."""
    tokens.require_text()
    if tokens.tokenizer.by_character:
        raise InputError("A concordance needs words, not characters.")
    slots = _slots(tokens, query)
    if not slots:
        raise InputError("Type a word or a phrase to look for.")
    wanted = np.flatnonzero(slots[0])

    def scan(part: slice) -> Ints:
        ids = tokens.ids[part]
        return np.flatnonzero(ids == int(wanted[0]) if len(wanted) == 1 else slots[0].take(ids)) + part.start

    positions = np.concatenate(thread_map(scan, blocks(len(tokens), 1 << 20)))
    for step, slot in enumerate(slots[1:], 1):
        positions = positions[slot[tokens.ids.take(positions + step, mode="clip")]]
    if len(slots) > 1:
        sequence_ends = tokens.sequence_offsets[np.searchsorted(tokens.sequence_offsets, positions, "right")]
        positions = positions[positions + len(slots) <= sequence_ends]
    return Hits(tokens, query, positions, len(slots))


def concordance(tokens: Tokens, query: str) -> pd.DataFrame:
    """id, name, left, match, right for each occurrence of a word, phrase or wildcard, in the order of the text."""
    return find(tokens, query).lines()
