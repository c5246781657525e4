"""N-gram counts for a language model. Any smoothing, and any lower order, can be made from them without recounting."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lm import limits, memory
from lm.arrays import Ints, run_starts, tally
from lm.errors import InputError
from lm.ngrams.symbols import Symbols
from lm.tokens.counting import Level, count_ngrams, ngram_memory
from lm.tokens.tokens import Tokens


@dataclass(frozen=True, eq=False, repr=False)
class NgramCounts:
    """`levels[n - 1]` holds the n-grams of `tokens`, marks included. `places`, if kept, says where each one starts."""

    tokens: Tokens
    symbols: Symbols
    levels: list[Level]
    places: list[Ints]
    _continuations: dict[int, Ints] = field(default_factory=dict)

    @property
    def order(self) -> int:
        return len(self.levels)

    def up_to(self, order: int) -> "NgramCounts":
        return replace(self, levels=self.levels[:order], places=self.places[:order])

    def longest_from(self, n: int) -> int:
        """The first n-gram whose context cannot grow: any at the top order, and below it those with a start mark.

        Each event of the text is counted by exactly one such n-gram. The start mark sorts last, so they are a tail.
        """
        if n == self.order:
            return 0
        first = self.symbols.start
        for level in self.levels[1:n]:
            first = level.continuations(first).start
        return first

    def continuation_counts(self, n: int) -> Ints:
        """Kneser-Ney's counts: after how many different symbols an n-gram occurs, where its context can grow."""
        level = self.levels[n - 1]
        if n == self.order:
            return level.counts
        if n not in self._continuations:
            counts = tally(self.levels[n].suffixes, len(level)).astype(np.int32)
            longest = slice(self.longest_from(n), None)
            counts[longest] = level.counts[longest]
            self._continuations[n] = counts
        return self._continuations[n]

    def by_event(self, values: list[NDArray[Any]]) -> NDArray[Any]:
        """Given a value for each n-gram of each level, that of the longest one that ends at each event of the text."""
        found = values[0][self.places[0]]
        for shift, (level_values, at) in enumerate(zip(values[1:], self.places[1:], strict=False), 1):
            starts = np.flatnonzero(at >= 0)
            found[starts + shift] = level_values[at[starts]]
        return found[self.places[0] != self.symbols.start]


def count(tokens: Tokens, order: int, symbols: Symbols | None = None, locate: bool = False) -> NgramCounts:
    """Count a text's n-grams up to `order`. Terms outside `symbols` count as unknown."""
    if not 1 <= order <= limits.NGRAM_ORDER:
        raise InputError(f"The order of a model must be between 1 and {limits.NGRAM_ORDER}.")
    tokens.require_text()
    symbols = symbols or Symbols.of(tokens)
    events = len(tokens) + 2 * len(tokens.sequence_offsets)
    needs = [ngram_memory(events, symbols.size, n) + locate * 4 * n * events for n in range(1, order + 1)]
    fitting = sum(need <= memory.available() for need in needs)
    remedy = f"Try order {fitting}, or a sample of the corpus." if fitting else "Try a sample of the corpus."
    with memory.reserve(needs[-1], f"A model of order {order}", remedy):
        levels, places = [], []
        for level, at in count_ngrams(*symbols.encode(tokens), symbols.size + 1, order, locate):
            levels.append(level)
            if locate:
                places.append(at)
    levels[0].counts[symbols.start] = 0
    return NgramCounts(tokens, symbols, levels, places)


def pool_rare(counts: NgramCounts, below: int) -> NgramCounts:
    """Top-order n-grams seen fewer than `below` times give their counts to the unknown symbol of their context.

    A pooled n-gram keeps the suffix of one that it replaces, so only smoothing that ignores lower orders may follow.
    """
    top = counts.levels[-1]
    rare = top.counts < below
    if counts.order == 1:
        pooled = np.where(rare, 0, top.counts)
        pooled[counts.symbols.unknown] += top.counts[rare].sum()
        return replace(counts, levels=[replace(top, counts=pooled)])
    keys = np.where(rare, top.prefixes() << top.bits | counts.symbols.unknown, top.keys)
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(run_starts(keys[order]))
    totals = np.add.reduceat(top.counts[order], firsts) if len(firsts) else top.counts
    level = Level(keys[order[firsts]], top.bits, totals, top.suffixes[order[firsts]])
    return replace(counts, levels=[*counts.levels[:-1], level])
