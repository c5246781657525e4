"""Which documents are compared, and which leave the training text together."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from lm import limits
from lm.arrays import Ints, Mask
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import duplicate_groups
from lm.errors import InputError


@dataclass(frozen=True, eq=False)
class Folds:
    """For each document: its class, a place in `labels` or -1, and the group that is left out when it is tested."""

    labels: list[str]
    classes: Ints
    groups: Ints
    group_by: str | None
    all_labels: list[str]
    """Those of the corpus that the comparison was chosen from."""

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

    def extended(self, corpus: Corpus) -> "Folds":
        """For a corpus of the compared documents and then new ones. A new one joins the group of one that it copies."""
        known, sizes = np.count_nonzero(self.compared), np.diff(corpus.utf8[1])
        groups = np.append(self.groups[self.compared], self.groups.max() + 1 + np.arange(len(corpus) - known))
        # A copy is of about the same length, so a pasted page need not be compared with whole novels.
        rows = np.flatnonzero((4 * sizes >= sizes[known:].min()) & (sizes <= 4 * sizes[known:].max()))
        _, firsts, copies = np.unique(duplicate_groups(corpus.select(rows)), return_index=True, return_inverse=True)
        groups[known:] = groups[rows[firsts[copies]]][rows >= known]
        classes = np.append(self.classes[self.compared], np.full(len(corpus) - known, -1))
        return replace(self, classes=classes, groups=groups)


def make_folds(corpus: Corpus, labels: Iterable[str] | None = None, group_by: str | None = None) -> Folds:
    """Duplicates share a group, and so do documents with the same value in the metadata column `group_by`."""
    wanted = corpus.labels if labels is None else [labels] if isinstance(labels, str) else labels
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

    groups = pd.factorize(duplicate_groups(corpus))[0]
    if group_by is not None:
        if group_by not in corpus.documents:
            raise InputError(f"This corpus has no column “{group_by}”.")
        values = pd.factorize(corpus.documents[group_by])[0]
        has_value, nodes = values >= 0, len(corpus) + values.max() + 1
        links = np.ones(has_value.sum()), (groups[has_value], len(corpus) + values[has_value])
        groups = sparse.csgraph.connected_components(sparse.coo_array(links, (nodes, nodes)), directed=False)[1][groups]
    return Folds(chosen, pd.Index(chosen).get_indexer(corpus.documents["label"]), groups, group_by, corpus.all_labels)
