"""Equal parts of a text, since nearly every measure of a vocabulary changes with the length of the text.

A part is a stretch of running text. Words come in bursts, so as many words drawn from all over would be more varied:
in Shakespeare, about 420 words cover 80% of a stretch of 5,000, and 590 are needed for 5,000 drawn at random.
"""

import numpy as np

from lm.arrays import Ints, offsets_of, tally
from lm.tokens.counting import count_ngrams
from lm.tokens.tokens import Tokens

_CANDIDATES = 9


def _stretches(tokens: Tokens, n: int, size: int, number: int) -> list[tuple[int, int]]:
    """Ranges of tokens that hold `size` n-grams each, evenly spaced from the start of the text to its end."""
    before = offsets_of((np.diff(tokens.sequence_offsets) - n + 1).clip(0))

    def positions(ngrams: Ints) -> Ints:
        sequences = np.searchsorted(before, ngrams, "right") - 1
        return tokens.sequence_offsets[sequences] + ngrams - before[sequences]

    firsts = np.linspace(0, before[-1] - size, number).astype(np.int64)
    return list(zip(positions(firsts).tolist(), (positions(firsts + size - 1) + n).tolist(), strict=True))


def part_counts(tokens: Tokens, n: int, size: int, number: int) -> list[Ints]:
    """The counts of the n-grams in each of so many stretches of `size` n-grams."""

    def count(start: int, stop: int) -> Ints:
        inner = tokens.sequence_offsets[slice(*np.searchsorted(tokens.sequence_offsets, [start + 1, stop]))]
        offsets = np.concatenate([[start], inner, [stop]]) - start
        *_, (level, _) = count_ngrams(tokens.ids[start:stop], offsets, len(tokens.vocabulary), n, locate_last=False)
        return level.counts

    return [count(*stretch) for stretch in _stretches(tokens, n, size, number)]


def sample_counts(counts: Ints, size: int, number: int) -> list[Ints]:
    """For a list, whose text is not at hand: the counts in each of so many random samples of about `size` tokens."""
    random = np.random.default_rng(0)
    return [random.binomial(counts, size / counts.sum()) for _ in range(number)]


def typical_part(tokens: Tokens, n: int, size: int) -> Tokens:
    """A stretch of `size` n-grams: of several, the middle one by its number of different tokens."""
    stretches = _stretches(tokens, n, size, min(2 * (len(tokens) // size) + 1, _CANDIDATES))
    types = [np.count_nonzero(tally(tokens.ids[start:stop], len(tokens.vocabulary))) for start, stop in stretches]
    start, stop = stretches[np.argsort(types, kind="stable")[len(types) // 2]]
    return tokens.part([start], [stop])
