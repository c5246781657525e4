"""Which reader takes which file."""

from collections.abc import Callable, Sequence
from importlib import import_module

from lm.corpus.content import Job, Table, Text
from lm.corpus.failures import LOCKED

Reader = Callable[[bytes, Job], Sequence[Text | Table]]

# Readers are named, not imported, so that a format's library is loaded only when a file needs it.
_READERS = {
    "plain.read_text": "txt text",
    "markup.read_markdown": "md markdown",
    "chat_pages.read_page": "html htm xhtml",
    "tei.read_xml": "xml tei",
    "docx.read_docx": "docx docm",
    "doc.read_doc": "doc",
    "opendocument.read_odt": "odt",
    "rtf.read_rtf": "rtf",
    "epub.read_epub": "epub",
    "pptx.read_pptx": "pptx pptm ppsx",
    "opendocument.read_odp": "odp",
    "pdf.read_pdf": "pdf",
    "mail.read_mail": "eml emlx mbox mbx",
    "subtitles.read_subtitles": "srt vtt sbv ass ssa",
    "vertical.read_vertical": "conllu conll conllx conllup vrt vert",
    "delimited.read_delimited": "csv tsv tab",
    "sheets.read_workbook": "xlsx xlsm xls ods",
    "marked_up_sheets.read_html_sheets": "html-sheets",
    "marked_up_sheets.read_xml_sheets": "xml-sheets",
    "web_archives.read_web_archive": "mht mhtml",
    "records.read_json": "json jsonl ndjson",
    "parquet.read_parquet": "parquet",
}
_REFUSALS = {
    "It is a picture, not text. To read words in a picture, run it through OCR first.": (
        "png jpg jpeg gif bmp tif tiff webp heic svg ico psd"
    ),
    "It is sound or video, not text.": "mp3 mp4 m4a wav flac ogg opus aac amr 3gp mov avi mkv webm",
    "Corpuscope does not read this format. Save it as .docx or .txt.": "wpd pages mobi azw3 djvu ps",
    "Corpuscope does not read this format. Save it as .pptx.": "ppt",
    "Corpuscope does not read this format. Save it as .xlsx or .csv.": "numbers sav dta rds sqlite",
    "Corpuscope does not open this kind of archive. Use .zip or .tar.gz.": "rar 7z",
    "It is a program, a font or a style sheet, not text.": "exe dll so pyc js css ttf otf woff woff2",
    "It is an office file of a kind that Corpuscope does not read. Save it as .docx, .xlsx or PDF.": "fodt odg xps",
    "It is in Outlook's own format. In Outlook, select the messages, choose File, Save As, Text Only, and add that "
    "file. Or download them as .eml from Outlook on the web.": "msg pst ost olm",
    "It is a contact card, not text.": "vcf",
    "It only points to a file that was not downloaded (Git LFS). Download the file itself.": "lfs",
    LOCKED: "locked",
}
_READER_OF = {kind: reader for reader, kinds in _READERS.items() for kind in kinds.split()}
_REFUSAL_OF = {kind: reason for reason, kinds in _REFUSALS.items() for kind in kinds.split()}


def has_reader(kind: str) -> bool:
    return kind in _READER_OF


def refusal(kind: str) -> str | None:
    """Why a file of this kind is not read, if it is not."""
    return None if has_reader(kind) else _REFUSAL_OF.get(kind)


def reader_for(kind: str) -> Reader:
    """The reader for a kind of file, as `kind_of` names it. An unknown kind is tried as plain text."""
    module, function = _READER_OF.get(kind, _READER_OF["txt"]).split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)
