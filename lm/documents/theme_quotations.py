"""A few stretches of the text that show what a theme is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats
from lm.corpus.duplicates import duplicate_groups
from lm.documents.theme_sorting import NO_THEME
from lm.documents.themes import Themes
from lm.strings import look_up
from lm.tokens.tokens import Tokens

SHORTEST, LONGEST = 8, 50
_USUAL, _CANDIDATES = 25, 200
_MOST_SHARED = 0.6


class Quotation(NamedTuple):
    """Tokens `start` to `stop` of the document in a `row`. The theme's most telling word in it is `at`."""

    row: int
    start: int
    stop: int
    at: int


def _stretches(tokens: Tokens, row: int, first: int, last: int) -> Iterator[tuple[int, int]]:
    """A short document whole. Of a longer one, the runs of sentences that begin in this passage."""
    opening, closing = tokens.document_offsets[row : row + 2].tolist()
    if closing - opening <= LONGEST:
        yield opening, closing
        return
    bounds = tokens.sequence_offsets
    for start in bounds[slice(*np.searchsorted(bounds, [first, last]))].tolist() or [first]:
        end = min(start + LONGEST, closing)
        ends = bounds[slice(*np.searchsorted(bounds, [start + SHORTEST, end + 1]))].tolist()
        for stop in ends or [end]:
            yield start, stop
        if not ends:
            # A sentence that runs on, or text with no punctuation.
            following = min(int(bounds[np.searchsorted(bounds, start, "right")]), last)
            yield from ((at, min(at + LONGEST, closing)) for at in range(end, following, LONGEST))


def _candidates(found: Themes, theme: int, points: Floats) -> Iterator[tuple[float, Quotation]]:
    """The best stretch of each of the passages that fit best. Those with no theme are drawn at random."""
    tokens, (offsets, rows), (themes, fits) = found.tokens, found.passages, found.of_passages
    own = np.flatnonzero(themes == theme)
    if not found.are_long:
        own = own[found.of_documents.themes[rows[own]] == theme]
    sizes = np.diff(offsets)[own]
    merit = np.random.default_rng(0).random(len(own)) if theme == NO_THEME else fits[own]
    merit = merit * np.sqrt(np.minimum(sizes / _USUAL, 1)) + (sizes >= SHORTEST)
    best = own[np.argsort(-merit, kind="stable")]
    # A thousand copies of one passage must not crowd out the rest.
    originals = duplicate_groups(tokens.corpus)[rows[best]] * len(tokens) + offsets[best]
    best = best[np.sort(np.unique(originals - tokens.document_offsets[rows[best]], return_index=True)[1])]

    def score(stretch: tuple[int, int]) -> float:
        size, total = stretch[1] - stretch[0], points[list(set(tokens.ids[slice(*stretch)].tolist()))].sum()
        is_cut = size == LONGEST
        return float(total / np.sqrt(max(size, _USUAL)) * (0.8 if is_cut else 1) + (size >= SHORTEST) * 1e6)

    for passage in best[:_CANDIDATES].tolist():
        row = int(rows[passage])
        start, stop = max(_stretches(tokens, row, *offsets[passage : passage + 2].tolist()), key=score)
        yield score((start, stop)), Quotation(row, start, stop, start + int(points[tokens.ids[start:stop]].argmax()))


def typical(found: Themes, theme: int, number: int = 3) -> list[Quotation]:
    """Those with the most of the theme's words for their length: unlike each other, and from different documents."""
    tokens, points = found.tokens, np.zeros(len(found.tokens.vocabulary))
    if theme != NO_THEME:
        points[look_up(found.sorter.words[theme], tokens.vocabulary)] = found.weights[theme]
    ranked = [each for _, each in sorted(_candidates(found, theme, points), key=lambda each: -each[0])]
    chosen: dict[Quotation, set[int]] = {}
    for documents_differ in (True, False):
        for each in ranked:
            words = set(tokens.ids[each.start : each.stop].tolist())
            if len(chosen) < number and not any(
                (documents_differ and each.row == other.row)
                or (each.start < other.stop and other.start < each.stop)
                or len(words & theirs) > (_MOST_SHARED if documents_differ else 0.99) * len(words | theirs)
                for other, theirs in chosen.items()
            ):
                chosen[each] = words
    return list(chosen)
