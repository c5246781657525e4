"""A corpus: a table of documents."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from lm import limits
from lm.corpus.sources import Import
from lm.errors import InputError
from lm.strings import as_strings, utf8_buffer

CORE_COLUMNS = ("id", "name", "label", "text")


def _nothing_skipped() -> pd.DataFrame:
    return pd.DataFrame({"name": [], "reason": []}, dtype="str")


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Documents in a fixed order. Treat the tables as read-only; `dataclasses.replace` makes a changed corpus.

    `documents` has a unique integer `id`, a `name`, a `label` (missing where there is none), the `text`, and then any
    metadata. A word-frequency list has no documents, only `word_counts` (term, count).
    """

    documents: pd.DataFrame
    name: str = "Untitled"
    skipped: pd.DataFrame = field(default_factory=_nothing_skipped)
    imports: tuple[Import, ...] = ()
    word_counts: pd.DataFrame | None = None

    def __post_init__(self) -> None:
        documents = self.documents.reset_index(drop=True).astype({"id": "int64", "name": "str", "label": "str"})
        # One contiguous buffer, which the tokenizer reads in place.
        documents["text"] = pd.array(as_strings(documents["text"].fillna("")), dtype="str")
        metadata = [column for column in documents if column not in CORE_COLUMNS]
        object.__setattr__(self, "documents", documents[[*CORE_COLUMNS, *metadata]])
        if self.size > limits.CORPUS_BYTES:
            raise InputError(f"A corpus may hold at most {limits.CORPUS_BYTES / 1e9:g} GB of text. Use a part of it.")

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        labels: Iterable[str | None] | None = None,
        names: Iterable[str] | None = None,
        name: str = "Untitled",
    ) -> "Corpus":
        """One document for each text. Names default to 1, 2, 3..."""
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
        return cls(pd.DataFrame({"id": ids, **given, "text": column}), name)

    def __len__(self) -> int:
        return len(self.documents)

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self):,} documents, {len(self.labels)} labels>"

    @cached_property
    def utf8(self) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
        """All the text as bytes, and the offset of each document and of the end."""
        return utf8_buffer(as_strings(self.documents["text"]))

    @property
    def size(self) -> int:
        """Bytes of text."""
        return len(self.utf8[0])

    @cached_property
    def labels(self) -> list[str]:
        """The distinct labels, in code point order."""
        return sorted(self.documents["label"].dropna().unique())

    @property
    def metadata_columns(self) -> list[str]:
        return list(self.documents.columns[len(CORE_COLUMNS) :])

    def select(self, rows: ArrayLike) -> "Corpus":
        """The documents at these positions, or where a mask is true. They keep their ids; the originals stay behind."""
        return replace(self, documents=self.documents.iloc[np.asarray(rows)], imports=())
