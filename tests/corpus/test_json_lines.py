"""JSON Lines that are read in bulk give the table that they would give record by record."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lm
from lm import limits
from lm.corpus.formats import json_lines
from lm.corpus.formats.decimals import Decimals
from lm.corpus.formats.fields import only, records_table
from lm.corpus.formats.json_values import values_in

KEYS = st.sampled_from(["a", "b", "c", "A", "a.b", "é", "", 'q"'])
SCALARS = st.sampled_from(
    [
        *["null", "true", "false", "NaN", "0", "-0", "12", "1.50", "1.234", "1e3", "12345678901234567890123"],
        *['"x"', '""', '" a, b "', '"1.234"', '"null"', '"2020-01-01"', r'"a\r\nb\r"', r'"\ud83d"', r'"\u00e9\\"'],
        *[r'"b\": NaN"', '": NaN"', '"a\tb"', r'"\u0000"', '"[é]"'],
    ]
)


def objects(values):
    pairs = st.lists(st.tuples(KEYS, values), max_size=3)
    return pairs.map(lambda pairs: "{" + ", ".join(f"{json.dumps(key)}: {value}" for key, value in pairs) + "}")


def lists(values):
    return st.lists(values, max_size=3).map(lambda items: f"[{', '.join(items)}]")


RECORDS = objects(st.recursive(SCALARS, lambda inner: lists(inner) | objects(inner), max_leaves=4))


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(RECORDS, min_size=1, max_size=4).flatmap(lambda some: st.lists(st.sampled_from(some), min_size=6)),
    st.sampled_from([None, {"a": {"b": None, "c": None}, "b": None}]),
    st.sampled_from([1, 60]),
)
def test_both_ways_agree(lines, wanted, block):
    text, fast, slow = "\n".join(lines), Decimals(), Decimals()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_lines, "_BLOCK", block)
        found = json_lines.read_lines(text.encode(), wanted, fast).cells
    expected = records_table(only(wanted, value) for value in values_in(text, slow)).cells
    assert [*found.to_pydict().items()] == [*expected.to_pydict().items()]
    assert wanted or fast == slow


ROW = '{"text": "one\\r\\ntwo", "price": 1.50, "gap": NaN, "edited": false, "user": {"id": 7}, "tags": ["a b", 2]}\n'


def test_only_the_first_lines_and_the_odd_one_are_read_singly(read, monkeypatch):
    singly, one_by_one = [], json_lines._Reader.singly
    monkeypatch.setattr(json_lines._Reader, "singly", lambda self, b: singly.append(b) or one_by_one(self, b))
    odd = '{"text": "odd", "price": "free", "edited": 12, "user": {"id": 8, "town": "Ely"}}\n'
    documents = read({"a.jsonl": ROW * 5_000 + odd + ROW * 5_000}, label_column="").corpus.documents.fillna(
        {"tags": ""}
    )
    columns = ["text", "price", "edited", "user.id", "tags"]
    assert documents[columns].iloc[[5_000, -1]].to_numpy().tolist() == [
        ["odd", "free", "12", 8, ""],
        ["one\ntwo", "1.50", "false", 7, "a b\n2"],
    ]
    assert documents["user.town"].dropna().to_dict() == {5_000: "Ely"}
    assert 0 < sum(lines.count(b"\n") for lines in singly) < 200


def test_a_late_fault_names_its_line_and_a_record_may_take_several(read):
    with pytest.raises(lm.InputError, match="line 2,001"):
        read({"a.jsonl": ROW * 2_000 + '{"text": }\n' + ROW})
    assert len(read({"a.jsonl": ROW * 500 + json.dumps({"text": "a", "n": [0] * 9_000}, indent=1)}).corpus) == 501


@pytest.mark.parametrize(("head", "row"), [("", '{"text": "a"}\n'), ("", '"a" \r\n\r\n'), ('["text"]\n', '["a"]\n')])
def test_too_many_lines_are_refused_before_any_is_decoded(read, monkeypatch, head, row):
    monkeypatch.setattr(limits, "TABLE_ROWS", 50)
    assert len(read({"a.jsonl": head + row * 50}).corpus) == 50
    assert len(read({"a.json": json.dumps([{"text": "a", "n": [[1], [2]]}] * 50, indent=1)}).corpus) == 50
    with pytest.raises(lm.InputError, match="limit of 50"):
        read({"a.jsonl": head + row * 51 + "no JSON"})
