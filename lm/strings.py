"""Many strings as one Arrow array, and the ways in and out of it that need no copy."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from lm.arrays import Ints, Mask
from lm.parallel import blocks, thread_map

Strings: TypeAlias = Iterable[str] | pa.Array


def as_strings(terms: Strings) -> pa.LargeStringArray:
    array = terms if isinstance(terms, pa.Array) else pa.array(terms, pa.large_string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array.cast(pa.large_string())


def as_series(terms: pa.Array | pa.ChunkedArray) -> pd.Series:
    return pd.Series(pd.array(terms, dtype="str"))


def utf8_buffer(strings: pa.LargeStringArray) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The strings' bytes end to end, without a copy, and the offset of each string and of the end."""
    if not len(strings):
        return np.zeros(0, np.uint8), np.zeros(1, np.int64)
    _, offsets, data = strings.buffers()
    bounds = np.frombuffer(offsets, np.int64)[strings.offset : strings.offset + len(strings) + 1]
    return np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]


def utf8_strings(data: NDArray[np.uint8] | bytes | pa.Buffer, offsets: ArrayLike) -> pa.LargeStringArray:
    """The reverse of `utf8_buffer`: the strings between neighbouring offsets, without a copy of their bytes."""
    bounds = np.asarray(offsets, np.int64)
    return pa.LargeStringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(data))


def as_arrow(data: bytes) -> pa.LargeStringArray:
    """The bytes as an array of one string, without a copy, for Arrow's validation and regular expressions."""
    return utf8_strings(data, [0, len(data)])


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def look_up(terms: Strings, vocabulary: pa.LargeStringArray) -> Ints:
    """The id of each term, or -1."""
    return pc.index_in(as_strings(terms), vocabulary).fill_null(-1).to_numpy()


def matching(terms: pa.LargeStringArray, pattern: str) -> Mask:
    """Which terms hold a match of a regular expression."""
    return pc.match_substring_regex(terms, pattern).to_numpy(zero_copy_only=False)


def rows_where(table: pd.DataFrame, test: Callable[[pa.LargeStringArray], ArrayLike]) -> pd.DataFrame:
    """The rows whose `term` passes a test, on every core."""
    parts = (table.iloc[part] for part in blocks(max(len(table), 1), 1 << 17))
    return pd.concat(thread_map(lambda rows: rows[np.asarray(test(as_strings(rows["term"])))], parts))
