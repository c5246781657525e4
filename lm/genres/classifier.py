"""Count, smooth, score. Naive Bayes is the Markov classifier whose features all share one, empty, context."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from lm import progress
from lm.arrays import Floats, Ints, Mask, descending, group_blocks, offsets_of
from lm.errors import InputError
from lm.genres.features import Features
from lm.genres.folds import Folds
from lm.genres.settings import Method
from lm.ngrams.smoothing import AddLambda

BLOCK_ENTRIES = 1 << 19


def row_blocks(matrix: sparse.csr_array, rows: Ints) -> list[Ints]:
    """Some rows in batches of bounded memory."""
    return [
        rows[part] for part in group_blocks(offsets_of(matrix.indptr[rows + 1] - matrix.indptr[rows]), BLOCK_ENTRIES)
    ]


def occurrences(matrix: sparse.csr_array, rows: Ints) -> tuple[Ints, Ints]:
    """How often each feature occurs in some documents, and in how many of them."""
    counts, documents = np.zeros((2, matrix.shape[1]), np.int64)
    for batch in progress.steps(row_blocks(matrix, rows)):
        block = matrix[batch]
        columns = block.indices.astype(np.intp)
        np.add.at(counts, columns, block.data.astype(np.int64))
        np.add.at(documents, columns, 1)
    return counts, documents


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """`corpus_counts` and `corpus_documents` are the occurrences from which the vocabulary is chosen."""

    features: Features
    folds: Folds
    method: Method
    corpus_counts: Ints
    corpus_documents: Ints

    @classmethod
    def of(cls, features: Features, folds: Folds, method: Method) -> "Classifier":
        plain = Method(method.smoothing, priors=method.priors)
        if features.contexts is not None and not (method == plain and isinstance(method.smoothing, AddLambda)):
            raise InputError("The Markov classifier takes add-lambda smoothing, raw counts and the whole vocabulary.")
        classifier = cls(features, folds, method, *occurrences(features.matrix, np.flatnonzero(folds.compared)))
        if not classifier.vocabulary.any():
            raise InputError(
                f"No word occurs at least {method.min_count} times and in at least {method.min_documents} of these "
                "documents, so there is nothing to learn from. Add text, or lower the two thresholds."
            )
        return classifier

    def testing(self, row: int) -> "Classifier":
        """The classifier whose vocabulary is used for one document."""
        if not self.method.rebuild_vocabulary:
            return self
        group = np.flatnonzero(self.folds.compared & (self.folds.groups == self.folds.groups[row]))
        counts, documents = occurrences(self.features.matrix, group)
        return replace(
            self, corpus_counts=self.corpus_counts - counts, corpus_documents=self.corpus_documents - documents
        )

    @cached_property
    def vocabulary(self) -> Mask:
        """Which features take part. The labels have no say in it."""
        if self.features.contexts is not None:
            return np.ones(len(self.corpus_counts), bool)
        method = self.method
        chosen = (self.corpus_counts >= max(method.min_count, 1)) & (self.corpus_documents >= method.min_documents)
        if method.most_frequent:
            chosen[descending(self.corpus_counts * chosen)[method.most_frequent :]] = False
        return chosen

    @property
    def by_presence(self) -> bool:
        return self.method.counts == "presence"

    @cached_property
    def _imagined(self) -> tuple[Floats | float, float]:
        """What smoothing adds to the count of each feature, and to the total of a context."""
        smoothing = self.method.smoothing
        outcomes = 2 if self.by_presence else self.features.outcomes or max(int(self.vocabulary.sum()), 1)
        if isinstance(smoothing, AddLambda):
            return float(smoothing.amount), smoothing.amount * outcomes
        if smoothing.prior == "uniform" or self.by_presence:
            return smoothing.m / outcomes, smoothing.m
        shares = np.maximum(self.corpus_counts, 1) / max(self.corpus_counts[self.vocabulary].sum(), 1)
        return smoothing.m * shares, smoothing.m

    def values(self, rows: Ints) -> sparse.csr_array:
        """What some documents' features count for."""
        progress.checkpoint()
        block = self.features.matrix[rows]
        worth: dict[str, np.ufunc] = {"raw": np.positive, "dampened": np.log1p, "presence": np.sign}
        block.data = worth[self.method.counts](block.data, dtype=np.float64)
        return block

    def totals(self, rows: Ints) -> Floats:
        sums = np.zeros(len(self.vocabulary))
        for block in map(self.values, row_blocks(self.features.matrix, rows)):
            np.add.at(sums, block.indices, block.data)
        return sums

    def context_totals(self, totals: Floats) -> Floats:
        """For each feature, the total of all features that share its context."""
        contexts = self.features.contexts
        if contexts is None:
            return np.broadcast_to(totals[self.vocabulary].sum(), len(totals))
        return np.bincount(contexts, totals).astype(np.float64, copy=False)[contexts]

    def log_share(self, counts: Floats, out_of: Floats | Ints | int, which: Ints | slice = slice(None)) -> Floats:
        """The smoothed log probability of features seen `counts` times `out_of` some. Zero outside the vocabulary."""
        each, total = self._imagined
        # Subtracting what was left out can leave a rounding error below zero.
        shares = np.maximum(counts, 0.0)
        shares += each if isinstance(each, float) else each[which]
        shares /= np.maximum(out_of, 0.0) + total
        np.log(shares, out=shares)
        if self.features.contexts is None:
            shares *= self.vocabulary[which]
        return shares

    def weights(
        self, counts: Floats, out_of: Floats, documents: Ints | int, which: Ints | slice = slice(None)
    ) -> tuple[Floats, Floats]:
        """What features add to a class's score for each unit of their value, and what they add even when absent."""
        if not self.by_presence:
            return self.log_share(counts, out_of, which), np.zeros(len(counts))
        absent = self.log_share(documents - counts, documents, which)
        return self.log_share(counts, documents, which) - absent, absent

    def trained_on(self, rows: Ints) -> tuple[Floats, Floats]:
        totals = self.totals(rows)
        return self.weights(totals, self.context_totals(totals), len(rows))

    def log_prior(self, documents: Ints | int) -> Floats:
        """Up to a constant. A class with no document left cannot be chosen."""
        with np.errstate(divide="ignore"):
            return np.log(documents if self.method.priors == "observed" else np.sign(documents))
