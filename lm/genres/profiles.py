"""A document as one long vector: half subject, as tf-idf, and half style, as z-scores of the commonest words.

Every z-score of a short message is filled, since each word that it lacks scores below the mean. So a profile is kept
as what its own words add, which is sparse, less a multiple of one vector that all documents share.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lm import progress
from lm.arrays import Floats, Ints, descending, run_starts
from lm.documents import vectors
from lm.genres.features import Features
from lm.parallel import blocks

COMMONEST = 2000
_FULL_CELLS = 1 << 23


def members(sets: Ints, size: int) -> sparse.csr_array:
    """A row for each item, with a 1 in the column of its set."""
    return sparse.csr_array((np.ones(len(sets)), sets, np.arange(len(sets) + 1)), (len(sets), size))


class Profiles(NamedTuple):
    """Row i is `own[i] - lacking[i] * usual`, with a column for each feature and then one for each style word."""

    own: sparse.csr_array
    lacking: Floats
    usual: Floats

    def rows(self, rows: Ints) -> "Profiles":
        if np.array_equal(rows, np.arange(len(self.lacking))):
            return self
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
        step = _FULL_CELLS // max(products.shape) + 1
        for part in progress.steps(blocks(len(full), step)):
            ours = self.own[:, full[part]].toarray()
            # NumPy does half the work for a matrix times itself.
            products += ours @ (ours if others is self else others.own[:, full[part]].toarray()).T
        products -= np.column_stack([self._toward_usual(), self.lacking]) @ [others.lacking, others.own @ self.usual]
        return products

    def _toward_usual(self) -> Floats:
        return self.own @ self.usual - self.lacking * (self.usual @ self.usual)

    def within(self, groups: Ints, shares: sparse.csr_array) -> sparse.csr_array:
        """`likeness @ shares` if documents were alike only within their group."""
        order, together = np.argsort(groups, kind="stable"), members(groups, groups.max() + 1)
        # With a column for each feature of each group, no two groups have anything in common.
        own = self.own[order].tocsc()
        is_first = np.append(run_starts(groups[order][own.indices]), True)
        is_first[own.indptr] = True
        bounds = np.flatnonzero(is_first).astype(own.indices.dtype)
        apart = sparse.csc_array((own.data, own.indices, bounds), (len(groups), len(bounds) - 1))
        products = sparse.csr_array(apart @ (apart.T @ shares[order]))[np.argsort(order)]
        for ours, theirs in [(self._toward_usual(), self.lacking), (self.lacking, self.own @ self.usual)]:
            products -= (together * ours[:, None]) @ (together.T @ (shares * theirs[:, None]))
        return products

    def compact(self) -> tuple["Profiles", Floats]:
        """For quick products: in single precision, with the commonest columns first, and without those that only one
        document has, which are most. Also gives what those add to each document's product with itself.
        """
        holders = vectors.documents_with(self.own) + 2 * (self.usual != 0)
        kept = descending(holders, 2)
        own = self.own[:, kept].astype(np.float32, copy=False)
        lacking, usual = self.lacking.astype(own.dtype), self.usual[kept].astype(own.dtype)
        return Profiles(own, lacking, usual), self.own.power(2) @ (holders < 2)

    def dense(self, row: int) -> Floats:
        return self.own[[row]].toarray()[0] - self.lacking[row] * self.usual


@dataclass(frozen=True, eq=False)
class Recipe:
    """What is learnt from the compared documents, without their labels, to make the profile of any text."""

    rarity: Floats
    singles: int
    """How many of the features are words. A rate is a share of those."""
    words: Ints
    mean: Floats
    deviation: Floats
    subject: float
    """The share of a profile that is tf-idf."""

    @classmethod
    def of(cls, features: Features, rows: Ints, commonest: int, subject: float) -> Self:
        counts, singles = features.matrix[rows], len(features.vocabulary)
        of_words = counts[:, :singles]
        words = vectors.frequent_words(of_words)[:commonest]
        mean, deviation = vectors.moments(vectors.rates(of_words, words))
        varies = deviation > 0
        return cls(vectors.rarity(counts), singles, words[varies], mean[varies], deviation[varies], subject)

    def profiles(self, counts: sparse.csr_array) -> Profiles:
        """Each half has the length that gives it its share of a product. An empty document is all zeros."""
        usual, scaled = self.mean / self.deviation, vectors.rates(counts[:, : self.singles], self.words)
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
