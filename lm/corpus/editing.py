"""New corpora from old: edited, relabelled, filtered, sampled or extended."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lm.arrays import Ints
from lm.corpus import origins
from lm.corpus.corpus import Corpus
from lm.corpus.filters import categories, column_of
from lm.corpus.known import known_labels
from lm.corpus.metadata import joined
from lm.corpus.titles import declared_parts
from lm.corpus.values import as_text, merged_spellings, typed
from lm.corpus.works import find_works
from lm.errors import InputError
from lm.parallel import blocks, thread_map
from lm.strings import as_strings

# What was typed, by a document's id and a column. An edit of the column `REMOVE` removes the document.
Edits = dict[tuple[int, str], str]
REMOVE = "id"


def row_of(corpus: Corpus, document: int | str) -> int:
    """The position of the document with this id, or with this name if no other has it."""
    column = "name" if isinstance(document, str) else "id"
    rows = np.flatnonzero(corpus.documents[column] == document)
    if len(rows) > 1:
        raise InputError(f"{len(rows)} documents are named “{document}”. Give an id instead.")
    if not len(rows):
        raise InputError(f"No document has the {column} “{document}”.")
    return int(rows[0])


def relabelled(corpus: Corpus, column: str) -> Corpus:
    """With a column's values as its labels for good. The old ones become a column, unless one holds them already."""
    documents = corpus.documents
    is_kept = any(documents["label"].equals(categories(documents[each])) for each in corpus.metadata_columns)
    if corpus.labels and not is_kept:
        heading = next(name for n in range(1, 999) if (name := f"former label {n}".removesuffix(" 1")) not in documents)
        documents = documents.assign(**{heading: documents["label"]})
    return replace(
        corpus, documents=documents.assign(label=categories(column_of(documents, column))), labelled_by=column
    )


def edited(corpus: Corpus, edits: Edits) -> Corpus:
    """A blank removes a value, though not a name. A label takes the spelling that the other documents have for it."""
    documents = corpus.documents
    for column in {column for _, column in edits if column in documents} - {REMOVE, "text"}:
        cells = pd.Series({id: new.strip() or None for (id, each), new in edits.items() if each == column}, dtype="str")
        cells, old = cells.dropna() if column == "name" else cells, as_text(documents[column])
        is_edited = documents["id"].isin(cells.index)
        if column == "label":
            cells = merged_spellings(cells, old[~is_edited].dropna().unique())
        new = documents["id"].map(cells).astype("str").where(is_edited, old)
        documents = documents.copy(deep=False)
        documents[column] = new if column in ("name", "label") else typed(new)
    removed = [id for id, column in edits if column == REMOVE]
    heading = corpus.labelled_by if documents["label"].dropna().isin(corpus.labels).all() else ""
    return without_documents(replace(corpus, documents=documents, labelled_by=heading), removed)


def without_documents(corpus: Corpus, ids: Collection[int]) -> Corpus:
    kept = ~corpus.documents["id"].isin(ids)
    if not kept.any():
        raise InputError("That would leave no document. To remove them all, delete the corpus.")
    return corpus if kept.all() else corpus.select(kept)


