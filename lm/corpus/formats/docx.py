"""Word. Tracked changes count as accepted, a text box follows its paragraph, and footnotes follow the text."""

import email
import re
from zipfile import ZipFile

from lxml import etree

from lm import limits, progress
from lm.corpus.content import HIDDEN_NOTE, Job, Text
from lm.corpus.formats.markup import (
    Element,
    Role,
    flatten,
    headings_of,
    html_text,
    inherited,
    parse_xml,
    put_after_paragraphs,
    remove,
    roles,
    tag_of,
)
from lm.corpus.formats.ooxml import Link, attribute, links_of, main_part, read_part
from lm.corpus.formats.rtf import read_rtf
from lm.corpus.zips import open_package, read_member
from lm.errors import InputError

_ROLES = roles(SKIP="pPr rPr rt", WORD="tab ptab sym", LINE="br cr", BLOCK="p")
_HEADING = re.compile(r"heading ?([1-9])", re.I)
_OFF = ("0", "false", "off")


def _role(element: Element) -> Role:
    return _ROLES.get(tag_of(element), Role.INLINE)


def _value(element: Element, path: str) -> str | None:
    """A property such as "pPr/outlineLvl". One that is there without a value is on."""
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return None if found is None else attribute(found, "val") or "on"


def _level_by_name(name: str | None) -> str | None:
    """Word stores the names of its own styles in English, whatever language it shows them in."""
    return str(int(found[1]) - 1) if (found := _HEADING.fullmatch(name or "")) else None


def _headings(root: Element, levels: dict[str | None, str]) -> tuple[str, ...]:
    def is_heading(paragraph: Element) -> bool:
        style = _value(paragraph, "pPr/pStyle")
        return (_value(paragraph, "pPr/outlineLvl") or levels.get(style) or _level_by_name(style)) in ("0", "1")

    styled = dict.fromkeys(each.getparent().getparent() for each in root.iter("{*}pStyle", "{*}outlineLvl"))
    return headings_of((each for each in styled if each is not None and is_heading(each)), _role)


def _hidden_runs(root: Element, hiding: dict[str | None, str]) -> list[Element]:
    if not hiding and root.find(".//{*}vanish") is None:
        return []
    hidden = []
    for run in progress.tiny_steps(list(root.iter("{*}r"))):
        state = _value(run, "rPr/vanish") or hiding.get(_value(run, "rPr/rStyle"))
        if not state and hiding and (paragraph := next(run.iterancestors("{*}p"), None)) is not None:
            state = hiding.get(_value(paragraph[0], "pStyle"))
        if state and state not in _OFF:
            hidden.append(run)
    return hidden


def _inserted_text(data: bytes, path: str, job: Job, depth: int) -> Text:
    """A file that Word is to merge in on opening. Programs that export to Word often put all their text in one."""
    if data.startswith(b"PK\3\4"):
        return _document(data, job, depth + 1)
    if data.startswith(b"{\\rtf"):
        return read_rtf(data, job)[0]
    if path.endswith((".mht", ".mhtml")):
        page = next(part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        data = page.get_payload(decode=True)  # type: ignore[assignment]
    if path.endswith(".txt") or (path.endswith(".dat") and b"<" not in data):
        return Text(job.text(data))
    if b"wordprocessingml" in data[:5_000] and path.endswith(".xml"):
        raise InputError("Part of its text is stored in an unusual way. Open it in Word and save it again.")
    return html_text(job.utf8(data), job)


def _insert_files(root: Element, package: ZipFile, links: dict[str | None, Link], job: Job, depth: int) -> None:
    seen = set()
    for place in list(root.iter("{*}altChunk")):
        link = links.get(attribute(place, "id"))
        if link is None:
            job.cautions.append("Part of the text is missing from the file")
        elif link.path not in seen:
            seen.add(link.path)
            inserted = _inserted_text(read_member(package, link.path), link.path.lower(), job, depth)
            headings = set(inserted.headings)
            for line in re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", " ", inserted.text).split("\n"):
                paragraph = etree.SubElement(place, "p")
                paragraph.text = line
                if line in headings:
                    etree.SubElement(etree.SubElement(paragraph, "pPr"), "outlineLvl", val="0")


def _document(data: bytes, job: Job, depth: int) -> Text:
    if depth > limits.ARCHIVE_DEPTH:
        raise RecursionError
    package = open_package(data, job.budget)
    main = main_part(package, "word/document.xml")
    if main not in package.NameToInfo or main.startswith(("xl/", "ppt/")):
        raise InputError("It is not a Word document.")
    paths = {kind: f"word/{kind}.xml" for kind in ("styles", "footnotes", "endnotes")}
    paths |= dict(links_of(package, main).values())
    styles = parse_xml(read_member(package, paths["styles"])) if paths["styles"] in package.NameToInfo else ()
    by_id = {attribute(style, "styleId"): style for style in styles}
    parents = {name: _value(style, "basedOn") for name, style in by_id.items()}
    levels = {
        name: _value(style, "pPr/outlineLvl") or _level_by_name(_value(style, "name")) for name, style in by_id.items()
    }
    hiding = inherited({name: _value(style, "rPr/vanish") for name, style in by_id.items()}, parents)
    parts, diagrams = [], set[str]()
    for path in dict.fromkeys([main, paths["endnotes"], paths["footnotes"]]):
        if path in package.NameToInfo:
            links = links_of(package, path)
            root = read_part(package, path, links, diagrams)
            remove(root.iter("{*}del", "{*}moveFrom"))
            if not job.options.keep_hidden and remove(_hidden_runs(root, hiding)):
                job.notes.append(HIDDEN_NOTE)
            put_after_paragraphs(root.iter("{*}txbxContent", "{*}relIds"))
            _insert_files(root, package, links, job, depth)
            parts.append(root)
    text = "\n\n".join(filter(None, (flatten(part, _role) for part in parts)))
    return Text(text, _headings(parts[0], inherited(levels, parents)))


def read_docx(data: bytes, job: Job) -> list[Text]:
    return [_document(data, job, 0)]
