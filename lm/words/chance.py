"""Which keywords and collocations are more than chance.

G² takes every token for a separate draw, but words come in bursts: deal Shakespeare's plays into two groups at random,
and hundreds of words still have a G² over 15. So a keyword's G² is divided by its burstiness, after Rao and Scott.
A name that one play uses 300 times then counts for about as much as a word that is used once.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import chdtri, fdtrc

from lm.arrays import Floats, Mask
from lm.strings import Strings, look_up
from lm.tokens.contingency import log_likelihood
from lm.tokens.holding_out import works_of
from lm.tokens.tokens import Tokens

FALSE_SHARE = 0.05
FEWEST_WORKS = 5
FEWEST_USES = 10


@dataclass(frozen=True, eq=False)
class Bursts:
    """How many times more each term's count varies between works than it would if tokens were separate draws."""

    terms: Strings
    factors: Floats
    freedom: float
    """A few long documents among many short ones count as few."""

    def of(self, terms: Strings) -> Floats:
        return np.append(self.factors, 1)[look_up(terms, self.terms)].clip(1)


def bursts(tokens: Tokens, chosen: Mask | None = None) -> Bursts | None:
    """In all documents or those `chosen`. None for a word-frequency list, or if there are too few works to tell."""
    if tokens.corpus.word_counts is not None:
        return None
    rows = np.arange(len(tokens.corpus)) if chosen is None else np.flatnonzero(chosen)
    groups = works_of(tokens.corpus).groups[rows]
    sizes = np.bincount(groups, np.diff(tokens.document_offsets)[rows])
    if np.count_nonzero(sizes) < FEWEST_WORKS:
        return None
    members = sparse.csr_array((np.ones(len(rows)), (groups, rows)), (len(sizes), len(tokens.corpus)))
    uses = members @ tokens.by_document
    shares, counts = sizes / sizes.sum(), uses.sum(axis=0)
    concentration = float(shares @ shares)
    squared_misses = uses.power(2).sum(axis=0) - 2 * counts * (shares @ uses) + counts**2 * concentration
    return Bursts(tokens.vocabulary, squared_misses / (1 - concentration) / counts.clip(1), 1 / concentration - 1)


def beyond_chance(keywords: pd.DataFrame, here: Bursts, there: Bursts) -> Mask:
    """Which rows of `association.keywords` pass an F test, with Benjamini and Hochberg's rule for testing them all."""
    counts, uses = keywords["count"].to_numpy(), (keywords["count"] + keywords["reference_count"]).to_numpy()
    size, total, tested = counts.sum(), uses.sum(), uses >= FEWEST_USES
    # Yates's correction: without it, ten uses to none would seem ten times less likely than it is.
    nearer = counts + (uses * (size / total) - counts).clip(-0.5, 0.5)
    terms, scores = keywords["term"][tested], log_likelihood(nearer[tested], uses[tested], size, total)
    # A few documents say little of their own bursts, however many stand on the other side.
    freedom = min(here.freedom + there.freedom, 4 * here.freedom, 4 * there.freedom)
    p_values = np.ones(len(keywords))
    p_values[tested] = fdtrc(1, freedom, scores / np.maximum(here.of(terms), there.of(terms)))
    return discoveries(p_values, tested)


def discoveries(p_values: Floats, tested: Mask) -> Mask:
    """Benjamini and Hochberg's rule: of those that pass, a `FALSE_SHARE` at most is expected to be chance."""
    ordered = np.sort(p_values[tested])
    passing = ordered[ordered * len(ordered) <= FALSE_SHARE * np.arange(1, len(ordered) + 1)]
    return p_values <= passing.max(initial=-1)


def collocation_bar(tokens: Tokens) -> float:
    """A G² that no pair reaches in 19 of 20 shuffles of a text.

    It is Bonferroni's bound over the places in the text, at 1% because χ² is only a rough guide for rare pairs.
    """
    return float(chdtri(1, 0.01 / len(tokens)))
