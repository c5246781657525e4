"""Numbers as people write them: 4.5 or 4,5, with or without a mark between the thousands."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lm.arrays import Mask
from lm.strings import matching

# A float holds every whole number of 15 digits. Longer ones, like those that start with 0, are identifiers.
LARGEST = 10**15
_WHOLE = r"0|[1-9]\d{0,14}"
_SPACES = " \xa0\u2009\u202f'’"
# One thousand two hundred in one country, and a little over one in the next.
DOUBTFUL = r"^[-+−]?[1-9]\d{0,2}[.,]\d{3}$"
_PHONE = r"^\+\d{7}|^\+.*[ .].*\d{3}$"


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}}){{1,4}}"
    if thousands == ",":  # India's 12,34,567
        grouped += r"|[1-9]\d?(?:,\d\d){1,5},\d{3}"
    fraction = rf"[{decimal}]\d+"
    exponent = rf"\d{fraction}[eE][-+]?\d{{1,3}}|\d[eE][-+]\d{{1,3}}"
    return rf"^[-+−]?(?:(?:{_WHOLE}|{grouped})(?:{fraction})?|{fraction}|{exponent})$"


_PLAIN = rf"^-?(?:(?:{_WHOLE})(?:\.\d+)?|\d(?:\.\d+)?e-\d\d?)$"
_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")


@dataclass(frozen=True)
class Numbers:
    """`values` is NaN for what is no number. `doubt` says why the column should not be taken for numbers."""

    values: NDArray[np.float64]
    doubt: str | None = None


def _floats(written: pa.LargeStringArray, decimal: str) -> NDArray[np.float64]:
    signed = pc.replace_substring(written, "−", "-")
    bare = pc.replace_substring_regex(signed, rf"^\+|[^-+\deE{decimal}]", "")
    return pc.replace_substring(bare, decimal, ".").cast(pa.float64()).to_numpy()


def _versions(written: pa.LargeStringArray) -> str | None:
    tens = pc.unique(written.filter(pc.ends_with(written, "0")))
    ones = pc.utf8_slice_codeunits(tens.filter(matching(tens, r"^\d+\.[1-9]0$")), 0, -1)
    both = written.filter(pc.is_in(written, ones)) if len(ones) else ones
    return f"“{both[0]}” and “{both[0]}0” would be the same number" if len(both) else None


def _unproven(written: pa.LargeStringArray, doubtful: Mask) -> str:
    example = written[int(doubtful.argmax())].as_py()
    whole, decimal = example.replace(",", "").replace(".", ""), example.replace(",", ".")
    return f"“{example}” can be read in two ways. Write it as {whole} or as {decimal}0"


def read_numbers(written: pa.LargeStringArray, has_points: bool = False) -> Numbers:
    """1,234 is read as the other values prove: beside 4.5 or 1,234,567 it is whole, and beside 4,5 it is not.

    `has_points` is such a proof from elsewhere, that a point marks decimals.
    """
    if matching(written, _PLAIN).all():
        numbers = written.cast(pa.float64()).to_numpy()
        marked = written.filter(pc.match_substring(written, "."))
        if len(marked) and not has_points and all(matching(part, DOUBTFUL).all() for part in (marked[:100], marked)):
            return Numbers(numbers, _unproven(marked, np.ones(1, bool)))
        return Numbers(numbers, _versions(marked))
    allowed, doubtful = ~matching(written, _PHONE), matching(written, DOUBTFUL)
    point, comma = (matching(written, pattern) & allowed for pattern in (_WITH_POINT, _WITH_COMMA))
    proves_point, proves_comma = has_points or (point & ~comma).any(), (comma & ~point).any()
    point &= ~(doubtful & proves_comma)
    comma &= ~point
    numbers = np.full(len(written), np.nan)
    numbers[point], numbers[comma] = _floats(written.filter(point), "."), _floats(written.filter(comma), ",")
    numbers[np.isinf(numbers)] = np.nan
    if doubtful.any() and proves_point == proves_comma:
        return Numbers(numbers, _unproven(written, doubtful))
    if len(written) and matching(written, r"^\d{3}[ .]\d{3}[ .]\d{3}$").all():
        return Numbers(numbers, f"values such as “{written[0]}” may be phone numbers")
    return Numbers(numbers, _versions(written))


def numbers_as_text(numbers: NDArray[np.float64], padded: bool) -> pa.LargeStringArray:
    """The shortest text that gives each number back, and null for NaN."""
    written = pa.array(numbers, from_pandas=True).cast(pa.large_string())
    # Arrow turns to exponents sooner than people do.
    if (large := (np.abs(numbers) >= 1e10) & (np.abs(numbers) < LARGEST)).any():
        in_full = [repr(number).removesuffix(".0") for number in numbers[large].tolist()]
        written = pc.replace_with_mask(written, large, pa.array(in_full, pa.large_string()))
    marked = written.filter(pc.match_substring(written, "."))
    if padded and all(matching(part, DOUBTFUL).all() for part in (marked[:100], marked)) and len(marked):
        return pc.replace_substring_regex(written, r"\.\d+", r"\00")
    return written
