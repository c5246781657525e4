"""Corpuscope beside the specialists, on the same work: python -m benchmarks.peers [part of a row's title].

Each function prepares one side of a row and returns the work to time. The two sides' answers must agree.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import lm
from benchmarks.measuring import Work, against, heading, measure, reference, row
from lm.corpus.editing import random_sample
from lm.genres.linear import Linear
from lm.search.concordance import lines_of
from lm.search.matches import find

LETTERS = r"[^\W\d_]+"
_RUNS, _REFITS = 7, 40


def novels() -> lm.Corpus:
    return lm.read(reference() / "novels.zip")


def write_tokenised(folder: Path) -> None:
    """What KenLM needs: one lower-cased sentence a line. Every tenth novel is the test text."""
    tokens = lm.tokenize(novels(), "letters")
    is_test = np.arange(len(tokens.corpus)) % 10 == 9
    for name, part in {
        "all": tokens,
        "train": tokens.of_documents(~is_test),
        "test": tokens.of_documents(is_test),
    }.items():
        terms, bounds = part.terms(), part.sequence_offsets.tolist()
        lines = (" ".join(terms[bounds[n] : bounds[n + 1]]) + "\n" for n in range(len(bounds) - 1))
        (folder / f"{name}.txt").write_text("".join(lines), "utf-8")


def tokenised(path: Path) -> Any:
    return lm.tokenize(lm.Corpus.from_texts([path.read_text("utf-8")]), "whitespace")


def our_counts(folder: Path) -> Work:
    corpus = novels()
    return lambda: lm.frequencies(lm.tokenize(corpus, "letters"))["count"][:1000].tolist()


def vectorizer_counts(folder: Path) -> Work:
    from sklearn.feature_extraction.text import CountVectorizer

    texts = novels().documents["text"].tolist()
    return lambda: np.sort(CountVectorizer(token_pattern=LETTERS).fit_transform(texts).sum(axis=0).A1)[::-1][
        :1000
    ].tolist()


def polars_counts(folder: Path) -> Work:
    import polars as pl

    texts = pl.LazyFrame({"text": novels().documents["text"].tolist()})
    words = texts.select(pl.col("text").str.to_lowercase().str.extract_all(r"\p{L}+").explode())
    return lambda: words.group_by("text").len().sort("len", descending=True).collect()["len"][:1000].to_list()


def our_phrases(folder: Path) -> Work:
    corpus = novels()

    def work() -> int:
        tokens = lm.tokenize(corpus, "letters", "documents")
        return sum(len(lm.frequencies(tokens, n)) for n in (1, 2, 3))

    return work


def vectorizer_phrases(folder: Path) -> Work:
    from sklearn.feature_extraction.text import CountVectorizer

    texts = novels().documents["text"].tolist()
    return lambda: CountVectorizer(token_pattern=LETTERS, ngram_range=(1, 3)).fit_transform(texts).shape[1]


def our_model(folder: Path, order: int) -> Work:
    return lambda: sum(map(len, lm.train(tokenised(folder / "all.txt"), order).counts.levels))


def lmplz(folder: Path, order: int, text: str = "all") -> Work:
    def work() -> int:
        files = ["--text", folder / f"{text}.txt", "--arpa", folder / "model.arpa", "-T", folder]
        subprocess.run(["lmplz", "-o", str(order), "-S", "4G", *map(str, files)], check=True, capture_output=True)
        with (folder / "model.arpa").open("rb") as file:
            return sum(map(int, re.findall(rb"ngram \d=(\d+)", file.read(200))))

    return work


def our_scores(folder: Path) -> Work:
    model = lm.train(tokenised(folder / "train.txt"), 3)
    return lambda: model.evaluate(tokenised(folder / "test.txt")).perplexity


def kenlm_scores(folder: Path) -> Work:
    lmplz(folder, 3, "train")()
    subprocess.run(["build_binary", folder / "model.arpa", folder / "model.bin"], check=True, capture_output=True)

    def work() -> float:
        with (folder / "test.txt").open() as text:
            run = subprocess.run(
                ["query", "-v", "summary", folder / "model.bin"], stdin=text, capture_output=True, text=True
            )
        return float(run.stdout.splitlines()[0].split()[-1])

    return work


def emma() -> list[str]:
    return [" ".join((reference() / f"emma-{part}.txt").read_text("utf-8").split()) for part in ("train", "test")]


def our_characters(folder: Path) -> Work:
    train, test = emma()
    return lambda: (
        lm.train(lm.tokenize(lm.Corpus.from_texts([train]), "characters"), 3, lm.AddLambda(0.1))
        .evaluate(test)
        .bits_per_token
    )


def nltk_characters(folder: Path) -> Work:
    from nltk.lm import Lidstone, Vocabulary
    from nltk.util import everygrams, trigrams

    train, test = emma()

    def work() -> float:
        model = Lidstone(0.1, 3, vocabulary=Vocabulary(train))
        model.fit([everygrams(train, max_len=3)])
        return float(model.entropy(trigrams(test)))

    return work


def our_power_law(folder: Path) -> Work:
    counts = lm.tokenize(novels()).counts
    return lambda: [(fit := lm.fit_power_law(counts)).xmin, fit.alpha]


def package_power_law(folder: Path) -> Work:
    import powerlaw

    counts = lm.tokenize(novels()).counts
    return lambda: [
        (fit := powerlaw.Fit(counts, discrete=True, estimate_discrete=False, verbose=0)).xmin,
        fit.power_law.alpha,
    ]


def extracts() -> lm.Corpus:
    """2,000 stretches of about 350 words, labelled by the half of the alphabet that their author is in."""
    documents = random_sample(lm.read(reference() / "novels.zip", split="parts", parts=400), 2000).documents
    return lm.Corpus.from_texts(documents["text"], np.where(documents["label"] < "H", "early", "late"))


def our_left_out(folder: Path, first_call: bool = False) -> Work:
    """The peer is handed its matrix of counts. A first call also makes that, and searches the text for duplicates."""
    ready = lm.tokenize(extracts(), "letters")
    unused = [replace(ready, corpus=replace(ready.corpus)) if first_call else ready for _ in range(_RUNS)]
    return lambda: list(lm.leave_one_out(unused.pop()).predictions["log_ratio"] > 0)


def refitted_left_out(folder: Path) -> Work:
    from sklearn.model_selection import LeaveOneOut, cross_val_predict
    from sklearn.naive_bayes import MultinomialNB

    tokens = lm.tokenize(extracts(), "letters")
    counts, labels = tokens.by_document, (tokens.corpus.documents["label"] == "early").to_numpy()
    kept = counts[:, (counts.sum(axis=0) >= 5) & ((counts > 0).sum(axis=0) >= 2)]
    return lambda: cross_val_predict(MultinomialNB(alpha=0.1, fit_prior=False), kept, labels, cv=LeaveOneOut()).tolist()


def our_linear(folder: Path) -> Work:
    """All 2,000 documents, from their tokens. The first few are the answer."""
    tokens = lm.tokenize(extracts(), "letters")
    return lambda: list(lm.leave_one_out(tokens, method="linear").predictions["log_ratio"][:_REFITS] > 0)


def refitted_linear(folder: Path) -> Work:
    """The first few of the fits that `cross_val_predict` makes with `LeaveOneOut`. It is handed the same profiles."""
    from scipy import sparse
    from sklearn.linear_model import RidgeClassifier
    from sklearn.model_selection import LeaveOneOut

    ours = lm.leave_one_out(lm.tokenize(extracts(), "letters"), method="linear").classifier
    assert isinstance(ours, Linear)
    own, lacking, usual = ours.profiles
    profiles, labels = own - sparse.csr_array(lacking[:, None]) @ sparse.csr_array(usual[None]), ours.folds.classes == 0
    model, splits = RidgeClassifier(ours.penalty, class_weight="balanced"), list(LeaveOneOut().split(labels))[:_REFITS]
    return lambda: [model.fit(profiles[rest], labels[rest]).predict(profiles[one])[0] for rest, one in splits]


def our_distances(folder: Path) -> Work:
    corpus = novels()
    return lambda: lm.distances(lm.tokenize(corpus, "letters"), "cosine-delta", most_frequent=2000).to_numpy()


def scipy_distances(folder: Path) -> Work:
    from scipy.spatial.distance import pdist, squareform
    from scipy.stats import zscore
    from sklearn.feature_extraction.text import CountVectorizer

    texts = novels().documents["text"].tolist()

    def work() -> Any:
        counts = CountVectorizer(token_pattern=LETTERS).fit_transform(texts)
        words = np.argsort(-counts.sum(axis=0).A1, kind="stable")[:2000]
        return squareform(pdist(zscore(counts[:, words].toarray() / counts.sum(axis=1).A), "cosine"))

    return work


def cases() -> pd.DataFrame:
    return pd.read_csv(reference() / "language-id.csv", keep_default_na=False)


def our_languages(folder: Path) -> Work:
    texts, right = cases()["text"].tolist(), cases()["language"]
    lm.identify_language(texts[::50], right.unique())
    return lambda: (lm.identify_language(texts, right.unique())["language"] == right).mean()


def lingua_languages(folder: Path) -> Work:
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    texts, right = cases()["text"].tolist(), cases()["language"]
    builder = LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, right.unique()))
    detect = builder.with_preloaded_language_models().build().detect_languages_in_parallel_of
    return lambda: (right == [found and found.iso_code_639_1.name.lower() for found in detect(texts)]).mean()


def alone(folder: Path, job: str) -> Work:
    tokens = lm.tokenize(novels())
    if job == "page":
        return lambda: len(lines_of(find(tokens, "the"), slice(50)))
    if job == "lines":
        return lambda: len(lm.concordance(tokens, "the"))
    model = lm.train(tokens, 3)
    return (lambda: len(model.suggest("thanks for"))) if job == "suggest" else lambda: model.generate(50, seed=1)


class Row(NamedTuple):
    title: str
    ours: Callable[[Path], Work]
    peer: str
    theirs: Callable[[Path], Work]
    target: float
    tolerance: float
    share: float = 1
    """How much of the peer's work is timed, where all would take many minutes."""


