"""The SQLite file that says what each stored file is, and its upgrade from earlier formats."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from lm.errors import InputError
from lm.library import disk
from lm.library.disk import Damaged

FORMAT_VERSION = 2
NAME = "library.sqlite"
_WAIT_SECONDS = 120
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY"
_REMEDY = (
    "No text was deleted. Whoever runs Corpuscope can put back a copy of that file, or rebuild it from the stored "
    "texts with the command “corpuscope check --recover”."
)
# Damage to the schema shows as a plain error in a query, and damage to a string as an error with no code.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, 0)


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def damaged() -> Damaged:
    return Damaged(f"The library's catalogue, {NAME}, is damaged. {_REMEDY}")


@contextmanager
def connect(home: Path, afresh: bool = False) -> Iterator[sqlite3.Connection]:
    """A catalogue is begun only where there are no stored files, unless `afresh`. It would pass for all there is."""
    try:
        path = home / NAME
        if not (path.exists() and path.stat().st_size):
            if not afresh and (stored := len(list(home.glob("files/*.parquet")))):
                raise Damaged(
                    f"The library's catalogue, {NAME}, is missing or empty, though {stored:,} stored files are beside "
                    f"it. {_REMEDY}"
                )
            home.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            db.create_function("sha256", 1, key_hash, deterministic=True)
            db.executescript(_PRAGMAS)
            if version(db) != FORMAT_VERSION:
                _upgrade(db, home)
            yield db
    except (OSError, sqlite3.DatabaseError) as error:
        if isinstance(error, sqlite3.Error) and getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise damaged() from error
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"The library could not be used: {reason}. Nothing that was stored is lost.") from error


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _upgrade(db: sqlite3.Connection, home: Path) -> None:
    """In one transaction, and without a change to any stored file."""
    with transaction(db):
        if version(db) > FORMAT_VERSION:
            raise InputError("This library was written by a newer Corpuscope. Upgrade to open it; nothing was changed.")
        for step in range(version(db) + 1, FORMAT_VERSION + 1):
            for statement in (Path(__file__).with_name("formats") / f"{step}.sql").read_text("utf-8").split(";\n"):
                db.execute(statement)
        for (name,) in db.execute("SELECT name FROM files WHERE sha256 IS NULL").fetchall():
            with suppress(OSError):
                db.execute("UPDATE files SET sha256 = ? WHERE name = ?", [disk.checksum(home / "files" / name), name])
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
