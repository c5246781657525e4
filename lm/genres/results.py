"""The predictions of a classifier, and the questions that one can ask of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lm.arrays import Floats, Ints
from lm.corpus.corpus import Corpus
from lm.corpus.editing import row_of
from lm.errors import InputError
from lm.genres.classifier import Classifier
from lm.genres.explanation import Explanation, explain
from lm.genres.scoring import left_out_scores
from lm.genres.telling import telling_words

NO_EVIDENCE = "no evidence"
UNTESTABLE = "cannot be tested: no other document of its label is left to learn from"


@dataclass(frozen=True, eq=False, repr=False)
class Classification:
    """`table` has id, name, label, predicted, log_ratio and note for each document. A note says why there is no answer.

    `sides` has, for each document, the two classes whose scores its log ratio compares.
    """

    classifier: Classifier
    table: pd.DataFrame
    sides: Ints

    def __repr__(self) -> str:
        return f"<Classification of {len(self.predictions):,} documents: {', '.join(self.labels)}>"

    @property
    def labels(self) -> list[str]:
        return self.classifier.folds.labels

    @property
    def corpus(self) -> Corpus:
        return self.classifier.features.tokens.corpus

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """The compared documents, each classified by a model that never saw it."""
        return self.table[self.classifier.folds.compared].reset_index(drop=True)

    @cached_property
    def others(self) -> pd.DataFrame:
        """The documents with another label or none."""
        return self.table[~self.classifier.folds.compared].reset_index(drop=True)

    @cached_property
    def features(self) -> pd.DataFrame:
        """The whole vocabulary by log ratio, high to low. With more than two labels, each `label` against the rest."""
        if len(self.labels) == 2:
            return telling_words(self.classifier, *self.labels).reset_index(drop=True)
        tables = [telling_words(self.classifier, label).assign(label=label) for label in self.labels]
        return pd.concat(tables, ignore_index=True)

    def explanation(self, document: int | str) -> Explanation:
        row = row_of(self.corpus, document)
        if self.table["note"].iloc[row] == UNTESTABLE:
            raise InputError(f"“{self.table['name'].iloc[row]}” {UNTESTABLE}.")
        return explain(self.classifier, row, *self.sides[row])

    def explain(self, document: int | str) -> pd.DataFrame:
        """term, count, contribution for a document, given by id or unique name. They add up to its log ratio."""
        return self.explanation(document).table


def classify(classifier: Classifier) -> Classification:
    scores, known = left_out_scores(classifier)
    folds, rows = classifier.folds, np.arange(len(scores))
    possible = np.isfinite(scores)
    untestable = (possible.sum(axis=1) < 2) | (folds.compared & ~possible[rows, folds.classes])
    # Rounding lets a tie on paper be a tie, which the first label wins.
    order = np.argsort(-scores.round(9), axis=1, kind="stable")[:, :2]
    sides = np.sort(order, axis=1) if len(folds.labels) == 2 else order
    pair: Floats = np.take_along_axis(np.where(possible, scores, 0), sides, axis=1)
    outcome = np.select([untestable, known == 0], [2, 1], 0)
    table = classifier.features.tokens.corpus.documents[["id", "name", "label"]].assign(
        predicted=pd.array(folds.labels, dtype="str").take(np.where(outcome, -1, order[:, 0]), allow_fill=True),
        log_ratio=np.choose(outcome, [pair[:, 0] - pair[:, 1], 0, np.nan]),
        note=pd.array(["", NO_EVIDENCE, UNTESTABLE], dtype="str").take(outcome),
    )
    return Classification(classifier, table, sides)
