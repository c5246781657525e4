"""Documents joined into a tree, and how well each branch holds when the number of words changes."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from lm import progress
from lm.arrays import Floats, Ints
from lm.documents.space import Space
from lm.documents.vectors import documents_with

TRIALS = 10


@dataclass(frozen=True, eq=False)
class Tree:
    """Leaves are numbered from 0 as the rows were given, and the branches after them, as SciPy does."""

    joins: Floats
    members: list[frozenset[int]]
    """The leaves of each leaf and branch."""
    holds: Ints
    """For each branch, how many of the trials have one with exactly its leaves."""
    word_counts: list[int]
    """Those of the trials. With few words there are none."""

    @property
    def order(self) -> Ints:
        return np.asarray(leaves_list(self.joins))


def _joined(square: Floats, leaves: Ints) -> tuple[Floats, list[frozenset[int]]]:
    """Ward's method. SciPy squares what it is given, so with the roots it joins as stylo's ward.D does."""
    joins = linkage(np.sqrt(squareform(square, checks=False)), "ward")
    members = [frozenset([leaf]) for leaf in leaves.tolist()]
    for first, second in joins[:, :2].astype(int):
        members.append(members[first] | members[second])
    return joins, members


def _word_counts(space: Space) -> list[int]:
    """Down to a quarter. In subject, of the words that documents share: to drop the others would test nothing."""
    joining = np.flatnonzero(space.is_style | (documents_with(space.weights) > 1))
    if not len(joining):
        return []
    counts = np.unique(np.geomspace(len(joining) / 4, len(joining), TRIALS + 1).round().astype(int))
    return (joining[counts[:-1] - 1] + 1).tolist() if len(counts) > TRIALS and counts[0] > 1 else []


def grow(space: Space, rows: Ints) -> Tree:
    """Each trial has fewer words. It shuffles the documents, so that ties make no branch stable."""
    space, leaves, random = replace(space, weights=space.weights[rows]), np.arange(len(rows)), np.random.default_rng(0)
    joins, members = _joined(space.among(leaves), leaves)
    word_counts, holds = _word_counts(space), np.zeros(len(joins), np.int64)
    for words in progress.steps(word_counts):
        shuffled = random.permutation(leaves)
        found = set(_joined(space.with_first(words).among(shuffled), shuffled)[1])
        holds += [branch in found for branch in members[len(rows) :]]
    return Tree(joins, members, holds, word_counts)
