"""An e-mail in HTML as plain text, with a mark in place of each quotation and signature that its tags show."""

import re

from lxml import etree

from lm import memory
from lm.corpus.content import Job
from lm.corpus.formats.markup import Element, html_text
from lm.corpus.formats.replies import SIGNATURE_MARK

_QUOTE = re.compile(r"^cite |gmail_quote|yahoo_quoted|protonmail_quote")
_SIGNATURE = re.compile(
    r"(?i)(?:gmail_|moz-|protonmail_|ms-outlook-mobile-|AppleMail| (?:x_)?)signature(?:_block)?(?: |$)"
)
_HIDDEN = re.compile(r"(?i)display:\s*none")


def _mark(element: Element) -> str | None:
    """What stands for an element that the sender did not write."""
    names = " ".join(element.get(name, "") for name in ("type", "class", "id"))
    # Gmail's outer box also holds any answers between the quotations.
    if _QUOTE.search(names) and (element.tag == "blockquote" or "yahoo" in names):
        return ">"
    # People sometimes type their message in the signature's box.
    if _SIGNATURE.search(names) and element.xpath("boolean(preceding::text()[normalize-space()][ancestor::body][1])"):
        return SIGNATURE_MARK
    return None


def page_text(page: str, job: Job) -> str:
    data = re.sub(rb"(?i)</(?:body|html)\s*>", b"", page.encode())
    with memory.reserve(12 * len(data), "Reading it"):
        root = (
            etree.fromstring(data, etree.HTMLParser(encoding="utf-8", remove_comments=True)) if page.strip() else None
        )
    if root is None:
        return ""
    walk = etree.iterwalk(root, events=("start",), tag=("div", "blockquote", "span", "pre", "table"))
    marks = []
    for _, element in walk:
        mark = "" if _HIDDEN.search(element.get("style", "")) else None if job.options.keep_quotes else _mark(element)
        if mark is not None:
            marks.append((element, mark))
            walk.skip_subtree()
    for element, mark in marks:
        element.clear(keep_tail=True)
        element.tag, element.text = "div" if mark else "span", mark
    return html_text(etree.tostring(root, encoding="utf-8", method="html"), job).text
