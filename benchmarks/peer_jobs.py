"""The jobs that are timed beside the specialists. Each function prepares one side, and returns the work to time."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import lm
from benchmarks.measuring import Work, reference
from lm.corpus.editing import random_sample
from lm.genres.linear import Linear
from lm.search.concordance import lines_of
from lm.search.matches import find

LETTERS = r"\p{L}+"
RUNS = 7
# Bytes for each byte of text and each order. More does not make lmplz faster, and it loses time in clearing it.
_LMPLZ_MEMORY, _LMPLZ_LEAST = 5, 100 << 20


def novels() -> lm.Corpus:
    return lm.read(reference() / "novels.zip")


def write_texts(folder: Path) -> None:
    """The novels as files, and as KenLM needs them: a lower-cased sentence a line. Every tenth is the test text."""
    shutil.unpack_archive(reference() / "novels.zip", folder / "novels")
    (folder / "emma").mkdir()
    shutil.copy(reference() / "formats/gutenberg-emma-utf8.txt", folder / "emma")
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
    return lm.tokenize(lm.read(path), "whitespace")


def as_written(folder: Path) -> Any:
    """Only what Polars does: nothing is cleaned or mended, and no sentences are found."""
    kept = dict.fromkeys(("keep_layout", "keep_hyphens", "keep_markup", "keep_gutenberg"), True)
    return lm.tokenize(lm.read(folder, **kept), "letters", "documents")


def commonest(counts: Any) -> list[int]:
    return [counts.sum(), len(counts), *counts[:1000]]


def our_counts(folder: Path, books: str, by_default: bool) -> Work:
    if by_default:
        return lambda: commonest(lm.frequencies(lm.tokenize(lm.read(folder / books), "letters"))["count"])
    return lambda: commonest(lm.frequencies(as_written(folder / books), documents=False)["count"])


def polars_texts(folder: Path) -> Any:
    import polars as pl

    return pl.LazyFrame({"text": [path.read_bytes() for path in sorted(folder.rglob("*.txt"))]}).cast(pl.String)


def polars_counts(folder: Path, books: str, runs_first: bool) -> Work:
    """With `runs_first` it counts the runs between spaces, so that the pattern sees each of them only once."""
    import polars as pl

    text = pl.col("text")
    words = text.str.to_lowercase().str.extract_all(LETTERS)

    def work() -> list[int]:
        texts = polars_texts(folder / books)
        if runs_first:
            runs = texts.select(text.str.split(" ").explode()).group_by("text").len()
            counts = runs.with_columns(words).explode("text").group_by("text").agg(pl.col("len").sum())
        else:
            counts = texts.select(words.explode()).group_by("text").len()
        return commonest(counts.drop_nulls().sort("len", descending=True).collect(engine="streaming")["len"])

    return work


def our_matrix(folder: Path, with_distances: bool) -> Work:
    def work() -> Any:
        tokens = as_written(folder / "novels")
        if with_distances:
            return np.sort(lm.distances(tokens, "cosine-delta", most_frequent=2000).to_numpy(), axis=None)
        return [*tokens.by_document.shape, tokens.by_document.nnz, tokens.by_document.sum()]

    return work


def vectorizer_matrix(folder: Path, with_distances: bool) -> Work:
    from scipy.spatial.distance import pdist, squareform
    from scipy.stats import zscore
    from sklearn.feature_extraction.text import CountVectorizer

    def work() -> Any:
        files = sorted((folder / "novels").rglob("*.txt"))
        counts = CountVectorizer(input="filename", token_pattern=r"[^\W\d_]+").fit_transform(files)
        if not with_distances:
            return [*counts.shape, counts.nnz, counts.sum()]
        words = np.argsort(-counts.sum(axis=0).A1, kind="stable")[:2000]
        shares = counts[:, words].toarray() / counts.sum(axis=1).A
        return np.sort(squareform(pdist(zscore(shares), "cosine")), axis=None)

    return work


def our_phrases(folder: Path) -> Work:
    def work() -> list[int]:
        tokens = as_written(folder / "novels")
        return [len(lm.frequencies(tokens, n, documents=False)) for n in (1, 2, 3)]

    return work


def polars_phrases(folder: Path) -> Work:
    import polars as pl

    def table(words: pl.DataFrame, n: int) -> pl.DataFrame:
        columns = {str(place): pl.col("text").shift(-place) for place in range(n)}
        phrases = words.lazy().with_columns(**columns).filter(pl.col("index") == pl.col("index").shift(1 - n))
        counts = phrases.group_by(*columns).len().sort("len", descending=True)
        return counts.select(pl.concat_str(*columns, separator=" "), "len").collect()

    def work() -> list[int]:
        texts = polars_texts(folder / "novels").select(pl.col("text").str.to_lowercase().str.extract_all(LETTERS))
        words = texts.with_row_index().explode("text").cast({"text": pl.Categorical}).collect()
        return [len(table(words, n)) for n in (1, 2, 3)]

    return work


def our_arpa(folder: Path, text: str, order: int) -> Work:
    return lambda: (folder / "model.arpa").write_bytes(lm.to_arpa(lm.train(tokenised(folder / text), order)))


def lmplz(folder: Path, text: str, order: int) -> Work:
    """It runs its steps on threads of its own, so it has every core."""
    memory = f"{max(_LMPLZ_MEMORY * order * (folder / text).stat().st_size, _LMPLZ_LEAST)}b"
    command = ["lmplz", "-o", str(order), "-S", memory, "-T", ".", "--text", text, "--arpa", "model.arpa"]
    return lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True).returncode


def query(model: Path, text: Path) -> tuple[float, int]:
    """KenLM's perplexity, and the number of events."""
    with text.open() as lines:
        command = ["query", "-v", "summary", str(model)]
        said = subprocess.run(command, stdin=lines, check=True, capture_output=True, text=True).stdout
    figures = dict(line.split(":\t") for line in said.splitlines()[:4])
    return float(figures["Perplexity including OOVs"]), int(figures["Tokens"])


