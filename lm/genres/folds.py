"""Which documents are compared, and which leave the training text together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from lm import limits
from lm.arrays import Ints, Mask
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import copy_groups
from lm.corpus.known import known_labels
from lm.corpus.works import Works, are_enough, by_column, find_works
from lm.errors import InputError

# A label of a few documents beside labels this many times as large is a stray, such as a slip in typing. Its model is
# nearly all smoothing, and so draws every document that has rare words.
FEW, _TIMES_AS_LARGE, _TIMES_AS_LONG = 20, 20, 10


@dataclass(frozen=True, eq=False)
class Folds:
    """For each document: its class, a place in `labels` or -1, and the group that is left out when it is tested."""

    labels: list[str]
    classes: Ints
    works: Works
    all_labels: list[str]
    """Those of the corpus that the comparison was chosen from."""
    too_small: tuple[str, ...] = ()
    """Labels that were chosen but cannot be tested, and so stay out of training."""
    origin: Corpus | None = None
    """The corpus of the compared documents, once new texts have been added to them."""

    @property
    def groups(self) -> Ints:
        return self.works.groups

    @cached_property
    def compared(self) -> Mask:
        return self.classes >= 0

    def training(self, label: int, without: int | None = None) -> Ints:
        """The documents of a class, less the group of the document in row `without`."""
        members = np.flatnonzero(self.classes == label)
        return members if without is None else members[self.groups[members] != self.groups[without]]

    def left_out(self, label: int) -> Ints:
        """For each document, how many members of a class leave with it."""
        return np.bincount(self.groups[self.classes == label], minlength=self.groups.max() + 1)[self.groups]

    def with_candidates(self, corpus: Corpus) -> "Folds":
        """With the labels that were set aside for being one work, since a new text may well be theirs."""
        labels = corpus.documents["label"]
        sizes = pd.Series(np.diff(corpus.utf8[1])).groupby(labels).sum()
        back = {label for label in self.too_small if _TIMES_AS_LONG * sizes[label] >= sizes[self.labels].median()}
        if not back:
            return self
        kept, rest = _chosen(corpus, [*self.labels, *back]), tuple(each for each in self.too_small if each not in back)
        return replace(self, labels=kept, classes=pd.Index(kept).get_indexer(labels), too_small=rest)

    def extended(self, corpus: Corpus) -> "Folds":
        """For a corpus of the compared documents and then new ones. A new one joins the group of one that it copies."""
        known, sizes = np.count_nonzero(self.compared), np.diff(corpus.utf8[1])
        groups = np.append(self.groups[self.compared], self.groups.max() + 1 + np.arange(len(corpus) - known))
        # A copy is of about the same length, so a pasted page need not be compared with whole novels.
        rows = np.flatnonzero((4 * sizes >= sizes[known:].min()) & (sizes <= 4 * sizes[known:].max()))
        _, firsts, copies = np.unique(copy_groups(corpus.select(rows)), return_index=True, return_inverse=True)
        groups[known:] = groups[rows[firsts[copies]]][rows >= known]
        classes = np.append(self.classes[self.compared], np.full(len(corpus) - known, -1))
        return replace(self, classes=classes, works=replace(self.works, groups=groups))


def make_folds(corpus: Corpus, labels: Iterable[str] | None = None, group_by: str | None = None) -> Folds:
    """Parts of one work share a group or, with `group_by`, documents with the same value in that column. Copies too."""
    chosen = _chosen(corpus, labels)
    works = find_works(corpus, chosen) if group_by is None else by_column(corpus, chosen, group_by)
    classes = pd.Index(chosen).get_indexer(corpus.documents["label"])
    sizes = np.bincount(classes[classes >= 0])
    is_stray = (sizes < FEW) & (sizes * _TIMES_AS_LARGE < np.median(sizes[classes[classes >= 0]]))
    kept = works.has_several(classes) & ~is_stray
    kept |= not are_enough(kept, classes)
    tested = [label for label, keep in zip(chosen, kept, strict=True) if keep]
    classes = pd.Index(tested).get_indexer(corpus.documents["label"])
    return Folds(tested, classes, works, corpus.all_labels, tuple(each for each in chosen if each not in tested))


def without_testing(corpus: Corpus, labels: Iterable[str] | None = None) -> Folds:
    """For a model of all the documents. None is left out, so a label of one document takes part."""
    chosen = _chosen(corpus, labels)
    classes = pd.Index(chosen).get_indexer(corpus.documents["label"])
    return Folds(chosen, classes, Works(np.arange(len(corpus))), corpus.all_labels)


def _chosen(corpus: Corpus, labels: Iterable[str] | None) -> list[str]:
    wanted = known_labels(corpus) if labels is None else [labels] if isinstance(labels, str) else labels
    chosen = sorted(set(wanted), key=lambda label: (label.casefold(), label))
    if corpus.labels != sorted(corpus.labels):  # Groups keep the order of their column.
        places = {label: place for place, label in enumerate(corpus.labels)}
        chosen.sort(key=lambda label: places.get(label, 0))
    if missing := set(chosen) - set(corpus.labels):
        raise InputError(f"This corpus has no label “{min(missing)}”.")
    if len(chosen) < 2:
        found = f"Only the label “{chosen[0]}” is present" if chosen else "No labels are present"
        advice = (
            "choose two labels or more"
            if len(corpus.labels) > 1
            else "group by a column, or put each kind of text in its own folder"
        )
        if len(corpus.labels) < 2 <= len(corpus.all_labels):
            advice = "widen the filter, or group by another column"
        raise InputError(f"{found}, so there is nothing to tell apart. A second group is needed: {advice}.")
    if len(chosen) > limits.LABELS:
        raise InputError(f"At most {limits.LABELS:,} labels can be compared at once, and there are {len(chosen):,}.")
    return chosen
