"""Which of two classifiers leads."""

from collections.abc import Callable

import numpy as np

from lm.errors import InputError
from lm.genres.accuracy import Accuracy
from lm.genres.results import Classification

# One-sided, at 1%. It takes six groups that only the challenger gets right.
_CLEARLY = 2.326


def is_clearly_better(challenger: Accuracy, holder: Accuracy) -> bool:
    """McNemar's test over the left-out groups, for two scores on the same documents.

    Each label weighs the same, so nothing is won by favouring the largest.
    """
    ours, theirs = challenger.answers, holder.answers
    gains = (ours.right.astype(int) - theirs.right) / np.bincount(ours.classes)[ours.classes]
    by_group = np.bincount(ours.groups, gains)
    return bool(by_group.sum() > _CLEARLY * np.linalg.norm(by_group))


def ranked(bayes: Classification, run_linear: Callable[[], Classification]) -> list[Classification]:
    """Naive Bayes first, as in the textbook, unless the other is clearly better. Alone, if the two cannot compete."""
    try:
        holder, linear = bayes.score, run_linear()
        return [linear, bayes] if is_clearly_better(linear.score, holder) else [bayes, linear]
    except InputError:
        return [bayes]
