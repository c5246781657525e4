"""JSON and JSON Lines: one document a record, or a message if it is the export of a service that we know."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from lm import memory, progress
from lm.corpus.budget import CELL_BYTES, EMPTY_CELLS, REPEATS
from lm.corpus.columns import is_known_heading
from lm.corpus.content import Job, Table, whole_characters
from lm.corpus.formats import json_lines, messenger, reddit, telegram, twitter
from lm.corpus.formats.decimals import Decimals
from lm.corpus.formats.fields import Wanted, cell, only, records_table
from lm.corpus.formats.json_values import holds_records, values_in
from lm.corpus.formats.social import if_it_suits, wanted_of
from lm.corpus.grids import table_of

_BYTES_PER_BYTE = 8
_FIRST_RECORDS = 20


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
    if members and all(isinstance(member, list) for member in members) and not any(map(holds_records, members)):
        if names_fields and len(set(map(len, members))) == 1:
            return [dict(zip(value, row, strict=True)) for row in zip(*members, strict=True)]
        return [{"label": key, "text": text} for key, text in _keyed(value, job)]
    if members and all(isinstance(member, dict) for member in members):
        if names_fields and all(member.keys() == members[0].keys() for member in members):
            return [{key: column[row] for key, column in value.items()} for row in members[0]]
        if len(members) > 1 and not any(holds_records(inner) for member in members for inner in member.values()):
            return [{"name": key, **record} for key, record in value.items()]
    own_text = max((len(member) for member in members if isinstance(member, str)), default=0)
    lists = {key: member for key, member in value.items() if holds_records(member)}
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


class _File:
    """A file that may be read twice: as messages, and as it is stored. One large value is decoded only once."""

    def __init__(self, data: bytes, job: Job) -> None:
        self.data, self.job, self.decimals = data, job, Decimals()
        self.lines = json_lines.first_records(data)
        self.head = self.lines[:2] if len(self.lines) > 1 else list(islice(self._decoded(), 2))

    def _decoded(self) -> Iterator[Any]:
        if twitter.ARCHIVED.match(self.data):
            return values_in(self.data.decode(), self.decimals, twitter.BETWEEN_PARTS)
        return values_in(self.data.decode(), self.decimals)

    def values(self) -> Iterator[Any]:
        yield from self.head if len(self.head) < 2 else self._decoded()

    @cached_property
    def first_rows(self) -> list[Any]:
        """All of them, if the file is one value."""
        if len(self.head) == 1:
            return _records(self.head[0], self.job)
        return self.lines or list(islice(self.rows(), _FIRST_RECORDS))

    def rows(self) -> Iterator[Any]:
        if len(self.head) == 1:
            return progress.steps(self.first_rows)
        are_lists = twitter.ARCHIVED.match(self.data) or all(map(holds_records, self.head))
        return chain.from_iterable(self.values()) if are_lists else self.values()

    def table(self, wanted: Wanted = None) -> Table:
        if self.lines and (table := json_lines.read_lines(self.data, wanted, self.decimals)):
            return table
        first = self.first_rows if len(self.head) == 1 else self.first_rows[:2]
        if first and all(isinstance(row, list) for row in first):
            grid = ([*map(cell, row if isinstance(row, list) else [row])] for row in self.rows())
            return table_of(grid, self.job)
        return records_table(only(wanted, row) for row in self.rows())

    def messages(self, job: Job) -> Table | None:
        if twitter.ARCHIVED.match(self.data):
            return twitter.archived(self.rows(), job)
        for chats in messenger, telegram:
            if self.head and chats.is_export(self.head[0]):
                return chats.messages(self.values(), job)
        for service in twitter, reddit:
            if any(map(service.is_page, self.head)):
                records = [record for value in self.values() for record in service.unwrapped(value)]
                wanted = wanted_of(records[:_FIRST_RECORDS], service.FIELDS, service.OWN_FIELDS)
                return service.messages(
                    records_table(only(wanted, each) for each in progress.steps(records)).cells, job
                )
        for service in twitter, reddit:
            first = self.first_rows[:_FIRST_RECORDS]
            if posts := [row for row in first if isinstance(row, dict) and service.is_post(row)]:
                return service.messages(self.table(wanted_of(posts, service.FIELDS, service.OWN_FIELDS)).cells, job)
        return None


def read_json(data: bytes, job: Job) -> list[Table]:
    with memory.reserve(_BYTES_PER_BYTE * len(data), "Reading it", "Save it as CSV, or cut it into smaller files."):
        json_lines.check_lines(text := job.utf8(data))
        file = _File(text, job)
        table = file.decimals.marked(if_it_suits(file.messages, job) or file.table())
    job.budget.take(CELL_BYTES * len(table.cells) * table.cells.num_columns - len(data), remedy=EMPTY_CELLS)
    return [table]
