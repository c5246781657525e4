"""What a visitor has typed or ticked. It goes when its corpus is deleted, if that is the visitor's own."""

import hashlib
from collections.abc import Callable

from lm import limits
from lm.errors import InputError
from lm.library import parquet
from lm.library.keys import Visitor
from lm.library.store import Store

_OWN = "(SELECT id FROM corpora WHERE id = ?2 AND library = ?1)"
_VALUE = "SELECT coalesce(max(value), '') FROM kept WHERE library = ? AND reference = ? AND name = ?"


def value(visitor: Visitor, reference: str, name: str) -> str:
    """Empty if there is none. `reference` is a corpus's id, a sample's name or a share."""
    return str(visitor.store.query(_VALUE, visitor.library, reference, name)[0][0])


def change(visitor: Visitor, reference: str, name: str, changed: Callable[[str], str]) -> None:
    """`changed` is given the value as it is now, so that what another tab has just done is not undone."""
    with visitor.writing() as (db, library):
        new = changed(db.execute(_VALUE, [library, reference, name]).fetchone()[0])
        if len(new) > limits.TYPED_CHARACTERS:
            raise InputError(f"This is too long to keep. The limit is {limits.TYPED_CHARACTERS:,} characters.")
        db.execute(f"REPLACE INTO kept VALUES (?1, ?2, ?3, ?4, {_OWN})", [library, reference, name, new])
        db.execute("DELETE FROM kept WHERE value = '' AND library = ?", [library])


def hold(visitor: Visitor, reference: str, text: str) -> str:
    """Store a text, once, and return a token for it that can stand in an address."""
    if not visitor.library:
        visitor.establish()
    token = hashlib.sha256(f"{visitor.library} {reference} {text}".encode("utf-8", "replace")).hexdigest()[:32]
    known = "SELECT 1 FROM texts WHERE token = ?"
    if not visitor.store.query(known, token):
        with visitor.writing() as (db, library):
            if not db.execute(known, [token]).fetchone():
                file = visitor.add_file(db, library, parquet.encode_text(text))
                db.execute(f"INSERT INTO texts VALUES (?3, ?1, {_OWN}, ?4)", [library, reference, token, file])
    return token


def held(store: Store, token: str) -> str:
    """As with any part of an address, whoever was given the token may read it."""
    rows = store.query("SELECT file FROM texts WHERE token = ?", token)
    if not rows:
        raise InputError("It was deleted, or its corpus was.")
    return parquet.read_text(store.file(rows[0][0]))


def texts_held(visitor: Visitor) -> int:
    return int(visitor.store.query("SELECT count(*) FROM texts WHERE library = ?", visitor.library)[0][0])


def delete_texts(visitor: Visitor) -> None:
    with visitor.writing(freeing=True) as (db, library):
        db.execute("DELETE FROM texts WHERE library = ?", [library])
