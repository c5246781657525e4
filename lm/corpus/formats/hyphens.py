"""Words that were broken at the end of a line, told from compounds that happen to end one."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm import progress
from lm.corpus.content import Job
from lm.languages.corpus_language import language_of_passages, sample_of
from lm.languages.word_frequencies import folded, word_list
from lm.strings import as_strings

_NOTE = "Joined words that were broken across lines"
_BREAK = re.compile(r"[-\xad\u2010¬](?<=[^\W\d_].) {0,2}\n[ \t]{0,40}(?=([^\W\d_]{1,40}))")
_LAST_WORD = re.compile(r"[^\W\d_]+\Z")
_WORD = re.compile(r"\w+(?:-\w+)*")
# Typesetters break one line in 5 to 50. In a text with far fewer, such a hyphen is the author's own, or a dash.
_MOST_LINES_PER_BREAK = 200
_ENOUGH_BREAKS = 10
_SAMPLES, _SAMPLE_SIZE = 10, 5_000
# These write a new compound as one word, and leave a hyphen hanging only before "and" or "or": Ein- und Ausgang.
_CLOSED_COMPOUNDS = ("da", "de", "fi", "hu", "is", "nb", "nl", "sv")
_CONJUNCTIONS = re.compile("und|oder|bzw|sowie|en|of|och|og|eller|ja|tai|és|vagy|eða")

_Halves = tuple[str, str]


def _halves(found: re.Match[str]) -> _Halves:
    first = _LAST_WORD.search(found.string[max(found.start() - 40, 0) : found.start()])
    return first[0] if first else "", found[1]


def _whole_by_word_list(text: str, doubtful: Collection[_Halves]) -> set[_Halves]:
    """fisher-men is a listed word, assigna- is not one, and -ing is an ending. That leaves well-known a compound."""
    strings = as_strings([text])
    sample = sample_of(pa.chunked_array([strings]), np.array([0, pc.binary_length(strings)[0].as_py()]))
    code = language_of_passages(sample) or "en"
    listed = word_list(code, "small")
    forms = list({form for first, second in doubtful for form in (first, second, first + second)})
    distinct = folded(as_strings(forms)).dictionary_encode()
    shares = dict(zip(forms, listed.shares_of(distinct.dictionary)[distinct.indices.to_numpy()], strict=True))

    @cache
    def is_ending(word: str) -> bool:
        progress.checkpoint()
        ending = pc.ends_with(listed.words, word.lower()).to_numpy(zero_copy_only=False)
        return listed.shares[ending].sum() > 20 * shares[word]

    def is_whole(first: str, second: str) -> bool:
        # The lists hold common slips too, such as чтото, but those are rare beside their halves.
        if shares[first + second] > shares[first] * shares[second] / 10:
            return True
        if code in _CLOSED_COMPOUNDS:
            return not _CONJUNCTIONS.fullmatch(second)
        return not shares[second] or is_ending(second) or (not shares[first] and shares[second] < 1e-5)

    return {halves for halves in doubtful if is_whole(*halves)}


def _whole_words(text: str, breaks: Collection[_Halves]) -> set[_Halves]:
    """How the text writes the word elsewhere decides. Failing that, a capital marks a compound: Anglo-Saxon."""
    progress.checkpoint()
    runs = pc.utf8_split_whitespace(as_strings([text])).flatten().unique()
    written = Counter(_WORD.findall(" ".join(set(map(str.lower, runs.to_pylist())))))
    whole, doubtful = set(), set()
    for first, second in breaks:
        joined, compound = written[(first + second).lower()], written[f"{first}-{second}".lower()]
        if joined and joined >= compound:
            whole.add((first, second))
        elif not compound and not (second[0].isupper() and first[-1:].islower()):
            doubtful.add((first, second))
    progress.checkpoint()
    return whole | _whole_by_word_list(text, doubtful) if doubtful else whole


def mend_typeset(text: str, job: Job) -> str:
    """Join har-/bour, and close up well-/known, in a text whose lines are known to be the printer's."""
    if job.options.keep_hyphens or not (breaks := set(map(_halves, _BREAK.finditer(text)))):
        return text
    whole = _whole_words(text, breaks)
    job.notes.append(_NOTE)
    return _BREAK.sub(lambda found: "" if found[0][0] == "\xad" or _halves(found) in whole else "-", text)


def _may_continue(found: re.Match[str]) -> bool:
    """A new speaker or line of verse does not finish a word that was cut off."""
    return not found[1][0].isupper() and not found.string.startswith("\t", found.end(1))


def _places_to_join(text: str) -> set[int]:
    breaks = {found.start(): _halves(found) for found in _BREAK.finditer(text) if _may_continue(found)}
    if not breaks or len(breaks) * _MOST_LINES_PER_BREAK <= text.count("\n"):
        return set()
    whole = _whole_words(text, set(breaks.values()))
    places = {place for place, halves in breaks.items() if halves in whole}
    # Where most are compounds, the lines were wrapped at hyphens already there, and arm-/chair is one too.
    return set() if len(breaks) >= _ENOUGH_BREAKS and len(places) < len(breaks) / 2 else places


def may_be_wrapped(sample: str) -> bool:
    """Whether `mend_wrapped` could change the text that this was drawn from, with room for the luck of the draw."""
    return 2 * sum(map(_may_continue, _BREAK.finditer(sample))) * _MOST_LINES_PER_BREAK > sample.count("\n")


def _sample(text: str) -> str:
    return " ".join(text[start : start + _SAMPLE_SIZE] for start in range(0, len(text), len(text) // _SAMPLES))


def mend_wrapped(text: str, job: Job) -> str:
    """Join har-/bour in plain text that was copied from print. Any other line stays as it is."""
    if job.options.keep_hyphens or (len(text) > _SAMPLES * _SAMPLE_SIZE and not _places_to_join(_sample(text))):
        return text
    if not (places := _places_to_join(text)):
        return text
    job.notes.append(_NOTE)
    return _BREAK.sub(lambda found: "" if found.start() in places else found[0], text)
