"""Word, OpenDocument, RTF and EPUB. Tracked changes count as accepted, and footnotes follow the text."""

import posixpath
import re
from collections.abc import Callable, Iterable
from urllib.parse import unquote

from striprtf.striprtf import rtf_to_text

from lm import progress
from lm.corpus.content import Job, Text, plain_lines, whole_characters
from lm.corpus.formats.markup import Element, Role, flatten, html_text, parse_xml, roles, tag_of
from lm.corpus.zips import open_package, read_member
from lm.errors import InputError

_DOCX = roles(
    SKIP="del moveFrom instrText pPr rPr Fallback rt posOffset align pctWidth pctHeight",
    WORD="tab ptab",
    LINE="br cr",
    BLOCK="p",
)
_ODT = roles(
    SKIP="tracked-changes annotation note-citation binary-data ruby-text title desc",
    WORD="s tab",
    LINE="line-break",
    BLOCK="p h",
)


def _docx_role(element: Element) -> Role:
    return _DOCX.get(tag_of(element), Role.INLINE)


def _odt_role(element: Element) -> Role:
    return _ODT.get(tag_of(element), Role.INLINE)


def _headings(elements: Iterable[Element], role_of: Callable[[Element], Role]) -> tuple[str, ...]:
    """Each once, and none that lies within another, so that they cannot come to more than the text."""
    found = dict.fromkeys(elements)
    return tuple(flatten(each, role_of) for each in found if found.keys().isdisjoint(each.iterancestors()))


def read_docx(data: bytes, job: Job) -> list[Text]:
    package = open_package(data, job.budget)
    names = sorted(
        name for name in package.NameToInfo if re.fullmatch(r"word/(document\d*|(foot|end)notes)\.xml", name)
    )
    if not names:
        raise InputError("It is not a Word document.")
    parts = [parse_xml(read_member(package, name)) for name in names]
    for part in parts:
        for element in part.iter():
            if tag_of(element) != "t":
                element.text = "-" if tag_of(element) == "noBreakHyphen" else None
            element.tail = None
    styled = (
        style.getparent().getparent()
        for style in parts[0].iter("{*}pStyle")
        if any(
            re.fullmatch(r"(?i)(heading|titre|berschrift|t.?tulo|titolo|kop)[12]", value) for value in style.values()
        )
    )
    return [Text("\n\n".join(flatten(part, _docx_role) for part in parts).strip(), _headings(styled, _docx_role))]


def read_odt(data: bytes, job: Job) -> list[Text]:
    body = parse_xml(read_member(open_package(data, job.budget), "content.xml")).find("{*}body")
    for note in list(body.iter("{*}note-body")):
        body.append(note)
    return [Text(flatten(body, _odt_role), _headings(body.iter("{*}h"), _odt_role))]


def read_rtf(data: bytes, job: Job) -> list[Text]:
    if not data.lstrip().startswith(b"{\\rtf"):
        raise InputError("It is not an RTF file. If it is plain text, give it the extension .txt.")
    return [Text(plain_lines(whole_characters(rtf_to_text(job.text(data.rstrip(b"\0"))))))]


def read_epub(data: bytes, job: Job) -> list[Text]:
    package = open_package(data, job.budget)
    index = parse_xml(read_member(package, "META-INF/container.xml")).find(".//{*}rootfile").get("full-path")
    book = parse_xml(read_member(package, index))
    items = {item.get("id"): item for item in book.iter("{*}item")}
    locked = read_member(package, "META-INF/encryption.xml") if "META-INF/encryption.xml" in package.NameToInfo else b""
    paths = []
    for item in dict.fromkeys(items[entry.get("idref")] for entry in book.iter("{*}itemref")):
        if item.get("href").encode() in locked:
            raise InputError("It is copy-protected (DRM).")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split():
            paths.append(posixpath.normpath(posixpath.join(posixpath.dirname(index), unquote(item.get("href")))))
    pages = [html_text(job.utf8(read_member(package, path))) for path in progress.steps(dict.fromkeys(paths))]
    headings = tuple(heading for page in pages for heading in page.headings)
    return [Text("\n\n".join(page.text for page in pages if page.text), headings)]
