"""How often a classifier is right, and how much that depends on its settings."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lm.arrays import Ints, Mask
from lm.errors import InputError
from lm.genres.classifier import Classifier
from lm.genres.folds import Folds
from lm.genres.likelihood import Likelihood
from lm.genres.results import UNTESTABLE, Classification, decide
from lm.ngrams.smoothing import AddLambda
from lm.strings import as_strings, look_up

LAMBDAS = (0.001, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0)
_Z = 1.959964


@dataclass(frozen=True, eq=False)
class Accuracy:
    """`confusion[true, predicted]` counts the tested documents. Its last column is those with no evidence."""

    labels: list[str]
    confusion: Ints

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
        """Wilson's 95% interval."""
        centre = (self.correct + _Z**2 / 2) / (self.tested + _Z**2)
        reach = _Z * (self.correct * (1 - self.share) + _Z**2 / 4) ** 0.5 / (self.tested + _Z**2)
        return max(centre - reach, 0.0), min(centre + reach, 1.0)

    @property
    def by_label(self) -> pd.DataFrame:
        """label, documents, correct, precision, recall. A share of nothing is missing."""
        correct, documents = pd.Series(np.diag(self.confusion)), self.confusion.sum(axis=1)
        table = pd.DataFrame({"label": self.labels, "documents": documents, "correct": correct})
        return table.assign(precision=correct / self.confusion.sum(axis=0)[:-1], recall=correct / documents)


def _tallied(folds: Folds, predicted: Ints, untestable: Mask) -> Accuracy:
    tested, size = folds.compared & ~untestable, len(folds.labels)
    if not tested.any():
        raise InputError(
            "No document can be tested, because leaving one out leaves nothing of its label to learn from. "
            "Each label needs at least two documents that are not left out together."
        )
    cells = np.bincount((folds.classes * (size + 1) + predicted % (size + 1))[tested], minlength=size * (size + 1))
    return Accuracy(folds.labels, cells.reshape(size, size + 1))


def accuracy(result: Classification) -> Accuracy:
    predicted = look_up(result.table["predicted"], as_strings(result.labels))
    return _tallied(result.classifier.folds, predicted, (result.table["note"] == UNTESTABLE).to_numpy())


def accuracy_by_lambda(classifier: Classifier, counts: str) -> list[Accuracy]:
    """The accuracy at each of `LAMBDAS`, for one way of counting and otherwise the same settings."""
    if not isinstance(classifier, Likelihood):
        raise InputError("Only a classifier that smooths its counts has a lambda.")
    counting = replace(classifier, method=replace(classifier.method, counts=counts))
    scores, known = counting.scores_by_smoothing([AddLambda(amount) for amount in LAMBDAS])
    return [_tallied(classifier.folds, *decide(classifier.folds, each, known)) for each in scores]
