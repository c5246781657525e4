"""The folder that holds every library: one SQLite catalogue, and Parquet files that never change.

A file is written and flushed before the row that names it is committed. So a kill or a full disk can only leave a file
that nothing names, and the next write sweeps it away.
"""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs
import pyarrow as pa

from lm.errors import InputError

FORMAT_VERSION = 1
_WAIT_SECONDS = 120


def default_home() -> Path:
    return Path(
        os.environ.get("CORPUSCOPE_HOME") or platformdirs.user_data_dir("corpuscope", appauthor=False)
    ).expanduser()


@dataclass(frozen=True)
class Store:
    """Quotas are in bytes on disk, for each visitor's library and for all together."""

    home: Path
    quota: float = float("inf")
    total_quota: float = float("inf")

    def path(self, file: str) -> Path:
        return self.home / "files" / file

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            catalogue = self.home / "library.sqlite"
            if not catalogue.exists():
                self.home.mkdir(0o700, parents=True, exist_ok=True)
                catalogue.touch(0o600)
            with closing(sqlite3.connect(catalogue, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
                db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
                if _version(db) != FORMAT_VERSION:
                    _create(db)
                yield db
        except (OSError, sqlite3.OperationalError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise InputError(f"The library could not be used: {reason}. Nothing that was stored is lost.") from error

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._connect() as db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block's changes, or none. Afterwards no file is left that the catalogue does not use."""
        with self._connect() as db:
            try:
                with _transaction(db):
                    yield db
                    db.execute("DELETE FROM files WHERE name NOT IN files_in_use")
            finally:
                # Under the write lock, so that no other writer's file is between being written and being named.
                with suppress(OSError, sqlite3.OperationalError), _transaction(db):
                    used = {name for (name,) in db.execute("SELECT name FROM files")}
                    for path in self.path("").glob("*.parquet"):
                        if path.name not in used:
                            path.unlink()

    def add_file(self, db: sqlite3.Connection, library: str, data: pa.Buffer, unlimited: bool = False) -> str:
        """Write a file within `writing`. The caller must go on to name it in a row."""
        own, total = db.execute("SELECT total(bytes * (library = ?)), total(bytes) FROM files", [library]).fetchone()
        if own + len(data) > self.quota and not unlimited:
            raise InputError(
                f"This would take your library past its {self.quota / 1e6:,.0f} MB on this server. Delete something "
                "first."
            )
        if total + len(data) > self.total_quota:
            raise InputError("This server's storage is full. Delete something, or ask the person who runs it for room.")
        name = f"{secrets.token_hex(16)}.parquet"
        self.path("").mkdir(0o700, exist_ok=True)
        with self.path(name).open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        db.execute("INSERT INTO files VALUES (?, ?, ?)", [name, library, len(data)])
        return name


@contextmanager
def _transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _create(db: sqlite3.Connection) -> None:
    with _transaction(db):
        if _version(db) > FORMAT_VERSION:
            raise InputError("This library was written by a newer Corpuscope. Upgrade to open it; nothing was changed.")
        if _version(db) == 0:
            for statement in Path(__file__).with_name("schema.sql").read_text("utf-8").split(";\n"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
