"""Linear interpolation, with weights fitted on held-out text."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lm.arrays import Floats, offsets_of, totals
from lm.errors import InputError
from lm.ngrams.counts import NgramCounts, count
from lm.ngrams.estimates import match
from lm.ngrams.smoothing import Seen, Smoothing, Weights

_MOST_HELD_OUT = 50_000
_ROUNDS = 60


@dataclass(frozen=True)
class Interpolated(Smoothing):
    """Order n's relative frequency gets `weights[n - 1]`, and the orders below it share the rest.

    Without weights, they are fitted on the last tenth of the training text by expectation maximisation.
    """

    weights: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 <= weight < 1 for weight in self.weights):
            raise InputError("Each interpolation weight must be at least 0 and less than 1.")

    def __str__(self) -> str:
        return "linear interpolation"

    def fitted(self, counts: NgramCounts) -> Self:
        if not self.weights:
            return replace(self, weights=tuple(_fit(counts).tolist()))
        if len(self.weights) != counts.order:
            raise InputError(f"A model of order {counts.order} needs {counts.order} interpolation weights.")
        return self

    def weigh(self, seen: Seen) -> Weights:
        weight = self.weights[seen.n - 1]
        return seen.split(np.multiply(weight, seen.counts), (1 - weight) * seen.per_context(seen.counts))


def _held_out_frequencies(counts: NgramCounts, cut: int) -> Floats:
    """For each order and each event after the cut: its relative frequency before the cut, or NaN in a new context."""
    held_out = count(counts.tokens.part([cut], [len(counts.tokens)]), counts.order, counts.symbols, locate=True)
    frequencies = []
    for n, (contexts, found) in enumerate(match(counts.levels, held_out.levels)):
        # The text before the cut is not counted again: its counts are the whole text's, less the held-out ones.
        level, own = counts.levels[n], held_out.levels[n]
        known = found >= 0
        before = (np.append(level.counts, 0)[found] - own.counts * known).clip(0)
        running = offsets_of(level.counts)
        gone = totals(own.prefixes(), own.counts * known)[own.prefixes()]
        out_of = running[level.place(contexts + 1)] - running[level.place(contexts)] - gone
        shorter = [np.full(len(below), np.nan) for below in held_out.levels[:n]]
        frequencies.append(held_out.by_event([*shorter, before / np.where(out_of > 0, out_of, np.nan)]))
    return np.array(frequencies)


def _fit(counts: NgramCounts) -> Floats:
    size, weights = len(counts.tokens), np.full(counts.order, 0.5)
    cut = size - min(size // 10, _MOST_HELD_OUT)
    if cut == size:
        return weights
    frequencies = _held_out_frequencies(counts, cut)
    applies, frequencies = (~np.isnan(frequencies)).astype(np.float64), np.nan_to_num(frequencies)

    for _ in range(_ROUNDS):
        # The probability of each event under the orders up to n, from the uniform distribution upward.
        mixed = [np.full(applies.shape[1], 1 / counts.symbols.size)]
        for weight, frequency, used in zip(weights, frequencies, applies, strict=True):
            mixed.append(mixed[-1] + weight * (frequency - used * mixed[-1]))
        reach = 1 / mixed[-1]
        for n in reversed(range(counts.order)):
            credit, asked = weights[n] * np.einsum("i,i", reach, frequencies[n]), reach * applies[n]
            reach -= weights[n] * asked
            # One imagined event each way keeps every weight strictly between 0 and 1.
            weights[n] = (credit + 1) / (np.einsum("i,i", asked, mixed[n + 1]) + 2)
    return weights
