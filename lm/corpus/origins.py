"""Where each document stood in its spreadsheet, so that results can be set beside the user's own rows.

Origins are a table by document id, apart from the documents so that nothing offers them as a column to group by:
the `file` or sheet, the `row` as a spreadsheet numbers it, and the row of its `headings`, or 0 if it has none.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lm.arrays import Ints

# No heading of a user's begins with a space.
_BESIDE = {"file": " file", "row": " row", "headings": " headings"}


class Rows(NamedTuple):
    """The number of each row of a table, and of the last row of its headings."""

    numbers: Ints
    headings: int = 0


def numbered(files: Sequence[str], rows: Sequence[Rows]) -> pd.DataFrame:
    """For the documents of these files in turn, with ids from 0. Row 0 is none."""
    sizes, (codes, names) = [len(each.numbers) for each in rows], pd.factorize(pd.array(files, "str"))
    return pd.DataFrame(
        {
            "file": pd.Categorical.from_codes(np.repeat(codes, sizes), names),
            "row": np.concatenate([each.numbers for each in rows]).astype(np.int32),
            "headings": np.repeat([each.headings for each in rows], sizes).astype(np.int32),
        }
    )


def beside(documents: pd.DataFrame, origins: pd.DataFrame | None) -> pd.DataFrame:
    """The documents with their origins as columns, to carry them through a split, a join or a file."""
    if origins is None:
        return documents
    found = origins.reindex(documents["id"])
    return documents.assign(**{heading: found[each].array for each, heading in _BESIDE.items()})


def apart(documents: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame | None]:
    """The reverse of `beside`."""
    if _BESIDE["row"] not in documents:
        return documents, None
    found = pd.DataFrame({each: documents[heading].array for each, heading in _BESIDE.items()}, documents["id"])
    found = found[found["row"].fillna(0) > 0].astype({"file": "category", "row": "int32", "headings": "int32"})
    found["file"] = found["file"].cat.remove_unused_categories()
    return documents.drop(columns=list(_BESIDE.values())), found if len(found) else None
