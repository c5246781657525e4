"""What a page or a full report opens on, before the user has chosen anything."""

import numpy as np

from lm.arrays import descending
from lm.corpus.corpus import Corpus
from lm.corpus.editing import labelled_by
from lm.tokens.tokens import Tokens

WHOLE = "text"
_HANDFUL = 7
_FAMILIAR = ("English", "Dutch", "German", "French", "Italian", "Spanish", "Finnish")


def largest_labels(corpus: Corpus) -> list[str]:
    """A readable handful: those with the most documents."""
    return sorted(corpus.documents["label"].value_counts().index[:_HANDFUL])


def genre_labels(corpus: Corpus) -> list[str]:
    """Comedy against tragedy among Shakespeare's four genres, and otherwise every label."""
    return ["comedy", "tragedy"] if corpus.labels == ["comedy", "history", "romance", "tragedy"] else corpus.labels


def language_labels(corpus: Corpus) -> list[str]:
    return list(_FAMILIAR) if set(_FAMILIAR) <= set(corpus.labels) else largest_labels(corpus)


def grouping(corpus: Corpus) -> str:
    """The column to compare texts by: the label, else the name if there are only a few documents, else `WHOLE`."""
    return "label" if corpus.labels else "name" if 1 < len(corpus) <= 2 * _HANDFUL else WHOLE


def grouped(corpus: Corpus, column: str) -> Corpus:
    return corpus if column == "label" else labelled_by(corpus, None if column == WHOLE else column)


def word(tokens: Tokens) -> str:
    """A word worth reading in context: common, but past the articles and pronouns that head every list."""
    tokens.require_text()
    common = tokens.terms(descending(tokens.counts)[:150])
    return "love" if "love" in common else max(common, key=lambda term: min(len(term), 6))


def prompt(tokens: Tokens) -> str:
    """The commonest opening of the first few thousand sequences, so that a model has something to go on."""
    tokens.require_text()
    if tokens.tokenizer.by_character:
        return "".join(tokens.terms(tokens.ids[:2]))
    starts = tokens.sequence_offsets[:-1][np.diff(tokens.sequence_offsets) > 2][:5000]
    openings, counts = np.unique(tokens.ids[starts[:, None] + np.arange(2)], axis=0, return_counts=True)
    return " ".join(tokens.terms(openings[counts.argmax()])) + " " if len(starts) else ""
