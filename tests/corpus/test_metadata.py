"""Columns get their types however a corpus is made, and keep them wherever it goes."""

import inspect
import io
from dataclasses import fields, replace
from datetime import UTC, date, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.corpus.archive import to_zip
from lm.corpus.editing import edited, extended
from lm.corpus.filenames import years
from lm.corpus.sources import ReadOptions
from lm.corpus.values import as_text, kind
from lm.findings.reader import Leaf, reader
from lm.library import parquet
from lm.library.disk import StoredFile
from lm.search.matches import find

UNDECIDED = "text,sent\nGood value,01/03/2024\nToo loud,02/03/2024\n"


def corpus_of(**metadata):
    return lm.Corpus.from_texts(["a"] * len(next(iter(metadata.values()))), metadata=metadata)


def shown(corpus, heading):
    column = corpus.documents[heading]
    return str(column.dtype), as_text(column, padded=False).fillna("").tolist()


def test_the_reviews(reference):
    documents = lm.read(reference / "reviews.tsv").documents
    expected = pd.read_csv(reference / "reviews.tsv", sep="\t", keep_default_na=False)
    expected = expected[expected["verified_reviews"].str.strip() != ""]
    assert documents["date"].tolist() == [datetime.strptime(day, "%d-%b-%y") for day in expected["date"]]
    assert documents["rating"].tolist() == expected["rating"].tolist()


def test_undecided_dates_are_asked_about(read, tmp_path):
    reading = read({"a.csv": UNDECIDED})
    assert reading.undecided_dates == {"sent": "01/03/2024"}
    assert any("day-first" in note for note in reading.notes)
    reading = read({"a.csv": UNDECIDED}, dates="day-first")
    assert (reading.undecided_dates, shown(reading.corpus, "sent")[1]) == ({}, ["2024-03-01", "2024-03-02"])
    (tmp_path / "a.csv").write_text(UNDECIDED)
    with pytest.warns(UserWarning, match='dates="day-first"') as caught:
        lm.read(tmp_path / "a.csv")
    assert caught[0].filename == __file__


def test_files_that_store_types_leave_no_doubt(read):
    table = pd.DataFrame({"text": ["Good value", "Too loud"], "score": [1.234, 2.0], "day": [date(2024, 3, 1), None]})
    table.to_excel(workbook := io.BytesIO(), index=False)
    for files in ({"a.xlsx": workbook.getvalue()}, {"a.json": table.to_json(orient="records", date_format="iso")}):
        corpus = read(files).corpus
        assert shown(corpus, "score") == ("float64", ["1.234", "2"])
        assert shown(corpus, "day") == ("datetime64[us]", ["2024-03-01", ""])
    assert shown(read({"a.csv": table.to_csv(index=False)}).corpus, "score") == ("float64", ["1.234", "2"])
    assert shown(read({"a.csv": "text,score\nGood value,1.234\nToo loud,2"}).corpus, "score")[0] == "str"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Austen_Emma_1815 Orwell_1984_1949", [1815, 1949]),
        ("1790-Washington 1791-Washington", [1790, 1791]),
        ("2019 2020", [2019, 2020]),
        ("Dante_1320 Chaucer_1387", [1320, 1387]),
        ("Austen_Emma_1815 Austen_Persuasion", []),
        ("letter_1001 letter_1002 letter_1090", []),
        ("pg1661 pg1952", []),
        ("a_18150 b_18160", []),
        ("a_1914-1918_x b_1939-1945_x", []),
        ("1984", []),
    ],
)
def test_years_in_names(names, expected):
    assert years([f"2001/{name}.txt" for name in names.split()]) == expected


def test_a_year_in_every_name_is_a_column(read):
    reading = read({"Emma_1815.txt": "One\nTwo", "Ulysses_1922.txt": "Three"}, split="line")
    assert shown(reading.corpus, "year") == ("int64", ["1815", "1815", "1922"])
    assert any("“year”" in note for note in reading.notes)
    tables = {f"sales {year}.csv": "text,Year\nGood value,1999" for year in (2018, 2019)}
    assert read(tables).corpus.metadata_columns == ["Year"]


