"""A document as one long vector: half subject, as tf-idf, and half style, as z-scores of the commonest words.

Every z-score of a short message is filled, since each word that it lacks scores below the mean. So a profile is kept
as what its own words add, which is sparse, less a multiple of one vector that all documents share.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lm.arrays import Floats, Ints
from lm.documents import vectors
from lm.genres.features import Features

COMMONEST = 2000


class Profiles(NamedTuple):
    """Row i is `own[i] - lacking[i] * usual`, with a column for each feature and then one for each style word."""

    own: sparse.csr_array
    lacking: Floats
    usual: Floats

    def rows(self, rows: Ints) -> "Profiles":
        return Profiles(self.own[rows], self.lacking[rows], self.usual)

    def times(self, weights: Floats) -> Floats:
        """Weights with a row for each column give scores with a row for each document."""
        return self.own @ weights - np.multiply.outer(self.lacking, self.usual @ weights)

    def summed(self, shares: Floats) -> Floats:
        """Shares with a row for each document give weights with a row for each column."""
        return self.own.T @ shares - np.multiply.outer(self.usual, self.lacking @ shares)

    def likeness(self, others: "Profiles") -> Floats:
        """The product of each of these with each of the others."""
        holders = [vectors.documents_with(each.own) for each in (self, others)]
        # A word that most documents have is multiplied faster as a full column.
        is_full = holders[0] / len(self.lacking) * holders[1] / len(others.lacking) > 0.003
        full, rest = np.flatnonzero(is_full), np.flatnonzero(~is_full & (holders[0] > 0) & (holders[1] > 0))
        products: Floats = (self.own[:, rest] @ others.own[:, rest].T).toarray()
        for columns in np.array_split(full, len(full) // 4096 + 1):
            products += self.own[:, columns].toarray() @ others.own[:, columns].toarray().T
        products -= np.outer(self.own @ self.usual - self.lacking * (self.usual @ self.usual), others.lacking)
        products -= np.outer(self.lacking, others.own @ self.usual)
        return products

    def dense(self, row: int) -> Floats:
        return self.own[[row]].toarray()[0] - self.lacking[row] * self.usual


@dataclass(frozen=True, eq=False)
class Recipe:
    """What is learnt from the compared documents, without their labels, to make the profile of any text."""

    rarity: Floats
    words: Ints
    mean: Floats
    deviation: Floats
    subject: float
    """The share of a profile that is tf-idf."""

    @classmethod
    def of(cls, features: Features, rows: Ints, commonest: int, subject: float) -> Self:
        counts = features.matrix[rows]
        words = vectors.frequent_words(counts[:, : len(features.vocabulary)])[:commonest]
        mean, deviation = vectors.moments(vectors.rates(counts, words))
        varies = deviation > 0
        return cls(vectors.rarity(counts), words[varies], mean[varies], deviation[varies], subject)

    def profiles(self, counts: sparse.csr_array) -> Profiles:
        """Each half has the length that gives it its share of a product. An empty document is all zeros."""
        usual, scaled = self.mean / self.deviation, vectors.rates(counts, self.words)
        scaled.data /= self.deviation[scaled.indices]
        squares = scaled.power(2).sum(axis=1) - 2 * (scaled @ usual) + usual @ usual
        is_flat = (squares <= 1e-12 * (usual @ usual)) | (np.diff(counts.indptr) == 0)
        lacking = np.sqrt((1 - self.subject) / np.where(is_flat, np.inf, squares))
        scaled.data *= np.repeat(lacking, np.diff(scaled.indptr))
        subject = sparse.csr_array(counts.shape)
        if self.subject:
            subject = vectors.unit_length(vectors.tf_idf(counts, self.rarity)) * np.sqrt(self.subject)
        return Profiles(sparse.hstack([subject, scaled], "csr"), lacking, np.append(np.zeros(counts.shape[1]), usual))

    def by_feature(self, by_column: Floats) -> Floats:
        """A word's two columns, added up."""
        values = by_column[: len(self.rarity)].copy()
        values[self.words] += by_column[len(self.rarity) :]
        return values
