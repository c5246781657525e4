"""The word frequencies of 42 languages, from wordfreq, and the scripts that they are written in."""

import gzip
import re
import unicodedata
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

import msgpack
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Floats, Ints, offsets_of, totals
from lm.errors import InputError
from lm.languages.recitation import without_recitation
from lm.once import loaded_once
from lm.strings import as_strings, code_points, look_up, matching, utf8_buffer


@dataclass(frozen=True, eq=False)
class Script:
    """The first and last code point of each block of its letters, and the languages that use it."""

    blocks: list[tuple[int, int]]
    languages: dict[str, str]

    @property
    def readers(self) -> list[str]:
        """The codes that a text in it may have. Serbian is listed in Latin letters, but written in Cyrillic too."""
        return [*self.languages, "sh"] if self is CYRILLIC else list(self.languages)


# fmt: off
LATIN = Script([(0x61, 0x7A), (0xDF, 0x21B), (0x1EA0, 0x1EF9)], {
    "ca": "Catalan", "cs": "Czech", "da": "Danish", "de": "German", "en": "English", "es": "Spanish", "fi": "Finnish",
    "fr": "French", "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "it": "Italian", "lt": "Lithuanian",
    "lv": "Latvian", "ms": "Malay", "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovenian", "sv": "Swedish", "tl": "Tagalog",
    "tr": "Turkish", "vi": "Vietnamese",
})
# fmt: on
CYRILLIC = Script([(0x400, 0x52F)], {"bg": "Bulgarian", "mk": "Macedonian", "ru": "Russian", "uk": "Ukrainian"})
SCRIPTS = [
    LATIN,
    CYRILLIC,
    Script([(0x600, 0x6FF)], {"ar": "Arabic", "fa": "Persian", "ur": "Urdu"}),
    Script([(0x3005, 0x30FF), (0x3400, 0x9FFF)], {"ja": "Japanese", "zh": "Chinese"}),
    Script([(0x370, 0x3FF), (0x1F00, 0x1FFF)], {"el": "Greek"}),
    Script([(0x590, 0x5FF)], {"he": "Hebrew"}),
    Script([(0x900, 0x97F)], {"hi": "Hindi"}),
    Script([(0x980, 0x9FF)], {"bn": "Bengali"}),
    Script([(0xB80, 0xBFF)], {"ta": "Tamil"}),
    Script([(0x3130, 0x318F), (0xAC00, 0xD7AF)], {"ko": "Korean"}),
]
SCRIPT_OF = {code: script for script in SCRIPTS for code in script.languages}
LANGUAGES = {code: SCRIPT_OF[code].languages[code] for code in sorted(SCRIPT_OF)}
# Written in Chinese characters, without spaces between the words.
UNSPACED = frozenset(SCRIPT_OF["zh"].languages)

# The vowel points of Hebrew and Arabic, which most writers leave out, and the stroke that stretches an Arabic word.
_POINTS = re.compile("[\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670]")
_HAN = re.compile("[\u3400-\u9fff]")
_SERBIAN = dict(zip("љњџабвгдђежзијклмнопрстћуфхцчш", ["lj", "nj", "dž", *"abvgdđežzijklmnoprstćufhcčš"], strict=True))


def require_language(code: str) -> str:
    if code not in LANGUAGES:
        raise InputError(f"There is no language with the code “{code}”. Choose from: {', '.join(LANGUAGES)}.")
    return code


def points_of(words: pa.LargeStringArray) -> tuple[Ints, Ints]:
    """The words' code points end to end, and the length of each word."""
    return code_points(utf8_buffer(words)[0].tobytes().decode()), pc.utf8_length(words).to_numpy()


def scripts_of(words: pa.LargeStringArray) -> Ints:
    """The place in `SCRIPTS` of the script of each folded word's first letter, or `len(SCRIPTS)` for any other."""
    firsts, _ = points_of(pc.utf8_rpad(pc.utf8_slice_codeunits(words, 0, 1), 1))
    places = np.full(len(words), len(SCRIPTS))
    for place, script in enumerate(SCRIPTS):
        for low, high in script.blocks:
            places[(firsts >= low) & (firsts <= high)] = place
    return places


