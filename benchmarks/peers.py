"""Corpuscope beside the specialists, on the same work: python -m benchmarks.peers [part of a row's title].

Both sides of a row start from the same thing and end with the same thing, or its title names the difference. No run may
use what an earlier one worked out about the text, and the two sides' answers must agree.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import peer_jobs as jobs
from benchmarks.measuring import Measure, Work, against, heading, measure, row
from lm import machine


class Row(NamedTuple):
    title: str
    ours: Callable[[Path], Work]
    peer: str
    theirs: Callable[[Path], Work]
    target: float
    tolerance: float = 0
    runs: int = jobs.RUNS
    loading: Callable[[Path], Work] | None = None
    """What the peer does before its work, where that cannot be left out of a run. Its time is taken off."""
    dissent: float = 0
    """The share of the answers that may differ."""
    written: Callable[[Path], Any] | None = None
    """Where the work leaves a file, this reads the answer from it, after the timing."""


def counting(title: str, books: str = "novels", by_default: bool = False, runs_first: bool = False) -> Row:
    ours = partial(jobs.our_counts, books=books, by_default=by_default)
    theirs = partial(jobs.polars_counts, books=books, runs_first=runs_first)
    # The peer's pattern treats combining marks otherwise, and it mends no broken words.
    return Row(title, ours, "polars", theirs, 2, 1e-2 if by_default else 1e-3)


def matrix(title: str, with_distances: bool, target: float) -> Row:
    ours, theirs = (partial(side, with_distances=with_distances) for side in (jobs.our_matrix, jobs.vectorizer_matrix))
    return Row(title, ours, "sklearn", theirs, target, 2e-3, runs=3)


def scoring(title: str, processes: int, target: float) -> Row:
    theirs = partial(jobs.kenlm_scores, processes=processes)
    return Row(title, jobs.our_scores, "query", theirs, target, 1e-5, loading=partial(theirs, idle=True))


def arpa(title: str, text: str, order: int, runs: int) -> Row:
    ours, theirs = (partial(side, text=text, order=order) for side in (jobs.our_arpa, jobs.lmplz))
    return Row(title, ours, "lmplz", theirs, 3, 1e-6, runs, written=jobs.arpa_answer)


ROWS = [
    counting("Files to word counts"),
    counting("Files to word counts; Polars counts runs between spaces first", runs_first=True),
    counting(
        "Files to word counts; we also detect layouts, clean, find sentences and count documents", by_default=True
    ),
    counting("One file, Emma, to word counts", "emma"),
    Row("Files to sorted tables of 1- to 3-grams", jobs.our_phrases, "polars", jobs.polars_phrases, 2, 1e-3, runs=3),
    matrix("Files to a matrix of documents by words", False, 7),
    matrix("Files to Cosine Delta distances", True, 5),
    arpa("Text file to a trigram ARPA file", "all.txt", 3, runs=3),
    arpa("Text file to a trigram ARPA file, ten novels", "test.txt", 3, runs=jobs.RUNS),
    arpa("Text file to a 5-gram ARPA file", "all.txt", 5, runs=1),
    scoring("Score a file of ten novels, trigram loaded; KenLM on one core", 1, 2),
    scoring("Score a file of ten novels, trigram loaded; KenLM on every core", machine.cores(), 2),
    Row(
        "Character trigram of Emma, train and score",
        jobs.our_characters,
        "nltk",
        jobs.nltk_characters,
        100,
        1e-4,
        runs=3,
    ),
    Row("Power law, from counts", jobs.our_power_law, "powerlaw", jobs.package_power_law, 10, 1e-3, runs=3),
    Row(
        "Naive Bayes, leave one out of 2,000; sklearn is handed counts, and refits",
        partial(jobs.our_left_out, method="bayes"),
        "sklearn",
        jobs.refitted_left_out,
        200,
        runs=3,
    ),
    Row(
        "Linear classifier, leave one out of 2,000; sklearn is handed features",
        partial(jobs.our_left_out, method="linear"),
        "sklearn",
        jobs.ridge_left_out,
        1,
        runs=3,
        dissent=0.01,
    ),
    Row("Identify 31,500 texts, models loaded", jobs.our_languages, "lingua", jobs.lingua_languages, 2, 0.05, runs=3),
]
ALONE = {
    "First lines of “the” in context": ("page", 0.3),
    "All lines of “the” in context": ("lines", 0.3),
    "One suggestion, trigram": ("suggest", 0.01),
    "Generate 50 words, trigram": ("generate", 0.2),
}


def measure_peer(work: Row, folder: Path) -> Measure:
    whole = measure(work.theirs, folder, runs=work.runs)
    loading = measure(work.loading, folder, runs=work.runs).seconds if work.loading else 0
    return whole._replace(seconds=whole.seconds - loading, first=whole.first - loading)


def compare(work: Row, folder: Path) -> bool:
    """Print a row. Returns whether the answers agree."""
    ours = measure(work.ours, folder, runs=work.runs)
    if not (find_spec(work.peer) or shutil.which(work.peer)):
        row(work.title, ours, f"{work.peer} is missing", "", "", f"{work.target}x", "")
        return True
    our_answer = work.written(folder) if work.written else ours.answer
    theirs = measure_peer(work, folder)
    their_answer = work.written(folder) if work.written else theirs.answer
    ratio, first = theirs.seconds / ours.seconds, theirs.first / ours.first
    agree = bool(np.mean(~np.isclose(our_answer, their_answer, work.tolerance, 0)) <= work.dissent)
    target = f"{work.target}x, missed" if ratio < work.target else f"{work.target}x"
    row(
        work.title,
        ours,
        f"{work.peer} {theirs}",
        f"{ratio:.1f}x",
        f"{first:.1f}x",
        target,
        "agree" if agree else "DIFFER",
    )
    return agree


def main(wanted: str = "") -> None:
    titles = [*(work.title for work in ROWS), *ALONE]
    if not any(wanted in title for title in titles):
        raise SystemExit("\n".join(["Give a part of one of these titles:", *titles]))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        jobs.write_texts(folder)
        if rows := [work for work in ROWS if wanted in work.title]:
            heading("Work", "Corpuscope", "Peer", "Ratio", "First run", "Target", "Answers")
        agreements = [compare(work, folder) for work in rows]
        if chosen := {title: job for title, job in ALONE.items() if wanted in title}:
            heading("Work, the first time", "Time", "Target")
        for title, (job, target) in chosen.items():
            against(title, measure(jobs.alone, folder, job, runs=1).seconds, target)
    if not all(agreements):
        raise SystemExit("Some answers differ from the peer's.")


if __name__ == "__main__":
    main(*sys.argv[1:])
