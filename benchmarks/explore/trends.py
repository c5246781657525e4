"""How long a trend takes on the novels, and how often one is claimed where the dates are shuffled."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

import lm
from benchmarks.measuring import against, heading, reference, row
from lm.arrays import descending
from lm.findings import courses, movers, trends
from lm.search.matches import find
from lm.tokens.timeline import timeline
from lm.tokens.tokens import Tokens
from lm.words import drift

_SEARCHES = ["war", "peace", "old man"]
_SHUFFLES, _WORDS = 40, 25


def rows() -> None:
    tokens = lm.tokenize(lm.read(reference() / "novels.zip"))
    work: dict[str, tuple[Callable[[], object], float | None]] = {
        "A trend of three searches in the novels": (lambda: lm.trends(tokens, _SEARCHES, by="year"), 0.2),
        "The words that rose and fell, with the first count by document and search for copies": (
            lambda: movers.movers(timeline(tokens, "year")),
            None,
        ),
        "That trend with its verdicts and chart": (
            lambda: trends.trend([find(tokens, each) for each in _SEARCHES], timeline(tokens, "year")),
            0.2,
        ),
    }
    for title, (run, target) in work.items():
        start = time.perf_counter()
        run()
        against(title, time.perf_counter() - start, target)


def _claims(tokens: Tokens, column: str) -> tuple[str, str]:
    random, documents = np.random.default_rng(0), tokens.corpus.documents
    common, claims, lists = descending(tokens.counts, 10), 0, 0
    for _ in range(_SHUFFLES):
        shuffled = documents.assign(**{column: random.permutation(documents[column].to_numpy())})
        line = timeline(tokens.within(replace(tokens.corpus, documents=shuffled)), column)
        lists += len(drift.movers(line)) > 0
        for term in tokens.terms(common[(len(common) ** random.random(_WORDS)).astype(int) - 1]):
            claims += courses.course(find(line.tokens, term), line).is_claim
    return f"{claims} of {_SHUFFLES * _WORDS:,}", f"{lists} of {_SHUFFLES}"


def chance() -> None:
    heading("Dates shuffled", "Searches said to rise, fall or peak", "Lists with any word")
    for corpus, column in (
        (lm.sample("state-of-the-union"), "year"),
        (lm.sample("shakespeare"), "year"),
        (lm.read(reference() / "reviews.tsv"), "date"),
    ):
        row(corpus.name, *_claims(lm.tokenize(corpus), column))
