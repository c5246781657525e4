"""How often a classifier is right, and how much that depends on its settings."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lm.arrays import Ints
from lm.errors import InputError
from lm.genres.results import UNTESTABLE, Classification, classify
from lm.ngrams.smoothing import AddLambda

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


def accuracy(result: Classification) -> Accuracy:
    tested = result.predictions[result.predictions["note"] != UNTESTABLE]
    if tested.empty:
        raise InputError(
            "No document can be tested, because leaving one out leaves nothing of its label to learn from. "
            "Each label needs at least two documents that are not left out together."
        )
    size = len(result.labels)
    true, predicted = (pd.Index(result.labels).get_indexer(tested[column]) for column in ("label", "predicted"))
    cells = np.bincount(true * (size + 1) + predicted % (size + 1), minlength=size * (size + 1))
    return Accuracy(result.labels, cells.reshape(size, size + 1))


def accuracy_by_lambda(result: Classification, counts: str) -> list[Accuracy]:
    """The accuracy at each of `LAMBDAS`, for one way of counting and otherwise the same settings."""
    classifier = result.classifier
    methods = [replace(classifier.method, smoothing=AddLambda(amount), counts=counts) for amount in LAMBDAS]
    return [accuracy(classify(replace(classifier, method=method))) for method in methods]
