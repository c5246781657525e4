"""How far documents are from each other, in style or in subject."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.spatial.distance import cdist

from lm import memory
from lm.arrays import Floats, Ints, Mask
from lm.documents import vectors
from lm.errors import InputError
from lm.parallel import blocks, thread_map
from lm.strings import look_up
from lm.tokens.inputs import Text, as_tokens
from lm.tokens.tokens import Tokens

COSINE_DELTA, BURROWS_DELTA, TF_IDF = MEASURES = ("cosine-delta", "burrows-delta", "tf-idf")
USUAL_WORDS = 2000
# Rounding leaves documents that are alike, or that share no word, this far from 0 or 1.
ROUNDING = 1e-9
_BLOCK_ROWS, _BLOCK_CELLS = 256, 1 << 20


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """`weights` has a row for every document and a column for each of the `words`, the most frequent first.

    They are tf-idf or, for style, rates, whose z-scores are not sparse and so are only made when they are needed.
    """

    tokens: Tokens
    measure: str
    words: Ints
    weights: sparse.csr_array
    mean: Floats
    deviation: Floats

    @property
    def is_style(self) -> bool:
        return self.measure != TF_IDF

    def with_first(self, words: int) -> "Space":
        cut = {name: getattr(self, name)[:words] for name in ("words", "mean", "deviation")}
        return replace(self, weights=self.weights[:, :words], **cut)

    def vectors(self, rows: Ints | slice) -> Any:
        """Dense for style, and sparse for subject."""
        if not self.is_style:
            return vectors.unit_length(self.weights[rows])
        scores = vectors.z_scores(self.weights[rows], self.mean, self.deviation)
        return vectors.unit_length(scores) if self.measure == COSINE_DELTA else scores

    def among(self, rows: Ints) -> Floats:
        """The square of distances."""
        size = 8.0 * len(rows) * (len(rows) + 8 * _BLOCK_ROWS + 3 * len(self.words) * self.is_style)
        size += 0 if self.is_style else 200.0 * np.diff(self.weights.indptr)[rows].sum()
        with memory.reserve(size, f"Comparing every pair of {len(rows):,} documents"):
            points, square = self.vectors(rows), np.empty((len(rows), len(rows)))

            def fill(part: slice) -> None:
                found = self._between(points[part], points[part.start :])
                square[part, part.start :], square[part.start :, part] = found, found.T
                square[part, part] = np.minimum(square[part, part], square[part, part].T)

            thread_map(fill, blocks(len(rows), _BLOCK_ROWS))
        np.fill_diagonal(square, 0)
        return square

    def from_one(self, row: int) -> Floats:
        """The distance to every document, with no square."""
        own, step = self.vectors(slice(row, row + 1)), _BLOCK_CELLS // (len(self.words) if self.is_style else 16)
        parts = blocks(self.weights.shape[0], max(step, 1))
        return np.concatenate(thread_map(lambda part: self._between(own, self.vectors(part))[0], parts))

    def pulls(self, row: int, other: int) -> tuple[float, Floats, Mask]:
        """The distance if two documents had nothing in common, what each word takes off it, and whether it is high.

        Of a cosine, a word's part is the product of its two values, which is negative where the documents disagree.
        In Burrows's Delta it is the stretch that both lie on the same side of the mean: |a| + |b| - |a - b|.
        """
        pair = self.vectors(np.array([row, other]))
        first, second = pair if self.is_style else pair.toarray()
        if self.measure != BURROWS_DELTA:
            return 1.0, first * second, first > 0
        shared = 2 * np.minimum(np.abs(first), np.abs(second)) * (first * second > 0)
        return float(np.abs(pair).sum() / len(first)), shared / len(first), first > 0

    def _between(self, some: Any, others: Any) -> Floats:
        if self.is_style and not len(self.words):
            return np.zeros((len(some), len(others)))
        if self.measure == BURROWS_DELTA:
            return np.asarray(cdist(some, others, "cityblock") / len(self.words))
        return np.clip(1 - (some @ others.T if self.is_style else _products(some, others)), 0, 2)


def _products(some: sparse.csr_array, others: sparse.csr_array) -> Any:
    """Words that many documents use are multiplied as dense columns, which is many times faster."""
    is_common = 8 * vectors.documents_with(others) > others.shape[0]
    common = some[:, is_common].toarray() @ others[:, is_common].toarray().T
    return common + (others[:, ~is_common] @ some[:, ~is_common].T).toarray().T


def space_of(
    tokens: Tokens, measure: str, rows: Ints, most_frequent: int | None, culling: float, hide: Iterable[str] = ()
) -> Space:
    """The words and their statistics come from the documents in these `rows` alone."""
    if measure not in MEASURES:
        raise InputError(f"There is no measure called {measure!r}. Choose from: {', '.join(MEASURES)}.")
    if most_frequent is not None and not (isinstance(most_frequent, Integral) and most_frequent > 0):
        raise InputError("The number of most frequent words is a whole number above 0.")
    if not (isinstance(culling, Real) and 0 <= culling <= 1):
        raise InputError("Culling is the share of the documents that must use a word, from 0 to 1.")
    with memory.reserve(50 * tokens.by_document.nnz, "Comparing these documents"):
        counts = tokens.by_document
        learnt = counts if len(rows) == counts.shape[0] else counts[rows]
        words = vectors.frequent_words(learnt, culling)
        if culling and not len(words):
            raise InputError(f"No word is in {100 * culling:g}% of the documents. Lower the culling.")
        words = words[~np.isin(words, look_up([hide] if isinstance(hide, str) else list(hide), tokens.vocabulary))]
        if measure == TF_IDF:
            words = words[:most_frequent]
            weights = vectors.tf_idf(counts[:, words], vectors.rarity(learnt)[words])
            return Space(tokens, measure, words, weights, np.zeros(0), np.zeros(0))
        words = words[: most_frequent or USUAL_WORDS]
        rates = vectors.rates(counts, words)
        mean, deviation = vectors.moments(rates[rows])
        varies = deviation > 0
        return Space(tokens, measure, words[varies], rates[:, varies], mean[varies], deviation[varies])


def distances(
    tokens: Text,
    measure: str = COSINE_DELTA,
    *,
    most_frequent: int | None = None,
    culling: float = 0,
    hide: Iterable[str] = (),
) -> pd.DataFrame:
    """Between every two documents, with their ids on both axes: "cosine-delta", "burrows-delta" or "tf-idf".

    The Deltas compare the 2,000 `most_frequent` words unless told otherwise, less any whose rate never varies, and
    tf-idf compares all. Words are first dropped if they are in `hide`, or in less than the share `culling` of the
    documents. An empty document changes no other distance, and by a cosine it is 1 from every other.
    """
    tokens = as_tokens(tokens)
    tokens.require_text()
    is_empty = np.diff(tokens.document_offsets) == 0
    space = space_of(tokens, measure, np.flatnonzero(~is_empty), most_frequent, culling, hide)
    square = space.among(np.arange(len(is_empty)))
    if measure != BURROWS_DELTA:
        square[is_empty] = square[:, is_empty] = 1
        np.fill_diagonal(square, 0)
    ids = pd.Index(tokens.corpus.documents["id"], name="id")
    return pd.DataFrame(square, ids, ids, copy=False)
