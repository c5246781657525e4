"""How soon the heaviest jobs end when they are stopped, on the novels: python -m benchmarks.stopping."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

import lm
from benchmarks.measuring import against, heading, reference, row
from lm import limits
from lm.corpus.archive import to_zip
from lm.export import tables
from lm.findings import context, phrases
from lm.findings.overview import overview
from lm.ngrams import experiments
from lm.progress import Task
from lm.search.concordance import sorted_by
from lm.search.matches import find
from lm.tokens.tokens import Tokens

_MOMENTS = (0.1, 0.3, 0.5, 0.7, 0.9)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    with suppress(lm.InputError):
        work()
    return time.perf_counter() - start


def delay(work: Callable[[], object], after: float) -> float:
    """The seconds from a stop to the end of the work."""
    task = Task(work)
    time.sleep(after)
    task.stop()
    return seconds_of(task.outcome.exception)


def time_searches(tokens: Tokens) -> None:
    most = limits.SEARCH_WORDS
    queries = {
        f"{most} times `*`": "* " * most,
        f"{most} times `*e*`": "*e* " * most,
        f"{most} times `??*`": "??* " * most,
        "One word of 5,000 `*`": "*" * 5000,
        "One word of 5,000 `?`": "?" * 5000,
        "Refusing 700 times `*`": "* " * 700,
    }
    heading("Search", "Time", "Target")
    for title, query in queries.items():
        against(title, seconds_of(partial(find, tokens, query)), 1)


def time_stops(tokens: Tokens) -> None:
    hits, model, corpus = find(tokens, "*"), lm.train(tokens), tokens.corpus
    lines, words = context.lines(hits), phrases.frequent(tokens, lm.frequencies(tokens, dispersion=True), 1)
    most_lines = context.lines(hits.take(np.arange(0, len(hits), 50)[: limits.EXCEL_CELLS // 4]))
    jobs: dict[str, Callable[[], object]] = {
        f"Excel, the list of {words.rows:,} words": lambda: tables.to_xlsx(words),
        f"Excel, at the limit: {most_lines.rows:,} lines": lambda: tables.to_xlsx(most_lines),
        f"CSV of all {lines.rows:,} lines of `*`": lambda: tables.whole_csv(lines),
        "Sorting those lines": lambda: sorted_by(hits, "left"),
        "Reading the zip": lambda: lm.read(reference() / "novels.zip"),
        "Writing the zip": lambda: to_zip(corpus),
        "ARPA, order 3": lambda: lm.to_arpa(model),
        "5-word phrases": lambda: lm.frequencies(tokens, 5, dispersion=True),
        "Model lab, counting for order 5": lambda: experiments.split_counts(tokens, 5),
        "Markov classifier, order 3": lambda: lm.leave_one_out(tokens, markov_order=3),
        "The full report": lambda: overview(corpus),
    }
    against("Refusing Excel for `*`", seconds_of(lambda: tables.to_xlsx(lines)), 0.1)
    heading("Job", "Time", f"Longest of {len(_MOMENTS)} waits for a stop", "Target")
    for title, work in jobs.items():
        seconds = seconds_of(work)
        longest = max(delay(work, moment * seconds) for moment in _MOMENTS)
        row(title, f"{seconds:.2g} s", f"{longest:.2f} s", "1 s, missed" if longest > 1 else "1 s")


def main() -> None:
    corpus = lm.read(reference() / "novels.zip")
    # Where no sentence ends a phrase, a search has the most to try.
    time_searches(lm.tokenize(corpus, sequences="documents"))
    time_stops(lm.tokenize(corpus))


if __name__ == "__main__":
    main()
