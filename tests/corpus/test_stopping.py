"""Reading can be stopped part of the way through a file."""

import json

import pytest

from lm import progress
from lm.corpus.budget import Budget
from lm.corpus.content import Job
from lm.corpus.formats import fields, records, sheets
from lm.corpus.sources import ReadOptions
from tests.corpus.workbooks import column, xlsx


@pytest.mark.parametrize(
    ("module", "reader", "data"),
    [
        (sheets, sheets.read_workbook, xlsx(column(*["a b"] * 40))),
        (fields, records.read_json, json.dumps([{"text": "a b"}] * 40).encode()),
        (fields, records.read_json, b'{"text": "a b"}\n' * 40),
    ],
    ids=["xlsx", "json", "jsonl"],
)
def test_reading_stops_between_rows(monkeypatch, module, reader, data):
    shares = []

    def stop_at_the_tenth(text):
        shares.append((task := progress._task.get()).share)
        if len(shares) == 10:
            task.stop()
        return text

    monkeypatch.setattr(module, "plain_lines", stop_at_the_tenth)
    assert isinstance(
        progress.Task(lambda: reader(data, Job(ReadOptions(), Budget()))).outcome.exception(), progress.Stopped
    )
    assert len(shares) == 10
    assert None not in shares
    assert shares == sorted(shares)
