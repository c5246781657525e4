"""How often a classifier is right, and how much that depends on its settings."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from lm.arrays import Floats, Ints, Mask
from lm.errors import InputError
from lm.genres.classifier import Classifier
from lm.genres.folds import Folds
from lm.genres.likelihood import Likelihood
from lm.genres.shuffling import Rerun, Shuffled, shuffled
from lm.ngrams.smoothing import AddLambda

LAMBDAS = (0.001, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0)
_Z = 1.959964
# The most `Classifier.effort` at which some dozens of reruns still fit within a click.
_QUICK = 6.0


class Answers(NamedTuple):
    """For each tested document: its group, its class, and the class that it was given or -1."""

    groups: Ints
    classes: Ints
    predicted: Ints

    @property
    def right(self) -> Mask:
        return np.equal(self.classes, self.predicted)


@dataclass(frozen=True, eq=False)
class Accuracy:
    labels: list[str]
    answers: Answers
    rerun: Rerun | None = None
    """Where that is quick."""

    @cached_property
    def confusion(self) -> Ints:
        """Counts by true and predicted class. The last column is the documents with no evidence."""
        size, (_, classes, predicted) = len(self.labels), self.answers
        return np.bincount(classes * (size + 1) + predicted % (size + 1), minlength=size * (size + 1)).reshape(size, -1)

    @cached_property
    def groups(self) -> int:
        """How many were left out in turn."""
        return len(pd.unique(self.answers.groups))

    @property
    def tested(self) -> int:
        return int(self.confusion.sum())

    @property
    def correct(self) -> int:
        return int(np.trace(self.confusion))

    @property
    def share(self) -> float:
        return self.correct / self.tested

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the most common label."""
        return float(self.confusion.sum(axis=1).max() / self.tested)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, for half as many trials as the groups are worth.

        A group's documents tend to be right or wrong together, so they count as Kish's effective number. Each also
        helps to train the model that tests each other one, which can double the variance.
        """
        share, trials = self.share, self.tested**2 / (np.bincount(self.answers.groups) ** 2).sum() / 2
        centre = (share * trials + _Z**2 / 2) / (trials + _Z**2)
        reach = _Z * np.sqrt(trials * share * (1 - share) + _Z**2 / 4) / (trials + _Z**2)
        return max(float(centre - reach), 0.0), min(float(centre + reach), 1.0)

    @cached_property
    def shuffled(self) -> Shuffled:
        return shuffled(*self.answers, self.rerun)

    @property
    def beats_chance(self) -> bool:
        """Whether the labels' mean recall is clearly above what it is once they are shuffled among whole works."""
        return self.shuffled.beaten

    def between(self, first: int, second: int) -> "Accuracy":
        """Of the documents of two labels that were given one of the two."""
        pair, (groups, classes, predicted) = [first, second], self.answers
        kept = np.isin(classes, pair) & np.isin(predicted, pair)
        sides = ((each[kept] == second).astype(np.intp) for each in (classes, predicted))
        return Accuracy([self.labels[each] for each in pair], Answers(groups[kept], *sides))

    @property
    def by_label(self) -> pd.DataFrame:
        """label, documents, correct, precision, recall. A share of nothing is missing."""
        correct, documents = pd.Series(np.diag(self.confusion)), self.confusion.sum(axis=1)
        table = pd.DataFrame({"label": self.labels, "documents": documents, "correct": correct})
        return table.assign(precision=correct / self.confusion.sum(axis=0)[:-1], recall=correct / documents)


def best(scores: Floats) -> Ints:
    """Rounding lets a tie on paper be a tie, which the first label wins."""
    return scores.round(9).argmax(axis=1)


def decide(folds: Folds, scores: Floats, known: Floats) -> tuple[Ints, Mask]:
    """Each document's best class, or -1 if it has none, and whether it cannot be tested."""
    possible = np.isfinite(scores)
    untestable = (possible.sum(axis=1) < 2) | (folds.compared & ~possible[np.arange(len(scores)), folds.classes])
    return np.where(untestable | (known == 0), -1, best(scores)), untestable


def tallied(folds: Folds, predicted: Ints, untestable: Mask, classifier: Classifier | None = None) -> Accuracy:
    """The `classifier` that made the predictions can be run again on shuffled labels."""
    tested = folds.compared & ~untestable
    if not tested.any():
        raise InputError(
            "No document can be tested, because leaving one out leaves nothing of its label to learn from. "
            "Each label needs at least two documents that are not left out together."
        )
    rerun = partial(_rerun, classifier, tested) if classifier and classifier.effort <= _QUICK else None
    return Accuracy(folds.labels, Answers(folds.groups[tested], folds.classes[tested], predicted[tested]), rerun)


def _rerun(classifier: Classifier, tested: Mask, dealt: Ints) -> Ints:
    classes = classifier.folds.classes.copy()
    classes[tested] = dealt
    folds = replace(classifier.folds, classes=classes)
    return decide(folds, *classifier.relabelled(folds).left_out_scores())[0][tested]


def accuracy_by_lambda(classifier: Classifier, counts: str) -> list[Accuracy]:
    """The accuracy at each of `LAMBDAS`, for one way of counting and otherwise the same settings."""
    if not isinstance(classifier, Likelihood):
        raise InputError("Only a classifier that smooths its counts has a lambda.")
    counting = replace(classifier, method=replace(classifier.method, counts=counts))
    scores, known = counting.scores_by_smoothing([AddLambda(amount) for amount in LAMBDAS])
    return [tallied(classifier.folds, *decide(classifier.folds, each, known)) for each in scores]
