"""JSON and JSON Lines: one document a record. Nested fields become columns such as user.name."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from lm import memory, progress
from lm.corpus.budget import CELL_BYTES, EMPTY_CELLS, REPEATS
from lm.corpus.columns import is_known_heading
from lm.corpus.content import Job, Table, plain_lines, whole_characters
from lm.corpus.formats.decimals import Decimals
from lm.corpus.grids import columns_of, table_of, tidy_table
from lm.errors import InputError
from lm.parallel import blocks

_BETWEEN_VALUES = re.compile(r"[\s,\x1e\ufeff]*")
_BYTES_PER_BYTE = 8
_MOST_FIELDS = 2_000
_LONGEST_PREFIX = 10_000


def _stoppable(record: dict[str, Any]) -> dict[str, Any]:
    progress.checkpoint()
    return record


def _values(text: str, decimals: Decimals) -> Iterator[Any]:
    """The one value of a JSON file, or the many of JSON Lines. Numbers stay as they were written."""
    decoder = json.JSONDecoder(
        object_hook=_stoppable, parse_float=decimals.seen, parse_int=str, parse_constant=lambda _: None, strict=False
    )
    position = 0
    for block in progress.steps(blocks(len(text))):
        while (position := _BETWEEN_VALUES.match(text, position).end()) < block.stop:  # type: ignore[union-attr]
            try:
                value, position = decoder.raw_decode(text, position)
            except json.JSONDecodeError as error:
                place = f"line {error.lineno:,}, column {error.colno:,}"
                raise InputError(f"It is not valid JSON at {place}. Correct it, or export it again.") from error
            yield value


def _cell(value: Any) -> str | None:
    if value is None or value == []:
        return None
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    return plain_lines(whole_characters(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)))


def _fields(record: Any, prefix: str = "") -> Iterator[tuple[str, str | None]]:
    if len(prefix) > _LONGEST_PREFIX:  # it is copied for each field under it
        raise InputError(f"The name of one of its fields is longer than {_LONGEST_PREFIX:,} characters.")
    for key, value in record.items() if isinstance(record, dict) else [("text", record)]:
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield prefix + key, _cell(value)


def _keyed(lists: dict[str, list[Any]], job: Job) -> Iterator[tuple[str, Any]]:
    """Each item with the key of its list, which so counts once for each."""
    copies = sum(len(key.encode(errors="replace")) * len(items) for key, items in lists.items())
    job.budget.take(copies, remedy=REPEATS)
    with memory.reserve(_BYTES_PER_BYTE * copies, "Reading it", REPEATS):
        yield from ((key, item) for key, items in lists.items() for item in items)


def _records(value: Any, job: Job) -> list[Any]:
    """The records of one JSON value, in the shapes that exports and pandas give them."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in value["data"]]
    members = list(value.values())
    names_fields = any(map(is_known_heading, value))
    if members and all(isinstance(member, list) for member in members) and not any(map(_holds_records, members)):
        if names_fields and len(set(map(len, members))) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*members, strict=True)]
        return [{"label": key, "text": text} for key, text in _keyed(value, job)]
    if members and all(isinstance(member, dict) for member in members):
        if names_fields and all(member.keys() == members[0].keys() for member in members):
            return [{key: column[row] for key, column in value.items()} for row in members[0]]
        if len(members) > 1 and not any(_holds_records(inner) for member in members for inner in member.values()):
            return [{"name": key, **record} for key, record in value.items()]
    own_text = max((len(member) for member in members if isinstance(member, str)), default=0)
    lists = {key: member for key, member in value.items() if _holds_records(member)}
    if len(lists) > 1 and len(lists) == len(members) and len({frozenset(member[0]) for member in lists.values()}) == 1:
        return [{"group": key, **record} for key, record in _keyed(lists, job)]
    sizes = {key: len(str(member)) for key, member in value.items() if isinstance(member, list | dict)}
    largest = max(sizes, key=sizes.__getitem__, default=None)
    has_text = any(isinstance(value.get(key), str) for key in ("text", "content", "body", "full_text"))
    if largest is not None and sizes[largest] > own_text and not has_text:
        if len(members) > 1:
            job.notes.append(
                f"Read the records under “{whole_characters(largest)}” and left out the fields beside them"
            )
        return _records(value[largest], job)
    counts_words = len(members) > 2 and all(isinstance(member, str) and member.isdigit() for member in members)
    if counts_words:
        return [{"word": key, "count": count} for key, count in value.items()]
    if not names_fields and len(members) > 1 and not sizes:
        return [{"name": key, "text": text} for key, text in value.items()]
    return [value]


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _table(records: Iterable[Any]) -> Table:
    places: dict[str, int] = {}
    headings: dict[str, int] = {}

    def row(record: Any) -> list[str | None]:
        cells: dict[int, str | None] = {}
        for key, cell in _fields(record):
            if key not in places:  # "Text" and "text " are one column
                places[key] = headings.setdefault(key.strip().casefold(), len(headings))
                if len(headings) > _MOST_FIELDS:
                    raise InputError(f"Its records have more than {_MOST_FIELDS:,} different fields.")
            if cells.get(places[key]) and cell:  # unless one record has both
                places[key] = headings.setdefault(f"\0{key}", len(headings))
            cells[places[key]] = cell or cells.get(places[key])
        return [cells.get(place) for place in range(max(cells, default=-1) + 1)]

    columns = columns_of(map(row, records))
    names = {place: whole_characters(key) for key, place in reversed(places.items())}
    return tidy_table(columns, [names.get(place) for place in range(len(columns))])


def _json_table(text: str, job: Job, decimals: Decimals) -> Table:
    values = _values(text, decimals)
    head = list(islice(values, 2))
    if len(head) == 1:
        head = _records(head[0], job)
    elif head and all(map(_holds_records, head)):
        return _table(chain.from_iterable(_records(value, job) for value in chain(head, values)))
    records = chain(progress.steps(head), values)
    if not head or not all(isinstance(record, list) for record in head):
        return _table(records)
    rows = [[_cell(cell) for cell in (row if isinstance(row, list) else [row])] for row in records]
    return table_of(rows, job)


def read_json(data: bytes, job: Job) -> list[Table]:
    with memory.reserve(_BYTES_PER_BYTE * len(data), "Reading it", "Save it as CSV, or cut it into smaller files."):
        decimals = Decimals()
        table = decimals.marked(_json_table(job.text(data), job, decimals))
    job.budget.take(CELL_BYTES * len(table.cells) * table.cells.num_columns - len(data), remedy=EMPTY_CELLS)
    return [table]
