"""Calamine fails on a row in which a number of ten digits or more, such as a phone number, is formatted as a time.

Such a workbook is copied with the format taken off all its large numbers, none of which can be a date.
"""

import io
import re
import struct
from zipfile import ZipFile

import olefile

from lm.corpus.formats.sheet_sizes import xls_records
from lm.corpus.zips import read_member, zipped

_LARGE = 2.0**29
_STYLED_NUMBER = re.compile(
    rb"""\ss=["']\d++["']([^<>]*+>\s*+(?:<(?:\w+:)?f\b[^<]*+(?:</[^<>]*+>)?\s*+)?<(?:\w+:)?v>"""
    rb"(-?\d++(?:\.\d*+)?(?:[eE][+-]?\d++)?)<)"
)
_FORMULA, _NUMBER, _SHORT_NUMBER, _SHORT_NUMBERS = 0x06, 0x203, 0x27E, 0xBD


def _plain_xlsx(part: bytes) -> bytes:
    return _STYLED_NUMBER.sub(lambda cell: cell[1] if abs(float(cell[2])) >= _LARGE else cell[0], part)


def _plain_xls(stream: bytes) -> bytes:
    """Each number follows the two bytes of its format. A short one is a whole number, or the top half of a double."""
    plain, position = bytearray(stream), 0
    while position + 4 <= len(stream):
        for kind, record in xls_records(stream, position):
            numbers = {4: record[6:14]} if kind in (_FORMULA, _NUMBER) else {}
            if kind in (_SHORT_NUMBER, _SHORT_NUMBERS):
                shorts = {place: record[place + 2 : place + 6] for place in range(4, len(record) - 5, 6)}
                numbers = {place: bytes(4) + short for place, short in shorts.items() if not short[0] & 2}
            for place, number in numbers.items():
                if abs(struct.unpack("<d", number)[0]) >= _LARGE:
                    struct.pack_into("<H", plain, position + 4 + place, 0)
            position += 4 + len(record)
        position += 4
    return bytes(plain)


def as_plain_numbers(data: bytes) -> bytes:
    if not data.startswith(olefile.MAGIC):
        package = ZipFile(io.BytesIO(data))
        return zipped({name: _plain_xlsx(read_member(package, name)) for name in package.namelist()})
    copy = io.BytesIO(data)
    container = olefile.OleFileIO(copy, write_mode=True)
    for name in filter(container.exists, ("Workbook", "Book")):
        container.write_stream(name, _plain_xls(container.openstream(name).read()))
    return copy.getvalue()
