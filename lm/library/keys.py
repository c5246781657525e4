"""Who may open which library. There are no accounts: a library belongs to whoever holds its key."""

import re
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import pyarrow as pa

from lm.errors import InputError
from lm.library import catalogue, revocations
from lm.library.store import Store

_HOUR = 3600


def new_key() -> str:
    return secrets.token_urlsafe(32)


def owner_key(store: Store) -> str:
    """The key of the machine's owner, made when first asked for."""
    if not store.query("SELECT key FROM owner"):
        with store.writing() as db:
            db.execute("INSERT INTO owner SELECT ? WHERE NOT EXISTS (SELECT 1 FROM owner)", [new_key()])
    owner = Visitor(store, store.query("SELECT key FROM owner")[0][0])
    if not owner.library:
        owner.establish()
    return owner.key


@dataclass(frozen=True)
class Visitor:
    """The holder of a key. A library is made at the first write, so those who only look leave nothing behind."""

    store: Store
    key: str = field(repr=False)

    @property
    def hash(self) -> str:
        return catalogue.key_hash(self.key)

    @property
    def library(self) -> str | None:
        rows = self.store.query("SELECT library FROM keys WHERE hash = ?", self.hash)
        return rows[0][0] if rows else None

    @property
    def is_valid(self) -> bool:
        """Whether the key is well formed and has not been replaced."""
        retired = "SELECT 1 FROM keys WHERE hash = ? AND library IS NULL"
        return bool(re.fullmatch(r"[\w-]{43}", self.key, re.ASCII)) and not self.store.query(retired, self.hash)

    @property
    def is_owner(self) -> bool:
        return any(
            secrets.compare_digest(key.encode(), self.key.encode())
            for (key,) in self.store.query("SELECT key FROM owner")
        )

    @property
    def bytes_used(self) -> int:
        return int(self.store.query("SELECT total(bytes) FROM files WHERE library = ?", self.library)[0][0])

    @contextmanager
    def writing(self, freeing: bool = False) -> Iterator[tuple[sqlite3.Connection, str]]:
        """A transaction, and the id of the visitor's library."""
        with self.store.writing(freeing) as db:
            row = db.execute("SELECT library FROM keys WHERE hash = ?", [self.hash]).fetchone()
            if row and row[0] is None:
                raise InputError("This library's key was replaced. Reload the page, or open the library's new link.")
            library = row[0] if row else secrets.token_hex(6)
            if not row:
                db.execute("INSERT INTO libraries (id, last_used) VALUES (?, 0)", [library])
                db.execute("INSERT INTO keys VALUES (?, ?)", [self.hash, library])
            db.execute("UPDATE libraries SET last_used = ? WHERE id = ?", [time.time(), library])
            yield db, library

    def add_file(self, db: sqlite3.Connection, library: str, data: pa.Buffer) -> str:
        is_owner = db.execute("SELECT 1 FROM owner WHERE key = ?", [self.key]).fetchone()
        return self.store.add_file(db, library, data, unlimited=bool(is_owner))

    def establish(self) -> None:
        """Make sure that the library exists, and note that it was used."""
        with self.writing():
            pass

    def note_visit(self) -> None:
        if self.store.query(
            "SELECT 1 FROM libraries WHERE id = ? AND last_used < ?", self.library, time.time() - _HOUR
        ):
            with suppress(InputError):  # A full disk must not shut anybody out.
                self.establish()

    def with_new_key(self) -> "Visitor":
        """The same library under a new key. The old one opens nothing from now on."""
        successor = Visitor(self.store, new_key())
        with self.writing(freeing=True) as (db, library):
            db.execute("UPDATE keys SET library = NULL WHERE library = ?", [library])
            db.execute("INSERT INTO keys VALUES (?, ?)", [successor.hash, library])
            db.execute("UPDATE owner SET key = ? WHERE key = ?", [successor.key, self.key])
        with suppress(OSError):  # The new key must reach its holder whatever happens.
            revocations.record(self.store, self.key, successor.hash)
        return successor

    def move_into(self, other: "Visitor") -> None:
        """Give everything in this library to another."""
        target = other.library
        with self.writing() as (db, library):
            for table in ("files", "corpora", "shares", "report_items", "texts", "kept"):
                db.execute(f"UPDATE OR IGNORE {table} SET library = ? WHERE library = ?", [target, library])
