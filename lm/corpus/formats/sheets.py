"""Excel and OpenDocument spreadsheets: one table for each visible sheet."""

import datetime
import io
from collections.abc import Iterator

import olefile
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lm import memory, progress
from lm.corpus.budget import CELL_BYTES, EMPTY_CELLS, REPEATS
from lm.corpus.columns import heading_key
from lm.corpus.content import Job, Table, plain_lines
from lm.corpus.formats.decimals import Decimals
from lm.corpus.formats.sheet_sizes import Size, package_size, xls_size
from lm.corpus.grids import table_of
from lm.corpus.zips import open_package

_MEMORY_PER_CELL = 64
_MEMORY_PER_BYTE = 4


def _shown(value: object, decimals: Decimals) -> str:
    if isinstance(value, str):
        return plain_lines(value)
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else decimals.seen(str(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value).lower() if isinstance(value, bool) else str(value)


def _measure(data: bytes, job: Job) -> tuple[int, Size]:
    """The bytes of the file that the budget has counted, and what its cells come to."""
    if data.startswith(olefile.MAGIC):
        container = olefile.OleFileIO(io.BytesIO(data))
        for name in filter(container.exists, ("Workbook", "Book")):
            return len(data), xls_size(container.openstream(name).read())
    package = open_package(data, job.budget)
    return sum(info.file_size for info in package.infolist()), package_size(package)


def _without_notes(tables: list[Table], job: Job) -> list[Table]:
    """The sheets that share a heading with the largest, or that have the text column that was asked for."""
    largest = max(tables, key=lambda table: table.cells.nbytes, default=None)
    if largest is None or not largest.has_header:
        return tables
    wanted = set(map(heading_key, [job.options.text_column] if job.options.text_column else largest.cells.column_names))
    kept = [table for table in tables if wanted & set(map(heading_key, table.cells.column_names))] or tables
    for title in sorted({table.title or "" for table in tables} - {table.title for table in kept}):
        job.notes.append(f"Left out the sheet “{title}”, which has other columns (name its text column to read it)")
    return kept


def _table(sheet: CalamineSheet, job: Job) -> Table:
    numbers, decimals = progress.steps(range(sheet.total_height + 1)), Decimals()
    rows = ([_shown(value, decimals) for value in row] for _, row in zip(numbers, sheet.iter_rows(), strict=False))
    return decimals.marked(table_of(rows, job, sheet.name))


def _tables(data: bytes, job: Job) -> Iterator[Table]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for entry in progress.steps(workbook.sheets_metadata):
        if entry.visible != SheetVisibleEnum.Visible:
            job.notes.append(f"Left out the hidden sheet “{entry.name}”")
        elif entry.typ == SheetTypeEnum.WorkSheet:
            sheet = workbook.get_sheet_by_name(entry.name, load_merged_cells=False)
            if sheet.height:
                yield _table(sheet, job)


def read_workbook(data: bytes, job: Job) -> list[Table]:
    """A workbook counts as its unpacked size, or as its cells written out, whichever is larger."""
    with progress.stages(1, 2) as next_stage:
        unpacked, (text, cells) = _measure(data, job)
        counted, tables, held = max(unpacked, text + CELL_BYTES * cells), [], 0
        job.budget.take(counted - unpacked, remedy=REPEATS if text > CELL_BYTES * cells else EMPTY_CELLS)
        next_stage()
        need = _MEMORY_PER_BYTE * text + _MEMORY_PER_CELL * cells
        with memory.reserve(need, "Reading it", "Clear stray cells, or save it as CSV."):
            for table in _tables(data, job):
                # Sheets can share their cells, and a sheet's title becomes the name and the label of each row.
                held += table.cells.nbytes + 2 * len(table.title or "") * len(table.cells)
                job.budget.take(held - counted, remedy=REPEATS)
                counted = max(counted, held)
                tables.append(table)
    return _without_notes(tables, job)
