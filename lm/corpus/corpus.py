"""A corpus: a table of documents."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from lm import limits
from lm.arrays import Ints, Mask, offsets_of
from lm.corpus import filters, grouping
from lm.corpus.budget import COUNT_INSTEAD
from lm.corpus.counted import Counted
from lm.corpus.metadata import given_columns, warn_of_dates, with_types
from lm.corpus.sources import Import
from lm.errors import InputError
from lm.languages.corpus_language import language_of_list, language_of_passages, sample_of
from lm.languages.han import mixes_scripts
from lm.strings import as_strings, utf8_buffer

CORE_COLUMNS = ("id", "name", "label", "text")
# A part in more pieces than this is quicker to copy than to refer to.
_MOST_PIECES = 2000


def _nothing_skipped() -> pd.DataFrame:
    return pd.DataFrame({"name": [], "reason": []}, dtype="str")


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """How a corpus was selected from the `whole`. `labels` are all those from before any filter, in their order."""

    whole: "Corpus"
    labels: list[str]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents in a fixed order. Treat the tables as read-only; `dataclasses.replace` makes a changed corpus.

    `documents` has a unique integer `id`, a `name`, a `label` (missing where there is none), the `text`, and then any
    metadata. A word-frequency list has no documents, only `word_counts` (term, count). One that was read from a
    counts file has labels, phrases and its own settings too, in `counted`.
    """

    documents: pd.DataFrame
    name: str = "Untitled"
    skipped: pd.DataFrame = field(default_factory=_nothing_skipped)
    imports: tuple[Import, ...] = ()
    word_counts: pd.DataFrame | None = None
    view: View | None = None
    origins: pd.DataFrame | None = None
    """By id, the file and row of the documents that came from spreadsheets. See `lm.corpus.origins`."""
    counted: Counted | None = None
    remarks: tuple[str, ...] = ()
    """What was left out when its files were read, and what was counted though it may not be wanted."""
    labelled_by: str = ""
    """The heading of the column that the labels came from, if it says more than that they are labels."""

    def __post_init__(self) -> None:
        documents = self.documents.reset_index(drop=True)
        for heading, kind in (("id", "int64"), ("name", "str"), ("label", "str")):
            documents[heading] = documents[heading].astype(kind)
        if not self.view:
            # One contiguous buffer, which the tokenizer reads in place. A view may be pieces of another's.
            documents["text"] = pd.array(as_strings(documents["text"].fillna("")), dtype="str")
        metadata = [column for column in documents if column not in CORE_COLUMNS]
        object.__setattr__(self, "documents", documents[[*CORE_COLUMNS, *metadata]])
        if not self.view and self.size > limits.CORPUS_BYTES:
            most = f"{limits.CORPUS_BYTES / 1e9:g} GB"
            raise InputError(f"A corpus may hold at most {most} of text. Use a part of it. {COUNT_INSTEAD}")

    @classmethod
    def from_counts(cls, counted: Counted, name: str = "Untitled") -> "Corpus":
        return replace(cls.from_texts([], name=name), word_counts=counted.table()[["term", "count"]], counted=counted)

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        labels: Iterable[str | None] | None = None,
        names: Iterable[str] | None = None,
        name: str = "Untitled",
        metadata: Mapping[str, Iterable[object]] | None = None,
    ) -> "Corpus":
        """One document for each text. Names default to 1, 2, 3...

        `metadata`, such as {"year": [1950, 1962]}, is typed as the columns of a file are.
        """
        try:
            column = pd.array([texts] if isinstance(texts, str) else list(texts), dtype="str")
        except UnicodeError as error:
            raise InputError("A text holds half of a Unicode character (a lone surrogate).") from error
        ids = np.arange(len(column))
        given = {
            "label": pd.array([None] * len(ids) if labels is None else list(labels), dtype="str"),
            "name": pd.array(pa.array(ids + 1).cast(pa.large_string()) if names is None else list(names), dtype="str"),
        }
        for kind, values in given.items():
            if len(values) != len(ids):
                raise InputError(f"There are {len(ids)} texts but {len(values)} {kind}s.")
        columns = {} if metadata is None else given_columns(metadata, len(ids), CORE_COLUMNS)
        typed = with_types(pd.DataFrame({"id": ids, **given, "text": column, **columns}), CORE_COLUMNS)
        warn_of_dates(typed.undecided_dates, "Write the dates like 2018-07-31, or pass date objects.")
        return cls(typed.documents, name)

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        size = f"counts of {self.counted.documents:,}" if self.counted else f"{len(self):,}"
        return f"<Corpus {self.name!r}: {size} documents, {len(self.labels)} labels>"

    @property
    def number_of_documents(self) -> int:
        """Its length or, for a counts file, how many were counted."""
        return self.counted.documents if self.counted else len(self)

    @cached_property
    def utf8(self) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
        """All the text as bytes, and the offset of each document and of the end."""
        return utf8_buffer(as_strings(self.documents["text"]))

    @property
    def sizes(self) -> Ints:
        """Bytes of text in each document."""
        return np.asarray(pc.binary_length(pa.array(self.documents["text"])), np.int64)

    @cached_property
    def size(self) -> int:
        """Bytes of text."""
        return int(self.sizes.sum())

    @cached_property
    def language(self) -> str | None:
        """The ISO 639-1 code of the language that it is written in, or None if that is mixed or unknown."""
        if self.counted:
            if (stated := self.counted.about.tokenizer.get("language")) or self.counted.is_whole:
                return stated
        elif self.view and len(self) == len(self.view.whole):
            return self.view.whole.language
        if self.word_counts is not None:
            return language_of_list(as_strings(self.word_counts["term"]), self.word_counts["count"].to_numpy())
        found = language_of_passages(self._sample)
        # A few words may leave open what the whole does not.
        return found or (self.view.whole.language if self.view else None)

    @cached_property
    def mixes_chinese_scripts(self) -> bool:
        """Whether it has both simplified and traditional text. A part goes by the whole, so that their words agree."""
        return self.view.whole.mixes_chinese_scripts if self.view else mixes_scripts(self._sample)

    @property
    def _sample(self) -> list[str]:
        return sample_of(pa.chunked_array(pa.array(self.documents["text"])), offsets_of(self.sizes))

    @cached_property
    def labels(self) -> list[str]:
        """The distinct labels, in code point order. Those made from numbers or dates are in the order of these."""
        present = set(self.label_sizes.index)
        known = [label for label in self.view.labels if label in present] if self.view else []
        return known + sorted(present.difference(known))

    @cached_property
    def label_sizes(self) -> pd.Series:
        """How many documents each label has, the most first."""
        if not self.counted:
            return self.documents["label"].value_counts()
        sizes = {label: self.counted.about.documents[label] for label in self.counted.labels if label is not None}
        return pd.Series(sizes, dtype="int64").sort_values(ascending=False, kind="stable")

    @property
    def all_labels(self) -> list[str]:
        """With those that a filter has left out, so that each label keeps its colour."""
        return list(dict.fromkeys([*self.view.labels, *self.labels])) if self.view else self.labels

    @property
    def metadata_columns(self) -> list[str]:
        return list(self.documents.columns[len(CORE_COLUMNS) :])

    def select(self, rows: ArrayLike) -> "Corpus":
        """The documents at these positions, or where a mask is true. They keep their ids; the originals stay behind."""
        return replace(self, documents=self.documents.iloc[np.asarray(rows)], imports=(), view=None)

    def where(self, /, **wanted: Any) -> "Corpus":
        """The documents whose columns have these values: `where(party=["Whig", "Republican"], year=(1840, None))`.

        A list is "any of", and a pair is a range with both ends included, where None leaves an end open.
        """
        return self.part(*filters.keep(self.selectable, wanted))

    @property
    def selectable(self) -> pd.DataFrame:
        """The rows that a filter chooses among: the documents, or the labels of a counts file."""
        return pd.DataFrame({"label": pd.array(self.counted.labels, "str")}) if self.counted else self.documents

    def part(self, kept: Mask, notes: Sequence[str] = ()) -> "Corpus":
        """As `select`, but as a view that knows what it is a part of, and shares its text."""
        if not kept.any():
            raise InputError(f"No document has {' and '.join(notes)}." if notes else "No document is selected.")
        if self.counted:
            counted = self.counted.only(compress(self.counted.labels, kept))
            part = self if kept.all() else Corpus.from_counts(counted, self.name)
            return replace(part, skipped=self.skipped, imports=(), view=self._view(self.all_labels, notes))
        runs = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2)
        if len(runs) > _MOST_PIECES:
            documents = self.documents[kept]
        else:
            text = pa.chunked_array(pa.array(self.documents["text"]))
            pieces = pa.chunked_array([chunk for start, stop in runs.tolist() for chunk in text[start:stop].chunks])
            documents = self.documents.drop(columns="text")[kept].assign(text=pd.array(pieces, "str"))
        return replace(self, documents=documents, imports=(), view=self._view(self.all_labels, notes))

    def grouped_by(
        self, column: str | None, step: grouping.Step = None, bins: grouping.Bins | None = None, *, prefix: bool = False
    ) -> "Corpus":
        """The same documents, labelled by a column, or all alike if that is None.

        Numbers are binned by a `step`, and dates by a number of years or by "year", "month" or "day". `bins` are
        ranges as in `where`, such as [(1, 2), (4, 5)]. A document in none of them has no label. With `prefix`, plain
        numbers too are named after their column, as bins are: "rating 1", or "answer 1" if it is a question.
        """
        if self.counted:
            raise InputError("A counts file has no documents to group, only the labels that it was counted with.")
        if column is None:
            labels, order, note = self.name, [self.name], "all as one group"
        else:
            labels, order, note = grouping.groups(self.documents, column, step, bins, prefix, self.language)
        view = self._view(order, [note])
        if len(view.notes) > 1 and view.notes[-2].startswith(grouping.GROUPED_BY):  # Those groups are replaced.
            view = replace(view, notes=(*view.notes[:-2], note))
        return replace(self, documents=self.documents.assign(label=labels), view=view, labelled_by="")

    def named(self, name: str) -> "Corpus":
        return replace(self, name=name, view=self._view(self.all_labels, ()))

    def _view(self, labels: list[str], notes: Sequence[str]) -> View:
        whole, earlier = (self.view.whole, self.view.notes) if self.view else (self, ())
        return View(whole, labels, (*earlier, *notes))
