"""The words that tell one label from another, in a model trained on all the documents."""

import numpy as np
import pandas as pd

from lm.arrays import Floats, Ints, Mask
from lm.errors import InputError
from lm.genres.classifier import Classifier
from lm.genres.folds import Folds
from lm.strings import as_series
from lm.tokens.tokens import highest_first

# The prior of the weighted log-odds counts for as much as this share of the compared text.
_PRIOR_WEIGHT = 0.1
# Ratios that are equal on paper can differ in their last bits, which must not decide their order.
_TIE_DECIMALS = 10


def telling_words(classifier: Classifier, label: str, against: str | None = None) -> pd.DataFrame:
    """The whole vocabulary, from most typical of `label` to most typical of `against`, or of all the rest.

    term, log_ratio, z (weighted log-odds), and the count and documents on each side. The index numbers the features.
    """
    sides = [np.flatnonzero(each) for each in sides_of(classifier.folds, label, against)]
    which = np.flatnonzero(classifier.vocabulary & (classifier.corpus_counts > 0))
    counts, documents = np.swapaxes([classifier.features.occurrences(rows) for rows in sides], 0, 1)[..., which]
    table = pd.DataFrame(
        {
            "term": as_series(classifier.features.names(which)),
            "log_ratio": classifier.leanings(*sides)[which],
            "z": _weighted_log_odds(counts, classifier.corpus_counts[which]),
            "count": counts[0],
            "other_count": counts[1],
            "documents": documents[0],
            "other_documents": documents[1],
        }
    )
    return ranked_by(table.set_index(which), "log_ratio")


def sides_of(folds: Folds, label: str, against: str | None) -> tuple[Mask, Mask]:
    if label not in folds.labels or against not in (*folds.labels, None) or label == against:
        raise InputError("Choose two different labels among those that are compared.")
    here = folds.classes == folds.labels.index(label)
    return here, folds.compared & ~here if against is None else folds.classes == folds.labels.index(against)


def ranked_by(table: pd.DataFrame, column: str, ascending: bool = False) -> pd.DataFrame:
    """Telling words in the order of a score. Ties go by code point order, whichever way the score runs."""
    return highest_first(table, table[column].round(_TIE_DECIMALS) * (-1 if ascending else 1))


def _weighted_log_odds(counts: Ints, background: Ints) -> Floats:
    """The z-scores of Monroe, Colaresi and Quinn (2008): log-odds with an informative Dirichlet prior."""
    smoothed = counts + _PRIOR_WEIGHT * background
    log_odds = np.log(smoothed / np.maximum(smoothed.sum(axis=1, keepdims=True) - smoothed, _PRIOR_WEIGHT))
    return (log_odds[0] - log_odds[1]) / np.sqrt((1 / smoothed).sum(axis=0))
