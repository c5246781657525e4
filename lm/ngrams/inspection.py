"""A look inside a language model."""

import numpy as np
import pandas as pd

from lm.arrays import Mask, descending, gather
from lm.ngrams.estimates import weigh
from lm.ngrams.model import LanguageModel
from lm.tokens.tokens import as_series, look_up


def transitions(model: LanguageModel, top: int) -> pd.DataFrame:
    """after, next, probability among the `top` most frequent tokens."""
    frequent = descending(model.counts.levels[0].counts[: model.symbols.unknown])[:top]
    names = model.symbols.terms.take(frequent).to_pylist()
    pairs = pd.MultiIndex.from_product([names, names], names=["after", "next"]).to_frame(index=False)
    return pairs.assign(probability=np.ravel([model.distribution([first])[frequent] for first in frequent]))


def arithmetic(model: LanguageModel, history: list[int], symbol: int) -> pd.DataFrame:
    """From counts to the probability of a symbol, a row for each length of context.

    context, count, total, share, backoff, shorter, probability, where probability = share + backoff * shorter. The
    counts are those that the smoothing uses: for Kneser-Ney's shorter contexts, numbers of different neighbours.
    """
    symbols, smoothing, rows = model.symbols, model.smoothing, []
    shorter = smoothing.gives_probabilities / symbols.size
    for length, (context, following) in enumerate(model.contexts(history)):
        following = following if length else slice(0, symbols.size)
        counts = smoothing.counts(model.counts, length + 1)[following]
        is_symbol = model.counts.levels[length].lasts(following) == symbol
        shares = (
            weigh(model.counts, smoothing, model.prune_below, length + 1, following)[1][0] if len(counts) else counts
        )
        share = float(shares[is_symbol].sum())
        backoff = float(model.backoffs[length][context]) if smoothing.gives_probabilities or not share else 0.0
        names = as_series(symbols.names.take(np.array(history[len(history) - length :], np.int64)))
        probability = share + backoff * shorter
        row = int(counts[is_symbol].sum()), int(counts.sum()), share, backoff, shorter, probability
        rows.append((symbols.tokenizer.separator.join(names), *row))
        shorter = probability
    return pd.DataFrame(rows, columns=["context", "count", "total", "share", "backoff", "shorter", "probability"])


def copied(model: LanguageModel, drawn: list[int], run: int) -> Mask:
    """Which of some generated symbols lie in a stretch of `run` tokens that stands in the training text as it is."""
    tokens = model.counts.tokens
    ids = look_up(model.symbols.names.take(np.array(drawn, np.int64)), tokens.vocabulary)
    result = np.zeros(len(ids), bool)
    starts = np.flatnonzero(np.convolve(ids >= 0, np.ones(run), "full")[run - 1 :] == run)
    if not len(starts):
        return result
    windows = ids[starts[:, None] + np.arange(run)]
    # One pass finds every place where the rarest token of some stretch occurs. Few of them survive the next checks.
    anchors = tokens.counts[windows].argmin(axis=1)
    anchor_ids = windows[np.arange(len(windows)), anchors]
    found = np.flatnonzero(gather(np.isin(np.arange(len(tokens.vocabulary)), anchor_ids), tokens.ids))
    found_ids = tokens.ids[found]
    for start, window, anchor in zip(starts, windows, anchors, strict=True):
        places = found[found_ids == window[anchor]] - anchor
        places = places[(places >= 0) & (places + run <= len(tokens))]
        for step, token in enumerate(window):
            places = places[tokens.ids[places + step] == token]
        result[start : start + run] |= len(places) > 0
    return result
