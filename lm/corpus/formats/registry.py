"""Which reader takes which file."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module

from lm.corpus.content import Job, Table, Text
from lm.corpus.filenames import extension

Reader = Callable[[bytes, Job], Sequence[Text | Table]]

# Readers are named, not imported, so that a format's library is loaded only when a file needs it.
_READERS = {
    "plain.read_text": "txt text",
    "markup.read_markdown": "md markdown",
    "markup.read_html": "html htm xhtml",
    "tei.read_xml": "xml tei",
    "office.read_docx": "docx docm",
    "office.read_odt": "odt",
    "office.read_rtf": "rtf",
    "office.read_epub": "epub",
    "pdf.read_pdf": "pdf",
    "mail.read_mail": "eml emlx mbox mbx msg",
    "subtitles.read_subtitles": "srt vtt ass ssa",
    "delimited.read_delimited": "csv tsv tab",
    "sheets.read_workbook": "xlsx xlsm xls ods",
    "records.read_json": "json jsonl ndjson",
}
_REFUSALS = {
    "It is a picture, not text. To read words in a picture, run it through OCR first.": (
        "png jpg jpeg gif bmp tif tiff webp heic svg ico psd"
    ),
    "It is sound or video, not text.": "mp3 mp4 m4a wav flac ogg opus aac amr 3gp mov avi mkv webm",
    "Corpuscope does not read this format. Save it as .docx or .txt.": "wpd pages ppt pptx odp mobi azw3 djvu ps",
    "Corpuscope does not read this format. Save it as .xlsx or .csv.": "numbers parquet sav dta rds sqlite",
    "It is Outlook's own store of mail. In Outlook, select the messages, choose File, Save As, Text Only, and add "
    "that file. Or add the account to Thunderbird, and export the folder as mbox.": "pst ost olm",
    "It is a contact card, not text.": "vcf",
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
    module, function = _READER_OF.get(kind, _READER_OF["txt"]).split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)
