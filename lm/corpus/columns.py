"""Which column of a table holds the text, the label and the name."""

import re
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from lm.corpus.content import Roles
from lm.corpus.people import identifies_people
from lm.corpus.sources import ReadOptions
from lm.errors import InputError

# In order of preference.
_TEXT = "text full_text fulltext texte texto testo tekst текст content body tweet tweet_text review comment message"
_MAYBE_TEXT = "sentence sentences texts tweets speech transcript line lyrics abstract description response answer"
_LABEL = "label labels class category genre sentiment group author party language lang speaker topic type target"
_NAME = "name title titre titel filename file_name file document doc_id id"
WORD = "word words term terms token tokens type types lemma form wordform ngram mot wort palabra headword"
COUNT = (
    "rawfrequency count counts freq frequency frequencies occurrences n f total hits tokens fréquence häufigkeit "
    "frecuencia"
)
_OTHERS = "year date rank word term count freq frequency"
_KNOWN = frozenset(f"{_TEXT} {_MAYBE_TEXT} {_LABEL} {_NAME} {_OTHERS}".split())
# Headings under which people's names are meant as labels.
_VOICE = re.compile(
    "auth?or|auteur|writer|poet|artist|president|speaker|locuteur|sprecher|hablante|orador|character|personnage|"
    "автор|作者"
)
_SAMPLE_ROWS = 2_000
_UNKNOWN = Roles()


@dataclass(frozen=True)
class Columns:
    """A table's headings, and the ones in use: those that the options name, or else those proposed."""

    available: tuple[str, ...]
    text: str
    label: str | None
    name: str | None
    passed_over: tuple[str, ...] = ()
    """Those that would have been proposed, if they did not identify people."""


def heading_key(heading: str) -> str:
    """The same for headings that differ only in case, spacing and hyphens."""
    return re.sub(r"[\s_-]+", "_", heading.strip(" \t\xa0:#*").casefold())


def is_known_heading(cell: str) -> bool:
    return len(cell) < 40 and heading_key(cell) in _KNOWN


def named(headings: list[str], wanted: str) -> list[str]:
    """The headings that are among the wanted words, best first. The field user.name counts as a name, but last."""
    keys = {heading: heading_key(heading) for heading in headings}
    exact = [heading for word in wanted.split() for heading, key in keys.items() if key == word]
    return exact + [heading for word in wanted.split() for heading, key in keys.items() if key.endswith(f".{word}")]


def _chosen(headings: list[str], choice: str | None) -> str | None:
    if not choice:
        return None
    matches = [heading for heading in headings if heading_key(heading) == heading_key(choice)]
    if not matches:
        raise InputError(f"It has no column “{choice}”. Its columns are: {', '.join(headings)}.")
    return choice if choice in matches else matches[0]


def _wordiness(column: pa.ChunkedArray) -> int:
    """Letters outside web addresses, with spaces counted heavily, so that prose outweighs codes."""
    bare = pc.replace_substring_regex(pc.utf8_slice_codeunits(column, 0, 2_000), r"https?://\S+|^[\[{]+\".*", "")
    letters = pc.sum(pc.utf8_length(pc.replace_substring_regex(bare, r"\PL+", "")), min_count=0).as_py()
    return letters and letters + 3 * pc.sum(pc.count_substring(bare, " "), min_count=0).as_py()


def _text_column(sample: pa.Table, headings: list[str]) -> str:
    weights = {heading: _wordiness(sample[heading]) for heading in headings}
    best = max(headings, key=weights.__getitem__, default=None)
    if sure := [heading for heading in headings if heading_key(heading) == "text"]:
        return sure[0]
    if best is None or not weights[best]:
        raise InputError("None of its columns holds words.")
    likely = [heading for heading in named(headings, f"{_TEXT} {_MAYBE_TEXT}") if weights[heading] > weights[best] / 3]
    return [*likely, best][0]


def _is_grouping(column: pa.ChunkedArray) -> bool:
    """Whether a column sorts the rows into a few groups with short names that are words."""
    values = pc.unique(pc.utf8_lower(column.drop_null())).to_pylist()
    are_words = all(len(value) <= 40 and re.match(r"[^\W\d_]", value) for value in values)
    return are_words and 1 < len(values) <= min(50, (len(column) - column.null_count) * 2 / 3)


def choose_columns(cells: pa.Table, options: ReadOptions, roles: Roles = _UNKNOWN) -> Columns:
    """The columns that the options name, and a proposal for each that they leave open. "" asks for no column."""
    headings = cells.column_names
    known = {f"{role}_column": heading for role, heading in roles._asdict().items()}
    options = replace(options, **{key: value for key, value in known.items() if getattr(options, key) is None})
    text, label, name = (_chosen(headings, c) for c in (options.text_column, options.label_column, options.name_column))
    step = max(1, len(cells) // _SAMPLE_ROWS)
    sample = pa.concat_tables([cells.slice(start, 20) for start in range(0, len(cells), 20 * step)])
    text = text or _text_column(sample, [heading for heading in headings if heading not in (label, name)])
    free = [h for h in headings if h not in (text, label, name) and cells[h].null_count < len(cells)]
    passed_over: dict[str, None] = {}

    def is_harmless(heading: str) -> bool:
        if identifies_people(heading, sample[heading]):
            passed_over[heading] = None
        return heading not in passed_over

    if options.name_column is None:
        unique = (h for h in named(free, _NAME) if pc.count_distinct(sample[h]).as_py() > len(sample) / 2)
        name = next(filter(is_harmless, unique), None)
    wants_label = options.labels in ("automatic", "column") and not options.label
    if not wants_label:
        label = None
    elif options.label_column is None:
        free = [heading for heading in free if heading != name]
        groupings = (h for h in free if _is_grouping(sample[h]) and (_VOICE.search(h.casefold()) or is_harmless(h)))
        label = next(iter(named(free, _LABEL)), None) or next(groupings, None)
    if wants_label and options.labels == "column" and label is None:
        raise InputError(f"Name the column that holds the labels. Its columns are: {', '.join(headings)}.")
    return Columns(tuple(headings), text, label, name, tuple(h for h in passed_over if h != label))
