"""Count what one import unpacks, and refuse it before it outgrows the limits."""

import threading
from dataclasses import dataclass, field

from lm import limits
from lm.errors import InputError

# What a cell takes in a table, even when it is empty.
CELL_BYTES = 8
REPEATS = "Text that is repeated counts each time. Use a part of it."
NAMES = "Names of files, folders and sheets are repeated for each document. Shorten them, or use a part of it."
EMPTY_CELLS = "Empty cells count too. Clear stray cells, or use fewer columns."


class LimitError(InputError):
    """Refuses a whole archive, however deep inside it the limit was met."""


@dataclass
class Budget:
    """The unpacked bytes and the files so far. One file's count is also taken from the `whole` import's."""

    size: int = 0
    files: int = 0
    whole: "Budget | None" = None
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False)

    def take(self, size: int, files: int = 0, remedy: str = "Use a part of it.") -> None:
        """Add to the count, or raise and leave it as it was."""
        if self.whole:
            self.whole.take(size, files, remedy)
        with self._lock:
            if self.files + files > limits.ARCHIVE_FILES:
                raise LimitError(
                    f"There are more files than the limit of {limits.ARCHIVE_FILES:,}. Use a part of them."
                )
            if self.size + size > limits.CORPUS_BYTES:
                most = f"{limits.CORPUS_BYTES / 1e9:g} GB"
                raise LimitError(f"The unpacked size is over the limit of {most} a corpus. {remedy}")
            self.size += max(size, 0)
            self.files += files


def check_rows(count: int) -> None:
    """Refuse a table, or a split, that makes too many documents."""
    if count > limits.TABLE_ROWS:
        raise LimitError(f"There are more rows than the limit of {limits.TABLE_ROWS:,}. Use a part of them.")
