"""Read-only links to snapshots, which later edits do not change."""

import secrets
import time
from collections.abc import Sequence
from typing import NamedTuple

from lm.errors import InputError
from lm.findings.finding import Finding
from lm.library import parquet
from lm.library.keys import Visitor
from lm.library.store import Store

_COLUMNS = "token, name, page, query, file, created"


class Share(NamedTuple):
    """`page` and `query` are the view that was shared. `file` holds the corpus, if the link gives all of it."""

    token: str
    name: str
    page: str
    query: str
    file: str | None
    created: float


def share_results(visitor: Visitor, findings: Sequence[Finding], corpus_id: str, name: str, page: str) -> Share:
    """A link to Findings, less any that quote the source text. It dies with the corpus, if that is the visitor's."""
    files = [parquet.encode_finding(finding.snapshot()) for finding in findings if not finding.quotes]
    if not files:
        raise InputError("Everything here quotes the text itself, so there are no results to share without it.")
    share = Share(secrets.token_urlsafe(24), name, page, "", None, time.time())
    with visitor.writing() as (db, library):
        own = "(SELECT id FROM corpora WHERE id = ? AND library = ?)"
        sql = f"INSERT INTO shares ({_COLUMNS}, library, corpus) VALUES (?, ?, ?, ?, ?, ?, ?, {own})"
        db.execute(sql, [*share, library, corpus_id, library])
        for data in files:
            db.execute("INSERT INTO shared_findings VALUES (?, ?)", [share.token, visitor.add_file(db, library, data)])
    return share


def share_corpus(visitor: Visitor, corpus_id: str, page: str, query: str) -> Share:
    """A link to the whole of one of the visitor's corpora as it is now. The original files are not part of it."""
    token = secrets.token_urlsafe(24)
    with visitor.writing() as (db, library):
        sql = (
            f"INSERT INTO shares ({_COLUMNS}, library, corpus) SELECT ?, name, ?, ?, file, ?, library, id FROM corpora"
        )
        values = [token, page, query, time.time(), corpus_id, library]
        if not db.execute(f"{sql} WHERE id = ? AND library = ?", values).rowcount:
            raise InputError("Only a corpus in your own library can be shared.")
    return open_share(visitor.store, token)


def shares(visitor: Visitor) -> list[Share]:
    sql = f"SELECT {_COLUMNS} FROM shares JOIN keys USING (library) WHERE hash = ? ORDER BY created DESC"
    return [Share(*row) for row in visitor.store.query(sql, visitor.hash)]


def revoke(visitor: Visitor, token: str) -> None:
    with visitor.writing() as (db, library):
        db.execute("DELETE FROM shares WHERE token = ? AND library = ?", [token, library])


def open_share(store: Store, token: str) -> Share:
    """The token is all that a reader needs."""
    rows = store.query(f"SELECT {_COLUMNS} FROM shares WHERE token = ?", token)
    if not rows:
        raise InputError(
            "This link no longer works. Its owner revoked it or deleted the corpus, or a part of it is missing."
        )
    return Share(*rows[0])


def shared_findings(store: Store, token: str) -> list[Finding]:
    rows = store.query(
        "SELECT file FROM shared_findings WHERE share = ? ORDER BY rowid", open_share(store, token).token
    )
    return [parquet.read_finding(store.path(file)) for (file,) in rows]
