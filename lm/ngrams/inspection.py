"""A look inside a language model."""

import numpy as np
import pandas as pd

from lm.arrays import descending
from lm.ngrams.estimates import weigh
from lm.ngrams.model import LanguageModel
from lm.ngrams.sums import Step, figure, written


def transitions(model: LanguageModel, top: int) -> pd.DataFrame:
    """after, next, probability among the `top` most frequent tokens."""
    frequent = descending(model.counts.levels[0].counts[: model.symbols.unknown])[:top]
    names = model.symbols.terms.take(frequent).to_pylist()
    pairs = pd.MultiIndex.from_product([names, names], names=["after", "next"]).to_frame(index=False)
    return pairs.assign(probability=np.ravel([model.distribution([first])[frequent] for first in frequent]))


def arithmetic(model: LanguageModel, history: list[int], symbol: int) -> pd.DataFrame:
    """From counts to the probability of a symbol, a row for each `length` of context that the smoothing uses.

    length, count, total, share, backoff, shorter, probability, where probability = share + backoff * shorter, and the
    `sum` as one would write it by hand. Where something is `pruned`, that has no form but the general one. The counts
    are those that the smoothing uses: for Kneser-Ney's shorter contexts, numbers of different neighbours.
    """
    symbols, smoothing, contexts, rows = model.symbols, model.smoothing, model.contexts(history), []
    shorter, below = smoothing.floor(symbols.size), f"1/{symbols.size:,}"
    for length, (context, following) in enumerate(contexts):
        n, level = length + 1, model.counts.levels[length]
        if not smoothing.uses(n, n == len(contexts)):
            continue
        counts, is_symbol = smoothing.counts(model.counts, n)[following], level.lasts(following) == symbol
        shares = weigh(model.counts, smoothing, model.prune_below, n, following)[1][0] if len(counts) else counts
        share, step = shares[is_symbol].sum(), Step(n, int(counts[is_symbol].sum()), counts, symbols.size, below)
        backoff = float(smoothing.applied(model.backoffs[length][context], share))
        probability = float(model.distribution(history[len(history) - length :])[symbol])
        pruned = n > 1 and bool((level.counts[following] < model.prune_below).any())
        by_hand = (not pruned and written(smoothing, step)) or f"{figure(share)} + {figure(backoff)} × {below}"
        rows.append((length, step.count, step.total, float(share), backoff, shorter, probability, by_hand, pruned))
        shorter, below = probability, figure(probability)
    columns = ["length", "count", "total", "share", "backoff", "shorter", "probability", "sum", "pruned"]
    return pd.DataFrame(rows, columns=columns)
