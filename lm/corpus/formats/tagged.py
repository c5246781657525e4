"""Running text with a tag on every word: heron_NN, heron/nn, or heron_NN_heron with its lemma."""

import re
from collections import Counter

from lm import progress
from lm.corpus.content import Job, Text
from lm.corpus.formats.running_text import running_text

# How the commonest tags begin in the Penn, Brown, CLAWS, Universal and Stuttgart sets.
_COMMON_TAG = re.compile(
    r"(?i)(?:NN|NP|VB|VV|JJ|RB|PRP|PP|DT|AJ|AT)[A-Z\d$]{0,2}(?:-\w\w)?|IN|CC|NOUN|VERB|ADJ[AD]?|ADV|ADP|DET|PRON|PROPN|"
    r"AUX|ART|APPR|V[VAM]FIN|NOM|VER:\w+"
)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>\n]*>|^={5,}$", re.M)
# The People's Daily corpus numbers its sentences, and brackets names of several words: [中央/n 电台/n]nt.
_SENTENCE_ID = re.compile(r"^\d{8}-\d\d-\d{3}-\d{3}/m", re.M)
_COMPOUND = re.compile(r"(?<!\S)\[(?=[^\s/]{1,40}/[^\[\]\n]{1,200}\w\][a-z])")
_STOPS = (*".!?。！？।؟",)


def _unmarked(text: str) -> str:
    return _MARKUP.sub(" ", _COMPOUND.sub("", _SENTENCE_ID.sub("", text)))


def _manner(head: str) -> tuple[str, int] | None:
    """The mark before each tag, and how many tags a word has."""
    tokens = [token for token in _unmarked(head).split() if token not in ("[", "]")]
    for mark in "_/|":
        marked = [token for token in tokens if mark in token[1:-1]]
        if len(marked) < max(3, 0.85 * len(tokens)):
            continue
        ((count, _),) = Counter(token[1:].count(mark) for token in marked).most_common(1)
        rows = [token.rsplit(mark, count) for token in marked]
        # Paths and names from programs have these marks too, but no tagged commas, nor NN and VB.
        has_punctuation = sum(row[0] in (*_STOPS, ",", "，") for row in rows) >= len(rows) / 50
        are_common = sum(any(map(_COMMON_TAG.fullmatch, row[1:])) for row in rows) > len(rows) / 2
        if count <= 3 and (
            are_common or (has_punctuation and sum(row[0][:1].isalpha() for row in rows) > len(rows) / 2)
        ):
            return mark, count
    return None


def as_tagged(content: Text, job: Job) -> list[Text] | None:
    head = content.text[:3_000]
    if sum(map(head.count, "_/|")) < max(3, head.count(" ") / 20) or (manner := _manner(head)) is None:
        return None
    lines = [
        [token.rsplit(*manner)[0].replace("\\/", "/") or token[0] for token in line.split() if token not in ("[", "]")]
        for line in progress.tiny_steps(_unmarked(content.text).split("\n"))
    ]
    # Taggers write a sentence a line. Where full stops fall within the lines instead, the lines are only wrapped.
    within = sum(word in _STOPS for line in lines for word in line[:-2])
    filled = [line for line in lines if line]
    at_ends = sum(line[-1] in _STOPS for line in filled)
    is_wrapped = within > at_ends or 0 < at_ends < len(filled) / 2 or len(filled) == sum(map(len, filled))
    paragraphs: list[list[str]] = [[]]
    for line in lines:
        paragraphs[-1] += line
        if not (line and is_wrapped):
            paragraphs.append([])
    job.notes.append("Read as an annotated corpus, and kept its words without their tags")
    return [Text("\n\n".join(running_text(words) for words in progress.tiny_steps(paragraphs) if words))]
