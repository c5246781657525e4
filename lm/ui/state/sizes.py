"""Roughly how many bytes a result holds."""

import sys
import weakref
from collections.abc import Container
from dataclasses import is_dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

# Attributes that hold nothing of their own: a view of the documents, and the text that a part was cut from.
_BORROWED = ("utf8", "whole")
_frames: dict[int, int] = {}


def _frame_size(frame: pd.DataFrame) -> int:
    """Remembered, because pandas is slow to say and a result's tables never change."""
    if id(frame) not in _frames:
        _frames[id(frame)] = int(frame.memory_usage().sum())
        weakref.finalize(frame, _frames.pop, id(frame), None)
    return _frames[id(frame)]


class Scales:
    """Counts each part once over all that it weighs, and leaves out parts whose ids are kept `apart`."""

    def __init__(self, apart: Container[int]) -> None:
        self._apart, self._seen = apart, set[int]()

    def weigh(self, value: Any) -> int:
        self._seen.add(id(value))
        if isinstance(value, np.ndarray | pa.Array | pa.ChunkedArray):
            return int(value.nbytes)
        if isinstance(value, pd.DataFrame):
            return _frame_size(value)
        if is_dataclass(value) or isinstance(value, sparse.csr_array):
            value = {name: part for name, part in vars(value).copy().items() if name not in _BORROWED}
        if not isinstance(value, dict | list | tuple):
            return sys.getsizeof(value)
        parts = list(value.values() if isinstance(value, dict) else value)
        step = len(parts) // 20 + 1  # Long lists are a chart's rows, which are all alike.
        own = (part for part in parts[::step] if id(part) not in self._seen and id(part) not in self._apart)
        return sys.getsizeof(value) + step * sum(map(self.weigh, own))
