"""The columns beside the text, taken together: typed as they are read, passed in or joined."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from lm import progress
from lm.corpus.values import as_text, kind, typing_of
from lm.errors import InputError

# Names of places in a text. An act may be 3 or Prologue, and a work may be called 1984.
_PLACES = ("act", "scene", "work")


@dataclass(frozen=True)
class Typed:
    """`undecided_dates` has an example from each column that stays text until the order of day and month is known."""

    documents: pd.DataFrame
    notes: list[str]
    undecided_dates: dict[str, str]


def with_types(
    documents: pd.DataFrame, core: Sequence[str], dates: str = "automatic", has_points: bool = False
) -> Typed:
    """With every column typed, apart from the `core` ones."""
    columns, undecided = dict(documents.items()), {}
    notes: list[str] = []
    for heading in documents.columns.difference([*core, *_PLACES], sort=False):
        progress.checkpoint()
        found = typing_of(columns[heading], dates, has_points)
        columns[heading] = found.column
        notes += found.notes
        if found.undecided:
            undecided[heading] = found.undecided
    arrays = {heading: column.array for heading, column in columns.items()}
    return Typed(pd.DataFrame(arrays, documents.index), notes, undecided)


def warn_of_dates(undecided: Mapping[str, str], remedy: str) -> None:
    """Tell the programmer who called the caller, since no preview can ask."""
    for heading, example in undecided.items():
        message = f"The column “{heading}” stays text, since “{example}” may have the day or the month first. {remedy}"
        warnings.warn(message, stacklevel=3)


def given_columns(metadata: Mapping[str, Iterable[object]], count: int, core: Sequence[str]) -> dict[str, pd.Series]:
    """Lists of values for `count` documents, as the text that a file would hold."""
    if not isinstance(metadata, Mapping | pd.DataFrame):
        raise InputError('The metadata must give a list of values for each heading, such as {"year": [1950, 1962]}.')
    columns, taken = {}, set(core)
    for heading, values in metadata.items():
        if not isinstance(heading, str) or not heading.strip():
            raise InputError(f"A heading of the metadata must be text, not {heading!r}.")
        if heading.casefold() in taken:
            raise InputError(f"The heading “{heading}” is taken. Choose another.")
        if not pd.api.types.is_list_like(values, allow_sets=False) or isinstance(values, Mapping):
            raise InputError(f"The metadata “{heading}” must be a list with one value for each text.")
        column = pd.Series(list(values), dtype=object)
        if len(column) != count:
            raise InputError(f"There are {count} texts but {len(column)} values of “{heading}”.")
        if not all(map(pd.api.types.is_scalar, column)):
            raise InputError(f"Each value of “{heading}” must be a single number, date or text.")
        # Among texts too, a float's 1.234 is no thousand.
        are_floats = column.map(pd.api.types.is_float).astype(bool)
        column[are_floats] = as_text(column[are_floats].astype("float64"))
        try:
            columns[heading] = as_text(column)
        except UnicodeError as error:
            raise InputError(f"“{heading}” holds half of a Unicode character (a lone surrogate).") from error
        taken.add(heading.casefold())
    return columns


def joined(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """One table under another. A column becomes text if they hold different kinds of value in it, and so loses none."""
    tables, alike = [table.copy(deep=False) for table in tables], []
    for heading in dict.fromkeys(heading for table in tables for heading in table):
        holders = [table for table in tables if heading in table]
        if len(holders) == len(tables) and len({table[heading].dtype for table in holders}) == 1:
            continue
        if {kind(table[heading]) for table in holders if table[heading].notna().any()} in ({"number"}, {"date"}):
            alike.append(heading)
        for table in holders:
            table[heading] = as_text(table[heading], padded=False)
    documents = pd.concat(tables, ignore_index=True)
    for heading in alike:
        documents[heading] = typing_of(documents[heading].rename(None), has_points=True).column
    return documents
