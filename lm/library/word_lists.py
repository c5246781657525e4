"""A visitor's named lists of words. They are kept like all that is typed, but for no one corpus."""

from collections.abc import Sequence

from lm import limits
from lm.errors import InputError
from lm.library import kept
from lm.library.keys import Visitor
from lm.search.lists import checked_name, key_of

_NO_CORPUS = ""
_NAMES = "SELECT name FROM kept WHERE library = ? AND reference = ?"
_DELETE = "DELETE FROM kept WHERE library = ? AND reference = ? AND name = ?"


def names(visitor: Visitor) -> list[str]:
    return sorted((name for (name,) in visitor.store.query(_NAMES, visitor.library, _NO_CORPUS)), key=key_of)


def entries(visitor: Visitor, name: str) -> list[str]:
    return kept.value(visitor, _NO_CORPUS, name).splitlines()


def save(visitor: Visitor, name: str, words: Sequence[str], old_name: str = "") -> str:
    """In place of the list that had `old_name`, and never of another. To do it twice does no harm."""
    name, value = checked_name(name), "\n".join(words)
    with visitor.writing() as (db, library):
        db.execute(_DELETE, [library, _NO_CORPUS, old_name])
        db.execute(f"{_DELETE} AND value = ?", [library, _NO_CORPUS, name, value])
        others = [other for (other,) in db.execute(_NAMES, [library, _NO_CORPUS])]
        if key_of(name) in map(key_of, others):
            raise InputError(f"You have a list called “{name}” already. Choose another name.")
        if len(others) >= limits.WORD_LISTS:
            raise InputError(f"A library can have at most {limits.WORD_LISTS} word lists. Delete one first.")
        db.execute("INSERT INTO kept VALUES (?, ?, ?, ?, NULL)", [library, _NO_CORPUS, name, value])
    return name


def delete(visitor: Visitor, name: str) -> None:
    with visitor.writing(freeing=True) as (db, library):
        db.execute(_DELETE, [library, _NO_CORPUS, name])
