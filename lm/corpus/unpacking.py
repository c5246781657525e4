"""Archives opened into a flat list of files. Sizes are counted before anything large is inflated, and all in memory."""

import bz2
import gzip
import io
import logging
import lzma
import tarfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from zipfile import ZipFile

from lm import limits, progress
from lm.corpus import filenames
from lm.corpus.budget import Budget, LimitError
from lm.corpus.formats.registry import refusal
from lm.corpus.sources import Source
from lm.corpus.zips import member_name, read_blocks, read_member
from lm.errors import InputError

_STREAMS: dict[str, Callable[..., Any]] = {"gz": gzip.open, "tgz": gzip.open, "bz2": bz2.open, "xz": lzma.open}


@dataclass(frozen=True)
class File:
    """A file that is not an archive. `path` counts archives as folders; `shown` names it for the user."""

    path: str
    shown: str
    size: int
    load: Callable[[], bytes]


def reason_for(error: Exception, path: str) -> str:
    """Why a file could not be read, in words fit to show. Format libraries raise errors of every kind."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger(__name__).debug("Could not read %s", path, exc_info=error)
    if isinstance(error, RecursionError | MemoryError):
        return "It is too large or too deeply nested to read."
    return f"It is damaged, or is not really a .{filenames.extension(path) or 'txt'} file."


def _refuse(reason: str) -> bytes:
    raise InputError(reason)


def _inflate(opener: Callable[..., Any], data: bytes, size: int) -> bytes:
    return read_blocks(opener(io.BytesIO(data)), size)


def _stream_member(archive: File, data: bytes, budget: Budget) -> File:
    kind = filenames.extension(archive.path)
    size, trial = 0, Budget(budget.size - len(data))
    with _STREAMS[kind](io.BytesIO(data)) as stream:
        while block := stream.read(1 << 20):  # a stream declares no size that can be trusted
            progress.checkpoint()
            trial.take(len(block))
            size += len(block)
    path = filenames.without_extension(archive.path) + (".tar" if kind == "tgz" else "")
    return File(path, archive.shown, size, partial(_inflate, _STREAMS[kind], data, size))


def _zip_members(data: bytes) -> Iterator[File]:
    archive = ZipFile(io.BytesIO(data))
    for info in archive.infolist():
        name = member_name(info)
        if not name.endswith(("/", "\\")):
            yield File(name, name, info.file_size, partial(read_member, archive, info))


def _tar_members(data: bytes) -> Iterator[File]:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        for info in archive:
            if info.isfile() and not info.issparse():
                view = memoryview(data)[info.offset_data : info.offset_data + info.size]
                yield File(info.name, info.name, info.size, view.tobytes)
            elif not info.isdir():
                yield File(info.name, info.name, 0, partial(_refuse, "It is a link or a special file."))


def _members(archive: File, data: bytes, budget: Budget) -> list[File]:
    folder, name = filenames.without_extension(archive.path), filenames.stem(archive.path)
    members = []
    for member in (_zip_members if filenames.extension(archive.path) == "zip" else _tar_members)(data):
        progress.checkpoint()
        budget.take(0, files=1)
        path = filenames.tidy(member.path)
        if not filenames.is_clutter(path):
            size = 0 if refusal(path) else member.size
            members.append(File(path, f"{archive.shown}/{path}", size, member.load))
    if not members:
        raise InputError("It holds no files.")
    # plays.zip that holds just the folder plays/ is that folder.
    repeated = f"{name}/" if all(member.path.startswith(f"{name}/") for member in members) else ""
    return [replace(member, path=f"{folder}/{member.path.removeprefix(repeated)}") for member in members]


def _expand(file: File, budget: Budget, depth: int) -> list[File]:
    kind = filenames.extension(file.path)
    if kind not in ("zip", "tar", *_STREAMS):
        return [file]
    if depth >= limits.ARCHIVE_DEPTH:
        raise LimitError(f"It nests archives deeper than the limit of {limits.ARCHIVE_DEPTH}. Unpack it first.")
    try:
        data = file.load()
        members = [_stream_member(file, data, budget)] if kind in _STREAMS else _members(file, data, budget)
    except LimitError:
        raise
    except Exception as error:
        return [replace(file, load=partial(_refuse, reason_for(error, file.shown)))]
    budget.take(sum(member.size for member in members) - file.size)
    is_tarball = kind in _STREAMS and filenames.extension(members[0].path) == "tar"
    return [inner for member in members for inner in _expand(member, budget, depth + (not is_tarball))]


def unpack(sources: Sequence[Source], budget: Budget) -> list[File]:
    """Every file of the sources, in natural order. An archive that is refused is one file, whose `load` says why."""
    budget.take(sum(len(source.data) for source in sources))
    files = []
    for source in sorted(sources, key=lambda source: source.path):
        path = filenames.tidy(source.path)
        if len(sources) > 1 and filenames.is_clutter(path):
            continue
        file, trial = File(path, path, len(source.data), partial(bytes, source.data)), Budget(budget.size)
        try:
            files += _expand(file, trial, 0)
            budget.take(trial.size - budget.size)
        except LimitError as error:
            files.append(replace(file, load=partial(_refuse, str(error))))
    return sorted(files, key=lambda file: filenames.natural_order(file.path))
