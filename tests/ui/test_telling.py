"""Telling words: its one view, and the addresses that it has had."""

import pytest

import lm
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from tests.ui.test_pages import ODD_CORPORA, open_view, shown
from tests.words.test_typical import drawn

THREE = ["comedy", "history", "tragedy"]


@pytest.fixture
def visitor(library_home):
    return Visitor(Store(library_home), new_key())


def control(app, label):
    return next(each for each in [*app.main.selectbox, *app.main.number_input] if each.label == label)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["set comedy apart from tragedy", "“oaths” leads", "“slain” leads", "Welch's t"]),
        ({"view": "top"}, ["The 20 most comic words", "The 20 most tragic words"]),
        ({"score": "z"}, ["The 20 most comic words"]),
        ({"number": "7", "nameless": "yes"}, ["The 7 most comic words, without names", "“parson”, “bully”"]),
        ({"min_count": "50"}, ["The 20 most comic words"]),
        ({"labels": ["tragedy", "history"]}, ["20 words most typical of history", "20 most tragic", "20 of 37"]),
        ({"labels": THREE, "of": "history", "against": "comedy"}, ["typical of history", "most comic", "32 of 37"]),
        ({"labels": THREE, "of": "tragedy"}, ["most tragic", "typical of the other groups", "32 of 37"]),
        ({"view": "all", "search": "love"}, ["“love” is", "The model is trained"]),
        ({"view": "top", "search": "love"}, ["The 20 most comic words"]),
        ({"view": "keywords"}, ["comedy apart from all the other documents", "Dunning"]),
        ({"view": "keywords", "of": "all"}, ["plays apart from State of the Union", "Dunning"]),
        ({"view": "keywords", "of": "label:history", "against": "all"}, ["history apart from Shakespeare"]),
        ({"of": "all"}, ["“congress” leads, used by 43 of 43 presidents"]),
        ({"of": "all", "score": "z"}, ["needs labels on both sides", "Dunning"]),
    ],
)
def test_an_address_keeps_its_meaning(settings, expected):
    app = open_view("telling", **settings)
    text = shown(app).replace("&#x27;", "'")
    assert [each for each in expected if each not in text] == []
    assert shown(open_view("telling", **app.query_params)) == shown(app)


def test_a_setting_never_changes_the_ranking():
    app = open_view("telling")
    assert "“oaths” leads" in shown(control(app, "How many").set_value(5).run())
    assert "The 5 most comic" in shown(control(app, "Rank by").set_value("log_ratio").run())
    control(app, "Fewest occurrences").set_value(9).run()
    for ranking, expected in [("steady", "“oaths” leads"), ("log_ratio", "The 5 most comic")]:
        assert expected in shown(control(app, "Rank by").set_value(ranking).run())
    assert "The 5 most comic" in shown(control(app, "Fewest occurrences").set_value(5).run())


def test_a_frequency_list_falls_back_and_says_so(visitor):
    listed = corpora.add(visitor, ODD_CORPORA["frequency list"])
    for settings in ({"against": f"corpus:{listed}"}, {"corpus": listed, "against": "corpus:shakespeare"}):
        text = shown(open_view("telling", visitor.key, **settings))
        assert "so words are ranked by log-likelihood" in text
        assert "“b” leads" in text


def test_the_other_groups_are_all_that_say_what_a_text_is(visitor):
    labels = [f"group {number:02}" for number in range(70) for _ in range(3)] + ["disputed", None]
    corpus = corpora.add(visitor, lm.Corpus.from_texts(drawn(0, [40] * len(labels)), labels))
    for settings, expected in [
        ({}, "(210 of 212 documents)"),
        ({"against": "rest"}, "(212 documents)"),
        ({"score": "log_ratio"}, "Only the 7 largest of the 71 groups"),
    ]:
        assert expected in shown(open_view("telling", visitor.key, corpus=corpus, **settings))
