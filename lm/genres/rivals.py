"""Which of two classifiers leads."""

from lm.genres.results import Classification


def ranked(bayes: Classification, linear: Classification) -> list[Classification]:
    """Naive Bayes first, as in the textbook, unless the other is clearly better on the same documents."""
    return [linear, bayes] if linear.score.share > bayes.score.interval[1] else [bayes, linear]
