"""Experiments on language models. Each tests on text that the model was not trained on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lm.arrays import Ints
from lm.ngrams.classes import train_classes
from lm.ngrams.counts import NgramCounts, count
from lm.ngrams.estimates import match
from lm.ngrams.evaluation import Evaluation
from lm.ngrams.model import LanguageModel, smooth
from lm.ngrams.smoothing import Smoothing
from lm.ngrams.symbols import Symbols
from lm.tokens.tokens import Tokens

_GUESSES = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """The n-grams of a training text and of the text held out from it."""

    training: NgramCounts
    testing: NgramCounts


def split_counts(tokens: Tokens, order: int, fold: int = 4, folds: int = 5, min_count: int = 1) -> Split:
    """Hold out one of `folds` equal stretches of the text. By default that is the last fifth."""
    start, stop = (len(tokens) - len(tokens) * (folds - edge) // folds for edge in (fold, fold + 1))
    training, testing = tokens.split(start, stop)
    symbols = Symbols.of(training, min_count)
    known, held_out = count(training, order, symbols), count(testing, order, symbols)
    return Split(
        known, replace(held_out, matches=dict(zip(known.levels, match(known.levels, held_out.levels), strict=True)))
    )


def by_order(split: Split, smoothing: Smoothing) -> list[tuple[Evaluation, Evaluation]]:
    """For each order from 1 up: how a model does on its own training text, and on the held-out text."""
    models = (smooth(split.training.up_to(n + 1), smoothing) for n in range(split.training.order))
    return [(model.evaluate(split.training), model.evaluate(split.testing)) for model in models]


def pooled(results: Sequence[Evaluation]) -> Evaluation:
    """Several folds as one text."""
    events = sum(result.events for result in results)
    bits = sum(result.bits_per_token * result.events for result in results) / events
    return Evaluation(bits, events, sum(each.unknown for each in results), sum(each.impossible for each in results))


def learning_curve(
    split: Split, smoothing: Smoothing, prune_below: int = 1, pool_below: int = 1
) -> dict[int, Evaluation]:
    """Held-out results by training size, which doubles at each step. All the models share one vocabulary."""
    tokens, order, symbols = split.training.tokens, split.training.order, split.training.symbols
    sizes = sorted({max(len(tokens) >> step, 1) for step in range(7)})
    counted = (
        split.training if size == len(tokens) else count(tokens.part([0], [size]), order, symbols) for size in sizes
    )
    return {
        size: smooth(part, smoothing, prune_below, pool_below).evaluate(split.testing)
        for size, part in zip(sizes, counted, strict=True)
    }


def guess_ranks(model: LanguageModel, stream: Ints, places: Ints) -> list[int]:
    """How many guesses the model needs for the symbol at each place of an encoded text, trying the likeliest first.

    It never guesses the unknown symbol, so that takes one guess more than there are others.
    """
    symbols, ranks = model.symbols, []
    for place in places:
        history = stream[max(place - model.order + 1, 0) : place].tolist()
        if symbols.start in history:
            history = history[len(history) - 1 - history[::-1].index(symbols.start) :]
        chances, actual = model.distribution(history), stream[place]
        chances[symbols.unknown] = -1
        ranks.append(
            1 + np.count_nonzero(chances > chances[actual]) + np.count_nonzero(chances[:actual] == chances[actual])
        )
    return [int(rank) for rank in ranks]


@dataclass(frozen=True)
class Guessing:
    """The share of `tried` tokens that were the model's first suggestion, and among its first three."""

    top_1: float
    top_3: float
    tried: int


def next_token_accuracy(model: LanguageModel, text: Tokens) -> Guessing:
    """On up to 1,000 events spread evenly over a text. An unknown word is always a miss."""
    stream, _ = model.symbols.encode(text)
    events = np.flatnonzero(stream != model.symbols.start)
    places = events[np.linspace(0, len(events) - 1, min(len(events), _GUESSES)).astype(np.int64)]
    ranks = np.where(stream[places] == model.symbols.unknown, np.inf, guess_ranks(model, stream, places))
    return Guessing(float(np.mean(ranks <= 1)), float(np.mean(ranks <= 3)), len(places))


def smaller_models(split: Split, smoothing: Smoothing) -> pd.DataFrame:
    """way, setting, size, perplexity, unknown: what each way to a smaller model saves and costs.

    When rare words become unknown, the probability of the unknown symbol is shared among the words that it stands for.
    Otherwise a model would gain by knowing less.
    """
    training, testing = split.training.tokens, split.testing.tokens
    rows = []

    def add(way: str, setting: float, size: int, result: Evaluation, extra_bits: float = 0) -> None:
        rows.append((way, setting, size, result.perplexity * 2**extra_bits, result.unknown / result.events))

    for threshold in (1, 2, 3, 5, 10):
        model = smooth(split.training, smoothing, prune_below=threshold)
        add("pruned" if threshold > 1 else "full", threshold, model.size, model.evaluate(split.testing))
    for threshold in (2, 5, 20):
        symbols = Symbols.of(training, threshold)
        model = smooth(count(training, split.training.order, symbols), smoothing)
        result = model.evaluate(testing)
        merged = split.training.symbols.size - symbols.size + 1
        add("unknown", threshold, model.size, result, np.log2(merged) * result.unknown / result.events)
    for bands in (1, 4, 16):
        classes = train_classes(training, bands, smoothing)
        add("classes", bands, classes.size, classes.evaluate(testing))
    return pd.DataFrame(rows, columns=["way", "setting", "size", "perplexity", "unknown"])
