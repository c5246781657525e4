"""Zip files, whether archives or office documents, in memory. They are read within the budget."""

import io
import struct
import zlib
from collections.abc import Mapping
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from lm import progress
from lm.corpus.budget import Budget
from lm.errors import InputError
from lm.parallel import blocks

_BLOCK = 1 << 22
_UNPACK = "Unpack the zip on your computer, and add the folder instead."


def open_package(data: bytes, budget: Budget) -> ZipFile:
    """An office document or e-book, once it is known to unpack within the limits."""
    package = ZipFile(io.BytesIO(data))
    budget.take(sum(info.file_size for info in package.infolist()) - len(data))
    return package


def read_member(archive: ZipFile, member: ZipInfo | str, most: int | None = None) -> bytes:
    """A member's bytes, or the first `most` of them, and never more than the size that it declares."""
    info = archive.getinfo(member) if isinstance(member, str) else member
    if info.flag_bits & 1:
        raise InputError(f"It is locked with a password. {_UNPACK}")
    # The other methods inflate without a bound, whatever size is declared.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(f"It is packed in a way that Corpuscope cannot undo. {_UNPACK}")
    with archive.open(info) as stream:
        return stream.read(most) if most else read_blocks(stream, info.file_size + 1)


def read_blocks(stream: IO[bytes], size: int) -> bytes:
    """`stream.read(size)`, in steps."""
    whole = io.BytesIO()
    whole.writelines(stream.read(part.stop - part.start) for part in progress.steps(blocks(size, _BLOCK)))
    return whole.getvalue()


def member_name(info: ZipInfo) -> str | bytes:
    """The member's path, in bytes if its encoding is not stated. Some programs add a second copy, in UTF-8."""
    if info.flag_bits & 0x800:
        return info.orig_filename
    # `filename` would not do: on Windows it has / for each \\, and that byte is also half of some Japanese letters.
    name, extra = info.orig_filename.encode("cp437"), info.extra
    start = extra.find(b"\1" + struct.pack("<I", zlib.crc32(name))) - 4
    if start >= 0 and extra.startswith(b"up", start):
        (size,) = struct.unpack_from("<H", extra, start + 2)
        return extra[start + 9 : start + 4 + size].decode(errors="replace") or name
    return name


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
