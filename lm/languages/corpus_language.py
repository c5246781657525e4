"""The one language that a corpus is in, if it has one.

Every first tokenising waits for this, so it reads a small sample of the text and only the top of each word list. Half
of any text is its language's commonest few hundred words. identification.py can tell more from a single rare word, and
takes seconds to load.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Floats, Ints, descending, totals
from lm.languages.elisions import spaced
from lm.languages.word_frequencies import SCRIPTS, WordList, commonest_words, folded, in_latin, scripts_of, word_list
from lm.strings import as_strings, matching, utf8_buffer

_PASSAGES, _PASSAGE_BYTES = 48, 300
_LISTED_TERMS = 2000
# Down to one word in 10,000.
_BANDS = 401
# Log odds. A few words are likelier to be English than anything else, and a language must be well ahead to be named.
_ENGLISH_START, _LEAD, _CLEAR_LEAD = 2.0, 3.0, 10.0
# Dutch's list knows seven tenths as much of Afrikaans as of Dutch.
_SURELY_KNOWN, _LEAST_KNOWN = 0.85, 0.8
_MOST_FOREIGN = 0.1
_ADDRESS = r"\S*(://|www\.|@)\S*"
_BETWEEN_WORDS = "[^\\pL\\pM'’·\u200c]+"
_UNSPACED = "[\u3005-\u30ff\u3400-\u9fff]"


def sample_of(texts: pa.ChunkedArray, offsets: Ints) -> list[str]:
    """Passages from documents, given the offset that each would have were their bytes put end to end."""
    passages, filled = [], np.flatnonzero(np.diff(offsets))

    def holding(points: Ints) -> Ints:
        return offsets[np.searchsorted(offsets, points, "right") + np.array([[-1], [0]])]

    for start, stop in sample_passages(offsets[-1], len(filled), lambda ranks: offsets[filled[ranks]], holding):
        row = np.searchsorted(offsets, start, "right") - 1
        text, _ = utf8_buffer(max(texts[row : row + 1].chunks, key=len))
        passages.append(text[start - offsets[row] : stop - offsets[row]].tobytes().decode(errors="ignore"))
    return passages


def language_of_passages(passages: list[str]) -> str | None:
    return _language(passages, np.ones(len(passages)))


def language_of_list(terms: pa.LargeStringArray, counts: Ints) -> str | None:
    """From a word-frequency list. Its commonest terms count as often as they would in a sample of running text."""
    common = descending(counts)[:_LISTED_TERMS]
    weights = counts[common] / max(counts[common].sum() / _LISTED_TERMS, 1)
    return _language(terms.take(common).to_pylist(), weights)


def sample_passages(
    size: int, documents: int, start_of: Callable[[Ints], Ints], holding: Callable[[Ints], Ints]
) -> list[tuple[int, int]]:
    """Passages within documents. Half are spread over the bytes and half over the documents, long or short.

    Empty documents do not count. `start_of` gives the first bytes of some by their numbers, and `holding` a row of
    starts and a row of stops for those that hold some bytes.
    """
    if not size:
        return []
    # Even steps could keep time with documents that alternate between two languages.
    first, second, within = np.random.default_rng(0).random((3, _PASSAGES))
    by_byte = (np.arange(_PASSAGES) + first) / _PASSAGES * size
    opening, closing = holding(start_of(((np.arange(_PASSAGES) + second) / _PASSAGES * documents).astype(int)))
    points = np.concatenate([by_byte, opening + within * (closing - opening)]).astype(np.int64)
    starts = np.unique(points - (points - holding(points)[0]) % _PASSAGE_BYTES)
    stops = np.minimum(starts + _PASSAGE_BYTES, holding(starts)[1])
    return list(zip(starts.tolist(), stops.tolist(), strict=True))


def _words(passages: list[str]) -> tuple[pa.LargeStringArray, Ints]:
    """The words as the lists have them, and the passage of each. A Chinese or Japanese character counts as one."""
    texts = pc.replace_substring_regex(as_strings(spaced(each, None) for each in passages), _ADDRESS, " ")
    pieces = pc.split_pattern_regex(pc.replace_substring_regex(texts, _UNSPACED, r" \0 "), _BETWEEN_WORDS)
    words = pc.utf8_ltrim(folded(pc.list_flatten(pieces)), "'")
    kept = matching(words, ".")
    return words.filter(kept), pc.list_parent_indices(pieces).to_numpy()[kept]


@dataclass(frozen=True, eq=False)
class _Fit:
    """How well the word list of one language explains some distinct words."""

    code: str
    scores: Floats
    total: float
    known: float
    """The share of the text that the list has, as a part of the share that it has of the language at large."""


def _fit(code: str, listed: WordList, words: pa.LargeStringArray, counts: Floats) -> _Fit:
    shares = listed.shares_of(in_latin(words) if code == "sh" else words)
    # A word that a list lacks is taken to be ten times rarer than its last.
    scores = np.log(np.maximum(shares, listed.shares[-1] / 10))
    # Saying a word again adds little evidence.
    total = scores @ np.log2(1 + counts) + (_ENGLISH_START if code == "en" else 0)
    return _Fit(code, scores, total, counts[shares > 0].sum() / counts.sum() / listed.shares.sum())


def _winner(fits: list[_Fit], words: pa.LargeStringArray, counts: Floats) -> _Fit | None:
    """Where the commonest words leave it open, the whole lists of the best few languages decide."""
    ranked = sorted(fits, key=lambda fit: -fit.total)
    rivals = {fit.code: fit for fit in ranked[:3] if fit.total > ranked[0].total - _CLEAR_LEAD}
    # Korean's list has parts of words, and its script no rival.
    if len(rivals) == 1 and (ranked[0].known >= _SURELY_KNOWN or "ko" in rivals):
        return ranked[0]
    closer = [_fit(code, word_list(code, "small"), words, counts) for code in rivals]
    best, *others = sorted(closer, key=lambda fit: -fit.total)
    if best.known < _LEAST_KNOWN or any(fit.total > best.total - _LEAD for fit in others):
        return None
    return rivals[best.code]


def _language(passages: list[str], weights: Floats) -> str | None:
    words, passage = _words(passages)
    scripts, weights = scripts_of(words), weights[passage]
    script = totals(scripts, weights, 1).argmax()
    if script == len(SCRIPTS) or not weights.any():
        return None
    own = scripts == script
    distinct = words.filter(own).dictionary_encode()
    words, which = distinct.dictionary, distinct.indices.to_numpy()
    counts = totals(which, weights[own])
    fits = [_fit(code, commonest_words(code, _BANDS), words, counts) for code in SCRIPTS[script].readers]
    if not (best := _winner(fits, words, counts)):
        return None
    # A passage is foreign if it is mostly in another script, or if another language is clearly ahead in it.
    foreign = totals(passage, own) < np.bincount(passage) / 3
    for fit in fits:
        foreign |= totals(passage[own], (fit.scores - best.scores)[which], len(foreign)) > _CLEAR_LEAD
    return best.code if np.average(foreign[passage], weights=weights) <= _MOST_FOREIGN else None
