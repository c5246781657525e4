"""Documents as vectors, from counts with a row for each document and a column for each word.

Style is the z-scores of the rates of the most frequent words, as in stylo and Evert et al. (2017). Subject is
sublinear tf-idf, as in scikit-learn. What is learnt from some documents (`moments`, `rarity`) can be applied to others.
"""

from typing import TypeVar

import numpy as np
from scipy import sparse

from lm.arrays import Floats, Ints, descending, totals

Matrix = TypeVar("Matrix", Floats, sparse.csr_array)


def gathering(groups: Ints, rows: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix that adds these rows of another up, each into the row of its group."""
    return sparse.csr_array((np.ones(len(rows)), (groups, rows)), shape)


def documents_with(counts: sparse.csr_array) -> Ints:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def frequent_words(counts: sparse.csr_array, culling: float = 0) -> Ints:
    """The words that occur, most frequent first. Culling keeps those that are in at least this share of the rows."""
    uses = counts.sum(axis=0, dtype=np.int64)
    return descending(uses * (documents_with(counts) >= culling * counts.shape[0] - 1e-9), 1)


def rates(counts: sparse.csr_array, words: Ints) -> sparse.csr_array:
    """Each of these words as a share of all the words of its document, and not only of these."""
    return _divided(counts[:, words], counts.sum(axis=1, dtype=np.float64))


def moments(rates: sparse.csr_array) -> tuple[Floats, Floats]:
    """Each word's mean and sample standard deviation, which is exactly 0 if its rate is the same everywhere."""
    rows, size = rates.shape
    mean = totals(rates.indices, rates.data, size) / rows
    squares = totals(rates.indices, (rates.data - mean[rates.indices]) ** 2, size)
    deviation = np.sqrt((squares + (rows - documents_with(rates)) * mean**2) / max(rows - 1, 1))
    return mean, np.where(deviation > 1e-10 * mean, deviation, 0)


def z_scores(rates: sparse.csr_array, mean: Floats, deviation: Floats) -> Floats:
    """A word that never varies scores 0."""
    scores: Floats = rates.toarray()
    scores -= mean
    scores /= np.where(deviation > 0, deviation, np.inf)
    return scores


def rarity(counts: sparse.csr_array) -> Floats:
    """The smoothed inverse document frequency of each word."""
    return 1 + np.log((1 + counts.shape[0]) / (1 + documents_with(counts)))


def tf_idf(counts: sparse.csr_array, rarity: Floats) -> sparse.csr_array:
    weights = (1 + np.log(counts.data, dtype=np.float64)) * rarity[counts.indices]
    return sparse.csr_array((weights, counts.indices.copy(), counts.indptr.copy()), counts.shape)


def unit_length(vectors: Matrix) -> Matrix:
    """A row of zeros stays as it is."""
    if isinstance(vectors, np.ndarray):
        lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
        return vectors / np.where(lengths > 1e-9, lengths, np.inf)[:, None]
    return _divided(vectors, np.sqrt(vectors.power(2).sum(axis=1)))


def _divided(matrix: sparse.csr_array, by: Floats) -> sparse.csr_array:
    values = matrix.data / np.repeat(by, np.diff(matrix.indptr))
    return sparse.csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
