"""Quick hashes of runs of integers."""

import numpy as np
from numpy.typing import NDArray

from lm.arrays import Ints

# 2 ** 64 over the golden ratio. Multiplying by it spreads neighbouring numbers over the high bits.
MIXER = np.uint64(0x9E3779B97F4A7C15)
_SHORT_MIXER = np.uint32(MIXER >> 32)


def row_hashes(rows: Ints) -> NDArray[np.uint64]:
    """A hash of each row of ids, which may be -1. It is long enough to stand for the row."""
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes = (hashes ^ (hashes >> np.uint64(32)) ^ (column + 2).astype(np.uint64)) * MIXER
    return hashes


def run_hashes(ids: Ints, run: int) -> NDArray[np.uint32]:
    """A short hash of the `run` ids from each position on. Each step joins two shorter runs, which may overlap."""
    hashes, length = ids.astype(np.uint32) * _SHORT_MIXER, 1
    while length < run:
        step = min(length, run - length)
        hashes = ((hashes ^ hashes >> 15)[:-step] + hashes[step:]) * _SHORT_MIXER
        length += step
    return hashes
