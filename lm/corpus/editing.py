"""New corpora from old: relabelled, filtered, sampled or extended."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lm.corpus.corpus import Corpus, string_array
from lm.errors import InputError


def row_of(corpus: Corpus, document: int | str) -> int:
    """The position of the document with this id, or with this name if no other has it."""
    column = "name" if isinstance(document, str) else "id"
    rows = np.flatnonzero(corpus.documents[column] == document)
    if len(rows) > 1:
        raise InputError(f"{len(rows)} documents are named “{document}”. Give an id instead.")
    if not len(rows):
        raise InputError(f"No document has the {column} “{document}”.")
    return int(rows[0])


def distinct_names(documents: pd.DataFrame) -> pd.Series:
    """The documents' names, with the label and then the id added where two are the same."""
    names = documents["name"].fillna("")
    for addition in (documents["label"], "no. " + documents["id"].astype("str")):
        names = names.mask(names.duplicated(keep=False) & addition.notna(), names + " (" + addition + ")")
    return names


def _as_text(column: pd.Series) -> pd.Series:
    """Whole numbers have no decimal point, even in a column with gaps."""
    return column.convert_dtypes().astype("str")


def labelled_by(corpus: Corpus, column: str | None) -> Corpus:
    """With a column's values as labels, or with the corpus's name as the only one."""
    documents = corpus.documents
    if column is None:
        return replace(corpus, documents=documents.assign(label=corpus.name))
    if column not in documents or column == "text":
        raise InputError(f"This corpus has no column “{column}” to take labels from.")
    labels = distinct_names(documents) if column == "name" else _as_text(documents[column])
    return replace(corpus, documents=documents.assign(label=labels.mask(labels == "")))


def relabelled(corpus: Corpus, column: str) -> Corpus:
    """As `labelled_by`, and the old labels become a column of their own unless one holds them already."""
    documents = corpus.documents
    kept = any(
        documents["label"].equals(labelled_by(corpus, each).documents["label"]) for each in corpus.metadata_columns
    )
    if corpus.labels and not kept:
        heading = next(name for n in range(1, 999) if (name := f"former label {n}".removesuffix(" 1")) not in documents)
        corpus = replace(corpus, documents=documents.assign(**{heading: documents["label"]}))
    return labelled_by(corpus, column)


def with_labels(corpus: Corpus, labels: pd.Series) -> Corpus:
    """With new labels for the documents whose ids are the index of `labels`. A blank one removes the label."""
    documents, typed = corpus.documents, labels.astype("str").str.strip()
    new = documents["id"].map(typed.mask(typed == "")).astype("str")
    return replace(
        corpus, documents=documents.assign(label=new.where(documents["id"].isin(labels.index), documents["label"]))
    )


def random_sample(corpus: Corpus, size: int, seed: int = 1, lines: bool = False) -> Corpus:
    """`size` documents, or `size` lines that each become a document, in their original order."""
    documents, random = corpus.documents, np.random.default_rng(seed)
    pieces = pc.split_pattern(string_array(documents["text"]), "\n") if lines else None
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
    sampled = documents.drop(columns="text").iloc[rows].reset_index(drop=True)
    names = sampled["name"] + ", line " + pd.Series(chosen - offsets[rows] + 1).astype("str")
    texts = pd.array(pieces.values.take(chosen), dtype="str")
    return replace(corpus, documents=sampled.assign(id=np.arange(size), name=names, text=texts), imports=())


def extended(corpus: Corpus, more: Corpus) -> Corpus:
    """With the documents of another corpus added under new ids. A label that differs only in case is the same one."""
    if corpus.word_counts is not None or more.word_counts is not None:
        raise InputError("A word-frequency list has no documents, so it cannot be joined with other texts.")
    spelling = {label.casefold(): label for label in corpus.labels}
    labels = more.documents["label"].replace({each: spelling.get(each.casefold(), each) for each in more.labels})
    first = np.max(corpus.documents["id"].to_numpy(), initial=-1) + 1
    tables = [corpus.documents, more.documents.assign(id=first + np.arange(len(more)), label=labels)]
    # A column of numbers on one side and of text on the other becomes text.
    mixed = [
        column
        for column in tables[0]
        if column in tables[1] and len({each[column].dtype.kind in "iuf" for each in tables}) > 1
    ]
    documents = pd.concat(each.assign(**{column: _as_text(each[column]) for column in mixed}) for each in tables)
    skipped = pd.concat([corpus.skipped, more.skipped], ignore_index=True)
    return replace(corpus, documents=documents, skipped=skipped, imports=corpus.imports + more.imports)
