"""A user's own dictionary: words to accept, and words to replace."""

import re
import unicodedata
from dataclasses import dataclass

from lm.errors import InputError
from lm.tokens.inputs import unwanted
from lm.tokens.settings import Tokenizer
from lm.tokens.tokenize import tokenize_with

_SEPARATOR = re.compile(r"->|=>|[=→:,;\t]")


@dataclass(frozen=True)
class OwnDictionary:
    accepted: tuple[str, ...] = ()
    replacements: tuple[tuple[str, str], ...] = ()


def _words(text: str) -> list[str]:
    return tokenize_with(text, Tokenizer("words", "documents")).terms()


def own_dictionary(accepted: str = "", replacements: str = "") -> OwnDictionary:
    """From any list of words, and from lines such as "teh = the", "teh,the" or "alot -> a lot"."""
    for given in (accepted, replacements):
        if not isinstance(given, str):
            raise unwanted(given, "a string")
    pairs: dict[str, str] = {}
    for line in unicodedata.normalize("NFC", replacements.lower().replace("’", "'")).splitlines():
        cells = [cell for cell in (each.strip(' "\ufeff') for each in _SEPARATOR.split(line)) if cell]
        sides = cells[0].split() if len(cells) == 1 else cells
        if len(sides) not in (0, 2):
            raise InputError(f"“{line.strip()}” is not one word and its replacement. Write one to a line: teh = the")
        if sides:
            pairs[sides[0]] = sides[1]
    if _words(" ".join(pairs)) != list(pairs):
        several = next(word for word in pairs if _words(word) != [word])
        raise InputError(f"“{several}” is not counted as one word, so it cannot be replaced. Remove that line.")
    return OwnDictionary(tuple(_words(accepted)), tuple(pairs.items()))
