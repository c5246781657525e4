"""Time and memory of one job, in a process of its own."""

import multiprocessing
import os
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

Work = Callable[[], Any]


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any


def reference() -> Path:
    if not os.environ.get("REFERENCE_DATA"):
        raise SystemExit("Set REFERENCE_DATA to the folder of reference data. docs/performance.md says what it holds.")
    return Path(os.environ["REFERENCE_DATA"])


def resident(process: psutil.Process) -> float:
    """The megabytes that a process and its children hold."""
    total = 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            total += each.memory_info().rss
    return total / 1e6


def _run(prepare: Callable[..., Work], arguments: tuple[Any, ...], runs: int) -> Measure:
    process, done = psutil.Process(), threading.Event()
    work = prepare(*arguments)
    sizes = [resident(process)]

    def watch() -> None:
        while not done.wait(0.03):
            sizes.append(resident(process))

    threading.Thread(target=watch, daemon=True).start()
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    done.set()
    return Measure(statistics.median(times), max(sizes) - sizes[0], answer)


def measure(prepare: Callable[..., Work], *arguments: Any, runs: int = 3) -> Measure:
    """`prepare(*arguments)` returns the work. Gives its median time, and its peak memory above where it started."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_run, prepare, arguments, runs).result()
