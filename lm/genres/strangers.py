"""Whether a text has none of the labels. The known texts set each bar, and the classifier in use has no say.

There are two ways to be a stranger. A French letter among English essays has words that the known texts seldom use.
A novel by one more novelist has not, but its style is no candidate's. That can be tried out: the known texts are
scored once without their own work, and once without their whole label, as if they were strangers.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy import linalg, sparse, special

from lm.arrays import Floats, Ints, Mask
from lm.genres.features import WordFeatures
from lm.genres.folds import Folds
from lm.genres.linear import Linear
from lm.genres.profiles import COMMONEST, Profiles, Recipe
from lm.genres.settings import Method
from lm.genres.yardsticks import Yardstick
from lm.parallel import blocks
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


@dataclass(frozen=True, eq=False, repr=False)
class _Style:
    """Ridge regression on the style of some `rows`. Subject stays out, as a stranger may share it with a candidate.

    The last row and column of the `inverse`, and the last row of the `shares`, are those of the constant.
    """

    rows: Ints
    recipe: Recipe
    profiles: Profiles
    inverse: Floats
    shares: Floats

    @classmethod
    def of(cls, tokens: Tokens, folds: Folds, rows: Ints) -> Self:
        features, classes, width = WordFeatures.of(tokens), folds.classes[rows], len(folds.labels)
        recipe, penalty = Recipe.of(features, rows, COMMONEST, 0.0), Linear(features, folds, Method()).penalty
        profiles = recipe.profiles(features.matrix[rows])
        slack = penalty * np.bincount(classes)[classes] * width / len(rows)
        system = np.pad(profiles.likeness(profiles) + np.diag(slack), (0, 1), constant_values=1)
        system[-1, -1] = 0
        inverse = linalg.inv(system)
        return cls(rows, recipe, profiles, inverse, inverse[:, :-1] @ np.eye(width)[classes])

    def best(self, counts: sparse.csr_array, keys: Ints, learnt: Ints) -> Floats:
        """Each text's best score, in a model without the documents whose key in `learnt` is the same as its own."""
        profiles = self.recipe.profiles(counts)
        scores = profiles.times(self._weights) + self.shares[-1]
        read = np.flatnonzero(np.isin(keys, learnt) & (learnt != learnt[0]).any())
        for rows in (read[part] for part in blocks(len(read), _MOST)):
            effects = profiles.rows(rows).likeness(self.profiles) @ self.inverse[:-1] + self.inverse[-1]
            for key, places in pd.Series(rows).groupby(keys[rows]).indices.items():
                gone = np.flatnonzero(learnt == key)
                misses = np.linalg.solve(self.inverse[np.ix_(gone, gone)], self.shares[gone])
                scores[rows[places]] -= effects[np.ix_(places, gone)] @ misses
        return scores.max(axis=1)

    @cached_property
    def _weights(self) -> Floats:
        return self.profiles.summed(self.shares[:-1])


@dataclass(frozen=True, eq=False, repr=False)
class Doorkeeper:
    tokens: Tokens
    folds: Folds

    @cached_property
    def _by_group(self) -> sparse.csr_array:
        """The word counts of each group's known documents."""
        groups, known = self.folds.groups, np.flatnonzero(self.folds.compared)
        members = sparse.csr_array((np.ones(len(known)), (groups[known], known)), (groups.max() + 1, len(groups)))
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
    def _style(self) -> _Style:
        """Of a large corpus, a sample that is as even among the labels as can be."""
        known = np.flatnonzero(self.folds.compared & (np.diff(self.tokens.document_offsets) > 0))
        known = np.random.default_rng(0).permutation(known)
        turns = pd.Series(known).groupby(self.folds.classes[known]).cumcount().to_numpy()
        sample = known[np.argsort(turns, kind="stable")[: max(_MOST, len(self.folds.labels))]]
        return _Style.of(self.tokens, self.folds, np.sort(sample))

    def resemblance(self, rows: Ints, counts: sparse.csr_array, without_label: bool = False) -> Floats:
        """To the nearest label: near 1 for a typical text of it, and near 0 for a text of another."""
        keys = self.folds.classes if without_label else self.folds.groups
        return self._style.best(counts, keys[rows], keys[self._style.rows])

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
