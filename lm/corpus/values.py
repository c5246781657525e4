"""Labels and metadata as people write them, whether in a file or by hand."""

import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd


def _tidy(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).split())


def _key(label: str) -> str:
    return unicodedata.normalize("NFKC", _tidy(label)).casefold().removesuffix(".")


def merged_spellings(labels: pd.Series, settled: Iterable[str] = ()) -> pd.Series:
    """Labels that differ only in case, spacing or a full stop become one, and blank ones go.

    They take a `settled` spelling if there is one, or else their commonest; of equals, the first.
    """
    codes, written = pd.factorize(labels.astype("str"))
    spellings = written.tolist()
    keys, best = list(map(_key, spellings)), {_key(label): label for label in settled}
    for code in np.argsort(-np.bincount(codes + 1)[1:], kind="stable").tolist():
        best.setdefault(keys[code], _tidy(spellings[code]))
    merged = pd.array([best[key] or None for key in keys], "str")
    return pd.Series(merged.take(codes, allow_fill=True), labels.index)


def typed(column: pd.Series) -> pd.Series:
    """Whole numbers as numbers. 007 and 1.234 stay as written, since reading them as numbers would be a guess."""
    if column.dtype == object:  # the files disagree on the type
        column = column.astype("str")
    if column.dtype == "str" and column.notna().any():
        whole = "0|-?[1-9][0-9]{0,14}"
        if all(part.dropna().str.fullmatch(whole).all() for part in (column[:100], column)):
            numbers = column.astype("int64[pyarrow]")
            return numbers.astype("Int64" if numbers.hasnans else "int64")
    return column


def as_text(column: pd.Series) -> pd.Series:
    """Whole numbers have no decimal point, even in a column with gaps."""
    return column.convert_dtypes().astype("str")
