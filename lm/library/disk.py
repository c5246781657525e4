"""Files that survive a power cut, and that are known to be as they were written."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from lm import progress
from lm.errors import InputError
from lm.parallel import blocks

_BLOCK = 1 << 24


class Damaged(InputError):
    """Something that was stored cannot be read back as it was."""


def checksum(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for _ in progress.steps(blocks(path.stat().st_size, _BLOCK)):
            digest.update(file.read(_BLOCK))
    return digest.hexdigest()


@dataclass(frozen=True)
class StoredFile:
    path: Path
    sha256: str | None

    def verified(self) -> Path:
        try:
            found = checksum(self.path)
        except FileNotFoundError as error:
            raise Damaged("Its file is missing from the disk.") from error
        except OSError as error:
            raise Damaged(f"Its file cannot be read: {error.strerror}.") from error
        if self.sha256 not in (found, None):
            raise Damaged("Its file is damaged: it is no longer what was saved.")
        return self.path


def write(path: Path, data: bytes | pa.Buffer) -> None:
    """The file and its name are both on the disk when this returns."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    flush_folder(path.parent)


def flush_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder, and has no need to.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
