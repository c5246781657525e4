"""Linear interpolation, with weights fitted on held-out text."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lm.arrays import Floats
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


def _fit(counts: NgramCounts) -> Floats:
    tokens, order = counts.tokens, counts.order
    weights = np.full(order, 0.5)
    cut = len(tokens) - min(len(tokens) // 10, _MOST_HELD_OUT)
    if cut == len(tokens):
        return weights
    training = count(tokens.part([0], [cut]), order, counts.symbols)
    held_out = count(tokens.part([cut], [len(tokens)]), order, counts.symbols, locate=True)

    # For each order and event: the relative frequency, or NaN if training never saw the context.
    frequencies = []
    for n, (contexts, found) in enumerate(match(training.levels, held_out.levels)):
        level = training.levels[n]
        totals = np.append(np.bincount(level.prefixes(), level.counts, contexts.max(initial=0) + 1), 0)[contexts]
        frequency = np.append(level.counts, 0)[found] / np.where(totals > 0, totals, np.nan)
        shorter = [np.full(len(below), np.nan) for below in held_out.levels[:n]]
        frequencies.append(held_out.by_event([*shorter, frequency]))
    applies, frequency = ~np.isnan(frequencies), np.nan_to_num(frequencies)

    for _ in range(_ROUNDS):
        used = weights[:, None] * applies
        passed = np.cumprod((1 - used)[::-1], axis=0)[::-1]
        reach = np.vstack([passed[1:], np.ones(passed.shape[1])])
        credit = np.vstack([passed[0] / counts.symbols.size, reach * used * frequency])
        credit /= credit.sum(axis=0)
        asked = (np.cumsum(credit, axis=0)[1:] * applies).sum(axis=1)
        # One imagined event each way keeps every weight strictly between 0 and 1.
        weights = (credit[1:].sum(axis=1) + 1) / (asked + 2)
    return weights
