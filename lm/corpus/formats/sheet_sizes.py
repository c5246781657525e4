"""What a workbook comes to with each cell written out, found without writing any.

A file holds a repeated text once and leaves out empty cells. Calamine copies the one for each cell and allocates the
other, in a single call that has no limit and cannot be stopped. Patterns are used here, since an XML parser would be
slower than Calamine itself and refuse files that it reads.
"""

import html
import re
import struct
from codecs import utf_16_le_decode
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from zipfile import ZipFile

from lm import progress
from lm.corpus.failures import LOCKED
from lm.corpus.formats.merged_cells import Merge
from lm.corpus.zips import read_member
from lm.errors import InputError

_BLOCK = 1 << 20
_OPEN = rb"<(?:[\w.-]++:)?+"
_VALUE = rb"""\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+')"""
_ATTRIBUTES = rb"""(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+"""
_TAG = re.compile(rb"<[^<>]*+>")
_NOT_MARKUP = re.compile(rb"<!(?:--.*?(?:-->|\Z)|\[CDATA\[(.*?)(?:]]>|\Z))", re.S)

_STRING = re.compile(_OPEN + rb"si(?=[\s/>])[^<>]*+>")
_ROW = re.compile(_OPEN + rb"row(?=[\s/>])(" + _ATTRIBUTES + rb")>")
_CELL = re.compile(_OPEN + rb"c[\s/>]")
# A cell with a value: its column, its row, whether the value is a shared string, and the string's number.
_FILLED_CELL = re.compile(
    _OPEN
    + rb"""c(?:\s++(?:r\s*=\s*["']([A-Za-z]++)(\d++)["']|t\s*=\s*["'](s)["']|[^\s=<>]++%b))*\s*+>\s*+""" % _VALUE
    + rb"(?:%bf\b%b>(?:[^<]*+</[^<>]*+>)??\s*+)?" % (_OPEN, _ATTRIBUTES)
    + _OPEN
    + rb"(?:v(?:\s[^<>]*+)?>(?:(\d++)<|[^<])|is\b)"
)

_ODS_ROW = re.compile(rb"<table:table(-row)?(?=[\s/>])(" + _ATTRIBUTES + rb")>")
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell(" + _ATTRIBUTES + rb")>")
_ODS_SPACES = re.compile(rb"<text:s\s(" + _ATTRIBUTES + rb")>")
_ODS_TEXT_ATTRIBUTES = re.compile(rb":(?:formula|\w+-value)(" + _VALUE + rb")")
_ODS_FILLED = (b"office:value", b"-value=", b"table:formula")

_RECORD = struct.Struct("<HH")
_STRING_CELL = struct.Struct("<6xI")
_END, _PASSWORD, _CONTINUED, _SHEET, _NUMBERS, _STRINGS, _SHARED = 0x0A, 0x2F, 0x3C, 0x85, 0xBD, 0xFC, 0xFD
_CELL_RECORDS = frozenset([0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E, _NUMBERS, _SHARED])


class Size(NamedTuple):
    """The bytes of shared or repeated text, once for each cell, and the cells in the sheets' rectangles."""

    text: int
    cells: int


def _total(sizes: list[Size]) -> Size:
    return Size(sum(size.text for size in sizes), sum(size.cells for size in sizes))


def _markup(package: ZipFile, name: str) -> bytes:
    """A part in which each < starts a tag."""
    return _NOT_MARKUP.sub(lambda found: b"_" * len(found[1] or b""), read_member(package, name))


def _blocks(part: bytes, start: re.Pattern[bytes]) -> Iterator[bytes]:
    """The part in pieces, each cut just before a `start`."""
    cuts = [0]
    while found := start.search(part, cuts[-1] + _BLOCK):
        cuts.append(found.start())
    return (part[first:last] for first, last in progress.steps(list(pairwise([*cuts, len(part)]))))