def in_latin(words: pa.LargeStringArray) -> pa.LargeStringArray:
    """Serbian words in lower case, from Cyrillic letters."""
    if not matching(words, "[а-џ]").any():
        return words
    return as_strings("\n".join(words.to_pylist()).translate(str.maketrans(_SERBIAN)).split("\n"))


def in_cyrillic(word: str) -> str:
    for cyrillic, latin in _SERBIAN.items():
        word = word.replace(latin, cyrillic)
    return word


def _data_file(name: str) -> Path:
    """One of wordfreq's files. Its own functions read a list only whole, and keep it for ever as Python strings."""
    package = find_spec("wordfreq")
    if not (package and package.origin):
        raise InputError("The wordfreq package is missing. Install Corpuscope again.")
    return Path(package.origin).with_name("data") / f"{name}.msgpack.gz"


@loaded_once
def simplified_han() -> dict[int, str]:
    return msgpack.unpackb(gzip.decompress(_data_file("_chinese_mapping").read_bytes()), strict_map_key=False)


def _fold(lines: str) -> str:
    lines = unicodedata.normalize("NFKC", lines).replace("İ", "i").casefold().replace("’", "'")
    lines = _POINTS.sub("", without_recitation(lines)).replace("ș", "ş").replace("ț", "ţ")
    return lines.translate(simplified_han()) if _HAN.search(lines) else lines


def _may_change(character: str) -> bool:
    """Marks and the parts of Korean syllables can also fuse with the letter before them."""
    return (
        _fold(character) != character
        or unicodedata.category(character) in ("Mn", "Mc", "Me", "Lm")
        or "\u1100" <= character < "\u1200"
    )


def folded(words: pa.LargeStringArray) -> pa.LargeStringArray:
    """Words in the one spelling under which they are looked up: Straße as strasse, 國 as 国, l' as l."""
    words = pc.ascii_lower(words)
    points, lengths = points_of(words)
    present = np.bincount(points) > 0
    present[present] = [_may_change(chr(point)) for point in np.flatnonzero(present).tolist()]
    changing = np.zeros(len(words), bool)
    changing[np.searchsorted(offsets_of(lengths), np.flatnonzero(present.take(points)), "right") - 1] = True
    if changing.any():
        others = _fold("\n".join(words.filter(changing).to_pylist())).split("\n")
        words = pc.replace_with_mask(words, changing, pa.array(others, pa.large_string()))
    return pc.utf8_rtrim(words, "'")


@dataclass(frozen=True, eq=False)
class WordList:
    """A language's words, commonest first: as wordfreq spells them, as `folded` does, and their share of all text."""

    spellings: pa.LargeStringArray
    words: pa.LargeStringArray
    shares: Floats

    def shares_of(self, words: pa.LargeStringArray) -> Floats:
        """The share of each of some distinct folded words, or 0."""
        # Arrow hashes the second array on each call, so that had better be the short one.
        return totals(look_up(self.words, words) + 1, self.shares, len(words) + 1)[1:]


@loaded_once
def word_list(code: str, size: str) -> WordList:
    """The "small" list ends at one in a million words. 21 languages have a "large" one, to one in 100 million."""
    if size == "large" and not _list_file(code, size).exists():
        return word_list(code, "small")
    return _read(_list_file(code, size))


@loaded_once
def commonest_words(code: str, bands: int) -> WordList:
    """The top of a list, without unpacking the rest. Band i has the words whose share is 10 ** (-i / 100)."""
    return _read(_list_file(code, "small"), bands)


def _list_file(code: str, size: str) -> Path:
    return _data_file(f"{size}_{'fil' if code == 'tl' else code}")


def _read(path: Path, most_bands: int | None = None) -> WordList:
    with gzip.open(path) as file:
        unpacker = msgpack.Unpacker(file, read_size=1 << 13)
        unpacker.read_array_header()
        unpacker.skip()
        bands = list(islice(unpacker, most_bands))
    spellings = pa.array(list(chain.from_iterable(bands)), pa.large_string())
    shares = np.repeat(10 ** (np.arange(len(bands)) / -100), list(map(len, bands)))
    return WordList(spellings, folded(spellings), shares)
