"""The same test again without some words, and what that changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lm import progress
from lm.arrays import Ints, Mask
from lm.documents.vectors import documents_with
from lm.genres.accuracy import Accuracy, tallied
from lm.genres.removal import Removal
from lm.genres.results import UNTESTABLE, Classification, classify
from lm.strings import as_series, as_strings, look_up
from lm.tokens.tokens import count_by_group

_DRAWS, _LEVEL = 20_000, 0.05


@dataclass(frozen=True, eq=False)
class Rerun:
    before: Classification
    after: Classification
    removal: Removal

    @cached_property
    def tested(self) -> Mask:
        """Before. One that has no answer afterwards counts as wrong, so both scores are of the same documents."""
        return self.before.classifier.folds.compared & (self.before.table["note"] != UNTESTABLE).to_numpy()

    @cached_property
    def score(self) -> Accuracy:
        return tallied(self.before.classifier.folds, _predicted(self.after), ~self.tested)

    @cached_property
    def gains(self) -> Ints:
        """For each document: 1 if it is right only now, -1 if it was right only before, and otherwise 0."""
        classes = self.before.classifier.folds.classes
        return ((_predicted(self.after) == classes).astype(int) - (_predicted(self.before) == classes)) * self.tested

    @cached_property
    def answers(self) -> tuple[pd.Series, pd.Series]:
        """Each document's label before and after. Other texts have all the candidates, as they do everywhere."""
        return _answers(self.before), _answers(self.after)

    @property
    def changed(self) -> Mask:
        before, after = self.answers
        return (before.fillna("") != after.fillna("")).to_numpy(bool)

    @cached_property
    def is_beyond_chance(self) -> bool:
        return chance_of(np.bincount(self.before.classifier.folds.groups, self.gains).astype(int)) < _LEVEL

    @cached_property
    def removed(self) -> pd.DataFrame:
        """term, count and documents of the words that the compared documents lost, the commonest first."""
        features, rows = self.after.classifier.features, np.flatnonzero(self.after.classifier.folds.compared)
        tokens, gone = features.tokens, features.gone
        assert gone is not None
        lost = count_by_group(np.where(gone, tokens.ids, -1), tokens.document_offsets, len(tokens.vocabulary))[rows]
        counts = lost.sum(axis=0, dtype=np.int64)
        table = pd.DataFrame({"term": as_series(tokens.vocabulary), "count": counts, "documents": documents_with(lost)})
        return table[counts > 0].sort_values("count", ascending=False, kind="stable", ignore_index=True)


def rerun(result: Classification, removal: Removal) -> Rerun:
    classifier = result.classifier
    with progress.stages(1, 3) as next_stage:
        features = classifier.features.without(removal)
        next_stage()
        return Rerun(result, classify(classifier.refitted(features, classifier.folds)), removal)


def chance_of(gains: Ints) -> float:
    """Of a total at least this far from zero, if each group's gain could as well have been a loss.

    For groups of one document, this is McNemar's exact test.
    """
    sizes, times = np.unique(np.abs(gains[gains != 0]), return_counts=True)
    totals = (2 * np.random.default_rng(0).binomial(times, 0.5, (_DRAWS, len(times))) - times) @ sizes
    return float(np.mean(np.abs(totals) >= abs(gains.sum())))


def _answers(result: Classification) -> pd.Series:
    own = result.table["predicted"]
    return own if result.chosen.all() else own.where(result.chosen, result.for_others().table["predicted"])


def _predicted(result: Classification) -> Ints:
    return look_up(result.table["predicted"], as_strings(result.labels))
