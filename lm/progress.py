"""How far long work has come, and a way to stop it.

Work reports through `steps` and `stages`, which cost nothing unless it runs as a `Task`. It must reach one of them, or
a `checkpoint`, every few tenths of a second.
"""

import contextvars
import threading
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_BATCH = 4096


class Stopped(BaseException):
    """Nobody waits for this work any more. It is no `Exception`, so that no reader takes it for a damaged file."""


@dataclass(eq=False)
class _Loop:
    """The shares of a loop that are done and under way, and the most that was ever reported for it."""

    done: float = 0
    under_way: float = 0
    reported: float = 0


class Task(Generic[Result]):
    """Work on a thread of its own, so that whoever waits for it can show its `share` and `stop` it."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self.outcome: Future[Result] = Future()
        self._stopped, self._loops = False, list[_Loop]()
        self._thread = threading.Thread(target=contextvars.copy_context().run, args=(self._run, work), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Result]) -> None:
        _task.set(self)
        try:
            self.outcome.set_result(work())
        except BaseException as error:
            self.outcome.set_exception(error)

    def stop(self) -> None:
        """The work raises `Stopped` at its next checkpoint."""
        self._stopped = True

    @property
    def share(self) -> float | None:
        """From 0 to 1 through the outermost loop that is running, or None between two of them."""
        loops, share = self._loops.copy(), 0.0
        for loop in reversed(loops):
            share = loop.reported = max(loop.reported, loop.done + loop.under_way * share)
        return share if loops else None


_task: contextvars.ContextVar[Task[Any] | None] = contextvars.ContextVar("task", default=None)


def in_task() -> bool:
    return _task.get() is not None


def checkpoint() -> None:
    if (task := _task.get()) and task._stopped:
        raise Stopped


@contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    """`with lock`, but the wait for it can be stopped."""
    while not lock.acquire(timeout=0.1):
        checkpoint()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _loop() -> Iterator[Callable[[float], None]]:
    """Gives the function that begins the loop's next share. A task's helper threads can be stopped, but keep silent."""
    task, loop = _task.get(), _Loop()
    loops = task._loops if task and task._thread is threading.current_thread() else []

    def begin(share: float) -> None:
        checkpoint()
        loop.done, loop.under_way = loop.done + loop.under_way, share

    loops.append(loop)
    try:
        yield begin
    finally:
        loops.remove(loop)


def steps(items: Collection[Item], weights: Collection[float] = ()) -> Generator[Item, None, None]:
    """The items of a long loop, which take about equally long, or about these relative times."""
    total = sum(weights)
    shares = (weight / total for weight in weights) if total else repeat(1 / max(len(items), 1))
    with _loop() as begin:
        for item in items:
            begin(next(shares))
            yield item


def tiny_steps(items: Sequence[Item]) -> Iterator[Item]:
    """`steps` for items, such as lines, that take less time than it would to report each."""
    return chain.from_iterable(items[start : start + _BATCH] for start in steps(range(0, len(items), _BATCH)))


@contextmanager
def stages(*weights: float) -> Iterator[Callable[[], None]]:
    """Around work in stages that take about these relative times. Call what it gives between one and the next."""
    shares = (weight / sum(weights) for weight in weights)
    with _loop() as begin:
        begin(next(shares))
        yield lambda: begin(next(shares))
