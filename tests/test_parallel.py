"""Work on several threads."""

import time

from lm import parallel


def test_results_come_in_order_and_do_not_pile_up_before_a_slow_reader():
    begun, jobs = [], range(10 * parallel._MOST_AHEAD)
    stream = parallel.thread_stream(lambda job: begun.append(job) or 2 * job, jobs)
    first = next(stream)
    time.sleep(0.1)
    assert len(begun) <= parallel._MOST_AHEAD + 1
    assert [first, *stream] == [2 * job for job in jobs]