def arpa_answer(folder: Path) -> list[float]:
    """The n-grams of each order in the file, and the perplexity that KenLM gets from it on another book."""
    with (folder / "model.arpa").open("rb") as file:
        sizes = re.findall(rb"ngram \d=(\d+)", file.read(200))
    return [*map(int, sizes), query(folder / "model.arpa", reference() / "emma-test.txt")[0]]


def our_scores(folder: Path) -> Work:
    model = lm.train(tokenised(folder / "train.txt"), 3)
    return lambda: model.evaluate((folder / "test.txt").read_text("utf-8")).perplexity


def kenlm_scores(folder: Path, processes: int, idle: bool = False) -> Work:
    """Each process of `query` gets a share of the lines. When `idle` they get one line, which times their loading."""
    if not (folder / "model.bin").exists():
        lmplz(folder, "train.txt", 3)()
        subprocess.run(["build_binary", folder / "model.arpa", folder / "model.bin"], check=True, capture_output=True)
    lines = (folder / "test.txt").read_bytes().splitlines(keepends=True)[: processes if idle else None]
    shares = [folder / f"share-{number}.txt" for number in range(processes)]
    for number, share in enumerate(shares):
        share.write_bytes(b"".join(lines[len(lines) * number // processes : len(lines) * (number + 1) // processes]))

    def work() -> float:
        with ThreadPoolExecutor(processes) as pool:
            perplexities, events = zip(*pool.map(partial(query, folder / "model.bin"), shares), strict=True)
        return float(np.exp(np.average(np.log(perplexities), weights=events)))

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


def our_left_out(folder: Path, method: str) -> Work:
    """From tokens, so it also counts each document and searches the text for duplicates."""
    ready = lm.tokenize(extracts(), "letters")
    unused = [replace(ready, corpus=replace(ready.corpus)) for _ in range(RUNS)]
    return lambda: list(lm.leave_one_out(unused.pop(), method=method).predictions["log_ratio"] > 0)


def refitted_left_out(folder: Path) -> Work:
    from sklearn.model_selection import LeaveOneOut, cross_val_predict
    from sklearn.naive_bayes import MultinomialNB

    tokens = lm.tokenize(extracts(), "letters")
    counts, labels = tokens.by_document, (tokens.corpus.documents["label"] == "early").to_numpy()
    kept = counts[:, (counts.sum(axis=0) >= 5) & ((counts > 0).sum(axis=0) >= 2)]
    return lambda: cross_val_predict(MultinomialNB(alpha=0.1, fit_prior=False), kept, labels, cv=LeaveOneOut()).tolist()


def ridge_left_out(folder: Path) -> Work:
    """`RidgeClassifierCV` leaves each document out without fitting again, as we do. It is handed our profiles."""
    from scipy import sparse
    from sklearn.linear_model import RidgeClassifierCV

    ours = lm.leave_one_out(lm.tokenize(extracts(), "letters"), method="linear").classifier
    assert isinstance(ours, Linear)
    own, lacking, usual = ours.profiles
    profiles, labels = own - sparse.csr_array(lacking[:, None]) @ sparse.csr_array(usual[None]), ours.folds.classes == 0
    model = RidgeClassifierCV([ours.penalty], class_weight="balanced", scoring="accuracy", store_cv_results=True)
    return lambda: list(model.fit(profiles, labels).cv_results_.ravel() > 0)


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
