"""Whether a text has none of the labels. The known texts set each bar, and the classifier in use has no say.

There are two ways to be a stranger. A French letter among English essays has words that the known texts seldom use.
A novel by one more novelist has not, but its style is no candidate's. That can be tried out: the known texts are
scored once without their own work, and once without their whole label, as if they were strangers.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, special

from lm.arrays import Floats, Ints, Mask
from lm.documents.vectors import gathering
from lm.genres.features import WordFeatures
from lm.genres.folds import Folds
from lm.genres.linear import Linear
from lm.genres.profiles import COMMONEST, Recipe
from lm.genres.ridge import Model
from lm.genres.ridge_exact import Exact
from lm.genres.settings import Method
from lm.genres.yardsticks import Yardstick
from lm.tokens.tokens import Tokens

# The most of the known texts that each check may turn away.
_ODD_WORDS, _ODD_STYLE = 0.002, 0.1
_FEWEST_FOR_WORDS, FEWEST_FOR_STYLE, _MOST = 4, 8, 1000


class Bars(NamedTuple):
    """A stranger's words pass a bar of `oddness`, or it resembles every label less than `resemblance`. None is no bar.

    Words that pass only the lower bar of `doubt` are unusual, as those of one known text in 20 are at most.
    Of the known texts `tried`, the last bar stops so many: `caught` without their label, and `lost` with it.
    """

    oddness: Floats | None = None
    doubt: Floats | None = None
    resemblance: float | None = None
    tried: int = 0
    caught: int = 0
    lost: int = 0


class _Plain(Exact):
    """With its constant as fitted, since a bar is set on the scores themselves and no label is chosen by them."""

    def evened(self, shares: Floats, constants: Floats, sizes: Ints) -> Model:
        return Model(shares, constants)


@dataclass(frozen=True, eq=False, repr=False)
class Doorkeeper:
    tokens: Tokens
    folds: Folds

    @cached_property
    def _by_group(self) -> sparse.csr_array:
        """The word counts of each group's known documents."""
        groups, known = self.folds.groups, np.flatnonzero(self.folds.compared)
        members = gathering(groups[known], known, (groups.max() + 1, len(groups)))
        counts = members @ self.tokens.by_document
        counts.sort_indices()
        return counts

    @cached_property
    def _totals(self) -> Floats:
        return self._by_group.sum(axis=0)

    def oddness(self, rows: Ints, counts: sparse.csr_array) -> Floats:
        """Cross-entropy and divergence from the words of the known texts, less the group of each of these documents.

        The first sees unusual words even in a sentence. The second sees usual words at unusual rates, in a long text.
        """
        own, texts = self._by_group[self.folds.groups[rows]], np.repeat(np.arange(len(rows)), np.diff(counts.indptr))
        seen = self._totals[counts.indices] - own[texts, counts.indices]
        expected = (seen + 0.5) / (self._totals.sum() - own.sum(axis=1) + 1)[texts]
        rates = counts.data / counts.sum(axis=1)[texts]
        return np.column_stack([np.bincount(texts, rates * np.log2(each / expected)) for each in (1, rates)])

    @cached_property
    def _style(self) -> tuple[Recipe, Exact, Exact]:
        """Ridge regressions that leave out a work, and a label. Subject stays out, as a stranger may share it.

        Of a large corpus they read a sample that is as even among the labels as can be.
        """
        known = np.flatnonzero(self.folds.compared & (np.diff(self.tokens.document_offsets) > 0))
        known = np.random.default_rng(0).permutation(known)
        turns = pd.Series(known).groupby(self.folds.classes[known]).cumcount().to_numpy()
        folds, features = self.folds, WordFeatures.of(self.tokens)
        rows = np.sort(known[np.argsort(turns, kind="stable")[: max(_MOST, len(folds.labels))]])
        recipe, penalty = Recipe.of(features, rows, COMMONEST, 0.0), Linear(features, folds, Method()).penalty
        profiles, classes = recipe.profiles(features.matrix[rows]), folds.classes[rows]
        by_work = _Plain(profiles, classes, folds.groups[rows], len(folds.labels), penalty)
        return recipe, by_work, replace(by_work, groups=classes)

    def resemblance(self, rows: Ints, counts: sparse.csr_array, without_label: bool = False) -> Floats:
        """To the nearest label: near 1 for a typical text of it, and near 0 for a text of another."""
        recipe, by_work, by_label = self._style
        ridge, keys = (by_label, self.folds.classes) if without_label else (by_work, self.folds.groups)
        return ridge.scores(recipe.profiles(counts), keys[rows]).max(axis=1)

    def bars(self, stick: Yardstick) -> Bars:
        """None where a label is a single work, whose parts are more alike than any new text of that label would be."""
        stick = stick.sample(_MOST)
        rows, works = stick.rows, len(np.unique(self.folds.groups[stick.rows]))
        if self.folds.works.lone or works < _FEWEST_FOR_WORDS:
            return Bars()
        odd = self.oddness(rows, stick.counts(self.tokens, trimmed=True))
        of_words = _far_end(odd, works), np.quantile(odd, 0.975, axis=0, method="higher") if len(odd) >= 20 else None
        # Without one of two labels, nothing is left to tell apart.
        if len(self.folds.labels) < 3 or works < FEWEST_FOR_STYLE:
            return Bars(*of_words)
        counts = stick.counts(self.tokens)
        own, strange = self.resemblance(rows, counts), self.resemblance(rows, counts, without_label=True)
        bar = even_bar(own, strange)
        # Most strangers must be stopped, and not just those of one large label.
        caught = pd.Series(strange < bar)
        is_useful = min(caught.mean(), caught.groupby(self.folds.classes[rows]).mean().mean()) > 0.5
        return Bars(*of_words, bar if is_useful else None, len(rows), int(caught.sum()), int((own < bar).sum()))

    def marks(self, rows: Ints, bars: Bars) -> Mask:
        """For some documents, three rows: which have odd words, which unusual words, and which an odd style."""
        counts, marks = self.tokens.by_document[rows], np.zeros((3, len(rows)), bool)
        odd = self.oddness(rows, counts)
        for place, bar in enumerate([bars.oddness, bars.doubt]):
            if bar is not None:
                marks[place] = (odd > bar).any(axis=1)
        if bars.resemblance is not None:
            marks[2] = self.resemblance(rows, counts) < bars.resemblance
        return marks


def _far_end(values: Floats, works: int) -> Floats:
    """What one more row will seldom pass. Student's t allows for few works, and the quantile for a long tail."""
    reach = special.stdtrit(works - 1, 1 - _ODD_WORDS) * values.std(axis=0, ddof=1) * np.sqrt(1 + 1 / works)
    return np.maximum(values.mean(axis=0) + reach, np.quantile(values, 1 - _ODD_WORDS, axis=0)) + 1e-9


def even_bar(own: Floats, strange: Floats) -> float:
    """Where as many of the known fall short as strangers pass, unless that would turn away too many of the known."""
    lowest, highest = np.sort(own)[: int(_ODD_STYLE * len(own)) + 1], np.sort(strange)[::-1]
    crossed = np.flatnonzero(lowest > highest[: len(lowest)])
    return float((lowest[crossed[0]] + highest[crossed[0]]) / 2 if len(crossed) else lowest[-1])
