"""From a grid of cells, as a person laid it out, to a table: find the headings and leave out what is empty."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

import pyarrow as pa
import pyarrow.compute as pc

from lm import progress
from lm.corpus.budget import CELL_BYTES, EMPTY_CELLS, Budget, check_rows
from lm.corpus.columns import is_known_heading
from lm.corpus.content import Job, Table

Row = Sequence[str | None]
HEAD_ROWS = 200


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row if cell and cell.strip()]


def _is_heading(cell: str) -> bool:
    return len(cell) <= 40 and len(cell.split()) <= 4 and bool(re.search(r"[^\W\d_]", cell)) and cell[-1] not in ".!"


def _stands_apart(cell: str, column: Sequence[str]) -> bool:
    """A heading over sentences or numbers, one word over phrases, or the only value of its column not to recur."""
    return (
        sum(map(_is_heading, column)) <= len(column) / 2
        or (" " not in cell and all(" " in value for value in column))
        or min(Counter(column).values()) > 1
    )


def _looks_like_header(row: Row, below: Sequence[Row]) -> bool:
    """Headings are short, do not recur in their columns, and differ in kind from at least one of them."""
    columns = [_filled(column) for column in zip_longest(row, *below)]
    pairs = [(cell.strip(), column[1:]) for cell, column in zip(row, columns, strict=False) if cell and cell.strip()]
    if any(is_known_heading(cell) and cell not in column for cell, column in pairs):
        return not any(cell.isdigit() and all(map(str.isdigit, column)) and cell != "0" for cell, column in pairs)
    if any(cell in column or len(cell) > 200 for cell, column in pairs):
        return False
    return all(_is_heading(cell) or cell.endswith("?") or cell == "#" for cell, _ in pairs) and any(
        _is_heading(cell) and column and _stands_apart(cell, column) for cell, column in pairs
    )


def find_start(head: Sequence[Row], job: Job) -> tuple[int, bool]:
    """The number of the table's first row among the first rows of a grid, and whether it holds headings."""
    rows = [(number, row) for number, row in enumerate(head) if _filled(row)]
    if not rows:
        return 0, False
    widths = Counter(len(_filled(row)) for _, row in rows)
    usual = max(widths, key=lambda width: (widths[width] * min(width, 3), width))
    start = 0
    # A title is narrower than the table, or stands over a row that plainly holds headings.
    for place, (_, row) in enumerate(rows[:20]):
        cells = _filled(row)
        known = sum(map(is_known_heading, cells))
        is_wide = len(cells) >= usual or len(cells) > max(2, usual / 2)
        is_header = known > 1 or (known and is_wide) or (is_wide and usual > 1)
        is_grouping = not known and any(sum(map(is_known_heading, _filled(r))) > 1 for _, r in rows[place + 1 :][:1])
        if is_header and not is_grouping:
            below = [row for _, row in rows[place + 1 :]]
            start = place if _looks_like_header(row, below) and (usual > 1 or place < 4) else 0
            break
    row, below = rows[start][1], [row for _, row in rows[start + 1 :]]
    if job.options.header == "no":
        return rows[0][0], False
    if start:
        job.notes.append("Left out the title above the column headings")
    has_header = job.options.header == "yes" or _names_a_choice(row, job) or _looks_like_header(row, below)
    if not has_header:
        job.notes.append("Found no column headings, so the first row counts as data")
    elif job.options.header != "yes" and not any(map(is_known_heading, _filled(row))):
        job.notes.append("Took the first row for column headings")
    return rows[start][0], has_header


def _names_a_choice(row: Row, job: Job) -> bool:
    return bool({job.options.text_column, job.options.label_column, job.options.name_column} & set(_filled(row)))


def distinct_headings(headings: Iterable[str | None], taken: Iterable[str] = ()) -> list[str]:
    """Headings made tidy and, whatever their case, different from each other and from those taken."""
    seen, result = set(taken), []
    for number, heading in enumerate(headings, 1):
        name = base = " ".join(unicodedata.normalize("NFC", heading or "").split()) or f"column {number}"
        copy = 1
        while name.casefold() in seen:
            copy += 1
            name = f"{base} {copy}"
        seen.add(name.casefold())
        result.append(name)
    return result


def _trimmed(column: pa.ChunkedArray) -> pa.ChunkedArray:
    def trim(chunk: pa.Array) -> pa.Array:
        progress.checkpoint()
        trimmed = pc.utf8_trim_whitespace(chunk)
        sizes = pc.binary_length(trimmed)
        if sizes.equals(pc.binary_length(chunk)) and pc.min(sizes).as_py() != 0:
            return chunk
        return pc.if_else(pc.equal(sizes, 0), None, trimmed)

    return pa.chunked_array([trim(chunk) for chunk in column.chunks], pa.large_string())


def tidy_table(columns: Sequence[pa.ChunkedArray], headings: Row | None, title: str | None = None) -> Table:
    """Trim the cells, and leave out empty rows and the empty columns that have no heading."""
    labelled = [
        (heading, column)
        for heading, column in zip_longest(headings or [], map(_trimmed, columns))
        if column is not None and (column.null_count < len(column) or (heading or "").strip())
    ]
    cells = pa.table([column for _, column in labelled], distinct_headings(heading for heading, _ in labelled))
    if labelled and all(column.null_count for column in cells.columns):
        used = cells.column(0).is_valid()
        for column in cells.columns[1:]:
            used = pc.or_(used, column.is_valid())
        cells = cells.filter(used)
    check_rows(len(cells))
    return Table(cells, headings is not None, title)


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Short rows are filled out to the longest, so a wide row ends its batch early."""
    batch, width = [], 20
    for row in rows:
        batch.append(row)
        if len(row) > width:
            width = len(row)
        if len(batch) * width >= 1_000_000:
            yield batch
            batch, width = [], 20
    if batch:
        yield batch


def columns_of(rows: Iterable[Row]) -> list[pa.ChunkedArray]:
    """The columns of rows of any lengths, converted in batches to keep few Python strings alive."""
    batches, count, height, width = [], 0, 0, 0
    for batch in _batches(rows):
        progress.checkpoint()
        count, height, width = count + sum(map(any, batch)), height + len(batch), max(width, *map(len, batch))
        check_rows(count - 1)
        Budget().take(CELL_BYTES * height * width, remedy=EMPTY_CELLS)
        batches.append((len(batch), [pa.array(cells, pa.large_string()) for cells in zip_longest(*batch)]))
    return [
        pa.chunked_array([cells[i] if i < len(cells) else pa.nulls(size, pa.large_string()) for size, cells in batches])
        for i in range(width)
    ]
