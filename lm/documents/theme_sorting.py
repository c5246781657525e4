"""Which theme each passage and document has, given the themes' words.

Nothing here depends on the other documents, or on how the words were found. So a `Sorter` that is written down keeps
its meaning, whatever is selected or added later.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lm.arrays import Floats, Ints, spread
from lm.errors import InputError
from lm.strings import look_up
from lm.tokens.settings import Tokenizer
from lm.tokens.tokens import Tokens, count_by_group

NO_THEME = -1
PASSAGE, LONGEST_WHOLE = 150, 300
TELLING_WORDS = 10
# One word is enough only if it is among a theme's first, and the passage is as short as "Great sound!"
_FIRST_WORDS, _FEW_WORDS = 3, 8
_LEAST_FIT = 0.03
# Where nearly all documents have one theme, it is usual to have it, and they have it no less for that.
_MOST_USUAL = 0.15
_LEAST_OF_A_DOCUMENT = 0.1

Counts = Callable[[Ints], sparse.csr_array]
"""From the ids of some terms to what `counts_in` gives for them."""


class Passages(NamedTuple):
    """The first token of each and then the end, and the row of each one's document. An empty document has none."""

    offsets: Ints
    rows: Ints


def passages_of(tokens: Tokens) -> Passages:
    """A short document is one passage. A long one is cut into equal ones."""
    sizes = np.diff(tokens.document_offsets)
    pieces = np.where(sizes > LONGEST_WHOLE, np.round(sizes / PASSAGE), sizes > 0).astype(np.int64)
    rows = np.repeat(np.arange(len(sizes)), pieces)
    starts = tokens.document_offsets[rows] + spread(0 * pieces, pieces) * sizes[rows] // pieces[rows]
    return Passages(np.append(starts, len(tokens)), rows)


def counts_in(tokens: Tokens, passages: Passages, ids: Ints) -> sparse.csr_array:
    """With a row for each passage, and a column for each of these terms. An id of -1 is a term that never occurs."""
    columns = np.full(len(tokens.vocabulary) + 1, -1, np.int32)
    columns[ids] = np.arange(len(ids))
    return count_by_group(columns[tokens.ids], passages.offsets, len(ids))


class Sorted(NamedTuple):
    """The theme of each passage or document, or `NO_THEME`, and how well it fits, from 0 to 1."""

    themes: Ints
    fits: Floats


class Word(NamedTuple):
    """The `points` that it gives a passage, and how often it came up in the text in which the theme was found."""

    term: str
    points: int
    per_million: int


@dataclass(frozen=True)
class Sorter:
    """The words of each theme, from the most telling down."""

    tokenizer: Tokenizer
    themes: tuple[tuple[Word, ...], ...]
    is_rough: bool = False
    """Found from single words, so that any one of them can give a passage its theme."""
    unlisted: tuple[str, ...] = ()
    """Forms that give points but are never shown, since only one text has them and they would give it away."""

    @property
    def words(self) -> list[list[str]]:
        return [[word.term for word in theme if word.term not in self.unlisted] for theme in self.themes]

    @property
    def keys(self) -> list[str]:
        """A theme is known by the words that are shown for it, and never by its place in a list."""
        shown = ("\n".join(sorted(words[:TELLING_WORDS])) for words in self.words)
        return [hashlib.sha256(each.encode()).hexdigest()[:12] for each in shown]

    def sort_passages(self, tokens: Tokens, passages: Passages, counts: Counts | None = None) -> Sorted:
        """The fit is a passage's points beyond those that are usual at its length, over the root of that length.

        Counting all the points would give most of any novel to a theme of "said", "know" and "think".
        A caller that has counted the passages' words gives these `counts`, and the text is not read again.
        """
        rates = {word.term: word.per_million / 1e6 for theme in self.themes for word in theme}
        terms = {term: place for place, term in enumerate(rates)}
        points, firsts = np.zeros((2, len(terms), len(self.themes)))
        for theme, words in enumerate(self.themes):
            places = [terms[word.term] for word in words]
            points[places, theme], firsts[places[:_FIRST_WORDS], theme] = [word.points for word in words], 1
        counts = counts or partial(counts_in, tokens, passages)
        has = (counts(look_up(list(terms), tokens.vocabulary)) > 0).astype(np.float64)
        usual = -np.expm1(-np.outer(np.arange(LONGEST_WHOLE + 1), list(rates.values()))) @ points
        sizes = np.diff(passages.offsets)
        scale = np.linalg.norm(points, axis=0) * np.sqrt(sizes[:, None])
        fits = has @ points / scale - np.minimum(usual[sizes] / scale, _MOST_USUAL)
        has_words = (has @ (points > 0) > 1) | ((has @ firsts > 0) & (sizes[:, None] <= _FEW_WORDS))
        fits = np.where((has_words | self.is_rough) & (fits >= _LEAST_FIT), fits, 0)
        return Sorted(np.where(fits.any(axis=1), fits.argmax(axis=1), NO_THEME), fits.max(axis=1))

    def sort_documents(self, size: int, passages: Passages, found: Sorted) -> Sorted:
        """Each of so many has the theme that most of its passages have, with their fit spread over all its passages."""
        some, shape = found.themes != NO_THEME, (size, len(self.themes))
        cells = passages.rows[some] * shape[1] + found.themes[some]
        wins, fits = (np.bincount(cells, each, size * shape[1]).reshape(shape) for each in (None, found.fits[some]))
        pieces = np.bincount(passages.rows, minlength=size).clip(1)
        best = np.arange(size), (wins + fits / (1 + pieces[:, None])).argmax(axis=1)
        is_enough = wins[best] >= _LEAST_OF_A_DOCUMENT * pieces
        return Sorted(np.where(is_enough, best[1], NO_THEME), is_enough * fits[best] / pieces)


class Choice(NamedTuple):
    """One `theme` of a sorter, or `NO_THEME`. The others are needed to tell which documents fit them better."""

    sorter: Sorter
    theme: int

    def written(self) -> str:
        how = self.sorter.tokenizer
        # Stored addresses lack the last settings where those are off, and must read back as they were written.
        settings = astuple(how)[: None if how.simplified else -1 if how.lemmas else -2]
        parts = [self.theme, settings, self.sorter.themes, self.sorter.is_rough, self.sorter.unlisted]
        return json.dumps(parts, ensure_ascii=False, separators=(",", ":"))


def ids_with(tokens: Tokens, choice: Choice) -> Ints:
    """Those of the documents whose main theme it is."""
    passages = passages_of(tokens)
    found = choice.sorter.sort_documents(len(tokens.corpus), passages, choice.sorter.sort_passages(tokens, passages))
    return tokens.corpus.documents["id"].to_numpy()[found.themes == choice.theme]


def read_choice(written: str) -> Choice:
    try:
        theme, settings, lists, is_rough, unlisted = json.loads(written)
        themes = tuple(tuple(Word(str(term), int(points), int(rate)) for term, points, rate in each) for each in lists)
        sorter = Sorter(Tokenizer(*settings), themes, bool(is_rough), tuple(map(str, unlisted)))
        choice = Choice(sorter, range(NO_THEME, len(themes))[theme - NO_THEME])
        numbers = [number for words in themes for word in words for number in word[1:]]
        if choice.written() != written or not (all(themes) and 0 < min(numbers) <= max(numbers) < 1e9):
            raise ValueError(written)
    except (ValueError, TypeError, LookupError, OverflowError) as error:
        raise InputError("The theme in this address cannot be read. Press Clear in the sidebar.") from error
    return choice
