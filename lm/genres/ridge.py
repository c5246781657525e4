"""Ridge regression from profiles to classes, with each class weighing the same, solved for one share a document.

The constant is fitted too, and is not penalised. Without it, z-scores would give a left-out label away: they add up
to zero over all documents, so the one that left is minus the sum of the others.

A fitted constant favours large labels, though. Each document is most like itself and its own group, which counts for
more in a label of 15 than in one of 51, but does nothing for a new text. And the label of a left-out document is always
one short, so that of two documents a label nearly all would go wrong. So the constant is moved until the documents,
without what they owe to their own groups, miss by nothing in a mean over the labels. Then short texts, where the
evidence is so weak that a common label is the better guess, get up to a quarter of the favour back.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lm.arrays import Floats, Ints
from lm.genres.profiles import Profiles, members
from lm.parallel import blocks, thread_map

_BLOCK_WEIGHTS = 1 << 23


class Model(NamedTuple):
    """With a column for each class. Its weights are the documents' profiles, each times its share."""

    shares: Floats
    constants: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Ridge(ABC):
    """Of the documents to learn from, whose `classes` are below `width`."""

    profiles: Profiles
    classes: Ints
    groups: Ints
    width: int
    penalty: float

    @abstractmethod
    def model(self, group: int = -1) -> Model:
        """The one that tests a group. For a group with nothing to learn from, that of all the documents."""

    @abstractmethod
    def left_out(self) -> Floats:
        """The scores of the documents themselves, by class."""

    @abstractmethod
    def scores(self, others: Profiles, groups: Ints) -> Floats:
        """Those of other documents, some of which may belong to the groups of these."""

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.classes, minlength=self.width)

    @cached_property
    def slack(self) -> Floats:
        """The penalty over each document's weight."""
        return self.penalty * self.sizes[self.classes] * np.count_nonzero(self.sizes) / len(self.classes)

    @cached_property
    def targets(self) -> sparse.csr_array:
        return members(self.classes, self.width)

    @cached_property
    def unearned(self) -> sparse.csr_array:
        """Turns shares into each class's total of misses, if its documents were no more like their group than others.

        Whole groups count, since two copies of a text under two labels get huge shares, which cancel.
        """
        own, total = self.profiles.within(self.groups, self.targets), self.profiles.summed(np.ones(len(self.groups)))
        together = members(self.groups, self.groups.max() + 1)
        siblings = together @ (together.T @ self.targets)
        usual = (total @ total - own.sum()) / max(len(self.groups) ** 2 - siblings.sum(), 1)
        return own - usual * siblings + self.targets * self.slack[:, None]

    @cached_property
    def favour(self) -> Floats:
        """A part of what a fitted constant would give each class if no two documents were at all alike."""
        ease = 1 / (1 + self.slack)
        excess = ease @ self.targets / ease.sum() - (self.sizes > 0) / np.count_nonzero(self.sizes)
        return excess * self.penalty / (1 + self.penalty) ** 2

    def evened(self, shares: Floats, constants: Floats, sizes: Ints) -> Model:
        """From a plain solution, and how many documents of each class it has read."""
        return Model(shares, constants + (self.unearned @ parts_of_mean(sizes)) @ shares + self.favour)

    def applied(self, model: Model, others: Profiles) -> Floats:
        """A few classes at a time, since all their weights can be far larger than the text."""
        some = blocks(self.width, max(_BLOCK_WEIGHTS // len(others.usual), 1))
        scores = thread_map(lambda part: others.times(self.profiles.summed(model.shares[:, part])), some)
        return np.hstack(scores) + model.constants


def parts_of_mean(sizes: Ints) -> Floats:
    """What one document of each class weighs in a mean of the classes' means. Classes run along the last axis."""
    return (sizes > 0) / (sizes * np.count_nonzero(sizes, axis=-1, keepdims=True)).clip(1)
