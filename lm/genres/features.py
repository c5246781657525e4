"""What a classifier counts in each document."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from lm import progress
from lm.arrays import Ints, Mask, group_blocks, offsets_of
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

    @abstractmethod
    def places(self, row: int) -> tuple[Ints, Ints]:
        """A document's features: the token at which each occurs, and which one it is."""

    @abstractmethod
    def recounted(self, tokens: Tokens, compared: Mask) -> "Features":
        """The same kind of features in another text."""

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
        words = self.tokens.ids[positions]
        if self.pairs is None:
            return positions, words
        paired = positions[self.pairs[positions] >= 0]
        return np.append(positions, paired), np.append(words, self.pairs[paired] + len(self.levels[0]))

    def recounted(self, tokens: Tokens, compared: Mask) -> "WordFeatures":
        return self.of(tokens, self.pairs is not None)
