"""Themes of short and of long texts, from their tokens."""

import importlib

import numpy as np

import lm
from benchmarks.measuring import Work, against, measure, reference
from lm.tokens.originals import excerpts


def _messages(number: int) -> lm.Corpus:
    """Different sentences of 8 to 50 words, drawn from all the novels."""
    tokens = lm.tokenize(lm.read(reference() / "novels.zip"))
    bounds = tokens.sequence_offsets
    fitting = np.flatnonzero((np.diff(bounds) >= 8) & (np.diff(bounds) <= 50))
    drawn = np.sort(np.random.default_rng(0).choice(fitting, number, replace=False))
    last = bounds[drawn + 1] - 1
    texts = excerpts(tokens, tokens.starts[bounds[drawn]], tokens.starts[last] + tokens.lengths[last])
    return lm.Corpus.from_texts(texts.to_pylist())


def _themes(source: str | int) -> Work:
    importlib.import_module("sklearn.decomposition")
    tokens = lm.tokenize(_messages(source) if isinstance(source, int) else lm.read(reference() / source))
    return lambda: len(lm.themes(tokens))


def rows() -> None:
    """One run each, since the copies and the names of a corpus are found only once."""
    against("Themes of the reviews", measure(_themes, "reviews.tsv", runs=1).seconds, 1)
    against("Themes of 100,000 messages", measure(_themes, 100_000, runs=1).seconds, 10)
    against("Themes of the novels", measure(_themes, "novels.zip", runs=1).seconds)