def _number(attributes: bytes, name: bytes) -> int:
    """An attribute that is 1 where it is missing."""
    found = name in attributes and re.search(rb"""\b%b\s*=\s*["']([^"']+)""" % name, attributes)
    return max(int(html.unescape(found[1].decode())), 0) if found else 1


def _string_sizes(part: bytes) -> list[int]:
    marked = (_TAG.sub(b"", _STRING.sub(b"\xff", block)) for block in _blocks(part, _STRING))
    return [len(text) for block in marked for text in block.split(b"\xff")[1:]]


def _unnumbered_extent(part: bytes) -> tuple[int, int]:
    """The last row and the most cells in a row, where a cell without an address follows the one before it."""
    row = height = width = 0
    for block in _blocks(part, _ROW):
        pieces = _ROW.split(block)
        for attributes, cells in zip(pieces[1::2], pieces[2::2], strict=True):
            row = max(row + 1, _number(attributes, b"r"))
            if _FILLED_CELL.search(cells):
                height, width = row, max(width, len(_CELL.findall(cells)))
    return height, width


def _xlsx_sheet(part: bytes, strings: list[int]) -> Size:
    text, height, longest, letters = 0, 0, max(strings, default=0), set()
    for block in _blocks(part, _CELL):
        cells = _FILLED_CELL.findall(block)
        letters |= {cell[0] for cell in cells}
        height = max([height, *map(int, {cell[1] for cell in cells} - {b""})])
        for number, count in Counter([cell[3] for cell in cells if cell[2]]).items():
            text += count * (strings[int(number)] if number and int(number) < len(strings) else longest)
    last = max(map(bytes.upper, letters), key=lambda column: (len(column), column), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
    rows, columns = _unnumbered_extent(part) if b"" in letters else (0, 0)
    return Size(text, max(height, rows) * (width + columns))


def _ods_repeats(row: bytes, copies: int) -> Size:
    """A row, as far as its last filled cell."""
    pieces, text, width = _ODS_CELL.split(row), 0, 0
    for attributes, content in zip(pieces[1::2], pieces[2::2], strict=True):
        count = _number(attributes, b"number-columns-repeated")
        width += count
        text += count * copies * sum(_number(spaces, b"c") for spaces in _ODS_SPACES.findall(content))
        if count * copies > 1:
            written = [_TAG.sub(b"", content).strip(), *_ODS_TEXT_ATTRIBUTES.findall(attributes)]
            text += count * copies * sum(map(len, written))
    return Size(text, width)


def _ods(part: bytes) -> Size:
    text = cells = row = height = width = 0
    for block in _blocks(part, _ODS_ROW):
        pieces = _ODS_ROW.split(block)
        for is_row, attributes, content in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            if not is_row:
                cells, row, height, width = cells + height * width, 0, 0, 0
                continue
            copies, content = _number(attributes, b"number-rows-repeated"), content.partition(b"</table:table-row")[0]
            row += copies
            if (last := max(map(content.rfind, _ODS_FILLED))) >= 0:
                following = _ODS_CELL.search(content, last)
                content = content[: following.start()] if following else content
                if copies > 1 or b"-repeated" in content or b"<text:s" in content:
                    repeated, columns = _ods_repeats(content, copies)
                else:
                    repeated, columns = 0, content.count(b"<table:")
                text, height, width = text + repeated, row, max(width, columns)
    return Size(text, cells + height * width)


def ods_merges(package: ZipFile) -> dict[int, list[Merge]]:
    """The merged cells of each sheet by its place. Calamine gives them only for Excel's formats."""
    sheets, row = list[list[Merge]](), 0
    part = _markup(package, "content.xml")
    for block in _blocks(part, _ODS_ROW) if re.search(rb"""-spanned=["'](?!1["'])""", part) else ():
        pieces = _ODS_ROW.split(block)
        for is_row, attributes, content in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            if not is_row:
                sheets.append([])
                row = 0
                continue
            column = 0
            for cell in _ODS_CELL.findall(content) if b"-spanned" in content else ():
                height, width = _number(cell, b"number-rows-spanned"), _number(cell, b"number-columns-spanned")
                if height > 1 or width > 1:
                    sheets[-1].append(Merge(row, column, row + height - 1, column + width - 1))
                column += _number(cell, b"number-columns-repeated")
            row += _number(attributes, b"number-rows-repeated")
    return dict(enumerate(sheets))


def package_size(package: ZipFile) -> Size:
    """An XLSX or ODS file. Any part may be a sheet, but Calamine finds the others by their names, in either case."""
    strings: list[int] = []
    sizes, names = [], {name: name.lower().replace("\\", "/").rpartition("/")[2] for name in package.namelist()}
    if "workbook.bin" in names.values():
        raise InputError("It is a binary workbook (.xlsb). Save it as .xlsx or .csv.")
    for name in names:
        if names[name] == "sharedstrings.xml":
            strings = max(strings, _string_sizes(_markup(package, name)), key=sum)
    for name in names:
        if names[name] != "sharedstrings.xml":
            part = _markup(package, name)
            if names[name] == "content.xml":
                sizes.append(_ods(part))
            if b"sheetData" in part:
                sizes.append(_xlsx_sheet(part, strings))
    return _total(sizes)


def xls_records(stream: bytes, position: int) -> Iterator[tuple[int, bytes]]:
    """The kind and content of each record of an XLS file, to the end of a sheet or of what the sheets share."""
    while position + _RECORD.size <= len(stream):
        progress.checkpoint()
        kind, size = _RECORD.unpack_from(stream, position)
        if kind == _END:
            return
        position += _RECORD.size + size
        yield kind, stream[position - size : position]


def _xls_string_sizes(records: list[bytes]) -> list[int]:
    """In UTF-8. Where a string runs on into the next record, that starts by saying how wide its characters are."""
    sizes, following = list[int](), iter(records)
    record, position = next(following, b""), 8
    while True:
        while position >= len(record):
            position -= len(record)
            if not (record := next(following, b"")):
                return sizes
        left, flags = struct.unpack_from("<HB", record, position)
        layout = "<3x" + ("H" if flags & 8 else "") + ("I" if flags & 4 else "")
        extras = struct.unpack_from(layout, record, position)
        trailer = (4 * extras[0] if flags & 8 else 0) + (extras[-1] if flags & 4 else 0)
        position += struct.calcsize(layout)
        sizes.append(0)
        while True:
            wide = flags & 1
            piece = record[position : position + (left << wide)]
            sizes[-1] += len((utf_16_le_decode(piece, "replace")[0] if wide else piece.decode("latin-1")).encode())
            if not (left := left - (len(piece) >> wide)):
                break
            if not (record := next(following, b"")):
                return sizes
            flags, position = record[0], 1
        position += len(piece) + trailer


def _xls_sheet(stream: bytes, position: int, strings: list[int]) -> Size:
    text = height = width = 0
    for kind, record in xls_records(stream, position):
        if kind in _CELL_RECORDS:
            row, column = _RECORD.unpack_from(record)
            if row >= height:
                height = row + 1
            if (column := column + (len(record) - 12) // 6 if kind == _NUMBERS else column) >= width:
                width = column + 1
            if kind == _SHARED and (number := _STRING_CELL.unpack_from(record)[0]) < len(strings):
                text += strings[number]
    return Size(text, height * width)


def xls_size(stream: bytes) -> Size:
    """The workbook stream of an XLS file."""
    starts, table, previous = Counter[int](), list[bytes](), 0
    for kind, record in xls_records(stream, 0):
        previous = previous if kind == _CONTINUED else kind
        if kind == _PASSWORD:
            raise InputError(LOCKED)
        if kind == _SHEET:
            starts[int.from_bytes(record[:4], "little")] += 1
        elif previous == _STRINGS:
            table.append(record)
    strings = _xls_string_sizes(table)
    sizes = {start: _xls_sheet(stream, start, strings) for start in progress.steps(starts)}
    return _total([sizes[start] for start in starts.elements()])
