"""Simplified and traditional Chinese characters. Left apart, the script alone would tell two texts from each other."""

from collections.abc import Iterable

from lm.languages.word_frequencies import simplified_han
from lm.once import loaded_once

# Each is the second in some words only: 乾淨 is 干净, but 乾隆 and 著名 stay as they are. So they are counted apart.
TWOFOLD = {"乾": "干", "著": "着", "藉": "借"}
_UNLISTED = {ord("瞭"): "了"}
# A passage takes so many characters that only one script has, and a script takes this share of the passages.
_FEWEST_MARKS, _LEAST_SHARE = 2, 0.03


@loaded_once
def _table() -> dict[int, str]:
    """Both forms have three bytes, so that places in the text stay as they are."""
    pairs = (simplified_han() | _UNLISTED).items()
    return {old: new for old, new in pairs if max(old, ord(new)) <= 0xFFFF and chr(old) not in TWOFOLD}


@loaded_once
def _marks() -> tuple[frozenset[str], frozenset[str]]:
    """What only traditional text has, and what only simplified text has. Big5 is the code for the former."""
    return frozenset(map(chr, _table())), frozenset(
        new for new in _table().values() if not new.encode("big5", "ignore")
    )


def simplified(text: str) -> str:
    return text.translate(_table())


def mixes_scripts(passages: Iterable[str]) -> bool:
    """Whether some are simplified and others traditional. A stray character of the other script counts for nothing."""
    counts = [[len(marks.intersection(passage)) for marks in _marks()] for passage in passages]
    clear = [old > new for old, new in counts if max(old, new) >= max(_FEWEST_MARKS, 3 * min(old, new))]
    return min(clear.count(True), clear.count(False)) > _LEAST_SHARE * len(clear)
