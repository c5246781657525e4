"""Words in the order of a dictionary: été before vu, Zola beside zone, and Swedish å after z."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Ints

# In each run, the letters after the first are letters in their own right, and follow it. "=" joins equals.
# Any other accent only decides between words that are otherwise alike.
_EVERYWHERE = "г<ґ д<ђ е<є з<ѕ и<і<ї<й<ј л<љ н<њ т<ћ ч<џ ب<پ ت<ٹ ج<چ د<ڈ ر<ڑ ز<ژ ق<ك=ک<گ"
_SWEDISH = "z<å<ä=æ<ö=ø"
_DANISH = "z<æ=ä<ø=ö<å=aa"
_ALPHABETS = {
    "cs": "c<č h<ch r<ř s<š z<ž",
    "da": _DANISH,
    "es": "n<ñ",
    "fa": "ن<و<ه<ی=ي",
    "fi": _SWEDISH,
    "hu": "c<cs d<dz<dzs g<gy l<ly n<ny o<ö=ő s<sz t<ty u<ü=ű z<zs",
    "is": "a<á d<ð e<é i<í o<ó u<ú y<ý z<þ<æ=ä<ö=ø<å",
    "lt": "c<č h<i=į=y s<š z<ž",
    "lv": "a<ā c<č e<ē g<ģ i<ī k<ķ l<ļ n<ņ s<š u<ū z<ž",
    "mk": "д<ѓ т<ќ",
    "nb": _DANISH,
    "pl": "a<ą c<ć e<ę l<ł n<ń o<ó s<ś z<ź<ż",
    "ro": "a<ă<â i<î s<ș=ş t<ț=ţ",
    "sh": "c<č<ć d<dž<đ l<lj n<nj s<š z<ž",
    "sk": "a<ä c<č h<ch o<ô r<ř s<š z<ž",
    "sl": "c<č<ć d<đ s<š z<ž",
    "sv": _SWEDISH,
    "tl": "n<ñ<ng",
    "tr": "c<ç g<ğ h<ı o<ö s<ş u<ü",
    "ur": "ن<ں<و<ہ<ھ<ی<ے",
    "vi": "a<ă=ằ=ẳ=ẵ=ắ=ặ<â=ầ=ẩ=ẫ=ấ=ậ d<đ e<ê=ề=ể=ễ=ế=ệ o<ô=ồ=ổ=ỗ=ố=ộ<ơ=ờ=ở=ỡ=ớ=ợ u<ư=ừ=ử=ữ=ứ=ự",
}
# Letters that Unicode does not take apart, and katakana, which sort with hiragana.
_VARIANTS = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ς": "σ"}
_KANA = {chr(point + 0x60): chr(point) for point in range(0x3041, 0x3097)}
_ACCENTS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u3099\u309a·"
_LAST = 0x10FF00


def _stand_ins(language: str | None) -> dict[str, str]:
    """What each letter is sorted as: Swedish å as a z, and then a character that is later than any letter."""
    letters = _VARIANTS | _KANA if language == "ja" else dict(_VARIANTS)
    for run in f"{_EVERYWHERE} {_ALPHABETS.get(language or '', '')}".split():
        first, *later = run.split("<")
        for place, equals in enumerate(later):
            letters |= dict.fromkeys(equals.split("="), first + chr(_LAST + place))
    return letters


def alphabetical_places(words: pa.LargeStringArray, language: str | None) -> Ints:
    """The place of each of some distinct words, from 0. Letters decide first, then accents, and then capitals."""
    letters = lower = pc.utf8_lower(words)
    stand_ins = _stand_ins(language)
    for letter in sorted(stand_ins, key=len, reverse=True):
        if pc.any(pc.match_substring(lower, letter)).as_py():
            letters = pc.replace_substring(letters, letter, stand_ins[letter])
    keys = {
        "letters": pc.replace_substring_regex(pc.utf8_normalize(letters, "NFKD"), f"[{_ACCENTS}]", ""),
        "accents": pc.replace_substring_regex(pc.utf8_normalize(lower, "NFD"), f"[^{_ACCENTS}]", " "),
        "capitals": pc.utf8_swapcase(words),
    }
    order = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys]).to_numpy()
    return np.argsort(order).astype(np.int32)
