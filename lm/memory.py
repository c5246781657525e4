"""Refuse work that would not fit in memory, before it starts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psutil
import pyarrow as pa

from lm import parallel
from lm.errors import InputError

_USABLE_SHARE = 0.8
_SHARE_FOR_A_GUESS = 0.07
_LARGE = 100e6
_lock = threading.Lock()
_promised: list[float] = []


class TooLarge(InputError):
    def __init__(self, message: str, shortfall: float) -> None:
        super().__init__(message)
        self.shortfall = shortfall


def available() -> float:
    """Bytes that a new job may take: most of the free memory, less what running jobs were promised."""
    return max(0.0, _USABLE_SHARE * psutil.virtual_memory().available - sum(_promised))


def release() -> None:
    """Arrow keeps what it frees for its own later use, where NumPy cannot have it."""
    pa.default_memory_pool().release_unused()


@contextmanager
def reserve(size: float, job: str, remedy: str = "Try a sample of the corpus.") -> Iterator[None]:
    """Promise `size` bytes to the block, so that two large jobs cannot both count on the same free memory."""
    with _lock:
        free = available()
        if parallel.is_guessing() and size > _SHARE_FOR_A_GUESS * free:
            raise parallel.Interrupted
        if size > free:
            need = f"{job} would need about {size / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB is free."
            raise TooLarge(f"{need} {remedy}", size - free)
        _promised.append(size)
    try:
        yield
    finally:
        with _lock:
            _promised.remove(size)
        if size > _LARGE:
            release()
