"""The report that a visitor is putting together."""

import hashlib
import time
from collections.abc import Sequence
from typing import NamedTuple

from lm.errors import InputError
from lm.findings.disclosure import for_readers
from lm.findings.finding import Finding
from lm.library import parquet
from lm.library.keys import Visitor


class Item(NamedTuple):
    id: int
    note: str
    file: str
    removed: float | None


def items(visitor: Visitor, removed_too: bool = False) -> list[Item]:
    """In order. Those that were removed a short while ago still have their place."""
    sql = (
        "SELECT id, note, file, removed FROM report_items JOIN keys USING (library) WHERE hash = ? "
        "AND (removed IS NULL OR ?) ORDER BY position, id"
    )
    return [Item(*row) for row in visitor.store.query(sql, visitor.hash, removed_too)]


def finding(visitor: Visitor, item: Item) -> Finding:
    return parquet.read_finding(visitor.store.file(item.file))


def title(visitor: Visitor) -> str:
    rows = visitor.store.query("SELECT report_title FROM libraries WHERE id = ?", visitor.library)
    return rows[0][0] if rows else ""


def set_title(visitor: Visitor, text: str) -> None:
    with visitor.writing() as (db, library):
        db.execute("UPDATE libraries SET report_title = ? WHERE id = ?", [text, library])


def add(visitor: Visitor, findings: Sequence[Finding], corpus_id: str = "") -> int:
    """Append Findings as a reader may see them, and return how many were not there already.

    Passages from a corpus of the library go when that corpus does.
    """
    copies = [(copy.quotes, parquet.encode_finding(copy)) for copy in map(for_readers, findings)]
    with visitor.writing() as (db, library):
        sql = "SELECT sha256 FROM report_items i JOIN files ON name = file WHERE i.library = ? AND removed IS NULL"
        there = {sha256 for (sha256,) in db.execute(sql, [library])}
        copies = [(quotes, data) for quotes, data in copies if hashlib.sha256(data).hexdigest() not in there]
        for quotes, data in copies:
            db.execute(
                "INSERT INTO report_items (library, position, file, quoted_corpus) VALUES (?1, "
                "(SELECT coalesce(max(position), 0) + 1 FROM report_items WHERE library = ?1), ?2, "
                "(SELECT id FROM corpora WHERE id = ?3 AND library = ?1))",
                [library, visitor.add_file(db, library, data), corpus_id if quotes else None],
            )
    return len(copies)


def set_note(visitor: Visitor, item: int, note: str) -> None:
    with visitor.writing() as (db, library):
        db.execute("UPDATE report_items SET note = ? WHERE id = ? AND library = ?", [note, item, library])


def remove(visitor: Visitor, item: int) -> None:
    with visitor.writing(freeing=True) as (db, library):
        db.execute("UPDATE report_items SET removed = ? WHERE id = ? AND library = ?", [time.time(), item, library])


def restore(visitor: Visitor, item: int) -> None:
    with visitor.writing() as (db, library):
        sql = "UPDATE report_items SET removed = NULL WHERE id = ? AND library = ?"
        if not db.execute(sql, [item, library]).rowcount:
            raise InputError("This was removed too long ago to be put back.")


def move(visitor: Visitor, item: int, steps: int) -> None:
    """Move an item down the report, or up if `steps` is negative."""
    with visitor.writing() as (db, _):
        order, shown = ([each.id for each in items(visitor, removed_too)] for removed_too in (True, False))
        if item in shown:
            passed = shown[min(max(shown.index(item) + steps, 0), len(shown) - 1)]
            order.insert(order.index(passed), order.pop(order.index(item)))
            db.executemany("UPDATE report_items SET position = ? WHERE id = ?", enumerate(order))
