"""Punctuation, emoji and other signs. They are no tokens, so they are looked for in the text itself."""

from collections.abc import Collection

import numpy as np
import pyarrow.compute as pc

from lm import memory
from lm.arrays import Ints, group_blocks
from lm.languages.elisions import APOSTROPHES
from lm.parallel import thread_map
from lm.search.patterns import escaped
from lm.strings import matching, utf8_buffer, utf8_strings
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

SPACE = r"[\s\pZ]"
# A keyboard has one mark where print has several. A line may end after a hyphen.
_ALIKE = {
    **dict.fromkeys(APOSTROPHES, f"[{APOSTROPHES}]"),
    **dict.fromkeys('"“”„', '["“”„]'),
    **dict.fromkeys("-‐‑", r"[-‐‑](?:\r?\n *)?"),
    **{mark: f"[{pair}]" for pair in [",，", "?？", "!！", ":：", ";；"] for mark in pair},
    "…": r"(?:…|\.\.\.)",
    # Messages that were collected from the web often keep these as HTML wrote them.
    **{mark: f"(?:&{name};|{mark})" for mark, name in [("<", "lt"), (">", "gt"), ("&", "amp")]},
    " ": f"{SPACE}+",
}
# After an emoji: its style, its skin tone, and what is joined to it to make one picture.
_VARIANT = r"(?:[\x{fe0e}\x{fe0f}\x{1f3fb}-\x{1f3ff}]|\x{200d}[\x{2190}-\x{1faff}])*"
# Stepped over whole, so that no match begins inside a picture. A flag is two letters.
_PICTURE = r"\x{200d}[\x{2190}-\x{1faff}]|[\x{1f1e6}-\x{1f1ff}]{2}"
_FIRST_SYMBOL = "\u2190"


def marks_pattern(marks: str, tokens: Tokens) -> str:
    """A regular expression for typed punctuation. French puts a space before some marks, which few people type."""
    spaced = "?!:;»" if tokens.tokenizer.language == "fr" else ""
    marks, pattern = marks.replace("...", "…"), ""
    for each, following in zip(marks, f"{marks[1:]}\n", strict=False):
        if each in spaced:
            pattern += f"{SPACE}?"
        if not (each == " " and following in spaced):
            pattern += _ALIKE.get(each) or escaped(each) + (_VARIANT if each >= _FIRST_SYMBOL else "")
    return pattern


def signs_pattern(marks: str, tokens: Tokens) -> str:
    """For marks that are looked for by themselves."""
    return marks_pattern(marks, tokens).removeprefix(f"{SPACE}?")


def between_words(tokens: Tokens, signs: Collection[str]) -> tuple[Ints, Ints]:
    """The token that follows each occurrence, and its first byte and its end. The :/ of http:// is not one."""
    text, bounds = tokens.corpus.utf8
    wanted = "|".join(signs_pattern(each, tokens) for each in sorted(signs, key=len, reverse=True))
    pattern = f"{wanted}|{_PICTURE}" if max(signs) >= _FIRST_SYMBOL else wanted
    starts, lengths = tokens.starts, tokens.lengths

    def scan(rows: slice) -> tuple[Ints, Ints]:
        # Arrow tells only where a first match is. So all are fenced with a byte that UTF-8 never uses.
        documents = utf8_strings(text, bounds[rows.start : rows.stop + 1])
        fenced = pc.replace_substring_regex(documents, pattern, b"\xff\\0\xff")
        fences = np.flatnonzero(utf8_buffer(fenced)[0] == 0xFF)
        edges = (fences - np.arange(len(fences)) + bounds[rows.start]).reshape(-1, 2)
        first, stop = edges.T
        following = starts.searchsorted(first.astype(starts.dtype))
        kept = matching(excerpts(tokens, first, stop), f"^(?:{wanted})")
        kept &= (following == 0) | (starts[following - 1] + lengths[following - 1] <= first)
        kept &= (following == len(starts)) | (starts.take(following, mode="clip") >= stop)
        return following[kept], edges[kept]

    with memory.reserve(2 * len(text), "Looking for these signs"):
        following, edges = zip(*thread_map(scan, group_blocks(bounds, 1 << 20)), strict=True)
        return np.concatenate(following), np.concatenate(edges)
