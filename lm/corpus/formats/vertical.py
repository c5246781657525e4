"""Corpora with one token a line: CoNLL-U and other CoNLL columns, CWB's and Sketch Engine's verticals, TreeTagger."""

import html
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import pyarrow as pa

from lm import progress
from lm.corpus.budget import CELL_BYTES, EMPTY_CELLS, check_rows
from lm.corpus.columns import WORD, named
from lm.corpus.content import Job, Roles, Table, Text
from lm.corpus.formats.running_text import GLUE, running_text
from lm.corpus.formats.talk import Turn, talk_of
from lm.corpus.grids import distinct_headings

_TAG = re.compile(r"<([/?!]?)([\w:.-]+)(?:\s[^\t]*|/)?>")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_ENTITY = re.compile(r"&#?\w+;")
_ID = re.compile(r"\d+(?:[-.]\d+)?")
_SPAN = re.compile(r"O|[BIES]-[A-Za-z_-]+")
_DOCUMENTS = ("text", "doc", "document", "article")
_BREAKS = frozenset(["s", "p", "u", "sp", "sentence", "seg", "head", "l", "div", "body", "title"])
_STOPS = frozenset(".!?。।؟")


@dataclass
class _Document:
    attributes: dict[str, str]
    sentences: list[Turn] = field(default_factory=list)


def _is_comment(line: str) -> bool:
    return line.startswith("#") and ("\t" not in line or line.startswith("# "))


def _word_column(head: str, is_known: bool) -> tuple[str | None, int] | None:
    """What parts the columns, and which holds the word; or None for a table, a word list or any other text."""
    lines = [line.strip() for line in head.split("\n")]
    tags = {found[2] for line in lines if (found := _TAG.fullmatch(line))}
    lines = [line for line in lines if line and not (_TAG.fullmatch(line) or _is_comment(line))]
    separator = "\t" if sum("\t" in line for line in lines) > len(lines) / 2 else None
    rows = [line.split(separator) for line in lines if not line.startswith("-DOCSTART-")]
    if not rows:
        return None
    ((width, count),) = Counter(map(len, rows)).most_common(1)
    if width >= 8 and sum(len(row) >= 8 and bool(_ID.fullmatch(row[0])) and "_" in row for row in rows) > 0.9 * count:
        return separator, 1
    # CoNLL-2012 gives each sentence a column for each of its verbs.
    if count < 0.9 * len(rows) and sum(len(row) > 10 and row[2].isdecimal() for row in rows) < 0.9 * len(rows):
        return None
    columns = list(zip(*(row for row in rows if len(row) >= min(width, 11)), strict=False))
    wordy = [
        number
        for number, column in enumerate(columns)
        if sum(any(map(str.isalpha, cell)) for cell in column) > len(column) / 3
        and sum(a == b for a, b in pairwise(column)) < len(column) / 2
    ]
    if not wordy or sum(" " in cell for cell in columns[wordy[0]]) > len(rows) / 10:
        return None
    stops = sum(cell in _STOPS for cell in columns[wordy[0]])
    if width == 1:
        separator = "\t"  # New York may be one token
    spans = set(columns[-1])
    is_marked = separator and ("s" in tags or (tags & {*_DOCUMENTS, "p", "u"} and (width > 1 or stops > 0)))
    has_spans = len(spans) > 1 and "O" in spans and all(map(_SPAN.fullmatch, spans))
    # A list of words with their tags and counts has a full stop too, but only once.
    recur = stops > len(_STOPS.intersection(columns[wordy[0]]))
    has_tags = len(wordy) > 1 and (recur or (stops > 0 and len(rows) < 60 and not _has_counts(columns[1:])))
    has_sentences = len(wordy) > 1 and separator and _has_tagged_sentences(head, columns[wordy[1] :])
    return (separator, wordy[0]) if is_known or is_marked or has_spans or has_tags or has_sentences else None


def _has_counts(columns: list[tuple[str, ...]]) -> bool:
    return any(all(map(str.isdecimal, column[1:])) for column in columns)


def _has_tagged_sentences(head: str, columns: list[tuple[str, ...]]) -> bool:
    """Speech has no full stops, but empty lines between its sentences, and a column of tags such as NN or VERB."""
    has_tags = any(all(re.fullmatch(r"[A-Z][A-Z\d$:+-]{1,9}|\W+", cell) for cell in column) for column in columns)
    return has_tags and "\n\n" in head.strip()


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


