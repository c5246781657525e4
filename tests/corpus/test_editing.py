from dataclasses import replace

import pandas as pd
import pytest

import lm
from lm.corpus import editing


@pytest.fixture
def corpus():
    plain = lm.Corpus.from_texts(["a\n\nb\nc", "d\ne", "f"], ["en", "fr", None], ["udhr", "udhr", "note"])
    return replace(plain, documents=plain.documents.assign(year=[1948, 1949, None]))


def test_a_name_finds_a_document_only_if_it_is_unique(corpus):
    assert editing.row_of(corpus, "note") == editing.row_of(corpus, 2) == 2
    with pytest.raises(lm.InputError, match="2 documents"):
        editing.row_of(corpus, "udhr")
    assert editing.distinct_names(corpus.documents).tolist() == ["udhr (en)", "udhr (fr)", "note"]


def test_relabelling_loses_nothing(corpus):
    by_year = editing.relabelled(corpus, "year")
    assert by_year.labels == ["1948", "1949"]
    back = editing.relabelled(by_year, "former label")
    assert back.documents[corpus.documents.columns].equals(corpus.documents)
    assert back.metadata_columns == ["year", "former label"]
    assert editing.with_labels(corpus, pd.Series({0: " ", 2: " de "})).documents["label"].fillna("").tolist() == [
        "",
        "fr",
        "de",
    ]


def test_samples_are_seeded_and_keep_their_order(corpus):
    lines = editing.random_sample(corpus, 6, lines=True).documents
    assert lines["text"].tolist() == list("abcdef")
    assert lines.iloc[1][["name", "label"]].tolist() == ["udhr, line 3", "en"]
    draws = [tuple(editing.random_sample(corpus, 3, seed, lines=True).documents["text"]) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]
    with pytest.raises(lm.InputError, match="between 1 and 3"):
        editing.random_sample(corpus, 4)


def test_added_documents_get_new_ids_and_join_existing_labels(corpus):
    more = lm.Corpus.from_texts(["g", "h"], ["EN", "es"])
    both = editing.extended(corpus, replace(more, documents=more.documents.assign(year=["unknown", None])))
    assert both.documents["id"].tolist() == [0, 1, 2, 3, 4]
    assert both.labels == ["en", "es", "fr"]
    assert both.documents["year"].fillna("").tolist() == ["1948", "1949", "", "unknown", ""]
