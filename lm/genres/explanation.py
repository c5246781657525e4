"""Why one document got its label, according to the model that left it out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lm.arrays import Floats
from lm.genres.classifier import Classifier, Evidence, Usual
from lm.strings import as_series
from lm.tokens.tokens import Tokens, highest_first
from lm.tokens.whole_words import WholeWords, cuts_words, whole_words

MORE, LESS, ABSENT, PRESENT = "more than usual", "less than usual", "absent", "present"


@dataclass(frozen=True, eq=False)
class Explanation:
    """Positive numbers speak for `toward` and negative ones for `against`.

    The contributions of `table` add up to the log ratio. So do the `pulls` of the document's tokens and the `baseline`,
    which is what it would score with none of them. Each "upon" pulls toward Hamilton, though a paper that has fewer
    than usual gets a contribution toward Madison.
    """

    tokens: Tokens
    row: int
    toward: str
    against: str
    table: pd.DataFrame
    pulls: Floats
    baseline: float

    @property
    def log_ratio(self) -> float:
        return float(self.table["contribution"].sum())

    def favoured(self, pull: float) -> str:
        return self.toward if pull >= 0 else self.against

    @cached_property
    def text(self) -> WholeWords:
        """The document alone."""
        return whole_words(self.tokens.of_documents(np.arange(len(self.tokens.corpus)) == self.row))

    @cached_property
    def word_pulls(self) -> Floats:
        """For each whole word of the `text`."""
        if not cuts_words(self.tokens.tokenizer):
            return self.pulls
        return np.bincount(self.text.owners, self.pulls, len(self.text.words)).astype(np.float64)

    def lean(self, pulls: Floats) -> float:
        """Those of some whole words, with their share of the baseline. The parts of a document add up to it."""
        return float(pulls.sum() + self.baseline * len(pulls) / max(len(self.word_pulls), 1))


def explain(classifier: Classifier, row: int, toward: int, against: int) -> Explanation:
    evidence, usual = classifier.evidence(row, toward, against), classifier.usual(row, toward, against)
    return _explanation(classifier, row, (toward, against), evidence, usual)


def without_evidence(classifier: Classifier, row: int, toward: int, against: int) -> Explanation:
    size = classifier.features.matrix.shape[1]
    return _explanation(classifier, row, (toward, against), Evidence(np.zeros(size), np.zeros(size, bool)), None)


def _explanation(
    classifier: Classifier, row: int, sides: tuple[int, int], evidence: Evidence, usual: Usual | None
) -> Explanation:
    features, (contributions, shown, prior) = classifier.features, evidence
    counts, listed = features.matrix[[row]].toarray()[0], np.flatnonzero(shown)
    lacking = usual.lacking if usual else np.where(counts == 0, contributions, 0)
    own = contributions - lacking
    table = pd.DataFrame(
        {"term": as_series(features.names(listed)), "count": counts[listed], "contribution": contributions[listed]}
    )
    if usual or lacking.any():
        expected = usual.counts[listed] if usual else np.inf
        # A word that is rarer than usual can still pull by being there at all.
        by_rarity = (counts[listed] < expected) & (own * contributions < 0)[listed]
        table["use"] = np.select(
            [counts[listed] == 0, counts[listed] > expected, by_rarity], [ABSENT, MORE, LESS], PRESENT
        )
    if prior:
        table.loc[len(table)] = [classifier.constant, 0, prior, ""][: table.shape[1]]

    positions, found = features.places(row)
    start, stop = features.tokens.document_offsets[row : row + 2]
    pulls = np.bincount(positions - start, own[found] / counts[found], stop - start).astype(np.float64)
    table = highest_first(table, table["contribution"]).reset_index(drop=True)
    toward, against = (classifier.folds.labels[side] for side in sides)
    return Explanation(features.tokens, row, toward, against, table, pulls, prior + float(lacking.sum()))
