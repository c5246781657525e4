"""Where two things stand near each other."""

from dataclasses import replace

import numpy as np

from lm.arrays import Ints
from lm.errors import InputError
from lm.search.hits import Hits
from lm.search.scanning import end_of


def near(first: Hits, second: Hits, within: int) -> Hits:
    """Each stretch of a document from one to the other, in either order, that holds no shorter such stretch.

    Neighbours are within 1 word of each other. So “war, war and peace, then war” has two: “war and peace” and “peace,
    then war”.
    """
    if first.signs is not None or second.signs is not None:
        raise InputError("Nearness is counted in words, so NEAR cannot look for emoji or punctuation by themselves.")
    starts, stops = np.hstack([_followed(first, second, within), _followed(second, first, within)])
    order = np.lexsort((-stops, starts))
    starts, stops = starts[order], stops[order]
    earliest_later_stop = np.minimum.accumulate(np.append(stops, len(first.tokens) + 1)[::-1])[::-1][1:]
    kept = stops < earliest_later_stop
    return replace(first, positions=starts[kept], lengths=(stops - starts)[kept].astype(np.int16))


def _followed(first: Hits, second: Hits, within: int) -> Ints:
    """The starts and stops of the stretches from each of the first to the next of the second, where that is near."""
    stops = first.positions + first.lengths
    following = second.positions.searchsorted(stops)
    rows = np.flatnonzero(following < len(second))
    rows = rows[second.positions[following[rows]] - stops[rows] < within]
    rows = rows[second.positions[following[rows]] < end_of(first.tokens.document_offsets, first.positions[rows])]
    return np.stack([first.positions[rows], second.positions[following[rows]] + second.lengths[following[rows]]])
