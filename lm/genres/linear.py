"""The linear classifier: ridge regression from profiles to labels, with each label weighing the same.

Its weights are a sum of the documents' own profiles, so it is solved for one share a document. The inverse of that
system then tells what the model would be without any group, at the cost of one solve of the group's size.

The constant is fitted too, and is not penalised. Without it, z-scores would give a left-out label away: they add up
to zero over all documents, so the one that left is minus the sum of the others.

A fitted constant favours large labels, though. Each document is most like itself, which counts for more in a label of
15 than in one of 51, but does nothing for a new text: 9 of Madison's papers went to Hamilton. So the constant is given
back what the documents, label by label, owe to themselves: all of it for long texts, and about half for short ones,
where the evidence is so weak that a common label is the better guess.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import linalg, sparse

from lm import progress
from lm.arrays import Floats, Ints, Mask
from lm.genres.weighing import Weighing
from lm.tokens.tokens import Tokens

MOST_EXACT, FOLDS = 3000, 5
_SHORT, _LEAST_PENALTY = 300, 0.01
_TOLERANCE, _MOST_STEPS = 1e-3, 200


def median_words(tokens: Tokens, rows: Ints) -> float:
    return float(np.median(np.diff(tokens.document_offsets)[rows]))


def wants_pairs(tokens: Tokens, rows: Ints) -> bool:
    """In a short text “not good” is much of the evidence. In a long one, pairs only cost time."""
    return median_words(tokens, rows) < _SHORT


@dataclass(frozen=True, eq=False, repr=False)
class Linear(Weighing):
    """`shares` have a row for each compared document, then one for the constant, and a column for each class."""

    name = "the linear classifier"
    subject = 0.5

    def __str__(self) -> str:
        terms = "words and word pairs" if len(self.features.levels) > 1 else "words"
        return (
            f"Ridge regression with a penalty of {self.penalty:.2g}, in which each label weighs the same. A document "
            f"is half the sublinear tf-idf of its {terms}, and half the z-scores of the {len(self.recipe.words):,} "
            "commonest words. A label's score is near 1 for a typical text of that label, and near 0 for others."
        )

    @property
    def parts(self) -> int | None:
        return FOLDS if len(self.learning) > MOST_EXACT else None

    @cached_property
    def penalty(self) -> float:
        """The shorter the texts, the more of a profile is accident. The labels have no say in it."""
        return max(_SHORT / (_SHORT + median_words(self.features.tokens, self.learning)), _LEAST_PENALTY)

    @cached_property
    def slack(self) -> Floats:
        """The penalty over each compared document's weight."""
        classes = self.folds.classes[self.learning]
        return self.penalty * np.bincount(classes)[classes] * len(self.folds.labels) / len(classes)

    @cached_property
    def targets(self) -> Floats:
        return np.eye(len(self.folds.labels))[self.folds.classes[self.learning]]

    # Exactly, for each group

    @cached_property
    def inverse(self) -> Floats:
        """Of the system, with the row and column of the constant last."""
        learning = self.profiles.rows(self.learning)
        system = learning.likeness(learning)
        system.flat[:: len(system) + 1] += self.slack
        progress.checkpoint()
        inverse = linalg.inv(system, overwrite_a=True, check_finite=False, assume_a="pos")
        sums = np.append(inverse.sum(axis=0), -1)
        bordered: Floats = np.outer(sums, sums / -sums[:-1].sum())
        bordered[:-1, :-1] += inverse
        return bordered

    @cached_property
    def shares(self) -> Floats:
        """Of the model of all the compared documents."""
        if self.parts:
            return self._iterated(np.ones(len(self.learning), bool))
        return self.inverse[:, :-1] @ self.targets

    @cached_property
    def _members(self) -> sparse.csr_array:
        """A row for each class, and a column for each of the shares."""
        return sparse.csr_array(np.pad(self.targets.T, [(0, 0), (0, 1)]))

    @cached_property
    def spread(self) -> float:
        """How much more a document is like itself than like the mean of all."""
        mean = self._weights(np.full(len(self.learning) + 1, 1 / len(self.learning)))
        return float(1 - mean @ mean)

    def _owed(self, sums: Floats, sizes: Floats) -> Floats:
        """From the sum of each class's shares, and its number of documents."""
        mean = ((sizes > 0) / sizes.clip(1)) @ sums / max(np.count_nonzero(sizes), 1)
        return self.spread * mean / (1 + self.penalty)

    def _evened(self, shares: Floats, staying: Mask) -> Floats:
        constant = shares[-1] + self._owed(self._members @ shares, self.targets[staying].sum(axis=0))
        return np.vstack([shares[:-1], constant])

    def _misses(self, members: Ints) -> Floats:
        """By how much the model without these compared documents misses their targets."""
        return np.linalg.solve(self.inverse[np.ix_(members, members)], self.shares[members])

    # In folds of whole groups

    @cached_property
    def _models(self) -> Ints:
        """What leaves with each document: its group or fold, or -1. Each label's groups are dealt in turn."""
        groups = self.folds.groups
        if not self.parts:
            return np.where(np.isin(groups, groups[self.learning]), groups, -1)
        distinct, firsts, sizes = np.unique(groups[self.learning], return_index=True, return_counts=True)
        luck = np.random.default_rng(0).random(len(distinct))
        dealt = np.full(groups.max() + 1, -1)
        order = np.lexsort([luck, -sizes, self.folds.classes[self.learning[firsts]]])
        dealt[distinct[order]] = np.arange(len(distinct)) % FOLDS
        return dealt[groups]

    @cached_property
    def _by_fold(self) -> list[Floats]:
        return [self._iterated(self._models[self.learning] != fold) for fold in progress.steps(range(FOLDS))]

    def _iterated(self, staying: Mask) -> Floats:
        """Conjugate gradients for all classes at once, among shares that add up to zero."""
        shares = np.zeros((len(staying) + 1, len(self.folds.labels)))
        if not staying.any():
            return shares
        profiles, slack = self.profiles.rows(self.learning[staying]), self.slack[staying, None]
        targets = self.targets[staying, :-1]  # The classes' targets add up to one, which gives the last.

        def fitted(shares: Floats) -> Floats:
            return profiles.times(profiles.summed(shares)) + slack * shares

        found, rest = np.zeros_like(targets), targets - targets.mean(axis=0)
        direction, size = rest.copy(), (rest**2).sum(axis=0)
        enough = _TOLERANCE**2 * size
        for _ in range(_MOST_STEPS):
            if (size <= enough).all():
                break
            progress.checkpoint()
            moved = fitted(direction)
            moved -= moved.mean(axis=0)
            step = size / (direction * moved).sum(axis=0).clip(1e-300)
            found += step * direction
            rest -= step * moved
            size, before = (rest**2).sum(axis=0), size
            direction = rest + size / before.clip(1e-300) * direction
        shares[np.append(staying, True), :-1] = np.vstack([found, (targets - fitted(found)).mean(axis=0)])
        shares[:, -1] = -shares.sum(axis=1)
        shares[-1, -1] += 1
        return shares

    # Score

    def _without(self, row: int) -> Floats:
        """The shares of the model that tests a document."""
        staying = self._models[self.learning] != self._models[row]
        if staying.all() or not staying.any():
            return self._evened(self.shares, staying)
        if self.parts:
            return self._evened(self._by_fold[self._models[row]], staying)
        members = np.flatnonzero(~staying)
        return self._evened(self.shares - self.inverse[:, members] @ self._misses(members), staying)

    def _weights(self, shares: Floats) -> Floats:
        every = np.zeros((len(self.folds.classes), *shares.shape[1:]))
        every[self.learning] = shares[:-1]
        return self.profiles.summed(every)

    def _each_left_out(self) -> Floats:
        """The scores of the compared documents, with no model made whole."""
        scores, sizes = self.targets.copy(), self.targets.sum(axis=0)
        sums, effects = self._members @ self.shares, self._members @ self.inverse
        together = pd.Series(self.learning).groupby(self._models[self.learning]).indices.values()
        for members in together if len(together) > 1 else []:
            misses = self._misses(members)
            left = sizes - self.targets[members].sum(axis=0)
            scores[members] += self._owed(sums - effects[:, members] @ misses, left) - misses
        return scores

    def _scores(self) -> Floats:
        scores, waiting = np.zeros((len(self._models), len(self.folds.labels))), np.arange(len(self._models))
        if not self.parts:
            scores[self.learning], waiting = self._each_left_out(), np.flatnonzero(~self.folds.compared)
        for places in pd.Series(waiting).groupby(self._models[waiting]).indices.values():
            shares = self._without(waiting[places[0]])
            scores[waiting[places]] = self.profiles.rows(waiting[places]).times(self._weights(shares)) + shares[-1]
        return scores

    def line(self, row: int, toward: int, against: int) -> tuple[Floats, float]:
        shares = self._without(row)
        difference = shares[:, toward] - shares[:, against]
        return self._weights(difference), float(difference[-1])

    def leanings(self, first: Ints, second: Ints) -> Floats:
        ours, theirs = (self.shares[:, np.unique(self.folds.classes[rows])].mean(axis=1) for rows in (first, second))
        return self.recipe.by_feature(self._weights(ours - theirs))
