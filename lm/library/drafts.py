"""The report that a visitor is putting together."""

from collections.abc import Sequence
from typing import NamedTuple

from lm.findings.finding import Finding
from lm.library import parquet
from lm.library.keys import Visitor


class Item(NamedTuple):
    id: int
    note: str
    file: str


def items(visitor: Visitor) -> list[Item]:
    sql = "SELECT id, note, file FROM report_items JOIN keys USING (library) WHERE hash = ? ORDER BY position, id"
    return [Item(*row) for row in visitor.store.query(sql, visitor.hash)]


def finding(visitor: Visitor, item: Item) -> Finding:
    return parquet.read_finding(visitor.store.path(item.file))


def title(visitor: Visitor) -> str:
    rows = visitor.store.query("SELECT report_title FROM libraries WHERE id = ?", visitor.library)
    return rows[0][0] if rows else ""


def set_title(visitor: Visitor, text: str) -> None:
    with visitor.writing() as (db, library):
        db.execute("UPDATE libraries SET report_title = ? WHERE id = ?", [text, library])


def add(visitor: Visitor, findings: Sequence[Finding], corpus_id: str = "") -> None:
    """Append Findings as they are now. Passages from a corpus of the library go when that corpus does."""
    files = [parquet.encode_finding(finding.snapshot()) for finding in findings]
    with visitor.writing() as (db, library):
        for finding, data in zip(findings, files, strict=True):
            db.execute(
                "INSERT INTO report_items (library, position, file, quoted_corpus) VALUES (?1, "
                "(SELECT coalesce(max(position), 0) + 1 FROM report_items WHERE library = ?1), ?2, "
                "(SELECT id FROM corpora WHERE id = ?3 AND library = ?1))",
                [library, visitor.add_file(db, library, data), corpus_id if finding.quotes else None],
            )


def set_note(visitor: Visitor, item: int, note: str) -> None:
    with visitor.writing() as (db, library):
        db.execute("UPDATE report_items SET note = ? WHERE id = ? AND library = ?", [note, item, library])


def remove(visitor: Visitor, item: int) -> None:
    with visitor.writing() as (db, library):
        db.execute("DELETE FROM report_items WHERE id = ? AND library = ?", [item, library])


def move(visitor: Visitor, item: int, steps: int) -> None:
    """Move an item down the report, or up if `steps` is negative."""
    with visitor.writing() as (db, _):
        order = [each.id for each in items(visitor)]
        if item in order:
            place = order.index(item)
            order.insert(max(place + steps, 0), order.pop(place))
            db.executemany("UPDATE report_items SET position = ? WHERE id = ?", enumerate(order))
