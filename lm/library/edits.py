"""Edits to a corpus's documents that are not saved yet. They go by id, so they outlast other changes to the corpus."""

import json
from collections.abc import Callable, Mapping

from lm.corpus.corpus import Corpus
from lm.corpus.editing import Edits
from lm.library import kept
from lm.library.keys import Visitor

_NAME = "unsaved edits"


def _decoded(value: str) -> Edits:
    return {(document, column): new for document, column, new in json.loads(value or "[]")}


def _change(visitor: Visitor, corpus_id: str, changed: Callable[[Edits], Edits]) -> None:
    def encoded(value: str) -> str:
        rows = [[*cell, new] for cell, new in changed(_decoded(value)).items()]
        return json.dumps(rows, ensure_ascii=False) if rows else ""

    kept.change(visitor, corpus_id, _NAME, encoded)


def unsaved(visitor: Visitor, corpus_id: str) -> Edits:
    return _decoded(kept.value(visitor, corpus_id, _NAME))


def note(visitor: Visitor, corpus_id: str, edits: Mapping[tuple[int, str], str | None]) -> None:
    """None takes an edit back."""
    _change(visitor, corpus_id, lambda old: {cell: new for cell, new in {**old, **edits}.items() if new is not None})


def rename_column(visitor: Visitor, corpus_id: str, column: str, heading: str) -> None:
    _change(
        visitor,
        corpus_id,
        lambda old: {(id, heading if each == column else each): new for (id, each), new in old.items()},
    )


def applicable(edits: Edits, corpus: Corpus) -> Edits:
    """Without those of documents and columns that the corpus does not have now. An undo may bring them back."""
    documents = corpus.documents
    ids = set(documents["id"][documents["id"].isin([document for document, _ in edits])])
    return {cell: new for cell, new in edits.items() if cell[0] in ids and cell[1] in documents}


def drop_inapplicable(visitor: Visitor, corpus_id: str, corpus: Corpus) -> None:
    if unsaved(visitor, corpus_id):
        _change(visitor, corpus_id, lambda old: applicable(old, corpus))
