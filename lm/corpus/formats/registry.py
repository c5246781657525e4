"""Which reader takes which file."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module

from lm.corpus.content import Job, Table, Text
from lm.corpus.filenames import extension
from lm.corpus.formats.vertical import is_vertical

Reader = Callable[[bytes, Job], Sequence[Text | Table]]

# Readers are named, not imported, so that a format's library is loaded only when a file needs it.
_READERS = {
    "plain.read_text": "txt text",
    "markup.read_markdown": "md markdown",
    "markup.read_html": "html htm xhtml",
    "tei.read_xml": "xml tei",
    "docx.read_docx": "docx docm",
    "doc.read_doc": "doc",
    "opendocument.read_odt": "odt",
    "rtf.read_rtf": "rtf",
    "epub.read_epub": "epub",
    "pptx.read_pptx": "pptx pptm ppsx",
    "opendocument.read_odp": "odp",
    "pdf.read_pdf": "pdf",
    "subtitles.read_subtitles": "srt vtt sbv ass ssa",
    "vertical.read_vertical": "conllu conll conllx conllup vrt vert",
    "delimited.read_delimited": "csv tsv tab",
    "sheets.read_workbook": "xlsx xlsm xls ods",
    "records.read_json": "json jsonl ndjson",
}
_REFUSALS = {
    "It is a picture, not text. To read words in a picture, run it through OCR first.": (
        "png jpg jpeg gif bmp tif tiff webp heic svg ico psd"
    ),
    "It is sound or video, not text.": "mp3 mp4 m4a wav flac ogg mov avi mkv webm",
    "Corpuscope does not read this format. Save it as .docx or .txt.": "wpd pages ppt mobi azw3 djvu ps",
    "Corpuscope does not read this format. Save it as .xlsx or .csv.": "numbers parquet sav dta rds sqlite",
    "Corpuscope does not open this kind of archive. Use .zip or .tar.gz.": "rar 7z",
    "It is a program, a font or a style sheet, not text.": "exe dll so pyc js css ttf otf woff woff2",
}
_READER_OF = {kind: reader for reader, kinds in _READERS.items() for kind in kinds.split()}
_REFUSAL_OF = {kind: reason for reason, kinds in _REFUSALS.items() for kind in kinds.split()}
# How a file starts outranks its name: TextEdit saves RTF as .txt, and downloads lose their extensions.
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf": "rtf"}
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:(?:\?xml[^>]*>\s*<)?(?P<html>!doctype html|html)|\?xml|TEI\b)", re.I)


def refusal(path: str) -> str | None:
    """Why a file of this name is not worth opening, if it is not."""
    return _REFUSAL_OF.get(extension(path))


def reader_for(path: str, data: bytes) -> Reader:
    """The reader for a file. One of an unknown kind is tried as plain text."""
    kind = _SIGNATURES.get(data[:5], extension(path))
    if kind not in _READER_OF and (markup := _MARKUP.match(data)):
        kind = "html" if markup["html"] else "xml"
    if kind in ("tsv", "tab") and is_vertical(data[:6_000].decode(errors="ignore")):
        kind = "vrt"
    module, function = _READER_OF.get(kind, _READER_OF["txt"]).split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)
