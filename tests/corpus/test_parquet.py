import datetime
import io
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lm
from lm import limits
from lm.corpus.formats import parquet


def saved(columns, **options):
    sink = io.BytesIO()
    pq.write_table(pa.table(columns), sink, **options)
    return sink.getvalue()


NOON = datetime.datetime(2020, 1, 2, 12)
COLUMNS = {
    "text": ["le café\r\nest fermé ", "null"],
    "genre": pa.array(["comedy", "tragedy"]).dictionary_encode(),
    "user": [{"town": "Ely", "home": {"floor": 2}}, None],
    "tags": [["a", "b"], []],
    "spans": [[{"start": 1}], None],
    "day": [datetime.date(1599, 3, 1), None],
    "moment": pa.array([NOON, NOON], pa.timestamp("ns", "Europe/Paris")),
    "share": pa.array([0.1, float("nan")], pa.float32()),
    "weight": [1.234, 2.345],
    "price": [Decimal("1.50"), Decimal("2.00")],
    "key": [2**62 + 1, 5],
    "seen": [True, False],
    "old": ["é".encode(), b"a"],
    "picture": [b"\x89PNG\xff", None],
}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"compression": "zstd", "row_group_size": 1, "data_page_version": "2.0"},
        {"use_dictionary": False, "column_encoding": {"text": "DELTA_BYTE_ARRAY", "old": "DELTA_LENGTH_BYTE_ARRAY"}},
    ],
)
def test_each_kind_of_column(read, options):
    reading = read({"a.parquet": saved(COLUMNS, **options)})
    documents = reading.corpus.documents
    assert documents.iloc[0, 2:].to_dict() == {
        "label": "comedy",
        "text": "le café\nest fermé",
        "user.town": "Ely",
        "user.home.floor": 2,
        "tags": "a\nb",
        "spans": '[{"start": "1"}]',
        "day": pd.Timestamp("1599-03-01"),
        "moment": pd.Timestamp("2020-01-02 13:00"),
        "share": 0.1,
        "weight": 1.234,
        "price": 1.5,
        "key": "4611686018427387905",
        "seen": "true",
        "old": "é",
    }
    assert documents["text"][1] == "null"
    assert documents.loc[1, ["user.town", "tags", "day", "share"]].isna().all()
    assert any("Left out the column “picture”" in note for note in reading.notes)


def test_from_pandas_under_any_name(read):
    data = pd.DataFrame({"review": ["a fine play", "a dull one", "so so"]}, index=[9, 4, 7]).to_parquet()
    for name in "a.parquet", "part-0000", "a.csv":
        assert read({name: data}).corpus.documents.iloc[:, 3:].to_dict("list") == {
            "text": ["a fine play", "a dull one", "so so"]
        }


def test_a_word_list(read):
    counts = read({"a.parquet": saved({"term": ["the", "of"], "count": [30, 2]})}).corpus.word_counts
    assert counts.to_numpy().tolist() == [["the", 30], ["of", 2]]


LONG = "word " * 4_000


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved({"text": ["a"] * 101}), "limit of 100"),
        (saved({"text": [LONG] * 100}), "repeated"),
        (saved({"text": pa.array([LONG] * 100, pa.large_string())}), "repeated"),
        (saved({"text": pa.array([LONG] * 100, pa.string_view())}), "repeated"),
        (saved({"text": [{"inner": [LONG] * 100}]}), "repeated"),
        (saved({"text": [LONG] * 100}, use_dictionary=False, column_encoding="DELTA_BYTE_ARRAY"), "repeated"),
        (saved({"text": [LONG * 100]}, compression="zstd"), "fewer rows"),
        (saved({"text": ["a"], "zeros": [[0] * 200_000]}), "fewer rows"),
    ],
    ids=["rows", "dictionary", "large", "view", "nested", "delta", "compressed", "runs"],
)
def test_a_small_file_of_a_vast_table_is_refused_before_it_is_written_out(read, monkeypatch, data, cause):
    monkeypatch.setattr(limits, "CORPUS_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "TABLE_ROWS", 100)
    written, cells = [], parquet._cells
    monkeypatch.setattr(parquet, "_cells", lambda array, seen: written.append(cells(array, seen)) or written[-1])
    with pytest.raises(lm.InputError, match=cause):
        read({"a.parquet": data})
    assert sum(array.nbytes for array in written) <= 1_000_000


@pytest.mark.parametrize(
    ("data", "cause"), [(saved(COLUMNS)[:-20], "damaged"), (saved({"text": pa.array([], pa.string())}), "no rows")]
)
def test_refusals(read, data, cause):
    with pytest.raises(lm.InputError, match=cause):
        read({"a.parquet": data})
