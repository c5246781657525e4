"""What the person who runs a server can do with its libraries. Nothing expires unless they ask."""

import time
from typing import NamedTuple

from lm.library.keys import Visitor, owner_key
from lm.library.store import Store

_DAY = 86_400


class Usage(NamedTuple):
    id: str
    days_unused: float
    corpora: int
    bytes: float


def unused_libraries(store: Store, days: float = 0) -> list[Usage]:
    """The visitors' libraries that nobody has opened for this long, the longest first. The owner's is never listed."""
    owner = Visitor(store, owner_key(store)).library
    sql = (
        "SELECT id, (?1 - last_used) / ?2 AS days, (SELECT count(*) FROM corpora WHERE library = libraries.id), "
        "(SELECT total(bytes) FROM files WHERE library = libraries.id) "
        "FROM libraries WHERE days >= ?3 AND id != ?4 ORDER BY days DESC"
    )
    return [Usage(*row) for row in store.query(sql, time.time(), _DAY, days, owner)]


def remove_unused(store: Store, days: float) -> list[Usage]:
    """Remove those libraries with their corpora, links and reports."""
    unused = unused_libraries(store, days)
    with store.writing(freeing=True) as db:
        cutoff = time.time() - days * _DAY
        db.executemany("DELETE FROM libraries WHERE id = ? AND last_used <= ?", [(each.id, cutoff) for each in unused])
    return unused
