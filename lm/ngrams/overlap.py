"""How much of one text stands in another, word for word."""

import numpy as np

from lm.arrays import Ints, Mask, spread
from lm.hashing import row_hashes, run_hashes
from lm.ngrams.estimates import Estimates
from lm.parallel import blocks, thread_map
from lm.strings import look_up
from lm.tokens.tokens import Tokens

_SIEVE_BITS = 20
_MOST_PIECES = 2000
# In tokens: a shorter stretch often recurs by chance, and a longer one hardly ever.
_STRETCHES = {"word": (4, 8), "character": (20, 40)}


def _stand_in(text: Ints, ids: Ints, starts: Ints, lengths: Ints) -> Mask:
    """Which stretches of `ids` occur in a text. A short hash picks the few places to look, and a long one decides."""
    found = np.zeros(len(starts), bool)
    if not len(starts):
        return found
    shortest, sieve = int(lengths.min()), np.zeros(1 << _SIEVE_BITS, bool)
    openings = ids[spread(starts, starts + shortest)]
    sieve[run_hashes(openings, shortest)[::shortest] >> (32 - _SIEVE_BITS)] = True

    def hashes(source: Ints, places: Ints, length: int) -> np.ndarray:
        return row_hashes(source[places[:, None] + np.arange(length)])

    wanted = {length: hashes(ids, starts[lengths == length], length) for length in np.unique(lengths).tolist()}

    def search(part: slice) -> None:
        opening = run_hashes(text[part.start : part.stop + shortest - 1], shortest)
        places = part.start + np.flatnonzero(sieve.take(opening >> (32 - _SIEVE_BITS)))
        for length, theirs in wanted.items():
            here = np.isin(theirs, hashes(text, places[places + length <= len(text)], length))
            found[np.flatnonzero(lengths == length)[here]] = True

    thread_map(search, blocks(len(text)))
    return found


def repeated_share(testing: Tokens, training: Tokens) -> float:
    """The share of a test text that stands in the training text, from up to 2,000 pieces spread evenly over it.

    A piece is a short sequence, or a stretch of a longer one. The very shortest count only where there are no others.
    """
    shortest, longest = _STRETCHES[testing.tokenizer.unit]
    bounds = testing.sequence_offsets
    places = np.linspace(0, len(testing) - 1, min(len(testing), _MOST_PIECES)).astype(np.int64)
    which = np.searchsorted(bounds, places, "right")
    lengths = np.minimum(bounds[which] - bounds[which - 1], longest)
    starts = np.minimum(places, bounds[which] - lengths)
    telling = lengths >= min(shortest, lengths.max())
    starts, lengths = starts[telling], lengths[telling]
    ids = look_up(testing.vocabulary, training.vocabulary)[testing.ids[spread(starts, starts + lengths)]]
    return float(_stand_in(training.ids, ids, np.cumsum(lengths) - lengths, lengths).mean())


def copied(model: Estimates, drawn: list[int], run: int) -> Mask:
    """Which of some generated symbols lie in a stretch of `run` tokens that stands in the training text as it is."""
    tokens = model.counts.tokens
    ids = look_up(model.symbols.names.take(np.array(drawn, np.int64)), tokens.vocabulary)
    starts = np.flatnonzero(np.convolve(ids >= 0, np.ones(run), "full")[run - 1 :] == run)
    starts = starts[_stand_in(tokens.ids, ids, starts, np.full(len(starts), run))]
    result = np.zeros(len(ids), bool)
    result[spread(starts, starts + run)] = True
    return result
