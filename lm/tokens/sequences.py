"""Where sentences and lines begin."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Ints, Mask, offsets_of, spread
from lm.tokens.chunks import Chunk, Kind

_ALWAYS = "mr mrs ms dr prof messrs mme mlle sra srta dott vs cf viz pp bzw ggf vgl nr"
# In lower case these are words that may end a sentence: "I ate a fig."
_IF_CAPITALISED = "St Sr Jr Rev Hon Capt Col Gen Lt Sgt Maj Gov Sen Rep Fig Vol Ch Mt Hr Fr Sig"
_INITIALS = "A B C D E F G H J K L M N O P Q R S T U V W X Y Z É"
_ABBREVIATIONS = pa.array(
    f"{_ALWAYS} {_ALWAYS.title()} {_ALWAYS.upper()} {_IF_CAPITALISED} {_IF_CAPITALISED.upper()} {_INITIALS}".split(),
    pa.large_string(),
)


def sequence_starts(chunk: Chunk, starts: Ints, ends: Ints, spellings: pa.LargeStringArray, sequences: str) -> Ints:
    """The numbers of the chunk's tokens that open a line or sentence, unsorted. The next chunk's first may be one."""
    if sequences == "documents":
        return np.zeros(0, np.int64)
    breaks = np.flatnonzero(chunk.data == ord("\n"))
    if sequences == "lines":
        return np.searchsorted(starts, breaks, "right")
    ending = np.concatenate([_blank_lines(chunk, breaks), chunk.wide(Kind.STOP)])
    return np.concatenate([np.searchsorted(starts, ending, "right"), _after_full_stops(chunk, starts, ends, spellings)])


def _blank_lines(chunk: Chunk, breaks: Ints) -> Ints:
    """A single line break is hard wrapping. A blank line ends a paragraph."""
    data, starts, stops = chunk.data, breaks[:-1], breaks[1:]
    # Nearly every line shows at its first or last byte that it is not blank.
    maybe = (data[starts + 1] <= ord(" ")) & (data[stops - 1] <= ord(" "))
    starts, stops = starts[maybe], stops[maybe]
    if not len(starts):
        return starts
    return starts[np.maximum.reduceat(data[spread(starts, stops)], offsets_of(stops - starts)[:-1]) <= ord(" ")]


def _is_lower(byte: Ints) -> Mask:
    return byte - np.uint8(97) < 26


def _after_full_stops(chunk: Chunk, starts: Ints, ends: Ints, spellings: pa.LargeStringArray) -> Ints:
    """The numbers of the tokens that follow the marks . ! and ? where they end a sentence."""
    data = chunk.data
    marks = np.flatnonzero((data == ord(".")) | (data == ord("!")) | (data == ord("?")))
    following = np.searchsorted(starts, marks, "right")
    if not len(starts):
        return following
    before, after = data.take(marks - 1, mode="clip"), data.take(marks + 1, mode="clip")
    previous = np.maximum(following - 1, 0)

    within_word = _is_lower(after | 32) | (after - np.uint8(48) < 10)  # 3.14, example.com
    lower_case_next = _is_lower(data[starts.take(following, mode="clip")]) & (following < len(starts))
    goes_on = lower_case_next & ((after > ord(" ")) | (before == ord(".")))  # "Oh!" said he... and left
    words = pc.ascii_trim(spellings.take(2 * previous), "\"'([.")
    dotted = _is_lower(before | 32) & (data.take(marks - 2, mode="clip") == ord("."))  # e.g.
    dotted[dotted] = ~np.isin(marks[dotted] - 1, chunk.document_starts)
    abbreviated = dotted | pc.is_in(words, _ABBREVIATIONS).to_numpy(zero_copy_only=False)
    abbreviated &= (data[marks] == ord(".")) & (ends[previous] >= marks)
    return following[~(within_word | goes_on | abbreviated)]
