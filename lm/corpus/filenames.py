"""What a path says: the kind of file, a document's name, its place in the order and its label."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from lm.corpus.content import whole_characters

_EXTENSION = re.compile(r"(?<=[^/])\.(?=\d*[a-z])([a-z\d]{1,5}|markdown|ndjson|numbers|parquet|sqlite)$", re.I)
_CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX(/|$)|~\$|(thumbs\.db|desktop\.ini|Icon\r)$)", re.I)


def tidy(path: str) -> str:
    """A relative path with forward slashes and composed accents."""
    parts = unicodedata.normalize("NFC", whole_characters(path)).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "Untitled"


def is_clutter(path: str) -> bool:
    """Hidden files, and what operating systems and Word leave in folders."""
    return bool(_CLUTTER.search(path))


def extension(path: str) -> str:
    found = _EXTENSION.search(path)
    return found[1].lower() if found else ""


def without_extension(path: str) -> str:
    return _EXTENSION.sub("", path)


def stem(path: str) -> str:
    return without_extension(path).rpartition("/")[2]


def natural_order(path: str) -> tuple[list[str], str]:
    """A sort key that ignores case and puts chapter 2 before chapter 10."""
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), without_extension(path).casefold())
    return padded.split("/"), path


def folder_labels(paths: Sequence[str], always: bool) -> tuple[list[str | None], list[str | None]]:
    """For each file the first folder that tells the files apart, and any folders below that one.

    Files that share one folder take its name, unless it is the outermost, which names the corpus instead.
    """
    folders = [path.split("/")[:-1] for path in paths]
    depth = len(list(takewhile(lambda level: len(set(level)) == 1, zip(*folders, strict=False))))
    if all(len(folder) == depth for folder in folders) and depth > (0 if always else 1):
        depth -= 1
    return (
        [folder[depth] if len(folder) > depth else None for folder in folders],
        ["/".join(folder[depth + 1 :]) or None for folder in folders],
    )


def prefix_labels(paths: Sequence[str], always: bool) -> list[str | None]:
    """Austen, from Austen_Emma.txt. Unless `always`, only where the prefixes plainly sort all files into groups."""
    pattern = r"([^_]+(?=_)|.+?(?= - )|.+?(?=[- ])|.+)" if always else r"([^_]+(?=_)|.+?(?= - ))"
    found = [re.match(pattern, stem(path)) for path in paths]
    prefixes = [match[1].strip() if match else None for match in found]
    if always or (all(prefix and not prefix.isdigit() for prefix in prefixes) and 1 < len(set(prefixes)) < len(paths)):
        return prefixes
    return [None] * len(paths)
