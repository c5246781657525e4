"""Array idioms that keep temporary memory small on arrays of hundreds of millions."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lm import progress
from lm.parallel import blocks, thread_map, thread_stream

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

# glibc keeps freed memory only up to twice the largest allocation it has had back (see M_MMAP_THRESHOLD in mallopt(3)).
# Without this one, which is never touched, the temporary arrays of each block would be faulted in anew.
np.empty(30 << 20, np.uint8)


def tally(values: Ints, size: int) -> Ints:
    """How often each of 0 to size - 1 occurs. `np.bincount` alone would first copy all values to 64 bits."""
    parts = blocks(len(values), max(1 << 19, 4 * size))
    return sum(thread_stream(lambda part: np.bincount(values[part], minlength=size), parts), np.zeros(size, np.int64))


def totals(groups: Ints, weights: ArrayLike, size: int = 0) -> Floats:
    """The sum of the weights in each of the groups 0 to size - 1."""
    return np.asarray(np.bincount(groups, weights, size), np.float64)


def gather(table: NDArray[Any], index: Ints) -> NDArray[Any]:
    """`table[index]`, on every core."""
    out = np.empty(len(index), table.dtype)
    for _ in thread_stream(lambda part: table.take(index[part], out=out[part], mode="wrap"), blocks(len(index))):
        pass
    return out


def descending(counts: Ints, least: int = 0) -> Ints:
    """The order that puts high counts first and leaves equal ones as they are. Those below `least` are left out."""
    rows = np.flatnonzero(counts >= least)
    negated = np.negative(counts.take(rows), dtype=np.int64)
    if counts.max(initial=0) >= 1 << 31:
        return rows[np.argsort(negated, kind="stable")]
    packed = np.left_shift(negated, 32, out=negated)
    packed |= rows
    progress.checkpoint()
    packed.sort()
    return np.bitwise_and(packed, 0xFFFFFFFF, out=packed)


def first_with_same(keys: ArrayLike) -> Ints:
    """For each key, the position of its first occurrence."""
    codes, distinct = pd.factorize(np.asarray(keys))
    first = np.full(len(distinct), len(codes))
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first[codes]


def pair_codes(groups: Ints, classes: Ints) -> Ints:
    """A number from 0 for each distinct pair of a group and a class."""
    return pd.factorize(groups.astype(np.int64) * (classes.max(initial=0) + 1) + classes)[0]


def run_starts(values: NDArray[Any]) -> Mask:
    """True where a value differs from the one before it."""
    first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


def spread(starts: Ints, stops: Ints) -> Ints:
    """Every position of the ranges [start, stop), end to end."""
    sizes = stops - starts
    return np.repeat(stops - np.cumsum(sizes), sizes) + np.arange(sizes.sum())


def take_ranges(array: NDArray[Any], starts: Ints, stops: Ints) -> NDArray[Any]:
    """The values in the ranges [start, stop), end to end. A single range is not copied."""
    starts, stops = starts[starts < stops], stops[starts < stops]
    if len(starts) == 1:
        return array[starts[0] : stops[0]]
    out = np.empty((stops - starts).sum(), array.dtype)
    _with_ranges(array, starts, stops, out.__setitem__)
    return out


def renumbered_ranges(ids: Ints, starts: Ints, stops: Ints, size: int) -> tuple[Ints, Mask]:
    """`take_ranges` of ids below `size`, numbered anew in their old order with no gaps, and which old ones occur."""
    used, out = np.zeros(size, bool), np.empty((stops - starts).sum(), ids.dtype)
    # Only the new ones are written, or the cores would fight over the same few bytes.
    _with_ranges(ids, starts, stops, lambda place, values: used.put(values[~used.take(values)], True))
    new_ids = (np.cumsum(used) - 1).astype(ids.dtype)
    _with_ranges(ids, starts, stops, lambda place, values: new_ids.take(values, out=out[place], mode="wrap"))
    return out, used


def _with_ranges(array: NDArray[Any], starts: Ints, stops: Ints, work: Callable[[slice, Any], object]) -> None:
    """`work` gets the values in the ranges a block at a time, with the place that they have end to end."""
    bounds = offsets_of(stops - starts)

    def visit(ranges: slice) -> None:
        first, last, at = starts[ranges], stops[ranges], bounds[ranges.start]
        values = array[slice(first[0], last[0]) if len(first) == 1 else spread(first, last)]
        for part in blocks(len(values)):
            work(slice(at + part.start, at + part.stop), values[part])

    thread_map(visit, group_blocks(bounds, 1 << 16))


def offsets_of(sizes: Ints) -> Ints:
    """Where each of the pieces of these sizes starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    offsets[1:] = sizes
    return offsets.cumsum(out=offsets)


def group_blocks(offsets: Ints, step: int = 1 << 16) -> list[slice]:
    """Slices of whole groups, given the groups' offsets. Each holds one group, or at most `step` items."""
    if 0 < offsets[-1] - offsets[0] <= step:
        return [slice(0, len(offsets) - 1)]
    straddling = np.searchsorted(offsets, np.arange(offsets[0], offsets[-1], step), "right") - 1
    cuts = np.unique(np.concatenate([[0], straddling, straddling + 1, [len(offsets) - 1]]))
    return [slice(start, stop) for start, stop in pairwise(cuts.tolist())]


def collect(parts: Iterable[Sequence[NDArray[Any]]], most: int, dtypes: Sequence[DTypeLike]) -> list[NDArray[Any]]:
    """Concatenate each column of `parts` as they arrive, so that the parts and the whole are never both in memory.

    Room for `most` rows is asked for, but pages that are never written cost nothing.
    """
    columns = [np.empty(most, dtype) for dtype in dtypes]
    filled = 0
    for part in parts:
        for column, values in zip(columns, part, strict=True):
            column[filled : filled + len(values)] = values
        filled += len(part[0])
    for column in columns:
        column.resize(filled, refcheck=False)
    return columns
