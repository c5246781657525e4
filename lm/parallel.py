"""Array work on every core. NumPy and Arrow release the GIL, so threads are enough."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_THREADS = 8
_LONG_JOB = 16
# Set by a server, where one visitor's long job should give way to the clicks of the others.
shared = threading.Event()


def _give_way() -> None:
    """Only on Linux has a thread a priority of its own."""
    if sys.platform == "linux":
        os.nice(10)


def thread_stream(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`work` applied to each item, in order. Each call has its own threads, so no job queues behind another."""
    jobs = list(items)
    if len(jobs) < 2:
        yield from map(work, jobs)
        return
    first_step = _give_way if shared.is_set() and len(jobs) > _LONG_JOB else None
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS), initializer=first_step) as pool:
        yield from pool.map(work, jobs)


def thread_map(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """All of `thread_stream` at once."""
    return list(thread_stream(work, items))


def blocks(size: int, step: int = 1 << 18) -> list[slice]:
    """`range(size)` in slices whose temporary arrays stay in the processor's cache."""
    return [slice(start, min(start + step, size)) for start in range(0, size, step)]
