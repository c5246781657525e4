"""Which spellings are English, however rare: the dictionary's, British and older ones, and slang."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Mask, tally
from lm.corpus.samples import sample
from lm.memo import loaded_once
from lm.strings import as_strings, look_up, matching, utf8_buffer
from lm.tokens.originals import proper_names
from lm.tokens.tokenize import tokenize
from lm.words.wordnet import infinitives, senses

_ARCHAIC = "dost doth fie hast hath lain prithee quoth shalt thee thine thou tis twas twere wast wert"
_SLANG = (
    "aight couldn didn doesn hadn isn shouldn wasn wouldn bday bruh cmon coz cuz dat dis doin dunno finna gud hav "
    "imma jus kno lemme luv nite outta pleez shud sumthin tho thru tonite tryna wanna wat wen wif wud wut yall yer "
    "yup"
)
# No vowel (srsly), a drawn-out letter (sooo), laughter, a Roman numeral.
_PLAYFUL = r"^[^aeiou]{1,5}$|aaa|eee|iii|ooo|uuu|yyy|hhh|www|^a?(h[aeo]){2,}h?$|^[clxvi]+$"

_JOIN = re.compile(r"([^aeiou])\1(?=ed$|ing$|y$|able$)|e(?=ing$|ly$|able$)")

# Each ending, with what stands in its place in the dictionary.
_INFLECTIONS = [
    *[("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("iest", "y"), ("ieth", "y"), ("èd", "ed"), ("men", "man")],
    *[(ending, base) for ending in ("ed", "ing", "eth", "est") for base in ("", "e")],
]
# British spellings, dropped g's, and ways of making new words.
_VARIANTS = [
    *_INFLECTIONS,
    *[(f"{vowel}s{rest}", f"{vowel}ze") for vowel in "iy" for rest in ("e", "es", "ed", "ing", "ation", "ations")],
    *[(f"our{rest}", "or") for rest in ("", "s", "ed", "ing", "able", "ably")],
    *[(last * 2 + rest, last) for last in "bdglmnprt" for rest in ("ed", "ing", "er", "est", "eth")],
    *[(ending, base) for ending in ("er", "ers", "able") for base in ("", "e")],
    *[(ending, "") for ending in ("ly", "ness", "less", "ful", "like", "ish")],
    *[("in", "ing"), ("ier", "y"), ("ily", "y"), ("bly", "ble"), ("ves", "f"), ("ick", "ic")],
]


@loaded_once
def _dictionary() -> pa.LargeStringArray:
    parts = [senses()["word"], infinitives().index, f"{_ARCHAIC} {_SLANG}".split()]
    return pc.unique(pa.concat_arrays(list(map(as_strings, parts))))


@loaded_once
def _wider_dictionary() -> pa.LargeStringArray:
    """With Shakespeare's words, and those that stand only in a phrase, such as the "fide" of "bona fide"."""
    plays = tokenize(sample("shakespeare"), sequences="documents")
    parts = pc.split_pattern(pc.replace_substring(_dictionary(), "-", "_"), "_").flatten()
    return pc.unique(pa.concat_arrays([parts, plays.vocabulary.filter(~proper_names(plays))]))


def _is_among(words: pa.LargeStringArray, others: pa.LargeStringArray, endings: list[tuple[str, str]]) -> Mask:
    """Which words are among the others, as they stand or with one of the endings replaced."""
    rows, forms = [np.arange(len(words))], [words]
    data, offsets = utf8_buffer(words)
    last_bytes = np.append(data, 0)[offsets[1:] - 1]
    for ending, base in endings:
        near = np.flatnonzero(last_bytes == ending.encode()[-1])
        rows.append(near[pc.ends_with(words.take(near), ending).to_numpy(zero_copy_only=False)])
        forms.append(pc.utf8_replace_slice(words.take(rows[-1]), -len(ending), 1 << 30, base))
    return tally(np.concatenate(rows)[look_up(pa.concat_arrays(forms), others) >= 0], len(words)) > 0


def in_dictionary(words: pa.LargeStringArray) -> Mask:
    """Which are English words or their inflections. Shakespeare is no witness here: some of his scenes are French."""
    return _is_among(words, _dictionary(), _INFLECTIONS)


def could_be_meant(words: pa.LargeStringArray) -> Mask:
    """Which spellings someone who writes English may well have intended."""
    bare = pc.replace_substring_regex(words, "^(un|re)(.{5,})", r"\2")
    known = _is_among(pa.concat_arrays([words, bare]), _wider_dictionary(), _VARIANTS)
    return known.reshape(2, -1).any(axis=0) | matching(words, _PLAYFUL)


def may_be_misjoined(words: pa.LargeStringArray) -> Mask:
    """Which pass for a word and an ending, like "begining" and "truely", but are not in the dictionary themselves."""
    return matching(words, "(ed|ing|ly|able)$") & (look_up(words, _wider_dictionary()) < 0)


def without_join(words: pa.LargeStringArray) -> pa.LargeStringArray:
    """Spellings that differ only in how the ending is joined on become equal."""
    return as_strings([_JOIN.sub(r"\1", word) for word in words.to_pylist()])
