"""A user's own dictionary: words to accept, and words to replace."""

import re
import unicodedata
from dataclasses import dataclass

from lm.errors import InputError

_WORD = re.compile(r"[^\s,;=>→:\"\ufeff-]+")


@dataclass(frozen=True)
class OwnDictionary:
    accepted: tuple[str, ...] = ()
    replacements: tuple[tuple[str, str], ...] = ()


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text.lower().replace("’", "'")))


def own_dictionary(accepted: str = "", replacements: str = "") -> OwnDictionary:
    """From any list of words, and from lines such as "teh = the", "teh,the" or "alot -> a lot"."""
    pairs = {}
    for line in replacements.splitlines():
        words = _words(line)
        if len(words) == 1:
            raise InputError(f"“{line.strip()}” has no replacement. Write one to a line, such as: teh = the")
        if words:
            pairs[words[0]] = " ".join(words[1:])
    return OwnDictionary(tuple(_words(accepted)), tuple(pairs.items()))
