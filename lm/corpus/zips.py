"""Zip files, whether archives or office documents, in memory. They are read within the budget."""

import contextlib
import io
from collections.abc import Mapping
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from lm import progress
from lm.corpus.budget import Budget
from lm.errors import InputError
from lm.parallel import blocks

_BLOCK = 1 << 22


def open_package(data: bytes, budget: Budget) -> ZipFile:
    """An office document or e-book, once it is known to unpack within the limits."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("It has a password, or is in an old Office format. Save it again as a new file with none.")
    package = ZipFile(io.BytesIO(data))
    budget.take(sum(info.file_size for info in package.infolist()) - len(data))
    return package


def read_member(archive: ZipFile, member: ZipInfo | str) -> bytes:
    """A member's bytes, and never more than the size that it declares."""
    info = archive.getinfo(member) if isinstance(member, str) else member
    if info.flag_bits & 1:
        raise InputError("It has a password. Zip it again without one.")
    # The other methods inflate without a bound, whatever size is declared.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError("It is packed by an unusual method. Zip it again with the standard one (deflate).")
    with archive.open(info) as stream:
        return read_blocks(stream, info.file_size + 1)


def read_blocks(stream: IO[bytes], size: int) -> bytes:
    """`stream.read(size)`, in steps."""
    whole = io.BytesIO()
    whole.writelines(stream.read(part.stop - part.start) for part in progress.steps(blocks(size, _BLOCK)))
    return whole.getvalue()


def member_name(info: ZipInfo) -> str:
    """The member's path. macOS writes UTF-8 without setting the flag that says so."""
    if not info.flag_bits & 0x800:
        with contextlib.suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Compressed for speed. The same files always give the same bytes."""
    sink = io.BytesIO()
    with ZipFile(sink, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, data in progress.steps(files.items(), [len(data) for data in files.values()]):
            with archive.open(path, "w", force_zip64=len(data) > 2e9) as member:
                for part in progress.steps(blocks(len(data), _BLOCK)):
                    member.write(data[part])
            archive.getinfo(path).external_attr = 0o644 << 16
    return sink.getvalue()
