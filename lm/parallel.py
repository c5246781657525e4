"""Array work on every core. NumPy and Arrow release the GIL, so threads are enough."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_THREADS = 8


def thread_stream(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`work` applied to each item, in order. Each call has its own threads, so no job queues behind another."""
    jobs = list(items)
    if len(jobs) < 2:
        yield from map(work, jobs)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
        yield from pool.map(work, jobs)


def thread_map(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """All of `thread_stream` at once."""
    return list(thread_stream(work, items))


def blocks(size: int, step: int = 1 << 18) -> list[slice]:
    """`range(size)` in slices whose temporary arrays stay in the processor's cache."""
    return [slice(start, min(start + step, size)) for start in range(0, size, step)]
