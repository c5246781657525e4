"""Arabic and Hebrew letters in the order in which they stand on a PDF's page, from right to left.

PDFium turns such text round letter by letter. That also turns what was already in order: the two letters of a ligature
(سالم for سلام), and whole words in a PDF that a browser printed.
"""

import math
import re
from collections import Counter
from ctypes import c_double

from pypdfium2 import PdfTextPage, raw

_MARKS = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]*"
_LETTER = re.compile(f"[\u05d0-\u05ea\u0621-\u064a\u066e\u066f\u0671-\u06d3\u06d5]{_MARKS}")
_WORD = re.compile(f"(?:{_LETTER.pattern}){{2,40}}")
# A font may give these as one character, which PDFium spells out correctly.
_IN_ORDER = re.compile("ل[اأإآ]|ا?لله")
_LINE_HEIGHT = 10


def _origin(page: PdfTextPage, index: int) -> tuple[float, float]:
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
    return x.value, y.value


def _in_order(page: PdfTextPage, word: re.Match[str]) -> str:
    letters = {
        raw.FPDFText_GetCharIndexFromTextIndex(page.raw, letter.start()): letter[0]
        for letter in _LETTER.finditer(word.string, *word.span())
    }
    across, up = zip(*(_origin(page, index) for index in letters), strict=True)
    is_upright = math.cos(raw.FPDFText_GetCharAngle(page.raw, min(letters))) > 0.8
    if min(letters) < 0 or not is_upright or max(up) - min(up) > _LINE_HEIGHT:
        return word[0]
    # The letters of a ligature have one origin. They may still have a box each.
    shared = Counter(across)
    glyphs: dict[tuple[float, float], list[str]] = {}
    for (index, letter), x in zip(letters.items(), across, strict=True):
        glyphs.setdefault((x, sum(page.get_charbox(index)[::2]) if shared[x] > 1 else 0), []).append(letter)
    ordered = (glyphs[place] for place in sorted(glyphs, reverse=True))
    return "".join("".join(glyph if _IN_ORDER.fullmatch("".join(glyph)) else reversed(glyph)) for glyph in ordered)


def page_text(page: PdfTextPage) -> str:
    text = page.get_text_range()
    if not _WORD.search(text):
        return text
    # PDFium counts in UTF-16, where an emoji takes two places.
    units = re.sub("[\U00010000-\U0010ffff]", lambda wide: wide[0] + "\uffff", text)
    return _WORD.sub(lambda word: _in_order(page, word), units).replace("\uffff", "")
