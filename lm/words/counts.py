"""Word counts, in whatever form they are given."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lm.arrays import Floats
from lm.errors import InputError
from lm.tokens.inputs import Text, as_tokens, unwanted
from lm.tokens.tokens import highest_first

Counts: TypeAlias = ArrayLike | pd.DataFrame | Text
# A shorter text shows little but its own length: nearly all of its words occur once or twice.
FEWEST_TOKENS = 1000
_WANTED = "a list of counts, a table with a column named count, tokens, a corpus or a string"


def ranked(counts: Counts) -> Floats:
    """The counts above zero, highest first, from a list, a table with a `count` column, or a text."""
    if isinstance(counts, Text):
        tokens = as_tokens(counts)
        listed = tokens.listed
        counts = tokens.counts if listed is None else listed
    try:
        values = np.asarray(counts["count"] if isinstance(counts, pd.DataFrame) else counts, np.float64)
    except (KeyError, TypeError, ValueError) as error:
        raise unwanted(counts, _WANTED) from error
    if values.ndim != 1:
        raise unwanted(counts, _WANTED)
    if not np.isfinite(values).all() or (values < 0).any():
        raise InputError("Counts must be a list of numbers, none of them negative or missing.")
    if not values.any():
        raise InputError("No words were found in this text.")
    return np.sort(values[values > 0])[::-1]


def at_size(table: pd.DataFrame, size: int, seed: int = 0) -> pd.DataFrame:
    """A frequency table (rank, term, count) as it would be for `size` of its tokens, drawn at random."""
    if table["count"].sum() <= size:
        return table
    if table["count"].sum() >= 1e9:
        raise InputError("A list of a billion words or more cannot be cut to equal size. Switch that setting off.")
    drawn = np.random.default_rng(seed).multivariate_hypergeometric(table["count"].to_numpy(np.int64), size)
    kept = pd.DataFrame({"term": table["term"], "count": drawn})[drawn > 0]
    return in_rank_order(kept)


def in_rank_order(table: pd.DataFrame) -> pd.DataFrame:
    """Terms and counts, highest first and ties in code point order, with their rank."""
    table = highest_first(table, table["count"]).reset_index(drop=True)
    return table.assign(rank=np.arange(1, len(table) + 1))[["rank", "term", "count"]]
