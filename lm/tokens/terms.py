"""From spellings to terms. This runs once for each distinct spelling, never for each token."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import Stemmer

from lm.arrays import Ints, Mask
from lm.languages.elisions import APOSTROPHES
from lm.languages.han import simplified
from lm.languages.recitation import without_recitation
from lm.parallel import blocks, thread_map
from lm.strings import as_strings, look_up, matching
from lm.tokens.chunks import FILLERS, INVISIBLES, MAKESHIFT_APOSTROPHES, ZERO_WIDTH_JOINERS
from lm.tokens.settings import Tokenizer

# Letters that nothing below changes but for their case, alone or side by side: most of the Latin, Greek, Cyrillic and
# Arabic ones, kana, Han and Hangul. Spellings of only these never leave Arrow.
SETTLED = "À-ÖØ-öø-įĴ-ľŁ-žΑ-ΡΤ-Ωά-ώЀ-ҁҊ-ӿ\u0621-\u063f\u0641-\u064aぁ-ゖァ-ヺ一-鿿가-힣"
_PLAIN = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES), INVISIBLES)
# Joiners spell words in Persian and Indic scripts. After a Latin, Greek or Cyrillic letter they only steer ligatures.
_LIGATURE_HINT = re.compile(f"(?<=[\u0041-\u052f])[{ZERO_WIDTH_JOINERS}]+")
# Other shapes of ordinary letters and digits: long s, ligatures, subscripts, Arabic and Hebrew presentation forms, and
# full-width and mathematical letters. NFKC on everything would also turn nº into no, and take Thai vowels apart.
_SHAPES = re.compile("[ſẛĲĳĿŀǄ-ǌ₀-₉\ufb00-\ufdf9\ufe70-\ufefc\uff10-\uff9f\U0001d400-\U0001d7ff]+")
# Most writers of Hebrew and Arabic leave out the vowel points, or add one here and there. A lone one is kept.
_POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u0652\u0656-\u065e\u0670"
_UNSPOKEN = re.compile(f"(?<=.)[{_POINTS}{FILLERS}]+")
_BRACKETED = re.compile(r"\[([^]\n]+)\]")
_MAKESHIFT = re.compile(f"[{MAKESHIFT_APOSTROPHES}]")
_GERESH, _GERSHAYIM = re.compile("(?<=[א-ת])'"), re.compile('(?<=[א-ת])["”]')


def normalise(spellings: pa.LargeStringArray, tokenizer: Tokenizer) -> pa.LargeStringArray:
    """The term that each spelling counts as."""
    parts = thread_map(lambda part: _normalise(spellings[part], tokenizer), blocks(max(len(spellings), 1), 1 << 16))
    terms = pa.concat_arrays(parts)
    if tokenizer.lowercase and any(pc.any(pc.match_substring(part, "ı")).as_py() for part in parts):
        terms = _with_dotless_i(spellings, terms, tokenizer)
    if tokenizer.by_character and not tokenizer.punctuation:
        terms = pc.replace_substring(terms, "'", "")
    return terms


def _normalise(spellings: pa.LargeStringArray, tokenizer: Tokenizer) -> pa.LargeStringArray:
    if tokenizer.name == "words":
        spellings = _in_plain_letters(spellings)
    if tokenizer.simplified:
        spellings = as_strings([*map(simplified, spellings.to_pylist())])
    terms = pc.utf8_lower(spellings) if tokenizer.lowercase else spellings
    wide = matching(spellings, rf"[^\x00-\x7f{SETTLED}]")
    if wide.any():
        text = "\n".join(spellings.filter(wide).to_pylist())
        if tokenizer.name != "whitespace":
            text = _LIGATURE_HINT.sub("", text.translate(_PLAIN))
        if tokenizer.name == "words":
            text = _GERSHAYIM.sub("״", _GERESH.sub("׳", text))
        text = unicodedata.normalize("NFC", text)
        if tokenizer.lowercase:
            text = _lower(text)
        terms = pc.replace_with_mask(terms, wide, pa.array(text.split("\n"), pa.large_string()))
    return terms


def _in_plain_letters(spellings: pa.LargeStringArray) -> pa.LargeStringArray:
    """ſhip as ship, won´t as won't, ret[ur]n as return, and كَتـــب as كتب."""
    odd = matching(spellings, rf"[^\x00-Za-z{SETTLED}]")
    if not odd.any():
        return spellings
    text = _MAKESHIFT.sub("'", "\n".join(spellings.filter(odd).to_pylist()))
    text = _SHAPES.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]).replace(" ", ""), text)
    text = _BRACKETED.sub(r"\1", _UNSPOKEN.sub("", without_recitation(text)))
    return pc.replace_with_mask(spellings, odd, pa.array(text.split("\n"), pa.large_string()))


def stems(terms: pa.LargeStringArray, language: str) -> pa.LargeStringArray:
    stemmed = pa.array(Stemmer.Stemmer(language, 0).stemWords(terms.to_pylist()), pa.large_string())
    return pc.if_else(pc.equal(stemmed, ""), terms, stemmed)


def _lower(text: str) -> str:
    """Python knows Greek final sigma, but would turn Turkish İ into i and a combining dot."""
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower())


def _with_dotless_i(
    spellings: pa.LargeStringArray, terms: pa.LargeStringArray, tokenizer: Tokenizer
) -> pa.LargeStringArray:
    """In Turkish, I is the capital of ı. Read it so in a word that looks Turkish or that the text also has with ı."""
    if tokenizer.name == "words":
        spellings = _in_plain_letters(spellings)
    capitals = pc.match_substring(spellings, "I")
    written, dotted, known = spellings.filter(capitals), terms.filter(capitals), terms.filter(pc.invert(capitals))
    composed = (unicodedata.normalize("NFC", each.as_py().translate(_PLAIN)) for each in written)
    dotless = pa.array((_lower(each.replace("I", "ı")) for each in composed), pa.large_string())

    def is_known(words: pa.LargeStringArray) -> Mask:
        """Only the few words are hashed, not the whole vocabulary."""
        return look_up(words, known.filter(pc.is_in(known, words))) >= 0

    is_turkish = matching(written, "[ıİğĞ]") | is_known(dotless) & ~is_known(dotted)
    return pc.replace_with_mask(terms, capitals, pc.if_else(is_turkish, dotless, dotted))


def sorted_vocabulary(terms: pa.LargeStringArray) -> tuple[pa.LargeStringArray, Ints]:
    """The distinct terms in code point order, and the place of each given term among them."""
    order = pc.sort_indices(terms).to_numpy().astype(np.int32)
    terms, first = terms.take(order), np.ones(len(terms), bool)
    first[1:] = pc.not_equal(terms[1:], terms[:-1]).to_numpy(zero_copy_only=False)
    places = np.empty(len(terms), np.int32)
    places[order] = np.cumsum(first, dtype=np.int32) - 1
    return terms.filter(first), places
