"""Whether documents lie nearest to others of their own group, beyond what chance would give."""

from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints, Mask, first_with_same, pair_codes

SHUFFLES = 499


class Agreement(NamedTuple):
    """`nearest` is -1 for a document with none. One is `tested` if another work of its group could be its nearest."""

    nearest: Ints
    tested: Mask
    agrees: Mask
    by_chance: float
    beats_chance: bool


def nearest_in(square: Floats, works: Ints, eligible: Mask, within: float = np.inf) -> Ints:
    """For each document, the nearest eligible one of another work that is closer than `within`, or -1."""
    open_to = np.where((works[:, None] != works) & eligible, square, np.inf)
    return np.where(open_to.min(axis=1) < within, open_to.argmin(axis=1), -1)


def agreement(square: Floats, classes: Ints, works: Ints, within: float = np.inf) -> Agreement:
    """A class of -1 is none. Such a document has a nearest one, but is not the nearest of any."""
    known = classes >= 0
    nearest, cells = nearest_in(square, works, known, within), pair_codes(works, classes + 1)
    kin = np.bincount(classes + 1)[classes + 1] - np.bincount(cells)[cells]
    others = known.sum() - np.bincount(works, known)[works]
    counted = known & (nearest >= 0)
    tested = counted & (kin > 0)
    agrees = tested & (classes[nearest] == classes)
    by_chance = float((kin[tested] / others[tested]).sum())
    beats_chance = agrees.sum() > by_chance and _p_value(classes, cells, nearest, counted) <= 0.05
    return Agreement(nearest, tested, agrees, by_chance, bool(beats_chance))


def _p_value(classes: Ints, cells: Ints, nearest: Ints, counted: Mask) -> float:
    """The labels are shuffled among whole works, since neighbours often choose each other and parts choose alike."""
    firsts = first_with_same(cells)
    labelled, here, there = firsts[classes >= 0], firsts[counted], firsts[nearest[counted]]
    units, random = np.unique(labelled), np.random.default_rng(0)

    def excess(labels: Ints) -> float:
        sizes = np.bincount(labels[labelled])
        return float((labels[here] == labels[there]).sum() - sizes[labels[here]].sum() / sizes.sum())

    found, shuffled, as_high = excess(classes), classes.copy(), 1
    for _ in range(SHUFFLES):
        shuffled[units] = random.permutation(classes[units])
        as_high += excess(shuffled) >= found - 1e-9
    return as_high / (SHUFFLES + 1)
