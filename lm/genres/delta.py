"""The label of the nearest document by Cosine Delta, as in stylometry."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lm import limits, progress
from lm.arrays import Floats, Ints, Mask, run_starts
from lm.documents.comparison import words_for_style
from lm.errors import InputError
from lm.genres.folds import Folds
from lm.genres.weighing import Weighing
from lm.parallel import blocks
from lm.tokens.lengths import typical_length
from lm.tokens.tokens import Tokens


@dataclass(frozen=True, eq=False, repr=False)
class Delta(Weighing):
    name = "Delta"
    subject = 0.0
    workings = (
        "A word's contribution is how much it brings the document nearer to one label's nearest document than to the "
        "other's. Words are measured from their usual rate in the compared documents, so two texts are alike too in "
        "using a word less than usual, or not at all."
    )

    def __post_init__(self) -> None:
        if len(self.learning) * len(self.folds.classes) > limits.DELTA_PAIRS:
            raise InputError("Delta compares every two documents, and these are too many. Choose another classifier.")

    def __str__(self) -> str:
        return (
            f"The nearest document by Cosine Delta, on the z-scores of the {len(self.recipe.words):,} commonest words. "
            "A label's score is 1 less the distance to its nearest document."
        )

    @classmethod
    def usual_words(cls, tokens: Tokens, folds: Folds) -> int:
        """Delta weighs every word alike, so one too rare for texts of this length only adds noise."""
        rows = np.flatnonzero(folds.compared)
        return words_for_style(tokens.by_document[rows].sum(axis=0), typical_length(tokens, rows))

    @cached_property
    def vocabulary(self) -> Mask:
        return np.bincount(self.recipe.words, minlength=self.features.matrix.shape[1]) > 0

    def likeness(self, rows: Ints, others: Ints) -> Floats:
        """Minus infinity within a group."""
        products = self.profiles.rows(rows).likeness(self.profiles.rows(others))
        products[self.folds.groups[rows, None] == self.folds.groups[others]] = -np.inf
        return products

    def _scores(self) -> Floats:
        classes = self.folds.classes
        by_class, rows = self.learning[np.argsort(classes[self.learning], kind="stable")], np.arange(len(classes))
        firsts = np.flatnonzero(run_starts(classes[by_class]))
        scores, present = np.full((len(rows), len(self.folds.labels)), -np.inf), classes[by_class[firsts]]
        for part in progress.steps(blocks(len(rows), 1000)):
            scores[part, present] = np.maximum.reduceat(self.likeness(rows[part], by_class), firsts, axis=1)
        return scores

    def neighbour(self, row: int, label: int) -> int:
        """The row of a class's document that is nearest, outside this one's group."""
        members = self.learning[self.folds.classes[self.learning] == label]
        return int(members[self.likeness(np.array([row]), members).argmax()])

    def line(self, row: int, toward: int, against: int) -> tuple[Floats, float]:
        ours, theirs = (self.profiles.dense(self.neighbour(row, label)) for label in (toward, against))
        return ours - theirs, 0.0

    def leanings(self, first: Ints, second: Ints) -> Floats:
        ours, theirs = (self.profiles.rows(rows).summed(np.ones(len(rows)) / len(rows)) for rows in (first, second))
        return self.recipe.by_feature(ours - theirs)
