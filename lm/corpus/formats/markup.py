"""HTML and Markdown, and the walk from a tree to running text that every XML format shares."""

import html
import re
from collections.abc import Callable, Iterable
from enum import Enum
from html.entities import html5
from itertools import islice
from typing import Any

from lxml import etree

from lm import memory, progress
from lm.corpus.content import Job, Text
from lm.corpus.failures import XmlError
from lm.errors import InputError

Element = Any
_TREE_BYTES_PER_BYTE = 12
_LONGEST_STYLE_CHAIN = 20
_SPACING = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_WITH_ADDRESS = re.compile(r"\[[^\]^]{1,999}\]:\s*(?:[<#/]|\.\.?/|\S{0,999}?(?:://|@|\w\.[a-z]{2}))")


class Role(Enum):
    """What an element does to the text around it. The values stand in for breaks until white space is collapsed."""

    SKIP = None
    INLINE = ""
    WORD = " "
    LINE = "\u2028"
    BLOCK = "\u2029"
    JOIN = "\0"


def roles(**tags: str) -> dict[str, Role]:
    """A look-up table from lists of tags: `roles(BLOCK="p div")`."""
    return {tag: Role[role] for role, listed in tags.items() for tag in listed.split()}


def tag_of(element: Element) -> str:
    """The tag without its namespace."""
    return element.tag.rpartition("}")[2]


def flatten(root: Element, role_of: Callable[[Element], Role]) -> str:
    """An element's text: paragraphs apart by an empty line, and the source's own line breaks as spaces."""
    pieces: list[str] = []
    closers: list[str] = []
    walk = etree.iterwalk(root, events=("start", "end"))
    for number, (event, element) in enumerate(walk):
        if not number % 4096:
            progress.checkpoint()
        if event == "end":
            pieces += (closers.pop(), "" if element is root else element.tail or "")
        elif (mark := role_of(element).value) is None:
            walk.skip_subtree()
            closers.append("")
        else:
            pieces += (mark, element.text or "")
            closers.append(mark)
    paragraphs = progress.tiny_steps("".join(pieces).split("\u2029"))
    return "\n\n".join(filter(None, map(_tidy_paragraph, filter(None, paragraphs))))


def _tidy_paragraph(text: str) -> str:
    text = _SPACING.sub(" ", text)
    if "\0" in text:
        text = re.sub("[-\xad]? ?\0[ \0]*", "", text)
    return "\n".join(filter(None, map(str.strip, text.split("\u2028"))))


def headings_of(elements: Iterable[Element], role_of: Callable[[Element], Role]) -> tuple[str, ...]:
    """Each once, and none that lies within another, so that they cannot come to more than the text."""
    found = dict.fromkeys(elements)
    return tuple(flatten(each, role_of) for each in found if found.keys().isdisjoint(each.iterancestors()))


def remove(elements: Iterable[Element]) -> bool:
    """Empty these elements, and leave the text after each. Says whether they held any text."""
    had_text = False
    for element in list(elements):
        had_text = had_text or any(map(str.strip, element.itertext()))
        element.clear(keep_tail=True)
    return had_text


def put_after_paragraphs(boxes: Iterable[Element]) -> None:
    """A text box may be anchored in the middle of a sentence, or of a word."""
    for box in reversed(list(boxes)):
        if (paragraph := next(box.iterancestors("{*}p", "{*}h"), None)) is not None:
            moved = etree.Element("box")
            moved.extend(list(box))
            paragraph.addnext(moved)


def inherited(own: dict[str | None, str | None], parents: dict[str | None, str | None]) -> dict[str | None, str]:
    """A property of each style that has it, or is based on one that does."""
    values: dict[str | None, str] = {}
    for name in filter(None, own):
        source: str | None = name
        for _ in range(_LONGEST_STYLE_CHAIN):
            if value := own.get(source):
                values[name] = value
            if value or not (source := parents.get(source)):
                break
    return values


def _named_character(entity: re.Match[bytes]) -> bytes:
    known = html5.get(entity[1].decode())
    return known.encode() if known and known not in "<>&'\"" else entity[0]


