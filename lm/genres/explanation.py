"""Why one document got its label, according to the model that left it out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lm.arrays import Floats
from lm.genres.classifier import Classifier
from lm.strings import as_series
from lm.tokens.tokens import highest_first

PRIOR = "(share of documents)"


@dataclass(frozen=True, eq=False)
class Explanation:
    """Positive numbers speak for `toward` and negative ones for `against`.

    The contributions of `table` add up to the log ratio. So do the `pulls` of the document's tokens and the `baseline`,
    which comes from the priors and from absent words.
    """

    row: int
    toward: str
    against: str
    table: pd.DataFrame
    pulls: Floats
    baseline: float

    @property
    def log_ratio(self) -> float:
        return float(self.table["contribution"].sum())


def explain(classifier: Classifier, row: int, toward: int, against: int) -> Explanation:
    features, folds = classifier.features, classifier.folds
    contributions, shown, prior = classifier.evidence(row, toward, against)
    counts, listed = features.matrix[[row]].toarray()[0], np.flatnonzero(shown)
    table = pd.DataFrame(
        {"term": as_series(features.names(listed)), "count": counts[listed], "contribution": contributions[listed]}
    )
    if prior:
        table.loc[len(table)] = [PRIOR, 0, prior]

    positions, found = features.places(row)
    start, stop = features.tokens.document_offsets[row : row + 2]
    pulls = np.bincount(positions - start, contributions[found] / counts[found], stop - start)
    table = highest_first(table, table["contribution"]).reset_index(drop=True)
    baseline = prior + float(contributions[counts == 0].sum())
    return Explanation(row, folds.labels[toward], folds.labels[against], table, np.asarray(pulls, np.float64), baseline)