# Counts differ a little because the peers' patterns treat superscript digits and combining marks otherwise.
ROWS = [
    Row("Tokenise and count", our_counts, "sklearn", vectorizer_counts, 7, 2e-3),
    Row("Tokenise and count", our_counts, "polars", polars_counts, 1, 2e-3),
    Row("1- to 3-gram tables", our_phrases, "sklearn", vectorizer_phrases, 20, 1e-4),
    Row("Word trigram, text to model", partial(our_model, order=3), "lmplz", partial(lmplz, order=3), 3, 0),
    Row("Word 5-gram, text to model", partial(our_model, order=5), "lmplz", partial(lmplz, order=5), 3, 0),
    Row("Score ten novels, trigram", our_scores, "query", kenlm_scores, 1, 1e-5),
    Row("Character trigram of Emma", our_characters, "nltk", nltk_characters, 100, 1e-4),
    Row("Power law of the novels", our_power_law, "powerlaw", package_power_law, 10, 1e-3),
    Row("Leave-one-out, 2,000 documents", our_left_out, "sklearn", refitted_left_out, 200, 0),
    Row("Leave-one-out, first call", partial(our_left_out, first_call=True), "sklearn", refitted_left_out, 200, 0),
    Row("Linear classifier, 2,000 documents", our_linear, "sklearn", refitted_linear, 50, 0, _REFITS / 2000),
    Row("Cosine Delta, text to distances", our_distances, "sklearn", scipy_distances, 5, 2e-3),
    Row("Identify 31,500 texts", our_languages, "lingua", lingua_languages, 2, 0.05),
]
ALONE = {
    "First lines of “the” in context": ("page", 0.3),
    "All lines of “the” in context": ("lines", 0.3),
    "One suggestion, trigram": ("suggest", 0.01),
    "Generate 50 words, trigram": ("generate", 0.2),
}


