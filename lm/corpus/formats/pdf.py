"""PDF, with the marks of typesetting undone."""

import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing

import pypdfium2

from lm import progress
from lm.corpus.content import Job, Text, whole_characters
from lm.corpus.failures import LOCKED
from lm.corpus.formats.hyphens import mend_typeset
from lm.corpus.formats.pdf_order import page_text
from lm.errors import InputError

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents
_PASSWORD_ERROR = 4
# PDFium reports most line-end hyphens as U+FFFE or U+0002 and drops the line break.
_MARKED_HYPHEN = "[\ufffe\x02]\n?"
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def _pages(data: bytes, job: Job) -> list[str]:
    pages = []
    try:
        with progress.holding(_PDFIUM), closing(pypdfium2.PdfDocument(data)) as document:
            for number in progress.steps(range(len(document))):
                with closing(document[number]) as page, closing(page.get_textpage()) as text:
                    pages.append(re.sub(r"\t\r \xa0|\r(?!\n)", " ", page_text(text)).replace("\r", ""))
                job.budget.take(len(pages[-1]))
    except pypdfium2.PdfiumError as error:
        if error.err_code == _PASSWORD_ERROR:
            raise InputError(LOCKED) from error
        raise
    return pages


def _without_running_heads(pages: list[str]) -> list[str]:
    """Drop first and last lines that, digits apart, open or close at least a third of the pages, and four or more."""
    lines = [page.split("\n") for page in pages]
    for edge in (0, -1):
        shapes = [re.sub(r"\d+", "0", page[edge]).strip() if len(page) > 1 else "" for page in lines]
        counts = Counter(shapes)
        for page, shape in zip(lines, shapes, strict=True):
            if shape and len(page) > 2 and counts[shape] >= max(4, len(pages) / 3):
                del page[edge]
    return ["\n".join(page) for page in lines]


def read_pdf(data: bytes, job: Job) -> list[Text]:
    pages = [re.sub(_MARKED_HYPHEN, "-\n", whole_characters(page)).strip() for page in _pages(data, job)]
    if not any(pages):
        raise InputError("It has no text, only pictures of pages: it was probably scanned. Run it through OCR first.")
    if blank := pages.count(""):
        job.notes.append(f"Found no text on {blank:,} of {len(pages):,} pages, which may be blank or scanned")
    if not job.options.keep_page_numbers and (bare := _without_running_heads(pages)) != pages:
        job.notes.append("Removed page numbers and running heads")
        pages = bare
    text = "\n".join(filter(None, pages))
    if len(re.findall("[\0-\x08\x0e-\x1f\ufffd\ue000-\uf8ff]", text)) > len(text) / 5:
        raise InputError("Its fonts do not say which letters they show. Run it through OCR first.")
    if len(re.findall("[\u0621-\u06d3]", text)) > len(text) / 10:
        job.cautions.append(
            "A PDF may give Arabic letters out of order, or split words. Check the text, or use the Word file instead"
        )
    progress.checkpoint()
    if not job.options.keep_ligatures:
        text, found = _LIGATURE.subn(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        if found:
            job.notes.append("Spelled out ligatures such as ﬁ")
    return [Text(mend_typeset(text, job))]
