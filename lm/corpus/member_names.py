"""The names in an archive. Older zip programs, Windows' own among them, do not say what encoding they wrote them in."""

import contextlib
import re
from collections.abc import Sequence

from lm.corpus.content import Job
from lm.corpus.filenames import stem
from lm.corpus.sources import NAME_ENCODINGS

_CHOICE = "If that is wrong, choose another under “Names in a zip”"
# A guess is in doubt if another is this share as likely, or if it rests on fewer bytes outside ASCII than this.
_CLOSE, _FEW_BYTES = 0.4, 10


def _is_utf8(name: bytes) -> bool:
    return name.decode(errors="ignore").encode() == name


def _guess(names: Sequence[bytes], job: Job) -> str:
    import chardet

    parts = dict.fromkeys(part for name in names for part in name.split(b"/") if not part.isascii())
    sample = b" ".join(re.sub(rb"\.\w+$", b"", part) for part in list(parts)[:2_000])
    found = chardet.detect_all(sample, True, include_encodings=NAME_ENCODINGS, no_match_encoding="cp850")
    readings: dict[str, tuple[str, float]] = {}
    for each in found:
        with contextlib.suppress(UnicodeError):
            encoding = each["encoding"] or "cp850"
            readings.setdefault(sample.decode(encoding), (encoding, each["confidence"]))
    (best, confidence), (_, next_best), *_ = *readings.values(), ("cp850", 0), ("cp850", 0)
    example = stem(max(parts, key=lambda part: sum(byte > 127 for byte in part)).decode(best, "replace"))
    if next_best >= _CLOSE * confidence or sum(byte > 127 for byte in sample) < _FEW_BYTES:
        job.cautions.append(
            f"An archive does not say what alphabet its names are in, so “{example}” is a guess. {_CHOICE}, in "
            "“Cleaning and more”"
        )
    else:
        job.notes.append(f"Worked out the alphabet of names such as “{example}”. {_CHOICE}")
    return best


def decoded(names: Sequence[str | bytes], job: Job) -> list[str]:
    """All of one archive's names, of which those in bytes have no stated encoding."""
    unknown = [name for name in names if isinstance(name, bytes) and not name.isascii()]
    others = [name for name in unknown if not _is_utf8(name)]
    encoding = job.options.name_encoding
    if encoding == "automatic":
        encoding = _guess(others, job) if others else "utf-8"
    # macOS and Linux write UTF-8 without saying so. Among many Chinese names, a few are valid UTF-8 by chance.
    has_utf8 = len(others) <= len(unknown) / 2
    return [
        name if isinstance(name, str) else name.decode("utf-8" if has_utf8 and _is_utf8(name) else encoding, "replace")
        for name in names
    ]
