"""What joins words and phrases in a search: commas, then NEAR, then bars and brackets.

A bar joins the words that it touches, so “my lord|lady” is “my lord” or “my lady”. With a space beside it, in brackets
or written as OR, it joins whole phrases: “civil war | rebellion”.
"""

import math
import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import pairwise, product

from lm import limits
from lm.errors import InputError
from lm.search import lists

QUOTED = re.compile(lists.QUOTATION)
USUAL_DISTANCE = 5
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_DISTANCES = {word: place for place, word in enumerate(_NUMBERS, 1)} | {"fifteen": 15, "twenty": 20, "fifty": 50}
_NEAR = re.compile(
    r"(?<=\S)\s+(?:NEAR(?: ?/ ?(\d{1,9})|(\d{1,9}))?"
    rf"|(?i:(?:near|w)/(\d{{1,9}})|within\s+(\d{{1,9}}|{'|'.join(_DISTANCES)})\s+words?\s+(?:of|from)))\s+(?=\S)"
)
_OR = r"(?<=\s)OR(?=\s)"
_BAR = re.compile(f"[|｜]|{_OR}")
_WIDE_BAR = re.compile(rf"(?<=\s)[|｜]|[|｜](?=\s)|{_OR}")
_FACE = re.compile(r"(?<!\w)[:;=][-']?(?:\)+|\(+|\|)")
_DEEPEST = 10


@dataclass(frozen=True)
class Search:
    """Words and phrases, any of which will do. Nearness has two such `sides`, `within` so many words of each other."""

    name: str
    sides: tuple[tuple[str, ...], ...]
    within: int = 0
    side_names: tuple[str, ...] = ()
    lists: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """The name and the entries of each list that it uses."""

    @property
    def is_plain(self) -> bool:
        """Whether it is just the one word or phrase that was typed."""
        return not self.side_names


def check_length(length: int, most: int, unit: str) -> None:
    if length > most:
        raise InputError(f"A search can have at most {most:,} {unit}, and this has {length:,}. Look for a part of it.")


def has_operators(typed: str) -> bool:
    """Of those that could be taken for words."""
    return bool(_NEAR.search(typed) or re.search(_OR, typed))


def separated(typed: str) -> list[str]:
    """The searches between commas, blank ones aside."""
    return _split(typed, lists.hidden(typed), re.compile(lists.COMMA))


def search_of(typed: str, terms: Container[str] = (), whole_phrases: bool = False) -> Search:
    """Nothing inside one of the text's `terms` is an operator. With `whole_phrases`, every bar joins those."""
    name = lists.name_of(typed)
    check_length(len(name), limits.SEARCH_CHARACTERS, "characters")
    if all(piece in terms for piece in typed.split(maxsplit=limits.SEARCH_WORDS)) and not has_operators(typed):
        return Search(typed, ((typed,),))
    shape, used = _shape(typed), lists.lists_in(typed)
    nears = list(_NEAR.finditer(shape))
    if not (used or nears or (_BAR.search(shape) and _split(typed, shape, _BAR))):
        return Search(typed, ((typed,),))
    halves, within = [typed], 0
    if nears:
        if len(nears) > 1 or not _NEAR.search(_outermost(typed)):
            raise InputError("A search can have one NEAR, outside any brackets, as in: war|battle NEAR peace|truce.")
        halves, within = [typed[: nears[0].start()], typed[nears[0].end() :]], _distance(nears[0])
    sides = tuple(tuple(dict.fromkeys(filter(None, _options(half, whole_phrases)))) for half in halves)
    if not all(sides):
        raise InputError("Type a word or a phrase to look for" + (" on each side of NEAR." if nears else "."))
    named = dict.fromkeys((found["name"].strip(), lists.entries_of(found)) for found in used)
    return Search(name.strip(), sides, within, tuple(lists.name_of(half).strip() for half in halves), tuple(named))


def _distance(found: re.Match[str]) -> int:
    number = next(filter(None, found.groups()), str(USUAL_DISTANCE)).lower()
    if not 1 <= (distance := _DISTANCES.get(number) or int(number)) <= limits.SEARCH_WORDS:
        raise InputError(f"Nearness goes from 1 word, for neighbours, to {limits.SEARCH_WORDS} words.")
    return distance


def _shape(typed: str) -> str:
    """As many characters, in which every bar and bracket is an operator. Those of :( and :| are none."""
    return _FACE.sub(lambda found: "x" * len(found[0]), lists.hidden(typed))


def _brackets(typed: str) -> list[tuple[int, int]]:
    """Where each outermost pair begins and ends."""
    opened, pairs = [], list[tuple[int, int]]()
    for found in re.finditer("[()]", _shape(typed)):
        if found[0] == "(":
            opened.append(found.start())
            check_length(len(opened), _DEEPEST, "brackets inside one another")
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, found.end()))
    return pairs


def _outermost(typed: str) -> str:
    """The `_shape` without what is in brackets."""
    shape = _shape(typed)
    for start, stop in _brackets(typed):
        shape = shape[:start] + "x" * (stop - start) + shape[stop:]
    return shape


def _split(typed: str, shape: str, joint: re.Pattern[str]) -> list[str]:
    edges = [0, *(edge for found in joint.finditer(shape) for edge in found.span()), len(typed)]
    return [part for start, stop in zip(edges[::2], edges[1::2], strict=True) if (part := typed[start:stop].strip())]


def _options(typed: str, whole_phrases: bool) -> list[str]:
    """Every word or phrase that it stands for."""
    found: list[str] = []
    for phrase in _split(typed, _outermost(typed), _BAR if whole_phrases else _WIDE_BAR):
        words = _split(phrase, _outermost(phrase), re.compile(r"\s+"))
        slots = [[each for part in _split(word, _outermost(word), _BAR) for each in _spelled(part)] for word in words]
        found += _each_with_each(slots, " ")
        check_length(len(found), limits.ALTERNATIVES, "alternatives")
    return found


def _spelled(word: str) -> list[str]:
    """Brackets and lists may be a part of a word: lov(e|ing), #{teams}."""
    choices = {(start, stop): _options(word[start + 1 : stop - 1], True) for start, stop in _brackets(word)}
    for found in lists.lists_in(word):
        if not any(start < found.start() < stop for start, stop in choices):
            choices[found.span()] = list(lists.entries_of(found))
    edges = sorted({0, len(word), *(edge for span in choices for edge in span)})
    return _each_with_each([choices.get(span, [word[slice(*span)]]) for span in pairwise(edges)], "")


def _each_with_each(slots: list[list[str]], joint: str) -> list[str]:
    if len(slots) == 1:
        return slots[0]
    if math.prod(map(len, slots)) > limits.ALTERNATIVES:
        raise InputError(
            f"These alternatives make over {limits.ALTERNATIVES:,} phrases. Use fewer, or put NEAR/1 between two lists."
        )
    unquoted = [[found[1] if (found := QUOTED.fullmatch(each)) else each for each in slot] for slot in slots]
    return [joint.join(parts) for parts in product(*unquoted)]
