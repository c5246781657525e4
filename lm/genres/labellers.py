"""Whether a corpus could teach a classifier to label other texts, judged without counting its words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lm.corpus.corpus import Corpus
from lm.corpus.known import known_labels
from lm.corpus.makeup import group_columns


class Labeller(NamedTuple):
    """The `labels` that have two documents or more: its own, or else the values of a `column`."""

    labels: Sequence[str]
    language: str | None
    column: str | None = None


def _testable(corpus: Corpus) -> tuple[str, ...]:
    sizes = corpus.documents["label"].value_counts()
    enough = set(sizes.index[sizes > 1])
    return tuple(label for label in known_labels(corpus) if label in enough)


def of_corpus(corpus: Corpus, language: Callable[[], str | None]) -> list[Labeller]:
    """By its labels, and by the column that would make the best other groups, such as a rating.

    The corpus need not have its text, and the language is only asked for if it matters.
    """
    found: dict[str | None, tuple[str, ...]] = {None: _testable(corpus)}
    for column in group_columns(corpus):
        if (labels := _testable(corpus.grouped_by(column, prefix=True))) != found[None] and len(labels) > 1:
            found[column] = labels
            break
    found = {column: labels for column, labels in found.items() if len(labels) > 1}
    code = language() if found else None
    return [Labeller(labels, code, column) for column, labels in found.items()]


def suits(labeller: Labeller, languages: Sequence[str]) -> bool:
    """Where the language of either is mixed or unknown, it may."""
    return not languages or not labeller.language or labeller.language in languages
