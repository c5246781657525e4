"""TEI editions, and any other XML."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from lm.corpus.content import Job, Speech, Text
from lm.corpus.formats.markup import Element, Role, flatten, html_text, parse_xml, roles, tag_of
from lm.corpus.plays import number_of, speaker_name

_DIVISIONS = ("div", "div1", "div2", "div3", "div4")
_TEI = roles(
    SKIP="fw del figDesc facsimile sourceDoc standOff binaryObject rdg",
    WORD="cell w gap space stage role roleDesc",
    LINE="l lb item row speaker castItem addrLine",
    BLOCK="p ab lg sp head list table note text front body back opener closer salute signed dateline byline trailer "
    "epigraph argument titlePage titlePart docAuthor docImprint castList figure " + " ".join(_DIVISIONS),
)
_UNSPOKEN = frozenset(["stage", "head", "castList", "set", "titlePage", "trailer", "note"])


def _generic_role(element: Element) -> Role:
    """In XML of unknown meaning, an element that stands among words is inline, and any other is a line."""
    parent = element.getparent()
    if parent is None or tag_of(element).lower() in ("p", "para", "br", "lb", "l", "line", "title", "head"):
        return Role.LINE
    before = element.getprevious()
    beside = (parent.text, element.tail, None if before is None else before.tail)
    return Role.INLINE if any(text and text.strip() for text in beside) else Role.LINE


def _tei_role(dropped: frozenset[str], element: Element) -> Role:
    tag, parent = tag_of(element), element.getparent()
    # Of the readings in a <choice>, the editor's counts; without this, both would run together as one word.
    is_variant = tag in ("sic", "orig", "abbr") and tag_of(parent) == "choice" and len(parent) > 1
    if tag in dropped:
        element.tail = f" {element.tail or ''}"
    if tag in dropped or is_variant:
        return Role.SKIP
    if element.get("break") == "no":
        return Role.JOIN
    return _TEI.get(tag, Role.INLINE)


def _speeches(
    parent: Element, dropped: frozenset[str], counts: Counter[object], act: str | None = None, scene: str | None = None
) -> Iterator[Speech]:
    kind = parent.get("type", "").lower() if tag_of(parent) in _DIVISIONS else tag_of(parent)
    if kind in ("act", "scene"):
        counts[kind, act] += 1
        number = number_of(parent.get("n", "").rpartition(".")[2]) or str(counts[kind, act])
        act, scene = (number, None) if kind == "act" else (act, number)
    elif kind in ("prologue", "epilogue", "induction"):
        act, scene = (act, kind.title()) if act else (kind.title(), None)
    if kind == "sp" or parent.find(".//{*}sp") is None:
        cue = parent.find("{*}speaker") if kind == "sp" else None
        who = parent.get("who", "").replace("#", "") if kind == "sp" else ""
        speaker = speaker_name(who if cue is None else "".join(cue.itertext()))
        yield Speech(act, scene, speaker or None, flatten(parent, partial(_tei_role, dropped)))
        return
    yield Speech(act, scene, None, (parent.text or "").strip())
    for child in parent:
        is_paratext = tag_of(child) in ("front", "back") and child.find(".//{*}sp") is None
        if not (is_paratext and "stage" in dropped):
            yield from _speeches(child, dropped, counts, act, scene)
        yield Speech(act, scene, None, (child.tail or "").strip())


def _edition(root: Element, job: Job, title: str | None) -> Text:
    options, opening = job.options, ""
    for header in root.findall("{*}teiHeader"):
        if options.keep_tei_header:
            opening = flatten(header, _generic_role)
        else:
            job.notes.append("Removed the TEI header")
        header.clear(keep_tail=True)
    if root.find(".//{*}sp") is None:
        role = partial(_tei_role, frozenset(["stage"] if options.directions == "drop" else []))
        headings = tuple(flatten(head, role) for head in root.iter("{*}head"))
        return Text(f"{opening}\n\n{flatten(root, role)}".strip(), headings, title=title)
    dropped: frozenset[str] = frozenset()
    if options.speakers != "keep":
        dropped |= {"speaker"}
        job.notes.append("Removed speakers' names")
    if options.directions != "keep":
        dropped |= _UNSPOKEN
        job.notes.append("Removed stage directions, headings and all else that is not spoken")
    parts = (Speech(None, None, None, opening), *_speeches(root, dropped, Counter()))
    speeches = tuple(speech for speech in parts if speech.text)
    return Text("\n\n".join(speech.text for speech in speeches), speeches=speeches, title=title)


def read_xml(data: bytes, job: Job) -> list[Text]:
    source = job.utf8(data)
    root = parse_xml(source, "utf-8")
    if tag_of(root) == "html":
        return [html_text(source)]
    if tag_of(root) == "teiCorpus":
        job.notes.append("Removed the TEI header")
        editions = list(root.iter("{*}TEI", "{*}TEI.2"))
        titles = [" ".join(edition.findtext(".//{*}titleStmt/{*}title", "").split()) for edition in editions]
        return [_edition(edition, job, titles[i] or str(i + 1)) for i, edition in enumerate(editions)]
    if tag_of(root).lower() in ("tei", "tei.2") or next(root.iter("{*}teiHeader", "{*}sp"), None) is not None:
        return [_edition(root, job, None)]
    return [Text(flatten(root, _generic_role))]
