"""Long work says how far it has come, and stops when it is told to."""

import threading

import pytest

from lm import parallel, progress
from lm.progress import Stopped, Task


def watched(work):
    """Runs `work`, which is given its own task, and returns its result."""
    known = threading.Event()
    task = Task(lambda: known.wait() and work(task))
    known.set()
    return task.outcome.result()


def test_loops_and_stages_within_one_another_give_one_share_that_never_falls():
    def work(task):
        shares = [task.share]
        with progress.stages(1, 3) as next_stage:
            for _ in range(2):
                shares += [task.share for _ in progress.steps("ab")]
            next_stage()
            shares += [task.share for _ in progress.steps("abc")]
        return [*shares, task.share]

    assert watched(work) == pytest.approx([None, 0, 0.125, 0.125, 0.125, 0.25, 0.5, 0.75, None])


def test_a_stop_reaches_the_helper_threads_and_the_rest_is_never_begun():
    begun = []

    def work(task):
        def job(number):
            begun.append(number)
            task.stop()
            while True:
                progress.checkpoint()

        parallel.thread_map(job, range(1000))

    with pytest.raises(Stopped):
        watched(work)
    assert 0 < len(begun) <= parallel._MOST_AHEAD
