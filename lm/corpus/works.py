"""Which documents belong together, so that a model is never tested on one after it was trained on another.

A model that has read chapter 1 of Emma knows chapter 2 by the name Knightley, and one that has read Nixon in 1970 knows
him in 1971. Neither says how it would do on a new book or a new president.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lm.arrays import Ints, Mask
from lm.corpus import values
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import duplicate_groups
from lm.corpus.filters import column_of
from lm.corpus.grouping import holds_years
from lm.memo import once_for_each
from lm.strings import as_series, as_strings

_SPLIT_FROM = ("play", "work")
_PARTS = (
    "ch|chap|chp|chapter|pt|part|vol|volume|book|bk|act|scene|canto|section|sec|page|pg|line|episode|ep|chunk|segment|"
    "seg|sample|excerpt|chapitre|partie|tome|livre|acte|kap|kapitel|teil|band|bd|buch|akt|cap|capítulo|capitulo|"
    "capitolo|parte|tomo|libro|hoofdstuk|deel|rozdział|tom|глава|часть|том|книга"
)
# Hound_ch01, Hound (Part II) The Moor, HoundChapter3, Friends S01E02 and 红楼梦第三回, each from its number on.
_FROM_THE_PART = (
    rf"(?i)[^\pL\pN]+(?:(?:{_PARTS})(?:[ ._#-]*\d+|[ ._-]+[ivxlc]+(?:\PL|$))|s\d+ ?e\d+).*"
    r"|(?-i:Ch|Chap|Chapter|Part|Vol)\d.*|第[\d一二三四五六七八九十百千〇零]+[章回卷].*"
)
_OPENING_PART = rf"(?i)^(?:{_PARTS})[ ._#-]*\d+[^\pL\pN]*"
_OUTER_NUMBERS = r"^\PL+|\PL+$"
# A number under such a heading says who or which, where any other says how much.
_WHO_OR_WHICH = re.compile(
    r"(?i)(?<![a-z])(author|aut(eu|o)r|writer|poet|speaker|sender|user|participant|respondent|interviewee|informant|"
    r"student|patient|subject(?=.?(id|n))|president|artist|book|novel|work|thread|conversation|session|interview)s?"
    r"[ _.-]?(id|no|nr|number|name)?$|(?-i:[a-z]I[Dd]$)|[ _.-]id$"
)
# Documents with one value may differ in label this often at most: in all, and as a share of how often any two do.
_MOST_MIXED, _MOST_OF_CHANCE = 0.15, 0.25
_FEWEST_WITH_SIBLINGS = 0.1
# The labels with two groups or more must hold this share of the documents.
_ENOUGH = 2 / 3


@dataclass(frozen=True, eq=False)
class Works:
    """The number of each document's group. Copies always share one.

    `unit` is what else a group's documents have in common: "work", "folder" or the heading of a column.
    """

    groups: Ints
    unit: str | None = None
    column: str | None = None
    """The column that tells the groups."""
    lone: tuple[str, ...] = ()
    """Labels that are all one work, whose parts could therefore not be kept together."""


def groups_in_each(groups: Ints, classes: Ints) -> Ints:
    """How many groups each class has a document of. A class of -1 is none."""
    size, labelled = classes.max(initial=-1) + 1, classes >= 0
    return np.bincount(
        pd.unique(groups[labelled].astype(np.int64) * size + classes[labelled]) % max(size, 1), None, size
    )


def are_enough(kept: Mask, classes: Ints) -> bool:
    """Whether these classes alone would still be the comparison that was asked for."""
    sizes = np.bincount(classes[classes >= 0], minlength=len(kept))
    return kept.sum() >= min(2, len(kept)) and sizes[kept].sum() >= _ENOUGH * sizes.sum()


def _classes(corpus: Corpus, labels: list[str]) -> Ints:
    return pd.Index(labels).get_indexer(corpus.documents["label"]) if labels else np.zeros(len(corpus), np.intp)


def by_column(corpus: Corpus, labels: list[str], heading: str) -> Works:
    """Documents with the same value in a column belong together, whatever their labels."""
    groups = _with_copies(_codes(column_of(corpus.documents, heading)), corpus, _classes(corpus, labels))
    return Works(groups) if heading == "id" else Works(groups, heading, heading)


def find_works(corpus: Corpus, labels: list[str]) -> Works:
    """The largest groups that leave these labels something to learn from. With no labels, all documents are of one."""
    classes, parts = _classes(corpus, labels), _parts(corpus)
    rows = classes >= 0
    columns = sorted(_by_columns(corpus, classes), key=lambda each: len(pd.unique(each.groups[rows])))
    for option in chain(columns, _by_numbered_names(corpus, classes), [parts]):
        if option is parts or not _is_within(option.groups[rows], parts.groups[rows]):
            groups = _with_copies(option.groups[_firsts(parts.groups)], corpus, classes)
            if are_enough(has_several := groups_in_each(groups, classes) > 1, classes):
                return _named(replace(option, groups=groups), corpus, classes)

    # Mostly one work for each label. Those that have several still keep them whole.
    is_lone = np.append(~has_several & (groups_in_each(duplicate_groups(corpus), classes) > 1), False)
    apart = np.where(is_lone[classes], len(corpus) + np.arange(len(corpus)), parts.groups)
    lone = tuple(label for label, alone in zip(labels or [corpus.name], is_lone, strict=False) if alone)
    return _named(replace(parts, groups=_with_copies(apart, corpus, classes), lone=lone), corpus, classes)


def _named(found: Works, corpus: Corpus, classes: Ints) -> Works:
    """Without its unit, if that joins no documents of these classes."""
    groups, copies = (len(pd.unique(each[classes >= 0])) for each in (found.groups, duplicate_groups(corpus)))
    return found if groups < copies or found.lone else Works(found.groups)


def _codes(column: pd.Series) -> Ints:
    """A number for each value, and one of its own for each document that has none."""
    codes = pd.factorize(column)[0]
    return np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)


def _firsts(groups: Ints) -> Ints:
    """For each document, the row of the first of its group."""
    codes, distinct = pd.factorize(groups)
    first = np.empty(len(distinct), np.intp)
    first[codes[::-1]] = np.arange(len(codes))[::-1]
    return first[codes]


def _with_copies(groups: Ints, corpus: Corpus, classes: Ints) -> Ints:
    """Each copy goes to the group of its original, which is one with a class if there is any.

    Merging the two groups instead would let one "ok", sent by everybody, make a single group of all senders.
    """
    order, joined = np.argsort(classes < 0, kind="stable"), np.empty_like(groups)
    joined[order] = groups[order][_firsts(duplicate_groups(corpus)[order])]
    return pd.factorize(joined)[0]


def _is_within(groups: Ints, others: Ints) -> bool:
    return bool((others == others[_firsts(groups)]).all())


def _in_folder(corpus: Corpus, names: pd.Series) -> Ints:
    """Files of one name in two folders are two works. The folder is the label from before any regrouping."""
    whole = corpus.view.whole.documents if corpus.view else corpus.documents
    labels = pd.factorize(whole["label"])[0][pd.Index(whole["id"]).get_indexer(corpus.documents["id"])]
    return pd.factorize(_codes(names) * (labels.max(initial=0) + 2) + labels + 1)[0]


def _without(names: pd.Series, *patterns: str) -> pd.Series:
    """A name of which nothing is left is missing."""
    codes, distinct = pd.factorize(names)
    stems = as_strings(pd.Series(distinct, dtype="str"))
    for pattern in patterns:
        stems = pc.replace_substring_regex(stems, pattern, "")
    return pd.Series(as_series(pc.utf8_lower(stems)).replace("", None).array.take(codes, allow_fill=True))


def _titles(corpus: Corpus) -> tuple[pd.Series, str]:
    """What each document was called before it was split, and the column that says so."""
    documents = corpus.documents
    heading = next((each for each in _SPLIT_FROM if each in documents), "name")
    return values.as_text(documents[heading]).fillna(documents["name"]), heading


@once_for_each
def _parts(corpus: Corpus) -> Works:
    """What is a part by its own account: it was split from a work, or its name has a chapter's number."""
    titles, heading = _titles(corpus)
    stems = _without(titles, _FROM_THE_PART, _OPENING_PART)
    # A name alone makes no work: a table may call a thousand rows "Five stars".
    stems = stems.where(stems != titles.str.lower()) if heading == "name" else stems.fillna(titles)
    groups = _codes(stems) if heading == "play" else _in_folder(corpus, stems)
    if heading == "work" and "subfolder" in corpus.documents:
        groups = pd.factorize(groups * (len(corpus) + 1) + pd.factorize(corpus.documents["subfolder"])[0] + 1)[0]
    return Works(groups, "play" if heading == "play" else "work", heading)


