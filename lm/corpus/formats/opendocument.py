"""OpenDocument texts and slides, read in the same order as Word's and PowerPoint's."""

from lm.corpus.content import HIDDEN_NOTE, SLIDE_FOOTERS_NOTE, Job, Text
from lm.corpus.failures import LOCKED
from lm.corpus.formats.markup import (
    Element,
    Role,
    flatten,
    headings_of,
    inherited,
    parse_xml,
    put_after_paragraphs,
    remove,
    roles,
    tag_of,
)
from lm.corpus.formats.ooxml import attribute
from lm.corpus.zips import open_package, read_member
from lm.errors import InputError

_ROLES = roles(SKIP="note-citation binary-data ruby-text number script", WORD="s tab", LINE="line-break", BLOCK="p h")
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_NOT_TEXT = ("{*}tracked-changes", "{*}annotation", "{*}index-title-template", f"{_SVG}title", f"{_SVG}desc")
_HIDING = ("none", "hidden")


def _role(element: Element) -> Role:
    return _ROLES.get(tag_of(element), Role.INLINE)


def _visibility(style: Element) -> str | None:
    text, slide = style.find("{*}text-properties"), style.find("{*}drawing-page-properties")
    return attribute(text, "display") or attribute(slide, "visibility")


def _hidden(body: Element, styles: list[Element]) -> list[Element]:
    by_name = {attribute(style, "name"): style for style in styles}
    parents = {name: attribute(style, "parent-style-name") for name, style in by_name.items()}
    states = inherited({name: _visibility(style) for name, style in by_name.items()}, parents)
    hidden = [each for each in body.iter("{*}section") if attribute(each, "display") == "none"]
    for field in body.iter("{*}hidden-text", "{*}hidden-paragraph"):
        if attribute(field, "is-hidden") == "true":
            hidden.append(field if tag_of(field) == "hidden-text" else next(field.iterancestors("{*}p", "{*}h"), field))
    if hiding := {name for name, state in states.items() if state in _HIDING}:
        styled = body.iter("{*}span", "{*}p", "{*}h", "{*}page")
        hidden += [each for each in styled if attribute(each, "style-name") in hiding]
    return hidden


def _body(data: bytes, job: Job) -> Element:
    package = open_package(data, job.budget)
    manifest = "META-INF/manifest.xml"
    if manifest in package.NameToInfo and b":encryption-data" in read_member(package, manifest):
        raise InputError(LOCKED)
    content = parse_xml(read_member(package, "content.xml"))
    shared = [parse_xml(read_member(package, "styles.xml"))] if "styles.xml" in package.NameToInfo else []
    styles = [style for root in shared for style in root.iterfind("{*}styles/{*}style")]
    body = content.find("{*}body")
    remove(body.iter(*_NOT_TEXT))
    if not job.options.keep_hidden and remove(_hidden(body, styles + content.findall("*/{*}style"))):
        job.notes.append(HIDDEN_NOTE)
    return body


def read_odt(data: bytes, job: Job) -> list[Text]:
    body = _body(data, job)
    body.extend(list(body.iter("{*}note-body")))
    put_after_paragraphs(body.iter("{*}text-box", "{*}custom-shape"))
    return [Text(flatten(body, _role), headings_of(body.iter("{*}h"), _role))]


def _frames(root: Element, *kinds: str) -> list[Element]:
    return [frame for frame in root.iter("{*}frame") if attribute(frame, "class") in kinds]


def read_odp(data: bytes, job: Job) -> list[Text]:
    body = _body(data, job)
    remove(body.iter("{*}header-decl", "{*}footer-decl", "{*}date-time-decl", "{*}page-number"))
    if not job.options.keep_page_numbers and remove(_frames(body, "page-number", "date-time", "header", "footer")):
        job.notes.append(SLIDE_FOOTERS_NOTE)
    for slide in body.findall("*/{*}page"):
        slide[:0] = _frames(slide, "title")[:1]
    return [Text(flatten(body, _role), headings_of(_frames(body, "title"), _role))]
