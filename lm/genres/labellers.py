"""Whether a corpus could teach a classifier to label other texts, judged without counting its words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lm.corpus.corpus import Corpus
from lm.corpus.makeup import group_columns
from lm.genres.folds import known_labels


class Labeller(NamedTuple):
    """The `labels` that have two documents or more: its own, or else the values of a `column`."""

    labels: Sequence[str]
    language: str | None
    column: str | None = None


def _testable(corpus: Corpus) -> tuple[str, ...]:
    sizes = corpus.documents["label"].value_counts()
    enough = set(sizes.index[sizes > 1])
    return tuple(label for label in known_labels(corpus) if label in enough)


def of_corpus(corpus: Corpus, language: Callable[[], str | None]) -> Labeller | None:
    """The corpus need not have its text, and the language is only asked for if it matters."""
    if len(labels := _testable(corpus)) > 1:
        return Labeller(labels, language())
    for column in group_columns(corpus):
        if len(labels := _testable(corpus.grouped_by(column, prefix=True))) > 1:
            return Labeller(labels, language(), column)
    return None


def suits(labeller: Labeller, languages: Sequence[str]) -> bool:
    """Where the language of either is mixed or unknown, it may."""
    return not languages or not labeller.language or labeller.language in languages
