"""What a classifier counts in each document."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from lm import progress
from lm.arrays import Ints, Mask, offsets_of
from lm.ngrams.counts import count
from lm.ngrams.symbols import Symbols
from lm.tokens.counting import Level, phrase_levels, spell, symbols_of
from lm.tokens.tokens import Tokens, count_by_group


@dataclass(frozen=True, eq=False)
class Features:
    """`matrix` counts features (columns) in documents (rows). Features are the n-grams of `levels`, end to end.

    `places(row)` gives a document's features in order: the token at which each occurs, and which one it is.
    A Markov model's features also have `contexts`, after each of which any of `outcomes` symbols may come.
    """

    tokens: Tokens
    matrix: sparse.csr_array
    levels: list[Level]
    vocabulary: pa.LargeStringArray
    places: Callable[[int], tuple[Ints, Ints]]
    contexts: Ints | None = None
    outcomes: int = 0

    def names(self, features: Ints) -> pa.ChunkedArray:
        """The text of some features, which must be in ascending order."""
        firsts = _firsts(self.levels)
        chunks = []
        for n, ngrams in enumerate(np.split(features, np.searchsorted(features, firsts[1:-1])), 1):
            columns = symbols_of(self.levels[:n], ngrams - firsts[n - 1])
            chunks += spell(columns, self.vocabulary, self.tokens.tokenizer.separator).chunks
        return pa.chunked_array(chunks, pa.large_string())


def _firsts(levels: list[Level]) -> Ints:
    return offsets_of(np.array([len(level) for level in levels]))


def word_features(tokens: Tokens, pairs: bool = False) -> Features:
    """Words, and if asked, pairs of neighbouring words too."""
    with progress.stages(4 * pairs, 1) as next_stage:
        levels, at = phrase_levels(tokens, 1 + pairs, locate=True)
        next_stage()
        matrix = tokens.by_document
        if pairs:
            matrix = sparse.hstack([matrix, count_by_group(at, tokens.document_offsets, len(levels[1]))], "csr")

    def places(row: int) -> tuple[Ints, Ints]:
        positions = np.arange(*tokens.document_offsets[row : row + 2])
        paired = positions[at[positions] >= 0] if pairs else positions[:0]
        return np.append(positions, paired), np.append(tokens.ids[positions], at[paired] + len(levels[0]))

    return Features(tokens, matrix, levels, tokens.vocabulary, places)


def markov_features(tokens: Tokens, order: int, compared: Mask) -> Features:
    """Each event of a language model with its context. All labels share the vocabulary of the compared documents."""
    with progress.stages(1, 5, 3, 2) as next_stage:
        symbols = Symbols.of(tokens.of_documents(compared))
        next_stage()
        counts = count(tokens, order, symbols, locate=True)
        next_stage()
        firsts = _firsts(counts.levels)
        events = counts.by_event([np.arange(*firsts[n : n + 2], dtype=np.int32) for n in range(order)])
        # A context is an n-gram one order down, so its number can be that feature's. The empty one is 0.
        contexts = [level.prefixes() + (firsts[n - 1] + 1 if n else 0) for n, level in enumerate(counts.levels)]

        end_marks = bool(symbols.end) * np.searchsorted(tokens.sequence_offsets, tokens.document_offsets)
        offsets = tokens.document_offsets + end_marks

        def places(row: int) -> tuple[Ints, Ints]:
            positions = np.arange(*tokens.document_offsets[row : row + 2])
            closing = tokens.sequence_offsets[end_marks[row] + 1 : end_marks[row + 1] + 1] - 1
            return np.sort(np.append(positions, closing)), events[offsets[row] : offsets[row + 1]]

        next_stage()
        matrix = count_by_group(events, offsets, int(firsts[-1]))
        return Features(tokens, matrix, counts.levels, symbols.names, places, np.concatenate(contexts), symbols.size)
