import time
from collections import OrderedDict

import numpy as np
import pytest

import lm
from lm import memory, parallel
from lm.ui import cache
from lm.ui.cache import cached, later


@pytest.fixture(autouse=True)
def small_empty_cache(monkeypatch):
    monkeypatch.setattr(cache, "_entries", OrderedDict())
    monkeypatch.setattr(cache, "_by_value", {})
    monkeypatch.setattr(cache, "_BUDGET", 25_000)
    monkeypatch.setattr(cache, "_held", [0])
    monkeypatch.setattr(memory, "_LARGE", 1000)


def block(number):
    return np.full(1000, number, np.int64)


def test_a_result_stands_for_itself_as_an_argument():
    doubled = cached(np.multiply, cached(block, 1), 2)
    assert cached(np.multiply, cached(block, 1), 2) is doubled
    assert cached(np.multiply, cached(block, 1), 2.0) is not doubled
    outside = block(1)
    assert cached(np.multiply, outside, 2) is not cached(np.multiply, outside, 2)


def test_the_oldest_results_go_first_and_what_they_were_made_from_last():
    source = cached(block, 1)
    results = [cached(np.multiply, source, factor) for factor in range(4)]
    assert cached(block, 1) is source
    assert cached(np.multiply, source, 3) is results[3]
    assert cached(np.multiply, source, 0) is not results[0]


def test_forgetting_a_result_forgets_all_that_came_of_it():
    cached(np.negative, cached(np.negative, cached(block, 1)))
    cache.forget(block, 1)
    assert not cache._entries


def job(size):
    with memory.reserve(size, "This"):
        return cache._held[0]


def test_the_cache_makes_room_before_a_job_is_refused(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 10_000 - cache._held[0])
    kept = cached(block, 1)
    with pytest.raises(lm.InputError, match="would need"):
        cached(job, 10**9)
    assert cached(block, 1) is kept
    assert cached(job, 5000) == 0


def test_a_large_job_counts_toward_the_budget_before_it_starts(monkeypatch):
    parallel.thread_map(lambda number: cached(block, number), range(3))
    assert cached(job, 15_000) == 8000
    in_use = cached(block, 3)
    cached(job, 30_000)
    assert cached(block, 3) is in_use


def test_guesses_push_out_only_each_other_and_are_kept_once_used(monkeypatch):
    monkeypatch.setattr(cache, "_BUDGET", 68_000)  # A quarter holds two blocks.
    asked = cached(block, 0)
    with parallel.guessing(until=lambda: False):
        used = cached(block, 1)
    assert cached(block, 1) is used
    with parallel.guessing(until=lambda: False):
        guesses = [cached(block, number) for number in range(2, 20)]
    assert not cache.has_room_for_guesses(since=0)
    assert cached(block, 0) is asked
    assert cached(block, 1) is used
    assert [cached(block, number) is guesses[number - 2] for number in (19, 18, 17)] == [True, True, False]


def test_a_small_result_outlives_the_steps_that_were_left_until_later(monkeypatch):
    monkeypatch.setattr(cache, "_BUDGET", 68_000)  # A quarter holds two blocks.
    made = []

    def counted_block(number):
        made.append(number)
        return block(number)

    def total(number):
        return cached(np.sum, later(np.negative, later(counted_block, number)))

    with parallel.guessing(until=lambda: False):
        assert [total(number) for number in range(9)] == [-1000 * number for number in range(9)]
    assert cache._held[0] < 3 * 8000
    made.clear()
    assert total(2) == -2000
    assert not made


def test_a_later_step_larger_than_the_cache_is_made_once_for_several_results():
    made = []

    def huge():
        made.append(True)
        return np.ones(10_000)

    for _ in range(2):
        assert [cached(total, later(huge)) for total in (np.sum, np.max, np.size)] == [10_000, 1, 10_000]
    assert len(made) == 1


def test_a_later_step_is_shared_and_is_forgotten_with_its_source():
    source = cached(block, 1)
    assert cached(np.negative, later(np.negative, source)) is cached(np.negative, later(np.negative, source))
    assert cached(np.asarray, later(np.negative, source)) is cached(np.negative, source)
    cache.forget(block, 1)
    assert not cache._entries


def test_a_guess_stops_when_somebody_waits_and_leaves_nothing_half_done():
    waiting, done = [], []

    def work():
        waiting.append(True)
        return parallel.thread_map(lambda number: done.append(time.sleep(0.001)), range(200))

    with parallel.guessing(until=lambda: bool(waiting)), pytest.raises(parallel.Interrupted):
        cached(work)
    assert not done
    with parallel.guessing(until=lambda: bool(done)), pytest.raises(parallel.Interrupted):
        cached(work)
    assert 0 < len(done) < 200
    assert len(cached(work)) == 200


def test_a_guess_takes_little_of_the_free_memory(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 10_000)
    with parallel.guessing(until=lambda: False), pytest.raises(parallel.Interrupted):
        cached(job, 5000)
    assert cached(job, 5000) == 0


def test_what_a_result_later_works_out_about_itself_counts_toward_the_budget():
    tokens = cached(lm.tokenize, cached(lm.Corpus.from_texts, "to be " * 1000))
    before = cache._held[0]
    assert cached(lambda tokens: int(tokens.starts[1]), tokens) == 3
    assert cache._held[0] - before >= tokens.starts.nbytes + tokens.lengths.nbytes
