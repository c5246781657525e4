"""A workbook or a JSON file knows that its 1.234 is a little over one. This keeps that once the cells are text."""

import re
from dataclasses import dataclass, replace

import pyarrow as pa

from lm.corpus.content import Table
from lm.corpus.numbers import DOUBTFUL
from lm.strings import matching

_DOUBTFUL = re.compile(DOUBTFUL)
_MARK = {b"decimal mark": b"."}


@dataclass
class Decimals:
    """Sees the numbers of one table on their way to text."""

    any_doubtful: bool = False

    def seen(self, number: str) -> str:
        self.any_doubtful = self.any_doubtful or bool(_DOUBTFUL.match(number))
        return number

    def seen_all(self, numbers: pa.LargeStringArray) -> None:
        self.any_doubtful = self.any_doubtful or bool(matching(numbers.drop_null(), DOUBTFUL).any())

    def marked(self, table: Table) -> Table:
        return replace(table, cells=table.cells.replace_schema_metadata(_MARK)) if self.any_doubtful else table


def stores_points(table: Table) -> bool:
    return table.cells.schema.metadata == _MARK
