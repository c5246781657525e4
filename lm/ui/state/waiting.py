"""Long work for a page. The page shows how far it has come, and ends it at Stop, at a newer click or with its tab."""

import time
from collections.abc import Callable
from concurrent import futures
from dataclasses import dataclass, field
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lm.progress import Task, in_task

Result = TypeVar("Result")
_GLANCE, _UNNOTICED = 0.15, 0.5


@dataclass
class _Gauge:
    """`step` counts the pieces of work that were seen, since a page cannot know how many it will need."""

    place: DeltaGenerator
    began: float = field(default_factory=time.monotonic)
    shown: Task[object] | None = None
    share: float = 0
    step: int = 0

    def show(self, task: Task[object]) -> None:
        seconds, share = time.monotonic() - self.began, task.share
        if seconds < _UNNOTICED:
            return
        if task is not self.shown or (share is not None and share < self.share):
            self.shown, self.share, self.step = task, 0, self.step + 1
        self.share = min(share or self.share, 1)
        step = f", step {self.step}" if self.step > 1 else ""
        self.place.progress(self.share, f"Working{step}: {self.share:.0%} ({seconds:.0f} s)")


def make_place(key: str = "working") -> None:
    """At the start of each run of a page or a dialog."""
    st.session_state["gauge"] = _Gauge(st.container(key=key).empty())


def clear() -> None:
    if (gauge := st.session_state["gauge"]).shown:
        gauge.place.empty()
        gauge.shown = None


def wait_for(work: Callable[[], Result]) -> Result:
    """`work` runs on another thread, so it must not call Streamlit."""
    if in_task():
        return work()
    task = Task(work)
    try:
        return watch(task)
    finally:
        task.stop()


def watch(task: Task[Result]) -> Result:
    while not task.outcome.done():
        # Streamlit ends a run that is no longer wanted when it next looks at its session.
        if gauge := st.session_state.get("gauge"):
            gauge.show(task)
        futures.wait([task.outcome], _GLANCE)
    return task.outcome.result()
