"""What a classifier counts in each document."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from lm import memory, progress
from lm.arrays import Ints, Mask, group_blocks, offsets_of
from lm.errors import InputError
from lm.tokens.counting import Level, level_offsets, phrase_levels, spell, symbols_of
from lm.tokens.tokens import Tokens, count_by_group

_BLOCK_ENTRIES = 1 << 19


@dataclass(frozen=True, eq=False, repr=False)
class Features(ABC):
    """`matrix` counts features (columns) in documents (rows). Features are the n-grams of `levels`, end to end."""

    tokens: Tokens
    matrix: sparse.csr_array
    levels: list[Level]
    vocabulary: pa.LargeStringArray
    removal: Callable[[Tokens], Mask] | None = field(default=None, kw_only=True)
    gone: Mask | None = field(default=None, kw_only=True)
    """The tokens that the `removal` took out."""

    @abstractmethod
    def places(self, row: int) -> tuple[Ints, Ints]:
        """A document's features: the token at which each occurs, and which one it is."""

    @abstractmethod
    def _counted(self, tokens: Tokens, compared: Mask) -> "Features":
        """The same kind of features in another text, with nothing taken out."""

    @abstractmethod
    def _without(self, gone: Mask) -> Self:
        """With only the features that hold none of these tokens."""

    def recounted(self, tokens: Tokens, compared: Mask) -> "Features":
        """The same kind of features in another text."""
        features = self._counted(tokens, compared)
        return features.without(self.removal) if self.removal else features

    def without(self, removal: Callable[[Tokens], Mask]) -> Self:
        """Some tokens go, and so does each n-gram that holds one. Their neighbours make no new one."""
        with memory.reserve(24 * len(self.tokens), "Taking these words out", "Try a sample."):
            if (gone := removal(self.tokens)).all():
                raise InputError("That takes every word out, so nothing is left to learn from.")
            return replace(self._without(gone), removal=removal, gone=gone)

    def names(self, features: Ints) -> pa.ChunkedArray:
        """The text of some features, which must be in ascending order."""
        firsts = level_offsets(self.levels)
        chunks = []
        for n, ngrams in enumerate(np.split(features, np.searchsorted(features, firsts[1:-1])), 1):
            columns = symbols_of(self.levels[:n], ngrams - firsts[n - 1])
            chunks += spell(columns, self.vocabulary, self.tokens.tokenizer.separator).chunks
        return pa.chunked_array(chunks, pa.large_string())

    def batches(self, rows: Ints) -> list[Ints]:
        """Some rows in batches of bounded memory."""
        bounds = self.matrix.indptr
        return [rows[part] for part in group_blocks(offsets_of(bounds[rows + 1] - bounds[rows]), _BLOCK_ENTRIES)]

    def occurrences(self, rows: Ints) -> tuple[Ints, Ints]:
        """How often each feature occurs in some documents, and in how many of them."""
        counts, documents = np.zeros((2, self.matrix.shape[1]), np.int64)
        for batch in progress.steps(self.batches(rows)):
            block = self.matrix[batch]
            columns = block.indices.astype(np.intp)
            np.add.at(counts, columns, block.data.astype(np.int64))
            np.add.at(documents, columns, 1)
        return counts, documents


@dataclass(frozen=True, eq=False, repr=False)
class WordFeatures(Features):
    """Words, and if asked, pairs of neighbouring words too. `pairs` has the one that starts at each token, or -1."""

    pairs: Ints | None

    @classmethod
    def of(cls, tokens: Tokens, pairs: bool = False) -> "WordFeatures":
        if not pairs:
            return cls(tokens, tokens.by_document, phrase_levels(tokens, 1, locate=False)[0], tokens.vocabulary, None)
        with progress.stages(4, 1) as next_stage:
            levels, at = phrase_levels(tokens, 2, locate=True)
            next_stage()
            both = [tokens.by_document, count_by_group(at, tokens.document_offsets, len(levels[1]))]
            return cls(tokens, sparse.hstack(both, "csr"), levels, tokens.vocabulary, at)

    def places(self, row: int) -> tuple[Ints, Ints]:
        positions = np.arange(*self.tokens.document_offsets[row : row + 2])
        if self.gone is not None:
            positions = positions[~self.gone[positions]]
        words = self.tokens.ids[positions]
        if self.pairs is None:
            return positions, words
        paired = positions[self.pairs[positions] >= 0]
        return np.append(positions, paired), np.append(words, self.pairs[paired] + len(self.levels[0]))

    def _counted(self, tokens: Tokens, compared: Mask) -> "WordFeatures":
        return self.of(tokens, self.pairs is not None)

    def _without(self, gone: Mask) -> Self:
        offsets = self.tokens.document_offsets
        words = count_by_group(np.where(gone, -1, self.tokens.ids), offsets, len(self.vocabulary))
        if self.pairs is None:
            return replace(self, matrix=words)
        pairs = np.where(gone | np.roll(gone, -1), -1, self.pairs)
        both = [words, count_by_group(pairs, offsets, len(self.levels[1]))]
        return replace(self, matrix=sparse.hstack(both, "csr"), pairs=pairs)
