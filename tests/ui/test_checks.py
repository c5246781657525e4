"""The tab that tests a result again."""

import pytest

import lm
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from tests.ui.test_pages import open_view, shown


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "Is it just the names?"),
        ({"model": "delta"}, "Without names, Delta gets"),
        ({"model": "words", "check": "function"}, "On function words only, the Markov classifier gets"),
        ({"model": "characters", "check": "names"}, "counts characters"),
        ({"check": "words"}, "Type the words"),
        ({"check": "words", "without": "{death: die|dead}, romeo"}, "3 different words: “dead”, “die” and “romeo”"),
        ({"check": "words", "without": "{death: die|dead}, romeo"}, "Does it rest on “{death}, romeo”?"),
        ({"check": "lambda"}, "the linear classifier, which needs no setting, gets"),
    ],
)
def test_each_check(settings, words):
    assert words in shown(open_view("predictions", view="sure", **settings))


@pytest.mark.parametrize("view", ["all", "why", "accuracy", "others", "sure"])
def test_every_tab_can_change_the_classifier_that_leads(view):
    app = open_view("predictions", view=view, lead="linear")
    assert [each.value for each in app.radio if each.label == "Judge by"] == ["linear"]


def test_a_script_without_capitals_opens_on_function_words(library_home):
    visitor = Visitor(Store(library_home), new_key())
    texts = [
        f"{'我们在图书馆看书，' * size}{end}" for end in ("他们的猫很好。", "你是老师吗？") for size in range(1, 7)
    ]
    corpus = corpora.add(visitor, lm.Corpus.from_texts(texts, list("aaaaaabbbbbb")))
    assert "On function words only" in shown(open_view("predictions", visitor.key, corpus=corpus, view="sure"))
    assert "script has none" in shown(open_view("predictions", visitor.key, corpus=corpus, view="sure", check="names"))
