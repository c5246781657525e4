"""How typists err: which words are one slip apart, and how often each kind of slip is made."""

import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA, Prefix

from lm.arrays import Ints
from lm.parallel import blocks

# For each slip that is made, about how often it is this very one. Letters are dropped more often than anything else
# happens to them, and a wrong key is nearly always the next one. There are many wrong keys, so each has a small part.
RATES = {
    "doubling": 0.5,
    "join": 0.5,
    "dropped": 0.3,
    "swapped": 0.3,
    "repeated": 0.1,
    "accent": 0.1,
    "same sound": 0.05,
    "next key": 0.03,
    "any key": 0.003,
}
_KEYBOARDS = [("qwertyuiop", "asdfghjkl", "zxcvbnm"), ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")]
_SAME_SOUND = ("aeiouy", "csz", "аоеияыэ", "зс", "шщ", "ηιυ", "οω")
# What a writer changes, adds or drops to catch an accent: zeven, ploody, wittles, dhrunk, arlways, reglar.
_NEAR_SOUND = (*_SAME_SOUND, "bp", "dt", "bfvw", "cgkq", "djg", "lr", "аеёиоуыэюя", "гх", "вф", "цч", "дт", "бп")
_WEAK = set("aeiouyhrwlаеёиоуыэюяьй")


class Slip(NamedTuple):
    kind: str
    """One of `RATES`, or empty if one slip does not do it."""
    spoken: bool = False
    """Whether dialect or an older spelling might make the same change."""
    new_form: bool = False
    """Whether it is mostly meant: a first letter or an ending (icloud, congratz), a drawl, an added accent (júist)."""


def _shortened(words: pa.LargeStringArray) -> pa.Table:
    """Each word, whole and without each one of its letters. Words that are one slip apart share such a form."""
    lengths = pc.utf8_length(words).to_numpy()
    rows = [np.flatnonzero(lengths > place) for place in range(lengths.max(initial=0))]
    forms = [pc.utf8_replace_slice(words.take(each), place, place + 1, "") for place, each in enumerate(rows)]
    return pa.table({"form": pa.concat_arrays([words, *forms]), "row": np.concatenate([np.arange(len(words)), *rows])})


def neighbours(words: pa.LargeStringArray, others: pa.LargeStringArray) -> tuple[Ints, Ints]:
    """Pairs of a word and another that become equal without one letter of each, at most."""
    theirs = _shortened(others).rename_columns(["form", "other"])

    def pairs(part: slice) -> pd.DataFrame:
        found = theirs.join(_shortened(words[part]), "form", join_type="inner").select(["row", "other"]).to_pandas()
        return found.assign(row=found["row"] + part.start).drop_duplicates()

    rows, other = pd.concat(map(pairs, blocks(max(len(words), 1), 1 << 17))).to_numpy().T
    return rows, other


@cache
def _next_keys() -> set[str]:
    keys = [
        (board, row, column + row / 3, key)
        for board, rows in enumerate(_KEYBOARDS)
        for row, letters in enumerate(rows)
        for column, key in enumerate(letters)
    ]
    return {a[3] + b[3] for a in keys for b in keys if a[0] == b[0] and max(abs(a[1] - b[1]), abs(a[2] - b[2])) < 1.1}


def _alike(one: str, other: str, groups: tuple[str, ...]) -> bool:
    return any(one in group and other in group for group in groups)


@cache
def _wrong_letter(typed: str, meant: str) -> tuple[str, bool]:
    if unicodedata.normalize("NFD", typed)[0] == unicodedata.normalize("NFD", meant)[0]:
        return "accent", True
    if _alike(typed, meant, _SAME_SOUND):
        return "same sound", True
    return "next key" if typed + meant in _next_keys() else "any key", _alike(typed, meant, _NEAR_SOUND)


def _single(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def _change(typed: str, meant: str, at: int) -> tuple[str, bool]:
    if len(typed) < len(meant):
        return ("doubling", True) if meant[at] == meant[at - 1 : at] else ("dropped", meant[at] in _WEAK)
    if len(typed) > len(meant):
        beside = {*typed[at - 1 : at], *typed[at + 1 : at + 2]}
        if typed[at] in beside:
            return "repeated", True
        return "next key" if any(typed[at] + key in _next_keys() for key in beside) else "any key", typed[at] in _WEAK
    if typed[at + 1 :] != meant[at + 1 :]:
        return "swapped", typed[at : at + 2] in ("re", "er", "le", "el")
    return _wrong_letter(typed[at], meant[at])


def slip(typed: str, meant: str) -> Slip:
    """To double the wrong letter, as in "tommorow", is one slip."""
    if OSA.distance(typed, meant) != 1:
        return Slip("doubling" if typed != meant and _single(typed) == _single(meant) else "", True)
    at = Prefix.similarity(typed, meant)
    kind, spoken = _change(typed, meant, at)
    by_finger = len(typed) == len(meant) and kind in ("swapped", "next key") and not spoken
    is_inside = 0 < at < max(len(typed), len(meant)) - (1 if kind in ("doubling", "repeated") else 2)
    is_drawl = spoken and len(meant) < len(typed) <= 5
    is_stressed = kind == "accent" and meant[at].isascii()
    return Slip(kind, spoken, is_drawl or is_stressed or not (by_finger or is_inside))
