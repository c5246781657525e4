"""PowerPoint: the slides in order, each with its title first and its speaker's notes last."""

from lm import progress
from lm.corpus.content import HIDDEN_NOTE, SLIDE_FOOTERS_NOTE, Job, Text
from lm.corpus.formats.markup import Element, Role, flatten, parse_xml, remove, roles, tag_of
from lm.corpus.formats.ooxml import attribute, links_of, main_part, read_part
from lm.corpus.zips import open_package, read_member

_ROLES = roles(LINE="br", BLOCK="p")


def _role(element: Element) -> Role:
    return _ROLES.get(tag_of(element), Role.INLINE)


def _placeholders(page: Element, *kinds: str) -> list[Element]:
    return [shape for shape in page.iter("{*}sp") if attribute(shape.find("*/*/{*}ph"), "type") in kinds]


def _clean(page: Element, job: Job) -> None:
    hidden = [name.getparent().getparent() for name in page.iter("{*}cNvPr") if name.get("hidden") in ("1", "true")]
    if not job.options.keep_hidden and remove(hidden):
        job.notes.append(HIDDEN_NOTE)
    numbers = [field for field in page.iter("{*}fld") if field.get("type") == "slidenum"]
    if not job.options.keep_page_numbers and remove([*_placeholders(page, "sldNum", "dt", "ftr", "hdr"), *numbers]):
        job.notes.append(SLIDE_FOOTERS_NOTE)


def read_pptx(data: bytes, job: Job) -> list[Text]:
    package = open_package(data, job.budget)
    main = main_part(package, "ppt/presentation.xml")
    slides = links_of(package, main)
    listed = parse_xml(read_member(package, main)).findall("{*}sldIdLst/{*}sldId")
    found = [slides[key].path for entry in listed if (key := attribute(entry, "id")) in slides]
    if missing := len(listed) - len(found):
        job.cautions.append(f"{missing:,} of {len(listed):,} slides are missing from the file")
    texts, headings, seen = [], [], set[str]()
    for path in progress.steps(dict.fromkeys(found)):
        links = links_of(package, path)
        slide = read_part(package, path, links, seen)
        if slide.get("show") in ("0", "false") and not job.options.keep_hidden:
            job.notes.append(HIDDEN_NOTE)
            continue
        notes = sorted({link.path for link in links.values() if link.kind == "notesSlide"} - seen)
        seen.update(notes)
        pages = [slide, *(read_part(package, each, {}, seen) for each in notes)]
        for page in pages:
            _clean(page, job)
        titles = _placeholders(slide, "title", "ctrTitle")[:1]
        headings += [flatten(title, _role) for title in titles]
        texts += [flatten(title, _role) for title in titles]
        remove(titles)
        texts += [flatten(page, _role) for page in pages]
    return [Text("\n\n".join(filter(None, texts)), tuple(headings))]
