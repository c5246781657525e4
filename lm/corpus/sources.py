"""What a corpus was made from, kept so that it can be read again with other choices."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Source:
    """A file as the user gave it. `path` is a name with forward slashes, never a place on disk."""

    path: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class ReadOptions:
    """The choices made in reading. Each is a str, int, bool or None, so that they can be stored as JSON."""

    encoding: str | None = None


@dataclass(frozen=True)
class Import:
    """Files that were read together, and how."""

    sources: tuple[Source, ...]
    options: ReadOptions
