"""How often a classifier is right, and how much that depends on its settings."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lm.arrays import Floats, Ints, Mask, pair_codes
from lm.errors import InputError
from lm.genres.classifier import Classifier
from lm.genres.folds import Folds
from lm.genres.likelihood import Likelihood
from lm.ngrams.smoothing import AddLambda

LAMBDAS = (0.001, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0)
_Z = 1.959964


@dataclass(frozen=True, eq=False)
class Accuracy:
    """`confusion[true, predicted]` counts the tested documents. Its last column is those with no evidence.

    `groups` were left out in turn. A group's documents tend to be right or wrong together, so they are worth fewer
    independent trials than their number: `trials` in all, and `trials_by_label` for each label.
    """

    labels: list[str]
    confusion: Ints
    groups: int
    trials: float
    trials_by_label: Floats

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
        """Wilson's 95% interval, for half as many trials as the groups are worth."""
        low, high = _wilson(np.array(self.share), np.array(self.trials))
        return float(low), float(high)

    @property
    def beats_chance(self) -> bool:
        """Whether the labels' mean recall is surely above that of any guess that ignores the text: one in so many.

        The labels' intervals are combined by the method of Zou and Donner (2008).
        """
        tested = self.confusion.sum(axis=1) > 0
        recalls = self.by_label["recall"].to_numpy()[tested]
        below = recalls - _wilson(recalls, self.trials_by_label[tested])[0]
        return bool(recalls.sum() - np.linalg.norm(below) > 1)

    def between(self, first: int, second: int) -> "Accuracy":
        """Of the documents of two labels that were given one of the two."""
        pair = [first, second]
        confusion = np.pad(self.confusion[np.ix_(pair, pair)], [(0, 0), (0, 1)])
        trials = self.trials_by_label[pair] * confusion.sum(axis=1) / self.confusion[pair].sum(axis=1).clip(1)
        return Accuracy([self.labels[each] for each in pair], confusion, self.groups, trials.sum(), trials)

    @property
    def by_label(self) -> pd.DataFrame:
        """label, documents, correct, precision, recall. A share of nothing is missing."""
        correct, documents = pd.Series(np.diag(self.confusion)), self.confusion.sum(axis=1)
        table = pd.DataFrame({"label": self.labels, "documents": documents, "correct": correct})
        return table.assign(precision=correct / self.confusion.sum(axis=0)[:-1], recall=correct / documents)


def _wilson(share: Floats, trials: Floats) -> tuple[Floats, Floats]:
    """Each document also helps to train the model that tests each other one, which can double the variance."""
    trials = trials / 2
    centre = (share * trials + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * np.sqrt(trials * share * (1 - share) + _Z**2 / 4) / (trials + _Z**2)
    return np.maximum(centre - reach, 0.0), np.minimum(centre + reach, 1.0)


def _trials(groups: Ints, classes: Ints, size: int) -> Floats:
    """Kish's effective number for each class: that of its groups if they are equally large, and otherwise fewer."""
    cells = pair_codes(groups, classes)
    squares = np.bincount(classes, np.bincount(cells)[cells], size)
    return np.bincount(classes, None, size) ** 2.0 / np.maximum(squares, 1)


def _trials_shown(groups: Ints, right: Mask, classes: Ints, size: int) -> Floats:
    """Up to twice `_trials`, as far as a class's groups are seen to agree."""
    cells, least = pair_codes(groups, classes), _trials(groups, classes, size)
    documents = np.maximum(np.bincount(classes, None, size), 1.0)
    shares = np.bincount(classes, right, size) / documents
    errors = right - shares[classes]
    variance = np.bincount(classes, errors * np.bincount(cells, errors)[cells], size) / documents**2
    return np.clip(shares * (1 - shares) / np.maximum(variance, 1e-12), least, np.minimum(2 * least, documents))


def best(scores: Floats) -> Ints:
    """Rounding lets a tie on paper be a tie, which the first label wins."""
    return scores.round(9).argmax(axis=1)


def decide(folds: Folds, scores: Floats, known: Floats) -> tuple[Ints, Mask]:
    """Each document's best class, or -1 if it has none, and whether it cannot be tested."""
    possible = np.isfinite(scores)
    untestable = (possible.sum(axis=1) < 2) | (folds.compared & ~possible[np.arange(len(scores)), folds.classes])
    return np.where(untestable | (known == 0), -1, best(scores)), untestable


def tallied(folds: Folds, predicted: Ints, untestable: Mask) -> Accuracy:
    tested, size = folds.compared & ~untestable, len(folds.labels)
    if not tested.any():
        raise InputError(
            "No document can be tested, because leaving one out leaves nothing of its label to learn from. "
            "Each label needs at least two documents that are not left out together."
        )
    cells = np.bincount((folds.classes * (size + 1) + predicted % (size + 1))[tested], minlength=size * (size + 1))
    groups, classes = folds.groups[tested], folds.classes[tested]
    trials = float(_trials(groups, np.zeros_like(classes), 1)[0])
    by_label = _trials_shown(groups, predicted[tested] == classes, classes, size)
    confusion = cells.reshape(size, size + 1)
    return Accuracy(folds.labels, confusion, len(pd.unique(groups)), trials, by_label)


def accuracy_by_lambda(classifier: Classifier, counts: str) -> list[Accuracy]:
    """The accuracy at each of `LAMBDAS`, for one way of counting and otherwise the same settings."""
    if not isinstance(classifier, Likelihood):
        raise InputError("Only a classifier that smooths its counts has a lambda.")
    counting = replace(classifier, method=replace(classifier.method, counts=counts))
    scores, known = counting.scores_by_smoothing([AddLambda(amount) for amount in LAMBDAS])
    return [tallied(classifier.folds, *decide(classifier.folds, each, known)) for each in scores]
