"""The dictionary form of a word, from simplemma. A form has one lemma, whatever its context."""

import pyarrow as pa
from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries import StreamDictionaryFactory

from lm.errors import InputError
from lm.languages.word_frequencies import LANGUAGES
from lm.memo import loaded_once
from lm.strings import as_strings

_UNLISTED = {"bn", "ja", "ko", "ta", "ur", "vi", "zh"}
# These lists too often put different words under one root, as Indonesian "crime" under "evil".
_UNRELIABLE = {"fa", "he", "id", "ms", "tl"}
WITH_LEMMAS = frozenset(LANGUAGES) - _UNLISTED - _UNRELIABLE
_SOURCE_CODES = {"sh": "hbs"}


def lemmas(words: pa.LargeStringArray, language: str) -> pa.LargeStringArray:
    """The lemma of each word in lower case, or null where the dictionary lacks the word. Nothing is guessed."""
    if language not in WITH_LEMMAS:
        raise InputError(f"There is no dictionary of word forms for {LANGUAGES.get(language, language)}.")
    code = _SOURCE_CODES.get(language, language)
    found = (_dictionary(code).get_lemma(word, code) for word in words.to_pylist())
    return as_strings([lemma and lemma.lower() for lemma in found])


@loaded_once
def _dictionary(code: str) -> DictionaryLookupStrategy:
    """Left packed: as a Python dict, Polish takes 380 MB and twice as long to load."""
    factory = StreamDictionaryFactory()
    factory.get_dictionary(code)
    return DictionaryLookupStrategy(factory)
