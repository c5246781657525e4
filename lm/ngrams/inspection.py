"""A look inside a language model."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lm.arrays import Ints, Mask, descending
from lm.ngrams.estimates import weigh
from lm.ngrams.model import LanguageModel
from lm.parallel import blocks, thread_map
from lm.strings import as_series, look_up

_SIEVE_BITS = 18
_MIXER = np.uint32(0x9E3779B1)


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
    wanted = _run_hashes(ids, run)[starts]
    sieve = np.zeros(1 << _SIEVE_BITS, bool)
    sieve[wanted >> (32 - _SIEVE_BITS)] = True

    def search(part: slice) -> None:
        """Hashes pick the few places where a stretch may stand, and its tokens then decide."""
        hashes = _run_hashes(tokens.ids[part.start : part.stop + run - 1], run)
        places = np.flatnonzero(sieve.take(hashes >> (32 - _SIEVE_BITS)))
        for which in np.flatnonzero(np.isin(wanted, hashes[places])):
            stretch = slice(starts[which], starts[which] + run)
            found = part.start + places[hashes[places] == wanted[which]]
            if any(np.array_equal(tokens.ids[place : place + run], ids[stretch]) for place in found):
                result[stretch] = True

    thread_map(search, blocks(len(tokens)))
    return result


def _run_hashes(ids: Ints, run: int) -> NDArray[np.uint32]:
    """A hash of the `run` tokens from each position on. Each step joins two shorter runs, which may overlap."""
    hashes, length = ids.astype(np.uint32) * _MIXER, 1
    while length < run:
        step = min(length, run - length)
        hashes = ((hashes ^ hashes >> 15)[:-step] + hashes[step:]) * _MIXER
        length += step
    return hashes