def test_metadata_from_lists():
    corpus = corpus_of(
        year=pd.Series([1950, None], [7, 8]),
        rating=["4,5", 3],
        score=[1.234, "n/a"],
        day=[date(1564, 4, 23), "31-Jul-18"],
        sent=[datetime(2018, 7, 31, 9, tzinfo=UTC), None],
        code=("01234", "12345"),
    )
    assert [shown(corpus, heading) for heading in corpus.metadata_columns] == [
        ("Int64", ["1950", ""]),
        ("float64", ["4.5", "3"]),
        ("float64", ["1.234", ""]),
        ("datetime64[us]", ["1564-04-23", "2018-07-31"]),
        ("datetime64[us]", ["2018-07-31 09:00:00", ""]),
        ("str", ["01234", "12345"]),
    ]
    with pytest.warns(UserWarning, match="01/03/2024"):
        corpus_of(day=["01/03/2024"])


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ({"year": [1]}, "2 texts but 1 values of “year”"),
        ({"year": 1950}, "must be a list"),
        ({"year": "ab"}, "must be a list"),
        ({"year": [[1], [2]]}, "single"),
        ({"Label": [1, 2]}, "is taken"),
        ({1: [1, 2]}, "must be text"),
        ([1950, 1962], "for each heading"),
    ],
)
def test_metadata_that_does_not_fit(metadata, message):
    with pytest.raises(lm.InputError, match=message):
        lm.Corpus.from_texts(["a", "b"], metadata=metadata)


VALUES = [st.integers(), st.floats(allow_infinity=False), st.datetimes(), st.dates(), st.sampled_from(["007", "=a"])]
COLUMNS = st.one_of(st.lists(st.none() | values, min_size=2, max_size=2) for values in VALUES)


@given(COLUMNS, COLUMNS)
def test_a_zip_keeps_every_type(read, first, second):
    corpus = corpus_of(first=first, second=second)
    pd.testing.assert_frame_equal(read({"a.zip": to_zip(corpus)}).corpus.documents, corpus.documents, check_exact=True)


def test_a_zip_beside_other_files(read):
    saved = to_zip(corpus_of(n=[1], day=[date(2018, 7, 31)]))
    corpus = read({"a.zip": saved, "b.csv": "text,day\nGood value,1 Aug 2018"}).corpus
    assert shown(corpus, "n") == ("Int64", ["1", ""])
    assert shown(corpus, "day") == ("datetime64[us]", ["2018-07-31", "2018-08-01"])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (1, 1.234, ("float64", ["1", "1.234"])),
        (1, None, ("Int64", ["1", ""])),
        (None, date(2018, 7, 31), ("datetime64[us]", ["", "2018-07-31"])),
        (1950, date(2018, 7, 31), ("str", ["1950", "2018-07-31"])),
        (date(2018, 7, 31), "unknown", ("str", ["2018-07-31", "unknown"])),
        (4.5, "007", ("str", ["4.5", "007"])),
    ],
)
def test_joining_loses_nothing(first, second, expected):
    both = extended(corpus_of(x=[first]), corpus_of(x=[second], more=[7]))
    assert (shown(both, "x"), shown(both, "more")) == (expected, ("Int64", ["", "7"]))


def test_an_edit_keeps_the_type():
    corpus = corpus_of(score=[1.234, 2.125], day=["2018-07-31", None])
    corpus = edited(corpus, {(1, "score"): "3", (1, "day"): "1 Aug 2018"})
    assert shown(corpus, "day") == ("datetime64[us]", ["2018-07-31", "2018-08-01"])
    assert shown(corpus, "score") == ("float64", ["1.234", "3"])


def test_stored_text_gets_its_types_when_opened(tmp_path):
    plain = lm.Corpus.from_texts(["a"])
    stored = replace(plain, documents=plain.documents.assign(day="31-Jul-18", rating="4,5", act="3", work="1984"))
    (tmp_path / "file").write_bytes(parquet.encode_corpus(stored))
    opened = parquet.read_corpus(StoredFile(tmp_path / "file", None), "")
    kinds = [kind(opened.documents[heading]) for heading in opened.metadata_columns]
    assert kinds == ["date", "number", "category", "category"]


def test_the_reader_shows_values_as_people_write_them():
    tokens = lm.tokenize(corpus_of(day=["31-Jul-18", None], rating=[4, 4.5], gap=[None, 1]))
    assert reader(tokens, Leaf(0, 1), [find(tokens, "a")]).sentence.endswith(" day: 2018-07-31. rating: 4.")


def test_read_shows_its_keywords():
    keywords = list(inspect.signature(lm.read).parameters.values())[1:]
    assert [(each.name, each.default) for each in keywords] == [
        (each.name, each.default) for each in fields(ReadOptions)
    ]
    assert all(each.metadata["help"] in lm.read.__doc__ for each in fields(ReadOptions))
