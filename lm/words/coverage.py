"""How much of a text its most frequent words make up."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lm.arrays import Floats
from lm.errors import InputError
from lm.strings import as_strings, look_up
from lm.words.counts import Counts, ranked


@dataclass(frozen=True, eq=False)
class Coverage:
    """`cumulative[n - 1]` is how many of the `tokens` the top n words account for."""

    cumulative: Floats
    tokens: float

    @property
    def types(self) -> int:
        return len(self.cumulative)

    @property
    def shares(self) -> Floats:
        return self.cumulative / self.tokens

    def words_for(self, share: float) -> int:
        """The fewest top-ranked words that make up at least this share of the text."""
        # The margin keeps 0.07 * 100, which is a hair over 7 in floating point, from asking for an eighth token.
        needed = share * self.tokens * (1 - 1e-14)
        if not (math.isfinite(share) and 0 <= needed <= self.cumulative[-1]):
            raise InputError(f"The share to cover must be between 0 and {self.shares[-1]:g}.")
        return int(np.searchsorted(self.cumulative, needed)) + (share > 0)

    @property
    def gini(self) -> float:
        """0 if all words are equally frequent, and near 1 if a few make up nearly all of the text."""
        return max(0.0, float((2 * self.shares.sum() - 1) / self.types - 1))


def coverage(counts: Counts) -> Coverage:
    cumulative = np.cumsum(ranked(counts))
    return Coverage(cumulative, float(cumulative[-1]))


def coverage_of(table: pd.DataFrame, other: pd.DataFrame) -> Coverage:
    """How much of another text the top words of this one cover. Both are frequency tables."""
    total = ranked(other).sum()
    counts = np.append(other["count"], 0)[look_up(table["term"], as_strings(other["term"]))]
    return Coverage(np.cumsum(counts, dtype=np.float64), float(total))
