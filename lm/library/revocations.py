"""Links and keys that were taken back, noted beside the catalogue so that an older copy of it revives none."""

from pathlib import Path

from lm.library import catalogue, disk
from lm.library.store import Store


def _note(store: Store, secret: str) -> Path:
    return store.home / "revoked" / catalogue.key_hash(secret)


def record(store: Store, secret: str, successor_hash: str = "") -> None:
    """For a link's token, or for a key with the hash of the one that replaces it."""
    _note(store, secret).parent.mkdir(0o700, exist_ok=True)
    disk.write(_note(store, secret), successor_hash.encode())


def withdraw(store: Store, secret: str) -> None:
    _note(store, secret).unlink(missing_ok=True)


def enforce(store: Store, spare_key: str) -> None:
    """If the owner's key was replaced, `spare_key` opens that library too: only a hash of the new one is known."""
    notes = sorted(store.home.glob("revoked/*"), key=lambda note: note.stat().st_mtime_ns)
    if not notes:
        return
    with store.writing(freeing=True) as db:
        working = dict(db.execute("SELECT sha256(token), token FROM shares WHERE removed IS NULL"))
        for note in notes:
            db.execute("DELETE FROM shares WHERE token = ?", [working.get(note.name)])
            if successor := note.read_text("ascii", "replace"):
                is_owners = db.execute(
                    "UPDATE owner SET key = ? WHERE sha256(key) = ?", [spare_key, note.name]
                ).rowcount
                for new in [successor, *([catalogue.key_hash(spare_key)] if is_owners else [])]:
                    db.execute(
                        "INSERT OR IGNORE INTO keys SELECT ?, library FROM keys WHERE hash = ?", [new, note.name]
                    )
                db.execute("UPDATE keys SET library = NULL WHERE hash = ?", [note.name])