def _parse(data: bytes, parser: Any) -> Element:
    with memory.reserve(_TREE_BYTES_PER_BYTE * len(data), "Reading it", "Cut it into smaller files."):
        return etree.fromstring(data, parser)


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """The root element. No DTD, file or URL is ever loaded, so HTML's entities (&eacute;) are supplied here."""
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return _parse(re.sub(rb"&(\w+;)", _named_character, data).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        place = f"line {error.lineno:,}, column {error.position[1]:,}"
        raise XmlError(f"Its XML is faulty at {place}, or needs another file. Correct it, or save it again.") from error


_HTML = roles(
    SKIP="title script style template noscript svg nav select rt rp iframe",
    WORD="td th img button",
    LINE="br li dt dd tr",
    BLOCK="p div h1 h2 h3 h4 h5 h6 pre blockquote ul ol dl table caption hr section article aside header footer main "
    "figure figcaption address center details summary form fieldset legend",
)
_MARKED = etree.XPath("//*[@role or @class or @*[name() = 'epub:type']]")
_PAGE_OR_NOTE_MARK = re.compile(r"pagebreak|noteref|backlink")
_NOTE_NUMBER = re.compile(r"\W*(?:\d{1,4}|[a-z]|[ivx]{1,6})?\W*")
_LONGEST_MARK = 20
_CDATA = re.compile(rb"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)


def _html_role(element: Element) -> Role:
    return Role.SKIP if element.get("hidden") is not None else _HTML.get(element.tag, Role.INLINE)


def _short_text(element: Element) -> str | None:
    """None for more text than a page number or a note's mark would have."""
    text = "".join(islice(element.itertext(), _LONGEST_MARK)).strip()
    return text if len(text) <= _LONGEST_MARK else None


def _page_and_note_marks(root: Element) -> list[Element]:
    """The printed book's page numbers, and the marks that lead to notes and back. Either may stand within a word."""
    marks = []
    for element in _MARKED(root):
        kinds = f"{element.get('epub:type')} {element.get('role')}"
        if "pagenum" in element.get("class", "") or (_PAGE_OR_NOTE_MARK.search(kinds) and _short_text(element)):
            marks.append(element)
    for link in root.xpath("//sup/a[contains(@href, '#')] | //a[sup][contains(@href, '#')]"):
        if (text := _short_text(link)) and _NOTE_NUMBER.fullmatch(text):
            marks.append(link)
    return marks


def parse_html(page: bytes) -> Element:
    """The root element of a page in UTF-8, or None if it is blank."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # An HTML parser would take all that follows XHTML's <title/> or <script/> for their content.
    page = re.sub(rb"(?i)<(?:title|script|style|textarea|iframe)\b[^<>]*/>|</(?:body|html)\s*>", b"", page)
    if b"<![CDATA[" in page and re.search(rb"<\?xml|/xhtml", page[:1_000]):
        page = _CDATA.sub(lambda section: html.escape(section[1].decode()).encode(), page)
    root = _parse(page, parser) if page.strip() else None
    if root is not None and any(entry.level_name == "FATAL" for entry in parser.error_log):
        raise InputError("Its tags are nested too deeply to read. Save it from a browser as text.")
    return root


def breaks_off(page: bytes) -> bool:
    """Whether a whole page never closes. HTML lets it leave out </body>, so more than that must be missing."""
    if not re.search(rb"(?i)<(?:html|body)[\s>]", page) or re.search(rb"(?i)</(?:body|html)\s*>", page):
        return False
    page = page.lower()
    # A writer who leaves out </body> leaves out </head> and </p> too, which are as optional.
    if b"</head>" in page or b"</p>" in page or page.rfind(b"<") > page.rfind(b">"):
        return True
    return any(page.count(b"<" + tag) > page.count(b"</" + tag) for tag in (b"div", b"table", b"pre", b"article"))


def html_text(page: bytes, job: Job) -> Text:
    """What a browser shows of a page in UTF-8, less its menus, page numbers and note marks."""
    if (root := parse_html(page)) is None:
        return Text("")
    if not job.options.keep_page_numbers and remove(_page_and_note_marks(root)):
        job.notes.append("Removed page numbers and the marks that point to notes")
    for pre in root.iter("pre"):
        for element in pre.iter():
            element.text = _keep_breaks(element.text)
            element.tail = element.tail if element is pre else _keep_breaks(element.tail)
    headings = tuple(flatten(heading, _html_role) for heading in root.iter("h1", "h2", "h3"))
    return Text(flatten(root, _html_role), headings)


def _keep_breaks(text: str | None) -> str | None:
    return text and re.sub("[\0-\x08\x0b-\x1f]", " ", text).replace("\n\n", "\u2029").replace("\n", "\u2028")


def _checkpoint_rule(*_: object) -> bool:
    """A Markdown rule that never matches."""
    progress.checkpoint()
    return False


def _link_definition(state: Any, line: int, end: int, silent: bool) -> bool:
    """Only with an address. To Markdown, the answer “[P1]: Yes.” would define a link too, and vanish."""
    from markdown_it.rules_block import reference

    has_address = _WITH_ADDRESS.match(state.src, state.bMarks[line] + state.tShift[line])
    return bool(has_address) and reference(state, line, end, silent)


def read_markdown(data: bytes, job: Job) -> list[Text]:
    from markdown_it import MarkdownIt

    text, has_front_matter = re.subn(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)\n", "", job.text(data), flags=re.S)
    if has_front_matter:
        job.notes.append("Removed the block of settings at the top")
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.block.ruler.at("reference", _link_definition)
    parser.block.ruler.before("table", "checkpoint", _checkpoint_rule)
    parser.inline.ruler.before("text", "checkpoint", _checkpoint_rule)
    return [html_text(parser.render(text).encode(), job)]
