"""Long work says how far it has come, and stops when it is told to."""

import threading

import pytest

import lm
from lm import parallel, progress
from lm.corpus.archive import to_zip
from lm.findings.overview import overview
from lm.ngrams import experiments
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


def test_steps_share_out_by_weight_and_tiny_ones_all_come():
    assert watched(lambda task: [task.share for _ in progress.steps("abc", [1, 6, 3])]) == pytest.approx([0, 0.1, 0.7])
    assert watched(lambda task: [task.share for _ in progress.steps("ab", [0, 0])]) == [0, 0.5]
    assert list(progress.tiny_steps(range(10_000))) == list(range(10_000))


def test_the_wait_for_a_lock_can_be_stopped_and_leaves_it_to_its_holder():
    def work(task):
        task.stop()
        with progress.holding(lock):
            pass

    with (lock := threading.Lock()):
        with pytest.raises(Stopped):
            watched(work)
        assert lock.locked()


@pytest.mark.parametrize(
    "job",
    [
        lambda tokens: lm.train(tokens, 4),
        lambda tokens: lm.frequencies(tokens, 3, dispersion=True),
        lambda tokens: experiments.split_counts(tokens, 3),
        lambda tokens: to_zip(tokens.corpus),
        lambda tokens: overview(tokens.corpus),
    ],
)
def test_a_long_job_has_one_share_that_rises_to_its_end(monkeypatch, job):
    tokens, shares = lm.tokenize(lm.sample("languages")), []

    def work(task):
        def look():
            if threading.current_thread() is worker:
                shares.append(task.share)

        worker = threading.current_thread()
        monkeypatch.setattr(progress, "checkpoint", look)
        job(tokens)

    watched(work)
    shares = [share for share in shares if share is not None]
    assert shares == sorted(shares)
    assert shares[0] == 0 and 0.6 < shares[-1] < 1.000001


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