class _Reader:
    """Gathers tokens into sentences, and sentences into documents."""

    def __init__(self, separator: str | None, column: int) -> None:
        self.separator, self.column = separator, column
        self.documents = [_Document({})]
        self.open: dict[str, dict[str, str]] = {}
        self.tokens: list[str] = []
        self.written: str | None = None
        self.speaker: str | None = None
        self.covered = 0
        self.misfits = 0
        """Above 0 if over a tenth of the lines are prose, as in an article that opens with an example."""

    def end_sentence(self) -> None:
        if self.tokens:
            self.documents[-1].sentences.append((self.speaker, self.written or running_text(self.tokens)))
            self.tokens, self.written, self.covered = [], None, 0

    def begin_document(self, attributes: dict[str, str]) -> None:
        self.end_sentence()
        if not self.documents[-1].sentences:
            self.documents.pop()
        self.documents.append(_Document(attributes))
        self.speaker = None
        check_rows(len(self.documents))

    def tag(self, found: re.Match[str]) -> None:
        name, is_closing = found[2].lower(), found[1] == "/"
        if name == "g":
            self.tokens.append(GLUE)
        if name not in _BREAKS and name not in _DOCUMENTS:
            return
        self.end_sentence()
        attributes = {key: _unescaped("".join(value)).strip() for key, *value in _ATTRIBUTE.findall(found[0])}
        if name in _DOCUMENTS:
            self.open[name] = attributes
            self.begin_document({key: value for each in self.open.values() for key, value in each.items()})
        elif (speaker := attributes.get("who") or attributes.get("speaker")) or (is_closing and name in ("u", "sp")):
            self.speaker = speaker and speaker.lstrip("#")

    def comment(self, line: str) -> None:
        key, _, value = (part.strip() for part in line.lstrip("#").partition("="))
        self.end_sentence()
        if key in ("newdoc", "newdoc id", "newdoc_id") or key.startswith("begin document"):
            self.begin_document({"id": value} if value else {})
        elif key == "text":
            self.written = value
        elif key in ("speaker", "speaker_id"):
            self.speaker = value
        elif key.startswith(("meta::", "newdoc ")):
            self.documents[-1].attributes[re.sub("^(?:meta::|newdoc )", "", key)] = value

    def row(self, line: str) -> None:
        cells = line.split(self.separator)
        self.misfits += -1 if len(cells) > max(self.column, 1) or " " not in line else 9
        if len(cells) <= self.column:
            return
        if self.column == 1 and len(cells[0]) < 12 and _ID.fullmatch(cells[0]):
            # 3-4 is a word as written (du), 3 and 4 are its parts (de le), and 3.1 is a word that was left unsaid.
            first, _, last = cells[0].partition("-")
            if "." in first or (self.covered and int(first) <= self.covered):
                return
            self.covered = int(last or 0)
        self.tokens.append(_unescaped(cells[self.column]))
        if "SpaceAfter=No" in cells[-1]:
            self.tokens.append(GLUE)

    def read(self, text: str) -> list[_Document]:
        for line in progress.tiny_steps(text.split("\n")):
            line = line.strip()
            if not line:
                self.end_sentence()
            elif line[0] == "<" and (found := _TAG.fullmatch(line)):
                self.tag(found)
            elif line[0] == "#" and _is_comment(line):
                self.comment(line)
            elif line.startswith("-DOCSTART-"):
                self.begin_document({})
            else:
                self.row(line)
        self.end_sentence()
        return [document for document in self.documents if document.sentences] if self.misfits <= 0 else []


def _table(documents: list[_Document], job: Job) -> Table:
    keys = list(dict.fromkeys(key for document in documents for key in document.attributes))
    size = sum(len(value) for document in documents for value in document.attributes.values())
    job.budget.take(size + CELL_BYTES * len(keys) * len(documents), remedy=EMPTY_CELLS)
    columns: list[list[str | None]] = [["\n\n".join(said for _, said in each.sentences) for each in documents]]
    columns += [[document.attributes.get(key) or None for document in documents] for key in keys]
    cells = pa.table([pa.array(column, pa.large_string()) for column in columns], distinct_headings(["text", *keys]))
    # One text in a file keeps the file's name, and its folder's label.
    return Table(cells, roles=Roles("text") if len(documents) > 1 else Roles("text", "", ""))


def _read(text: str, job: Job, is_known: bool) -> list[Text | Table] | None:
    head = text if len(text) < 6_000 else text[:6_000].rpartition("\n")[0]
    if is_known or head.startswith(("#", "<")):  # a long heading may stand above the first token
        head = text if len(text) < 20_000 else text[:20_000].rpartition("\n")[0]
    if (found := _word_column(head, is_known)) is None or not (documents := _Reader(*found).read(text)):
        return None
    job.notes.append("Read as an annotated corpus, and kept its words without their tags")
    if job.options.split == "speaker" and any(speaker for each in documents for speaker, _ in each.sentences):
        titles = [document.attributes.get("id") or str(number) for number, document in enumerate(documents, 1)]
        return [talk_of(each.sentences, job, title=title) for each, title in zip(documents, titles, strict=True)]
    if len(documents) > 1 or documents[0].attributes.keys() - {"id"}:
        return [_table(documents, job)]
    return [Text("\n\n".join(said for _, said in documents[0].sentences))]


def is_vertical(head: str) -> bool:
    """Whether what is named as XML or as a table is a token a line, with tabs and with no row of headings."""
    if named(head.partition("\n")[0].split("\t"), f"{WORD} text"):
        return False
    found = _word_column(head, is_known=False)
    return found is not None and found[0] == "\t" and not re.search(r"</\w+>.|.</\w", re.sub(r"(?m)^\s+| +$", "", head))


def as_vertical(content: Text, job: Job) -> list[Text | Table] | None:
    return _read(content.text, job, is_known=False)


def read_vertical(data: bytes, job: Job) -> list[Text | Table]:
    text = job.text(data)
    return (None if job.options.keep_layout else _read(text, job, is_known=True)) or [Text(text)]
