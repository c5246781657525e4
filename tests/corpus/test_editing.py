from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.corpus import editing
from lm.corpus.duplicates import find_duplicates
from lm.corpus.grouping import distinct_names


@pytest.fixture
def corpus():
    plain = lm.Corpus.from_texts(["a\n\nb\nc", "d\ne", "f"], ["en", "fr", None], ["udhr", "udhr", "note"])
    return replace(plain, documents=plain.documents.assign(year=[1948, 1949, None]))


def test_a_name_finds_a_document_only_if_it_is_unique(corpus):
    assert editing.row_of(corpus, "note") == editing.row_of(corpus, 2) == 2
    with pytest.raises(lm.InputError, match="2 documents"):
        editing.row_of(corpus, "udhr")
    assert distinct_names(corpus.documents).tolist() == ["udhr (en)", "udhr (fr)", "note"]


def test_relabelling_loses_nothing(corpus):
    by_year = editing.relabelled(corpus, "year")
    assert by_year.labels == ["1948", "1949"]
    back = editing.relabelled(by_year, "former label")
    assert back.documents[corpus.documents.columns].equals(corpus.documents)
    assert back.metadata_columns == ["year", "former label"]
    assert editing.edited(corpus, {(0, "label"): " ", (2, "label"): " de "}).documents["label"].fillna("").tolist() == [
        "",
        "fr",
        "de",
    ]


def test_typed_labels_take_the_spelling_that_the_corpus_has():
    corpus = lm.Corpus.from_texts(list("abcde"), ["Old comedy", "x", "x", "x", "tragedy"])
    typed = {(1, "label"): " old  COMEDY.", (2, "label"): "Farce", (3, "label"): "farce ", (4, "label"): "Tragedy"}
    assert editing.edited(corpus, typed).documents["label"].tolist() == [
        *["Old comedy"] * 2,
        *["Farce"] * 2,
        "Tragedy",
    ]
    moods = editing.edited(editing.with_column(corpus, "mood"), {(0, "mood"): "Glad", (1, "mood"): "glad"})
    assert editing.relabelled(moods, "mood").labels == ["Glad"]


def test_columns_are_added_edited_renamed_and_dropped(corpus):
    more = editing.edited(
        editing.with_column(corpus, " self "), {(0, "self"): "7", (2, "year"): "1950", (1, "name"): ""}
    )
    assert more.documents[["name", "year", "self"]].astype(object).fillna("").to_numpy().tolist() == [
        ["udhr", 1948, 7],
        ["udhr", 1949, ""],
        ["note", 1950, ""],
    ]
    assert editing.edited(more, {(1, "self"): "007"}).documents["self"].tolist()[:2] == ["7", "007"]
    assert editing.without_column(editing.renamed_column(more, "year", "Year"), "self").metadata_columns == ["Year"]
    for heading in ("YEAR", "Text", " "):
        with pytest.raises(lm.InputError, match="heading"):
            editing.with_column(corpus, heading)
    assert corpus.documents["year"].isna().sum() == 1


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.sampled_from(["id", "name", "label"])), st.sampled_from("pq")))
def test_an_edit_changes_its_own_cell_and_no_other(edits):
    corpus = lm.Corpus.from_texts(list("abcd"), list("wxyz"))
    expected = [
        [id, edits.get((id, "name"), name), edits.get((id, "label"), label), text]
        for id, name, label, text in corpus.documents.to_numpy().tolist()
        if (id, editing.REMOVE) not in edits
    ]
    if expected:
        assert editing.edited(corpus, edits).documents.to_numpy().tolist() == expected
    else:
        with pytest.raises(lm.InputError, match="no document"):
            editing.edited(corpus, edits)


def test_removing_the_duplicates_of_real_reviews_leaves_each_text_once(reference):
    reviews = lm.read(reference / "reviews.tsv")
    texts = editing.without_documents(reviews, find_duplicates(reviews)["id"]).documents["text"]
    assert texts.is_unique
    assert 0.99 * reviews.documents["text"].nunique() < len(texts) < len(reviews) - 700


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