def found(corpus: Corpus, search: str, among: pd.DataFrame | None = None) -> Ints:
    """The rows whose name or text holds some letters, in any case. `among` is a table with the `id`s to look at."""
    documents, search = corpus.documents, search.strip()

    def matches(part: slice) -> Ints:
        name, text = (documents[each][part].str.contains(search, case=False, regex=False) for each in ("name", "text"))
        return part.start + np.flatnonzero(name | text)

    parts = blocks(len(documents), len(documents) // 50 + 1)
    rows = np.concatenate(thread_map(matches, parts)) if search and parts else np.arange(len(documents))
    return rows if among is None else rows[documents["id"].iloc[rows].isin(among["id"])]


def _free_heading(corpus: Corpus, heading: str, instead_of: str | None = None) -> str:
    heading = " ".join(heading.split())
    if not heading:
        raise InputError("A column needs a heading.")
    if heading.casefold() in {column.casefold() for column in corpus.documents if column != instead_of}:
        raise InputError(f"The heading “{heading}” is taken. Choose another.")
    return heading


def with_column(corpus: Corpus, heading: str) -> Corpus:
    """With an empty column of metadata."""
    empty = pd.Series(index=corpus.documents.index, dtype="str", name=_free_heading(corpus, heading))
    return replace(corpus, documents=corpus.documents.join(empty))


def renamed_column(corpus: Corpus, column: str, heading: str) -> Corpus:
    return replace(corpus, documents=corpus.documents.rename(columns={column: _free_heading(corpus, heading, column)}))


def without_column(corpus: Corpus, column: str) -> Corpus:
    return with_only(corpus, ["name", "label", *(each for each in corpus.metadata_columns if each != column)])


def _numbered(corpus: Corpus) -> pd.Series:
    """What the names said of works is kept, or a model would be tested on the chapters of a book that it has read."""
    groups, works = pd.Series(np.arange(len(corpus))), find_works(corpus, known_labels(corpus)) if len(corpus) else None
    if works and works.column == "name":
        groups = pd.Series(pd.factorize(works.own if not works.lone else declared_parts(corpus))[0])
    names, parts = "Document " + (groups + 1).astype("str"), groups.groupby(groups).cumcount() + 1
    return names.mask(groups.duplicated(keep=False), names + ", part " + parts.astype("str"))


def with_only(corpus: Corpus, columns: Collection[str]) -> Corpus:
    """The text and these columns. Without their names, the documents are numbered."""
    documents = corpus.documents.drop(columns=[each for each in corpus.metadata_columns if each not in columns])
    if "name" not in columns:
        documents = documents.assign(name=_numbered(corpus))
    if "label" not in columns:
        corpus, documents = replace(corpus, labelled_by=""), documents.assign(label=None)
    return replace(corpus, documents=documents, view=None)


def random_sample(corpus: Corpus, size: int, seed: int = 1, lines: bool = False) -> Corpus:
    """`size` documents, or `size` lines that each become a document, in their original order."""
    documents, random = corpus.documents, np.random.default_rng(seed)
    pieces = pc.split_pattern(as_strings(documents["text"]), "\n") if lines else None
    if pieces is None:
        available = np.arange(len(corpus))
    else:
        available = np.flatnonzero(pc.match_substring_regex(pieces.values, r"\S").to_numpy(zero_copy_only=False))
    if not 1 <= size <= len(available):
        raise InputError(f"Choose between 1 and {len(available):,} {'lines' if lines else 'documents'}.")
    chosen = np.sort(random.choice(available, size, replace=False))
    if pieces is None:
        return corpus.select(chosen)
    offsets = pieces.offsets.to_numpy()
    rows = np.searchsorted(offsets, chosen, "right") - 1
    sampled = origins.beside(documents, corpus.origins).drop(columns="text").iloc[rows].reset_index(drop=True)
    names = sampled["name"] + ", line " + pd.Series(chosen - offsets[rows] + 1).astype("str")
    texts = pd.array(pieces.values.take(chosen), dtype="str")
    sampled, found = origins.apart(sampled.assign(id=np.arange(size), name=names, text=texts))
    return replace(corpus, documents=sampled, imports=(), view=None, origins=found)


def extended(corpus: Corpus, more: Corpus) -> Corpus:
    """With the documents of another corpus added under new ids. Their labels take its spellings."""
    if corpus.word_counts is not None or more.word_counts is not None:
        raise InputError("A word-frequency list has no documents, so it cannot be joined with other texts.")
    labels = merged_spellings(more.documents["label"], corpus.labels)
    first = np.max(corpus.documents["id"].to_numpy(), initial=-1) + 1
    tables = [corpus.documents, more.documents.assign(id=first + np.arange(len(more)), label=labels)]
    skipped = pd.concat([corpus.skipped, more.skipped], ignore_index=True)
    documents, imports = joined(tables), corpus.imports + more.imports
    places = pd.concat([origins.beside(each.documents[["id"]], each.origins) for each in (corpus, more)])
    _, found = origins.apart(places.assign(id=documents["id"].array))
    remarks = tuple(dict.fromkeys(corpus.remarks + more.remarks))
    if more.labelled_by != corpus.labelled_by and not set(labels.dropna()) <= set(corpus.labels):
        corpus = replace(corpus, labelled_by="")
    return replace(corpus, documents=documents, skipped=skipped, imports=imports, origins=found, remarks=remarks)
