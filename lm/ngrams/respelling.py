"""The known word that an unknown one was surely meant to be. A word that the corpus merely lacks is left alone."""

import unicodedata

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from lm.languages.word_frequencies import folded, word_list
from lm.ngrams.symbols import Symbols
from lm.strings import as_strings

_SHORTEST_EDITED = 5
_MOST_MARKS = 3
_FAR_COMMONER = 10


def respelled(symbols: Symbols, term: str, edit: bool = True) -> str | None:
    """There must be just one candidate, and the language's word frequencies must speak for it.

    It may differ in accents and apostrophes, if it is far commoner: dont is don't, but were is not we're. With `edit`
    it may differ in one letter, if what was typed is long and no word at all: drinc is drink, but drank is not.
    """
    # For a text too short or mixed to have a language, the English list has the most words of other languages too.
    language = symbols.tokenizer.language or "en"
    if symbols.tokenizer.stem:
        return None
    terms = symbols.terms.to_pylist()
    distances = process.cdist([term], terms, scorer=OSA.distance, score_cutoff=_MOST_MARKS)[0]
    bare = _bare(term)
    found = alike = [terms[each] for each in np.flatnonzero(distances <= _MOST_MARKS) if _bare(terms[each]) == bare]
    if not alike and edit and len(term) >= _SHORTEST_EDITED and term.isalpha():
        found = [terms[each] for each in np.flatnonzero(distances == 1)]
    if len(found) != 1:
        return None
    typed, known = (word_list(language, "small").shares_of(folded(as_strings([each])))[0] for each in (term, *found))
    if alike:
        return found[0] if known >= _FAR_COMMONER * typed else None
    is_word = typed or word_list(language, "large").shares_of(folded(as_strings([term])))[0] * 1000 > known
    return found[0] if known and not is_word else None


def _bare(term: str) -> str:
    letters = unicodedata.normalize("NFD", term.replace("'", ""))
    return letters if letters.isascii() else "".join(each for each in letters if not "\u0300" <= each < "\u0370")
