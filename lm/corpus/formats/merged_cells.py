"""A merged cell shows one value. It holds for each row beside it, but is never copied into other columns."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from lm import progress
from lm.corpus.budget import REPEATS
from lm.corpus.columns import choose_columns
from lm.corpus.content import Job, Roles, Table
from lm.errors import InputError


class Merge(NamedTuple):
    """The first and last row and column of a merged cell."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class MergedCells:
    """Sees a sheet's rows on their way to a table, which will lack the headings and whatever is empty."""

    merges: Sequence[Merge]
    _numbers: list[int] = field(default_factory=list)
    _last_row_of: dict[int, int] = field(default_factory=dict)

    def uncovered(self, rows: Iterable[list[str]]) -> Iterator[list[str]]:
        """The rows without the values that a file may keep, unseen, behind its merged cells."""
        waiting, begun = sorted(self.merges, reverse=True), dict[int, Merge]()
        for number, row in enumerate(rows):
            while waiting and waiting[-1].top <= number:
                merge = waiting.pop()
                begun[merge.left] = merge
            begun = {left: merge for left, merge in begun.items() if merge.bottom >= number}
            for merge in begun.values():
                covered = slice(merge.left + (number == merge.top), merge.right + 1)
                row[covered] = [""] * len(row[covered])
            if used := {column: number for column, cell in enumerate(row) if cell.strip()}:
                self._numbers.append(number)
                self._last_row_of |= used
            yield row

    def _spans(self, table: Table) -> dict[str, list[slice]]:
        """Under each heading, the table's rows that are merged. A heading starts above them, and so has none."""
        numbers = self._numbers[-len(table.cells) :]
        columns = sorted(column for column, last in self._last_row_of.items() if last >= numbers[0])
        headings = [heading for heading in table.cells.column_names if table.cells[heading].null_count < len(numbers)]
        heading_of, spans = dict(zip(columns, headings, strict=True)), defaultdict(list)
        for merge in progress.tiny_steps(self.merges):
            first, stop = bisect_left(numbers, merge.top), bisect_right(numbers, merge.bottom)
            if stop > first + 1 and numbers[first] == merge.top and merge.left in heading_of:
                spans[heading_of[merge.left]].append(slice(first, stop))
        return spans

    def filled(self, table: Table, job: Job) -> Table:
        """The table with its merged cells filled down, except in the text column, where each is one document."""
        cells = table.cells
        if job.options.keep_merged or not (self.merges and len(cells) and (spans := self._spans(table))):
            return table
        try:
            columns = choose_columns(cells, job.options)
        except InputError:
            return table
        text = columns.text
        for heading in progress.steps(spans.keys() - {text, *columns.questions}):
            origins = np.arange(len(cells))
            for span in progress.tiny_steps(spans[heading]):
                origins[span] = span.start
            sizes = pc.binary_length(cells[heading]).fill_null(0).to_numpy()
            job.budget.take(int(sizes[origins].sum() - sizes.sum()), remedy=REPEATS)
            cells = cells.set_column(cells.column_names.index(heading), heading, cells[heading].take(origins))
            job.notes.append("Gave the value of each merged cell to all the rows beside it")
        # A long question, repeated beside each of its answers, could now outweigh them.
        roles = Roles() if choose_columns(cells, job.options).text == text else Roles(text)
        return replace(table, cells=cells, roles=roles)
