"""What a corpus was made from, kept so that it can be read again with other choices."""

import re
from dataclasses import dataclass, field, fields
from typing import Any, get_type_hints

from lm import limits
from lm.errors import InputError

NAME_ENCODINGS = {
    "cp850": "Western European",
    "cp1252": "Western European (other)",
    "cp852": "Central European",
    "cp775": "Baltic",
    "cp857": "Turkish",
    "cp737": "Greek",
    "cp866": "Cyrillic",
    "cp1251": "Cyrillic (other)",
    "cp862": "Hebrew",
    "cp720": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp949": "Korean",
}


@dataclass(frozen=True)
class Source:
    """A file as the user gave it. `path` is a name with forward slashes, never a place on disk."""

    path: str
    data: bytes = field(repr=False)


def _option(default: str | int | None, title: str, sentence: str, **choices: str) -> Any:
    return field(
        default=default, metadata={"title": title, "help": sentence, **({"choices": choices} if choices else {})}
    )


@dataclass(frozen=True)
class ReadOptions:
    """The choices made in reading. Each is a str, int, bool or None, so that they can be stored as JSON.

    Each field's metadata has a `title`, a `help` sentence and, for a closed set, `choices` (value to everyday name).
    """

    encoding: str | None = _option(
        None, "Encoding", "Name one, such as windows-1252, if accented letters look wrong; otherwise it is detected."
    )
    header: str = _option(
        "automatic",
        "Column headings",
        "Whether a table starts with a row of column headings.",
        automatic="Automatic",
        yes="The table has headings",
        no="The table has no headings",
    )
    heading_rows: str | int | None = _option(
        None, "Rows of headings", "The row that holds a table's headings, such as 2, or several, such as 1-3."
    )
    text_column: str | None = _option(None, "Text column", "The column of a table that holds each document's text.")
    questions: str | None = _option(
        None,
        "Questions to read",
        "Make a document of each answer to several questions: all, for every column of free text, or their headings, "
        "one on each line.",
    )
    label_column: str | None = _option(None, "Label column", "The column of a table that holds each document's label.")
    name_column: str | None = _option(None, "Name column", "The column of a table that holds each document's name.")
    labels: str = _option(
        "automatic",
        "Labels from",
        "Where each document gets its label, such as its genre or author.",
        automatic="Automatic",
        folders="Folder names",
        prefix="The start of the file name (Austen_Emma.txt)",
        column="A column of the table",
        none="No labels",
    )
    label: str | None = _option(None, "One label for all", "A label to give every document, in place of any other.")
    dates: str = _option(
        "automatic",
        "Dates such as 01/03/2024",
        "Whether the day or the month comes first, where a column of dates does not show it.",
        **{"automatic": "Automatic", "day-first": "Day first (1 March)", "month-first": "Month first (January 3)"},
    )
    word_list: str = _option(
        "automatic",
        "Word-frequency list",
        "Whether the file lists words with their counts, or counts alone, instead of running text.",
        automatic="Automatic",
        yes="It is a frequency list",
        no="It is text",
    )
    split: str | None = _option(
        None,
        "Split into",
        "Make many documents of each text.",
        chapter="Chapters",
        parts="Equal parts",
        act="Acts",
        scene="Scenes",
        speaker="Speakers",
        line="Lines",
    )
    parts: int = _option(10, "Number of parts", "How many parts each text makes when it is split into equal parts.")
    speakers: str = _option(
        "automatic",
        "Speakers' names",
        "Automatic drops the names before speeches in transcripts and TEI, and in any play that is split.",
        automatic="Automatic",
        keep="Keep",
        drop="Drop",
    )
    drop_speakers: str | None = _option(
        None, "Speakers to leave out", "Do not count what these say in a transcript. Put commas between their names."
    )
    directions: str = _option(
        "automatic",
        "Stage directions",
        "Automatic drops directions and headings in transcripts and TEI plays, and in any play that is split.",
        automatic="Automatic",
        keep="Keep",
        drop="Drop",
    )
    keep_gutenberg: bool = _option(
        False, "Keep Gutenberg's header and licence", "Count what Project Gutenberg adds before and after a book."
    )
    keep_layout: bool = _option(
        False,
        "Keep names, times and tags",
        "Count a transcript, chat, news download or annotated corpus as it is written, and not only what was said.",
    )
    keep_markup: bool = _option(
        False,
        "Keep HTML in cells and plain text",
        "Count tags such as <br />, codes such as &amp; or \\n, and garbled characters such as Â£ as written.",
    )
    keep_quotes: bool = _option(
        False, "Keep quoted e-mail and signatures", "Count what an e-mail quotes or forwards, and its signature."
    )
    keep_tei_header: bool = _option(False, "Keep the TEI header", "Count the catalogue record that opens a TEI file.")
    keep_hyphens: bool = _option(
        False, "Keep line-end hyphens", "Leave a word that is broken across two lines in two pieces."
    )
    keep_ligatures: bool = _option(False, "Keep PDF ligatures", "Leave joined letters such as ﬁ as one character.")
    keep_page_numbers: bool = _option(
        False,
        "Keep page numbers and running heads",
        "Count what recurs at the top or foot of a PDF's pages or of slides, and an e-book's page and note numbers.",
    )
    keep_hidden: bool = _option(False, "Keep hidden text", "Count text and slides that their author marked as hidden.")
    keep_merged: bool = _option(
        False, "Keep gaps under merged cells", "Give a merged cell's value to its first row only, and not to each."
    )
    name_encoding: str = _option(
        "automatic",
        "Names in a zip",
        "The alphabet of the file and folder names in an archive that does not state it.",
        automatic="Automatic",
        **NAME_ENCODINGS,
    )
    drop_urls: bool = _option(False, "Drop web addresses", "Remove anything that starts with http:// or www.")
    drop_mentions: bool = _option(False, "Drop @mentions", "Remove user names such as @alice.")
    drop_remarks: bool = _option(
        False, "Drop remarks such as [Laughter]", "Remove what a transcriber noted in brackets, from any text or cell."
    )
    drop_digits: bool = _option(False, "Drop digits", "Remove the digits of every script.")

    def __post_init__(self) -> None:
        types = get_type_hints(ReadOptions)
        for option in fields(self):
            value, choices = getattr(self, option.name), option.metadata.get("choices")
            if not isinstance(value, types[option.name]) or (choices and value is not None and value not in choices):
                kinds: dict[object, str] = {bool: "True or False", int: "a whole number"}
                wanted = f"one of {', '.join(choices)}" if choices else kinds.get(types[option.name], "text")
                raise InputError(f"The option {option.name} must be {wanted}, not {value!r}.")
        if not 2 <= self.parts <= limits.TABLE_ROWS:
            raise InputError(f"The number of parts must be from 2 to {limits.TABLE_ROWS:,}.")
        if self.heading_rows is not None and not self.heading_span:
            raise InputError(f"Give the rows of headings like 2 or 1-3, not as {self.heading_rows!r}.")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise InputError(f"There is no encoding called {self.encoding!r}. Try utf-8 or windows-1252.") from error

    @property
    def heading_span(self) -> range:
        """The numbers that `heading_rows` stands for."""
        ends = re.fullmatch(r"([1-9]\d{0,6})(?: *[-–] *(\d{1,7}))?", str(self.heading_rows).strip())
        return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)


@dataclass(frozen=True)
class Import:
    """Files that were read together, and how."""

    sources: tuple[Source, ...]
    options: ReadOptions
