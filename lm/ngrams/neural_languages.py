"""A neural model and a character n-gram model, on the same sample of each label's text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from operator import call
from typing import Any

import numpy as np
import pandas as pd

from lm import progress
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import first_copies
from lm.errors import InputError
from lm.ngrams.comparison import labels_to_compare
from lm.ngrams.evaluation import Evaluation
from lm.ngrams.model import train
from lm.ngrams.neural import NeuralModel
from lm.ngrams.same_text import as_written, spread_sample
from lm.ngrams.smoothing import KneserNey, Smoothing
from lm.tokens.holding_out import hold_out
from lm.tokens.tokens import Tokens

# In characters. A network on one core reads about a thousand a second, and fewer outside English.
_SAMPLE, _LONGEST_ENDING, _SHORTEST, _WORD = 2000, 1500, 50, 20
# The Declaration of Human Rights has five times as many characters in Vietnamese as in Chinese.
_MOST_TIMES_AS_LONG = 8


@dataclass(frozen=True, eq=False, repr=False)
class LanguageScores:
    """`table` has label, the characters of training and sample, and the bits per character of neural and ngram."""

    table: pd.DataFrame
    model: str
    order: int
    smoothing: Smoothing
    parts: int | None
    """Of translations, the last of so many equal parts is scored."""
    set_aside: list[str]
    language: str | None

    @property
    def labels(self) -> list[str]:
        return list(self.table["label"])


@dataclass(frozen=True, eq=False, repr=False)
class _Split:
    training: Tokens
    sample: Tokens


def score_languages(
    model: NeuralModel,
    corpus: Corpus,
    labels: Iterable[str],
    order: int = 3,
    smoothing: Smoothing = KneserNey(),
    parallel: bool = False,
    *,
    run: Callable[..., Any] = call,
) -> LanguageScores:
    """With `parallel`, the labels' texts are translations of one another. `run` may keep each label's steps."""
    chosen = labels_to_compare(corpus, labels)
    parts, rows = _parts(corpus, chosen) if parallel else None, {}
    for label in progress.steps(chosen):
        with progress.stages(1, 20, 1) as next_stage:
            if split := run(_split, corpus, label, parts):
                next_stage()
                neural = run(_by_network, model, split)
                next_stage()
                rows[label] = {
                    "training": len(split.training),
                    "sample": neural.characters,
                    "neural": neural.bits_per_character,
                    "ngram": run(_by_ngrams, split, order, smoothing).bits_per_character,
                }
    if not rows:
        raise InputError("There is too little text to train a model and test it. Try a longer text.")
    table = pd.DataFrame.from_dict(rows, orient="index").reset_index(names="label")
    aside = [label for label in chosen if label not in rows]
    return LanguageScores(table, model.name, order, smoothing, parts, aside, corpus.language)


def _parts(corpus: Corpus, labels: list[str]) -> int:
    """5, 10, 20, 50 and so on, so that one more language seldom changes what is scored of the others."""
    documents = corpus.documents
    sizes = documents["text"].str.len().groupby(documents["label"]).sum()[labels]
    if sizes.max() > _MOST_TIMES_AS_LONG * sizes.min():
        raise InputError(
            f"These cannot be translations of one another: “{sizes.idxmax()}” has {sizes.max():,} characters, and "
            f"“{sizes.idxmin()}” {sizes.min():,}."
        )
    round_numbers = (step * 10**power for power in count() for step in (5, 10, 20))
    return next(parts for parts in round_numbers if sizes.max() <= parts * _LONGEST_ENDING)


def _split(corpus: Corpus, label: str, parts: int | None) -> _Split | None:
    """None if the text is too short."""
    text = as_written(corpus.select(corpus.documents["label"] == label))
    if len(text) < _SHORTEST:
        return None
    if parts:
        # Translations drift apart, but they end together.
        start = len(text) - len(text) // parts
        spaces = np.flatnonzero(text.ids[start : start + _WORD][:-1] == text.vocabulary.index(" ").as_py())
        return _Split(*text.split(start + (spaces[0] + 1 if len(spaces) else 0), len(text)))
    if np.diff(text.document_offsets)[first_copies(text.corpus)].sum() < _SHORTEST:
        return None
    held = hold_out(text)
    return _Split(held.training, spread_sample(held.testing, _SAMPLE).tokens)


def _by_network(model: NeuralModel, split: _Split) -> Evaluation:
    return model.evaluate(split.sample)


def _by_ngrams(split: _Split, order: int, smoothing: Smoothing) -> Evaluation:
    return train(split.training, order, smoothing).evaluate(split.sample)
