"""Whether anybody is waiting for the server. Work that nobody has asked for is done only while nobody is."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Seconds after a run in which the browser is still drawing, perhaps on this same computer.
_DRAWING = 0.3
_running: set[int] = set()
_idle_from = [time.monotonic() + 1.3]


@contextmanager
def awaited() -> Iterator[None]:
    """Around work that somebody is waiting for."""
    _running.add(threading.get_ident())
    try:
        yield
    finally:
        _idle_from[0] = max(_idle_from[0], time.monotonic() + _DRAWING)
        _running.discard(threading.get_ident())


def is_busy(margin: float = 0) -> bool:
    return bool(_running) or time.monotonic() < _idle_from[0] + margin


def wait(margin: float = 0) -> None:
    """Until the server has been idle for `margin` seconds."""
    while is_busy(margin):
        time.sleep(0.05)
