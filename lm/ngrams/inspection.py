"""A look inside a language model."""

import numpy as np
import pandas as pd

from lm.arrays import Mask, descending
from lm.hashing import run_hashes
from lm.ngrams.estimates import weigh
from lm.ngrams.model import LanguageModel
from lm.parallel import blocks, thread_map
from lm.strings import as_series, look_up

_SIEVE_BITS = 18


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
    shorter = smoothing.floor(symbols.size)
    for length, (context, following) in enumerate(model.contexts(history)):
        counts = smoothing.counts(model.counts, length + 1)[following]
        is_symbol = model.counts.levels[length].lasts(following) == symbol
        shares = (
            weigh(model.counts, smoothing, model.prune_below, length + 1, following)[1][0] if len(counts) else counts
        )
        share, recent = shares[is_symbol].sum(), history[len(history) - length :]
        backoff = float(smoothing.applied(model.backoffs[length][context], share))
        names = as_series(symbols.names.take(np.array(recent, np.int64)))
        probability = float(model.distribution(recent)[symbol])
        row = int(counts[is_symbol].sum()), int(counts.sum()), float(share), backoff, shorter, probability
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
    wanted = run_hashes(ids, run)[starts]
    sieve = np.zeros(1 << _SIEVE_BITS, bool)
    sieve[wanted >> (32 - _SIEVE_BITS)] = True

    def search(part: slice) -> None:
        """Hashes pick the few places where a stretch may stand, and its tokens then decide."""
        hashes = run_hashes(tokens.ids[part.start : part.stop + run - 1], run)
        places = np.flatnonzero(sieve.take(hashes >> (32 - _SIEVE_BITS)))
        for which in np.flatnonzero(np.isin(wanted, hashes[places])):
            stretch = slice(starts[which], starts[which] + run)
            found = part.start + places[hashes[places] == wanted[which]]
            if any(np.array_equal(tokens.ids[place : place + run], ids[stretch]) for place in found):
                result[stretch] = True

    thread_map(search, blocks(len(tokens)))
    return result
