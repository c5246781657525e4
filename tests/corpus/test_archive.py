"""A saved corpus comes back exactly."""

import io
from dataclasses import replace
from unittest.mock import patch
from zipfile import ZipFile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.corpus import archive
from lm.corpus.archive import to_zip
from tests.helpers import contents

AWKWARD = st.text("aA./\\ ='\"\r\n,\0\ufeffé图", max_size=5) | st.sampled_from(["CON", "null", "=1+1", "__MACOSX"])


@pytest.mark.parametrize("most_files", [0, 100])
@given(st.lists(st.tuples(AWKWARD, st.none() | AWKWARD, AWKWARD), max_size=5), AWKWARD)
def test_round_trip(read, most_files, rows, name):
    texts, labels, names = ([row[column] for row in rows] for column in range(3))
    corpus = lm.Corpus.from_texts(texts, labels, names, name)
    extra = {"year": pd.array([-5, None, 1, 2, 3][: len(rows)], "Int64"), 'a "b"\n': 0.1, "ok": True}
    corpus = replace(corpus, documents=corpus.documents.assign(id=lambda d: 9 - d["id"], **extra))
    with patch.object(archive, "_MOST_FILES", most_files):
        again = read({"saved.zip": to_zip(corpus)}).corpus
    pd.testing.assert_frame_equal(again.documents, corpus.documents)
    assert (again.name, len(again.skipped)) == (name, 0)


def test_nothing_is_cleaned_twice(read):
    book = "*** START OF THE PROJECT GUTENBERG EBOOK A ***\ntext"
    corpus = lm.Corpus.from_texts([book, "the 5\nof 3"], ["Comedy", "comedy"])
    assert contents(read({"a.zip": to_zip(corpus)}).corpus) == contents(corpus)


def test_word_counts(read):
    corpus = read({"a.txt": "the 5\nnull 3\n=x 2"}).corpus
    assert contents(read({"b.zip": to_zip(corpus)}).corpus) == contents(corpus)


def test_a_person_can_browse_it_and_add_to_it(tmp_path):
    corpus = lm.Corpus.from_texts(["one", "two", "three"], ["comedy", "comedy", None], ["=1+1", "=1+1", "../x"])
    saved = ZipFile(io.BytesIO(to_zip(corpus)))
    assert saved.namelist()[:3] == ["comedy/1+1.txt", "comedy/1+1 (2).txt", "--_x.txt"]
    assert b'"\'=1+1"' in saved.read("documents.csv")
    saved.extractall(tmp_path)
    assert contents(lm.read(tmp_path)) == contents(corpus)
    (tmp_path / "comedy" / "new.txt").write_text("four")
    assert lm.read(tmp_path).documents[["text", "label"]].to_numpy().tolist()[-1] == ["four", "comedy"]


def test_a_saved_folder_that_lost_a_file_says_so(tmp_path):
    ZipFile(io.BytesIO(to_zip(lm.Corpus.from_texts(["one", "two"])))).extractall(tmp_path)
    (tmp_path / "1.txt").unlink()
    corpus = lm.read(tmp_path)
    assert corpus.documents["text"].tolist() == ["two"]
    assert "missing" in corpus.skipped["reason"].item()
