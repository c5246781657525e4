"""Excel and OpenDocument spreadsheets: one table for each visible sheet."""

import datetime
import io
import re
from itertools import chain, islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from lm import memory
from lm.corpus.columns import heading_key
from lm.corpus.content import Job, Table, plain_lines
from lm.corpus.grids import HEAD_ROWS, columns_of, find_start, tidy_table
from lm.corpus.zips import open_package, read_member

_CELL_BYTES = 64


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value).lower() if isinstance(value, bool) else plain_lines(str(value))


def _extent(data: bytes, job: Job) -> int:
    """Cells in the largest sheet's rectangle. Calamine allocates it whole, so a stray far cell can end the process."""
    if not data.startswith(b"PK"):
        return 0
    package, extent = open_package(data, job.budget), 0
    for name in package.namelist():
        part = read_member(package, name)
        if "worksheets/" in name:
            rows = max(map(int, re.findall(rb"""\sr=["'][A-Z]*(\d+)""", part)), default=0)
            last = max(set(re.findall(rb"""\sr=["']([A-Z]+)""", part)), key=lambda a: (len(a), a), default=b"")
            extent = max(extent, rows * sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1])))
    return extent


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
    rows = ([_shown(value) for value in row] for row in sheet.iter_rows())
    head = list(islice(filter(any, rows), HEAD_ROWS))
    start, has_header = find_start(head, job)
    columns = columns_of(chain(head[start + has_header :], rows))
    return tidy_table(columns, head[start] if has_header else None, sheet.name)


def read_workbook(data: bytes, job: Job) -> list[Table]:
    tables = []
    with memory.reserve(_CELL_BYTES * _extent(data, job), "Its largest sheet", "Clear stray cells, or save it as CSV."):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for entry in workbook.sheets_metadata:
            if entry.visible != SheetVisibleEnum.Visible:
                job.notes.append(f"Left out the hidden sheet “{entry.name}”")
            elif entry.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(entry.name, load_merged_cells=False)
                tables += [_table(sheet, job)] if sheet.height else []
    return _without_notes(tables, job)
