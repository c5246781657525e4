"""Documents on a flat map, by classical multidimensional scaling. For a cosine, that is principal components."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import eigsh

from lm.arrays import Floats, Ints
from lm.documents.space import BURROWS_DELTA, ROUNDING, Space
from lm.documents.vectors import documents_with

_FEW = 300
_AXIS_WORDS = 3


class Layout(NamedTuple):
    """x and y for each document, and the share of the squared differences that each axis keeps."""

    points: Floats
    kept: Floats


def flatten(space: Space, square: Floats) -> Layout:
    # A cosine distance is half the squared distance between unit vectors already.
    products = -(square**2) / 2 if space.measure == BURROWS_DELTA else -square
    products -= products.mean(axis=0)
    products -= products.mean(axis=1)[:, None]
    if (total := np.trace(products)) < ROUNDING:
        return Layout(np.zeros((len(square), 2)), np.array([1.0, 0.0]))
    if len(square) <= _FEW:
        values, axes = np.linalg.eigh(products)
    else:
        values, axes = eigsh(products, 2, which="LA", v0=np.random.default_rng(0).random(len(square)), tol=1e-8)
    values, axes = values[:-3:-1], axes[:, :-3:-1]
    values = np.where(values > ROUNDING * total, values, 0)
    # An axis may point either way. Its farthest document decides, so that the map is the same on any computer.
    signs = np.sign(axes[np.abs(axes).round(8).argmax(axis=0), [0, 1]])
    return Layout(axes * signs * np.sqrt(values), values / max(total, values.sum()))


def axis_words(space: Space, rows: Ints, points: Floats) -> list[tuple[list[str], list[str]]]:
    """For each axis, the words used more toward its low end and toward its high end. Each is in several documents."""
    loadings = (space.vectors(rows).T @ points).T * (documents_with(space.weights[rows]) > 1)

    def strongest(pulls: Floats) -> list[str]:
        best = np.argsort(-pulls.round(10), kind="stable")[:_AXIS_WORDS]
        return space.tokens.terms(space.words[best[pulls[best] > ROUNDING]])

    return [(strongest(-each), strongest(each)) for each in loadings]
