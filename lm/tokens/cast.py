"""Which words of one work only say who is there, or where: its names, and the headings and cues of a play."""

import numpy as np
import pyarrow.compute as pc

from lm.arrays import Mask, totals
from lm.strings import matching
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

# Beyond this share of a text, capitals mark something else, as they do the nouns of German.
_MOST_OF_A_TEXT = 0.15


def naming(words: Tokens) -> Mask:
    """For each word. A name mostly has a capital even within a line and a sentence; a cue is in capitals or alone."""
    starts = words.starts.astype(np.int64)
    stops = starts + words.lengths
    written, gaps = excerpts(words, starts, stops), excerpts(words, np.append(0, stops[:-1]), starts)
    has_capital = matching(written, r"^\p{Lu}[^'’]")
    is_inside = matching(gaps, "^,? $")
    is_inside[words.sequence_offsets[:-1]] = False
    capitals, uses = (totals(words.ids, each, len(words.vocabulary)) for each in (is_inside & has_capital, is_inside))
    is_name = has_capital & (2 * capitals > uses)[words.ids]
    is_alone = matching(gaps, r"\n$") & np.append(matching(gaps, r"^\n")[1:], False)
    is_cue = has_capital & (is_alone | pc.utf8_is_upper(written).to_numpy(zero_copy_only=False))
    found = np.zeros(len(words), bool)
    for kind in (is_cue, is_name & ~is_cue):
        if kind.mean() <= _MOST_OF_A_TEXT:
            found |= kind
    return found