def _by_numbered_names(corpus: Corpus, classes: Ints) -> Iterator[Works]:
    """Hound_01 may be a chapter, but "reviews 1" is just a row. So such names count only if they lie within labels."""
    titles, heading = _titles(corpus)
    groups = _codes(_without(titles, _OUTER_NUMBERS))
    if classes.max(initial=0) == 0 or _lies_within_labels(groups, classes):
        yield Works(groups, "work", heading)


def _by_columns(corpus: Corpus, classes: Ints) -> Iterator[Works]:
    """Folders, and the columns whose values lie within the labels."""
    documents, has_labels = corpus.documents, classes.max(initial=0) > 0
    if "subfolder" in documents:
        folders = values.as_text(documents["subfolder"])
        for level in (_without(folders, "/.*"), folders):
            yield Works(_in_folder(corpus, level), "folder", "subfolder")
    for heading in corpus.metadata_columns:
        column, names_somebody = documents[heading], bool(_WHO_OR_WHICH.search(heading))
        if heading == "subfolder" or not (names_somebody or (has_labels and _may_name(column, classes))):
            continue
        codes = _codes(column)
        if not has_labels or _lies_within_labels(codes, classes):
            yield Works(codes, heading, heading)


def _may_name(column: pd.Series, classes: Ints) -> bool:
    """Not dates or amounts. Ratings 4 and 5 lie within the label "good", but they are what that label means."""
    if values.kind(column) == "category":
        return True
    if column.dtype.kind not in "iu" or holds_years(column):
        return False
    ranges = column[classes >= 0].groupby(classes[classes >= 0]).agg(["min", "max"]).dropna().sort_values("min")
    return bool((ranges["min"].to_numpy()[1:] < ranges["max"].to_numpy()[:-1]).any())


def _lies_within_labels(groups: Ints, classes: Ints) -> bool:
    """Whether a document's siblings have its label far more surely than any other document does."""
    groups, classes = groups[classes >= 0], classes[classes >= 0]
    cells = pd.factorize(groups.astype(np.int64) * (classes.max() + 1) + classes)[0]
    siblings, alike = np.bincount(groups)[groups] - 1, np.bincount(cells)[cells] - 1
    some = siblings > 0
    if some.mean() < _FEWEST_WITH_SIBLINGS:
        return False
    by_chance = 1 - np.bincount(classes)[classes[some]].mean() / len(classes)
    return bool(1 - (alike[some] / siblings[some]).mean() <= min(_MOST_MIXED, _MOST_OF_CHANCE * by_chance))
