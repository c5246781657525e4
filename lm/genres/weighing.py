"""What the linear classifier and Delta share: a score is a document's profile times some weights, plus a constant."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from lm import memory
from lm.arrays import Floats, Ints
from lm.documents.vectors import documents_with
from lm.errors import InputError
from lm.genres.classifier import Classifier, Evidence, Usual
from lm.genres.features import Features
from lm.genres.folds import Folds
from lm.genres.profiles import COMMONEST, Profiles, Recipe, members
from lm.genres.settings import Method
from lm.tokens.tokens import Tokens


@dataclass(frozen=True, eq=False, repr=False)
class Weighing(Classifier):
    method: Method
    subject: ClassVar[float]
    """See `Recipe`."""
    measure = "margin"
    constant = "(starting point)"
    grows = False
    workings = (
        "A word's contribution is the weight that the model gives it, times how much the document uses it. The "
        "commonest words are measured from their usual rate in the compared documents, so one that is rarer than "
        "usual or absent pulls toward the label that uses it less. The starting point is the model's lean before any "
        "word is counted."
    )

    @classmethod
    def of(cls, features: Features, folds: Folds, method: Method) -> Self:
        if method != Method(most_frequent=method.most_frequent, kind=method.kind):
            raise InputError(f"Smoothing, counts, priors and thresholds are for naive Bayes, not for {cls.name}.")
        return cls(features, folds, method)

    @cached_property
    def learning(self) -> Ints:
        """The rows of the compared documents that have words. An empty one would teach that nothing means its label."""
        rows = np.flatnonzero(self.folds.compared & (np.diff(self.features.matrix.indptr) > 0))
        if not len(rows):
            raise InputError("The documents with these labels have no words to learn from.")
        return rows

    @classmethod
    def usual_words(cls, tokens: Tokens, folds: Folds) -> int:
        """How many of the commonest words style is judged by, unless the method says."""
        return COMMONEST

    @cached_property
    def recipe(self) -> Recipe:
        words = self.method.most_frequent or self.usual_words(self.features.tokens, self.folds)
        return Recipe.of(self.features, self.learning, words, self.subject)

    @cached_property
    def profiles(self) -> Profiles:
        with memory.reserve(60 * self.features.matrix.nnz, "This comparison", "Try a sample."):
            return self.recipe.profiles(self.features.matrix)

    @abstractmethod
    def _scores(self) -> Floats:
        """By document and class, each without the document's group."""

    @abstractmethod
    def line(self, row: int, toward: int, against: int) -> tuple[Floats, float]:
        """The weights and the constant that give a document's left-out score for one class less that for another."""

    def left_out_scores(self) -> tuple[Floats, Floats]:
        folds, width = self.folds, len(self.folds.labels)
        with memory.reserve(40 * len(folds.groups) * width, "This comparison", "Try a sample, or fewer labels."):
            scores, classes = self._scores(), members(folds.classes[self.learning], width)
        leaving = (self._by_group @ classes).toarray()
        scores[(leaving == classes.sum(axis=0))[folds.groups]] = -np.inf
        return scores, self._known()

    @property
    def _by_group(self) -> sparse.csr_array:
        """A row for each group, and a column for each document to learn from."""
        return members(self.folds.groups[self.learning], self.folds.groups.max() + 1).T.tocsr()

    def _known(self) -> Floats:
        """How many of each document's features another group has to learn from."""
        matrix, groups = self.features.matrix, self.folds.groups
        held = self._by_group @ matrix[self.learning]
        holders = documents_with(held) * self.vocabulary
        # Of a feature that one group holds, which that is.
        holder = np.full(matrix.shape[1], -1, np.int32)
        holder[held.indices] = np.repeat(np.arange(held.shape[0], dtype=np.int32), np.diff(held.indptr))
        holder[holders > 1] = -1
        is_known = (holders > 0)[matrix.indices] & (holder[matrix.indices] != np.repeat(groups, np.diff(matrix.indptr)))
        return sparse.csr_array((matrix.data * is_known, matrix.indices, matrix.indptr), matrix.shape).sum(axis=1)

    def evidence(self, row: int, toward: int, against: int) -> Evidence:
        weights, constant = self.line(row, toward, against)
        contributions = self.recipe.by_feature(self.profiles.dense(row) * weights)
        return Evidence(contributions, contributions != 0, constant)

    def usual(self, row: int, toward: int, against: int) -> Usual:
        recipe, lengths = self.recipe, np.diff(self.features.tokens.document_offsets)
        counts = self.corpus_counts * (lengths[row] / lengths[self.learning].sum())
        counts[recipe.words] = recipe.mean * lengths[row]
        lacking = -self.profiles.lacking[row] * self.profiles.usual * self.line(row, toward, against)[0]
        return Usual(counts, recipe.by_feature(lacking))
