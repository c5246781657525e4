"""What Word's and PowerPoint's files share: parts that point to one another, and text that is only in <t> elements."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZipFile

from lm.corpus.formats.markup import Element, parse_xml, remove, tag_of
from lm.corpus.zips import read_member


class Link(NamedTuple):
    kind: str
    path: str


def attribute(element: Element | None, name: str) -> str | None:
    """In any namespace, since Strict files have their own. Of a slide's `id` and `r:id`, the second."""
    if element is None:
        return None
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), element.get(name))


def links_of(package: ZipFile, part: str) -> dict[str | None, Link]:
    """The parts within the file that a part points to, by their ids. The file itself is the part ""."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    links = {}
    for link in parse_xml(read_member(package, index)) if index in package.NameToInfo else ():
        path = posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
        path = path if path in package.NameToInfo else unquote(path)
        if path in package.NameToInfo and link.get("TargetMode") != "External":
            links[link.get("Id")] = Link(link.get("Type", "").rpartition("/")[2], path)
    return links


def main_part(package: ZipFile, usual: str) -> str:
    return next((link.path for link in links_of(package, "").values() if link.kind == "officeDocument"), usual)


def _choose(alternatives: Element) -> None:
    """A text box is there twice, for new programs and old. An emoji is text only in the version for old ones."""
    chosen = next((each for each in alternatives if each.find(".//{*}t") is not None), None)
    if chosen is not None:
        remove([each for each in alternatives if each is not chosen])


def read_part(package: ZipFile, path: str, links: dict[str | None, Link], seen: set[str]) -> Element:
    """A part with its SmartArt in place, and no text but what is shown. `seen` keeps a diagram from being repeated."""
    root = parse_xml(read_member(package, path))
    for alternatives in list(root.iter("{*}AlternateContent")):
        _choose(alternatives)
    for diagram in list(root.iter("{*}relIds")):
        if (link := links.get(attribute(diagram, "dm"))) and link.path not in seen:
            seen.add(link.path)
            diagram.extend(list(parse_xml(read_member(package, link.path)).iter("{*}p")))
    for element in root.iter():
        if (tag := tag_of(element)) != "t":
            element.text = "-" if tag == "noBreakHyphen" else None
        element.tail = None
    return root
