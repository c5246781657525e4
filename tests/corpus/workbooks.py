"""Workbooks built for tests."""

import io
import re
from zipfile import ZipFile

import xlsxwriter
import xlwt

from lm.corpus.zips import zipped

LONG = "word " * 5_999 + "words"


def column(*texts):
    return {(row, 0): text for row, text in enumerate(["text", *texts])}


def xlsx(*pages):
    sink = io.BytesIO()
    with xlsxwriter.Workbook(sink, {"in_memory": True}) as book:
        for cells in pages:
            sheet = book.add_worksheet()
            for place, value in sorted(cells.items()):
                sheet.write(*place, value)
            sheet.write_blank(2_000, 99, None, book.add_format({"bold": True}))
    return sink.getvalue()


def xls(*pages):
    book, sink = xlwt.Workbook(), io.BytesIO()
    for number, cells in enumerate(pages):
        sheet = book.add_sheet(str(number))
        for place, value in cells.items():
            if isinstance(value, str) and value.startswith("é"):
                sheet.write_rich_text(*place, [value[:1], (value[1:], xlwt.Font())])
            else:
                sheet.write(*place, value)
    book.save(sink)
    return sink.getvalue()


def ods_cell(text="", repeats=1):
    value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
    return f'<table:table-cell table:number-columns-repeated="{repeats}"{value}'


def ods_row(*cells, repeats=1):
    return f"<table:table-row table:number-rows-repeated='{repeats}'>{''.join(cells)}</table:table-row>"


def ods(*tables):
    padding = ods_row(ods_cell(repeats=1024), repeats=10_000)
    body = "".join(f'<table:table table:name="{n}">{rows}{padding}</table:table>' for n, rows in enumerate(tables))
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return _zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": f"<a>{body}</a>"})


def rewritten(data, pattern, replacement):
    """A workbook with a pattern replaced in its parts and their names."""
    package, parts = ZipFile(io.BytesIO(data)), {}
    for name in package.namelist():
        parts[re.sub(pattern, replacement, name)] = re.sub(pattern, replacement, package.read(name).decode())
    return _zipped(parts)


def _zipped(parts):
    return zipped({name: text.encode() for name, text in parts.items()})