def compare(work: Row, folder: Path) -> bool:
    """Print a row. Returns whether the answers agree."""
    ours = measure(work.ours, folder, runs=_RUNS)
    if not (find_spec(work.peer) or shutil.which(work.peer)):
        row(work.title, ours, f"{work.peer} is missing", "", f"{work.target}x", "")
        return True
    theirs = measure(work.theirs, folder, runs=_RUNS if work.target == 1 else 3 if work.target < 10 else 1)
    theirs = theirs._replace(seconds=theirs.seconds / work.share)
    timed = f" (from {work.share:.0%} of its work)" if work.share < 1 else ""
    ratio, agree = theirs.seconds / ours.seconds, np.allclose(ours.answer, theirs.answer, work.tolerance, 0)
    target = f"{work.target}x{', missed' * (ratio < work.target)}"
    row(work.title, ours, f"{work.peer} {theirs}{timed}", f"{ratio:.1f}x", target, "agree" if agree else "DIFFER")
    return agree


def main(wanted: str = "") -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_tokenised(folder)
        heading("Work", "Corpuscope", "Peer", "Ratio", "Target", "Answers")
        agreements = [compare(work, folder) for work in ROWS if wanted in work.title]
        heading("Work", "Time", "Target")
        for title, (job, target) in ALONE.items():
            if wanted in title:
                against(title, measure(alone, folder, job, runs=9).seconds, target)
    if not all(agreements):
        raise SystemExit("Some answers differ from the peer's.")


if __name__ == "__main__":
    main(*sys.argv[1:])
