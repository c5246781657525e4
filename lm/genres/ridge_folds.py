"""Ridge regression for more documents than a matrix can hold every pair of: by iteration, in folds of whole groups."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from lm import memory, progress
from lm.arrays import Floats, Ints
from lm.genres.profiles import Profiles
from lm.genres.ridge import Model, Ridge
from lm.parallel import blocks, thread_map

FOLDS = 5
_TOLERANCE, _MOST_STEPS, _CLASSES_AT_ONCE = 1e-2, 1000, 16


@dataclass(frozen=True, eq=False, repr=False)
class InFolds(Ridge):
    @cached_property
    def _dealt(self) -> Ints:
        """The fold of each group, and last -1 for those with nothing to learn from. Each class's are dealt in turn."""
        distinct, firsts, sizes = np.unique(self.groups, return_index=True, return_counts=True)
        order = np.lexsort([np.random.default_rng(0).random(len(distinct)), -sizes, self.classes[firsts]])
        dealt = np.full(distinct[-1] + 2, -1)
        dealt[distinct[order]] = np.arange(len(distinct)) % FOLDS
        return dealt

    def fold_of(self, groups: Ints) -> Ints:
        return self._dealt[groups.clip(-1, len(self._dealt) - 1)]

    @cached_property
    def _by_fold(self) -> list[Model]:
        size = 8 * (FOLDS + 2) * len(self.classes) * self.width + 60 * self.profiles.own.nnz
        with memory.reserve(size, "This comparison", "Try a sample, or fewer labels."):
            folds = self.fold_of(self.groups)
            return thread_map(lambda fold: self._fitted(np.flatnonzero(folds != fold)), range(FOLDS))

    @cached_property
    def _whole(self) -> Model:
        return self._fitted(np.arange(len(self.classes)))

    def _model(self, fold: int) -> Model:
        return self._whole if fold < 0 else self._by_fold[fold]

    def model(self, group: int = -1) -> Model:
        return self._model(self.fold_of(np.array([group]))[0])

    def left_out(self) -> Floats:
        return self.scores(self.profiles, self.groups)

    def scores(self, others: Profiles, groups: Ints) -> Floats:
        scores, folds = np.empty((len(groups), self.width)), self.fold_of(groups)
        for fold in np.unique(folds):
            rows = np.flatnonzero(folds == fold)
            scores[rows] = self.applied(self._model(fold), others.rows(rows))
            # A fold can take all of a small class with it.
            scores[np.ix_(rows, (self.fold_of(self.groups) != fold) @ self.targets == 0)] = -np.inf
        return scores

    def _fitted(self, rows: Ints) -> Model:
        shares, constants = np.zeros((len(self.classes), self.width)), np.zeros(self.width)
        if len(rows):
            profiles, alone = self.profiles.rows(rows).compact()
            # The targets add up to one, which gives the last class.
            for part in progress.steps(blocks(self.width - 1, _CLASSES_AT_ONCE)):
                targets = self.targets[rows, part].toarray()
                shares[rows, part], constants[part] = _solved(profiles, self.slack[rows] + alone, targets)
            shares[:, -1], constants[-1] = -shares.sum(axis=1), 1 - constants.sum()
        return self.evened(shares, constants, np.bincount(self.classes[rows], minlength=self.width))


def _solved(profiles: Profiles, slack: Floats, targets: Floats) -> Model:
    """Conjugate gradients for several classes as one system, among shares that add up to zero."""

    precision = profiles.own.dtype
    slack, evenly = slack.astype(precision)[:, None], np.full(len(slack), 1 / len(slack), precision)

    def fitted(shares: Floats) -> Floats:
        progress.checkpoint()
        return profiles.times(profiles.summed(shares)) + slack * shares

    def centred(values: Floats) -> Floats:
        return values - evenly @ values

    # Each column has the same length, so that a small class is solved as closely as a large one.
    wanted = targets - targets.mean(axis=0)
    lengths = np.linalg.norm(wanted, axis=0).clip(1e-9)
    system = LinearOperator((wanted.size,) * 2, lambda x: centred(fitted(x.reshape(wanted.shape))), dtype=precision)
    found = cg(system, (wanted / lengths).astype(precision).ravel(), rtol=_TOLERANCE, maxiter=_MOST_STEPS)[0]
    shares = found.reshape(wanted.shape) * lengths
    shares -= shares.mean(axis=0)
    return Model(shares, (targets - fitted(shares)).mean(axis=0))
