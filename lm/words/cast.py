"""Which words of one work only say who is there, or where: its names, and the headings and cues of a play."""

from contextlib import suppress

import numpy as np
import pyarrow.compute as pc

from lm.arrays import Mask
from lm.errors import InputError
from lm.strings import matching
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens
from lm.words.names import names_in

# Beyond this share of a text, capitals mark something else.
_MOST_OF_A_TEXT = 0.15


def naming(words: Tokens) -> Mask:
    """For each word. A cue is in capitals, or alone on its line."""
    starts = words.starts.astype(np.int64)
    stops = starts + words.lengths
    written, gaps = excerpts(words, starts, stops), excerpts(words, np.append(0, stops[:-1]), starts)
    is_alone = matching(gaps, r"\n$") & np.append(matching(gaps, r"^\n")[1:], False)
    is_upper = pc.utf8_is_upper(written).to_numpy(zero_copy_only=False)
    is_cue = matching(written, r"^\p{Lu}[^'’]") & (is_alone | is_upper)
    kinds, found = [is_cue], np.zeros(len(words), bool)
    with suppress(InputError):
        kinds.append(names_in(words)[words.ids] & ~is_cue)
    for kind in kinds:
        if kind.mean() <= _MOST_OF_A_TEXT:
            found |= kind
    return found
