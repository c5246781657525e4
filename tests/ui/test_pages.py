"""Every view of every page, without a browser, on corpora that invite a traceback."""

import re
from dataclasses import replace

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import lm
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store

VIEWS = {
    "home": [""],
    "library": ["corpora", "labels", "add", "part", "again", "links", "key"],
    "overview": [""],
    "zipf": ["fit", "misses", "test", "rare", "growth"],
    "coverage": ["curve", "inequality", "other"],
    "words": ["frequent", "collocations", "documents"],
    "similar": ["map", "tree", "nearest", "themes"],
    "context": ["lines", "collocates", "where", "read"],
    "trends": ["chart", "movers", "mean"],
    "vocabulary": ["foreign", "typos", "merge"],
    "languages": ["compare", "neighbours", "identify"],
    "lab": ["methods", "neural", "model", "smaller", "inside"],
    "write": ["suggest", "generate"],
    "game": [""],
    "predictions": ["all", "why", "accuracy", "others", "sure"],
    "telling": ["", "top", "all", "keywords"],
    "report": [""],
}
JESTS = ["jest jest jest grave", "jest jest grave", "jest grave grave grave", "jest grave grave"]
ODD_CORPORA = {
    "one word": lm.Corpus.from_texts(["hello"]),
    "one label": lm.Corpus.from_texts(["red fish. blue fish.", "one fish, two fish."], ["fish", "fish"]),
    "awkward documents": lm.Corpus.from_texts(
        [*JESTS, "", "123", "grave", "zzz", "图书馆"],
        ["a", "a", "b.[", "b.[", "a", "b.[", "lone", None, "no label"],
        ["same"] * 9,
    ),
    "frequency list": replace(
        lm.Corpus.from_texts([]), word_counts=pd.DataFrame({"term": ["a", "b", "c"], "count": [20] * 3})
    ),
}
# What a page, or one view of it, says in place of an answer. Every other view must answer.
NO_TEXT, NO_PART, ONE_POINT = "needs running text", "too short to set a part of it aside", "falls on one point"
OF_ANY_TINY_TEXT = {"trends mean": "needs a column of numbers", "game": "no sentence to play"}
OF_ONE_GROUP = OF_ANY_TINY_TEXT | {
    "zipf growth": "too short to show how its vocabulary grows",
    "words collocations": "No collocations are left",
    "similar themes": "No themes were found",
    "languages neighbours": "at least two texts",
    "predictions": "a second group is needed",
}
REFUSALS = {
    "one word": OF_ONE_GROUP
    | dict.fromkeys(["zipf fit", "zipf misses"], "at least two different words")
    | dict.fromkeys(["coverage other", "lab methods", "lab model", "lab smaller"], NO_PART)
    | dict.fromkeys(["trends chart", "trends movers"], ONE_POINT)
    | {"zipf test": "not all the same", "similar": "only one document", "context collocates": "No other word"},
    "one label": OF_ONE_GROUP | dict.fromkeys(["similar map", "similar tree"], "three or more different documents"),
    "awkward documents": OF_ANY_TINY_TEXT,
    "frequency list": dict.fromkeys(
        [
            *("similar", "context", "trends", "vocabulary", "lab", "write", "game", "predictions"),
            *("zipf growth", "words collocations", "words documents", "languages compare", "languages neighbours"),
        ],
        NO_TEXT,
    )
    | {"zipf test": "not all the same", "coverage other": "no running text", "telling": "nothing to compare with"},
}
WITHOUT_RESULTS = ("home", "library", "report")


def dashboard():
    import dashboard

    dashboard.main()


def open_view(page, /, key=None, **settings):
    app = AppTest.from_function(dashboard, default_timeout=60)
    app.session_state["key"] = key or new_key()
    app.session_state["destination"] = page, settings
    return app.run()


def shown(app):
    """The sentences and messages of a page that ran without a fault."""
    assert not app.exception, "\n".join([app.exception[0].message, *app.exception[0].stack_trace[-6:]])
    markup = " ".join(element.proto.body for element in app.main.get("html") if "<style>" not in element.proto.body)
    text = re.sub(r"(?s)<pre .*?</pre>|<[^>]*>", " ", markup) + " ".join(
        message.value.replace("\\", "") for message in app.info
    )
    assert not re.search(r"\b(nan|inf|None)\b|\d\.\d{10}", text), text
    assert not re.search(r"(which|and|only) 1 (are|were|have)\b|\bare 1 (more|other)", text), text
    return text


@pytest.mark.parametrize("name", ODD_CORPORA)
def test_every_view_answers_or_says_why_not(library_home, name):
    visitor = Visitor(Store(library_home), new_key())
    corpus_id = corpora.add(visitor, ODD_CORPORA[name])
    for page, views in VIEWS.items():
        for view in views:
            app = open_view(page, visitor.key, corpus=corpus_id, view=view)
            text, findings = shown(app), app.session_state["visit"].findings
            if refusal := REFUSALS[name].get(f"{page} {view}") or REFUSALS[name].get(page):
                assert refusal in text and not findings, (page, view, text)
            else:
                assert text.strip() if page in WITHOUT_RESULTS else findings, (page, view, text)


def test_every_view_runs_on_a_corpus_of_several_blocks(library_home):
    """Long texts are worked on a block at a time. The longest, which pages open on, comes last."""
    plays = lm.sample("shakespeare").documents
    plays = plays.loc[plays["text"].str.len().sort_values().index[-14:]]
    visitor = Visitor(Store(library_home), new_key())
    corpus_id = corpora.add(visitor, lm.Corpus.from_texts(plays["text"], plays["label"], plays["name"]))
    for page, views in VIEWS.items():
        for view in views:
            assert shown(open_view(page, visitor.key, corpus=corpus_id, view=view)).strip(), (page, view)


def test_languages_opens_on_more_labels_than_it_lists(library_home):
    visitor = Visitor(Store(library_home), new_key())
    labels = [f"{number:04}" for number in range(5100)] + ["last", "last"]
    corpus_id = corpora.add(visitor, lm.Corpus.from_texts(["the wind in the reeds"] * len(labels), labels))
    assert "last" in open_view("languages", visitor.key, corpus=corpus_id).main.multiselect[0].value


@pytest.mark.parametrize(
    ("page", "settings", "words"),
    [
        ("zipf", {"units": ["1", "2", "characters"], "method": "log-log", "mandelbrot": "yes"}, "2-word phrases: "),
        ("zipf", {"first": "50", "top": "10"}, "last must be higher"),
        ("zipf", {"top": "x", "method": "guess", "first": "-1"}, "count = "),
        ("zipf", {"corpus": "0123456789abcdef"}, "not in your library"),
        ("zipf", {"corpus": "shared-nothing"}, "no longer works"),
        ("shared", {}, "no longer works"),
        ("coverage", {"texts": ["all", "corpus:languages"], "share": "100"}, "is cut to a typical part"),
        ("words", {"stop": "English", "stem": "english", "hide": "thou, thy"}, "stemmed as English"),
        (
            "telling",
            {"view": "keywords", "corpus": "shakespeare.speaker", "of": "label:tragedy", "against": "label:comedy"},
            "tragedy apart from comedy",
        ),
        ("words", {}, "“good” leads"),
        ("words", {}, "Stop words such as “the” are hidden"),
        ("words", {"stop": ""}, "“the” leads"),
        ("words", {"search": "the"}, "“the” has 26,858 occurrences"),
        ("words", {"n": "2"}, "Phrases with a stop word are hidden"),
        ("words", {"n": "3"}, "“i pray you” leads"),
        ("words", {"search": "my lord"}, "so these are 2-word phrases"),
        ("context", {"q": "US", "corpus": "state-of-the-union"}, "so “us” counts too"),
        ("trends", {"q": "US, union"}, "so “us” counts too"),
        ("context", {"q": "zzzz"}, "does not occur"),
        ("context", {"q": "green-eyed", "corpus": "shakespeare.scene", "view": "read"}, "Othello 3.3"),
        ("lab", {"methods": ["none", "stupid-backoff"], "order": "2"}, "probability zero"),
        ("lab", {"methods": ["interpolation", "m-estimate"], "order": "2", "folds": "2"}, "2 parts"),
        ("lab", {"view": "model", "smoothing": "stupid-backoff"}, "no perplexity"),
        (
            "lab",
            {"view": "model", "unit": "characters", "smoothing": "laplace", "pool": "5", "punctuation": "yes"},
            "count as unknown",
        ),
        ("write", {"text": "what needs my sweeet "}, "“sweet” stands in for it"),
        ("predictions", {"labels": "comedy"}, "second group"),
        ("predictions", {"view": "others", "source": "pasted", "text": "zzz qqq"}, "no evidence"),
        ("predictions", {"view": "others", "source": "languages"}, "no evidence"),
        ("predictions", {"view": "why", "model": "characters"}, "Markov classifier of order 3"),
        ("predictions", {"corpus": "state-of-the-union", "together": "president"}, "same president"),
        ("predictions", {"view": "why", "counts": "presence", "priors": "observed", "pairs": "yes"}, "word pairs"),
        (
            "telling",
            {"labels": ["comedy", "history", "tragedy"], "of": "history", "score": "z"},
            "most typical of history",
        ),
    ],
)
def test_settings_in_the_address(page, settings, words):
    assert words in shown(open_view(page, **settings))


@pytest.mark.parametrize(("name", "smoothing"), [("kneser-ney", lm.KneserNey()), ("interpolation", lm.Interpolated())])
def test_orders_side_by_side_write_what_each_model_would_alone(name, smoothing):
    page = open_view("write", corpus="languages", view="generate", orders=["1", "2", "3"], smoothing=name)
    tokens = lm.tokenize(lm.sample("languages"))
    written = [finding.table["Text"].item() for finding in page.session_state["visit"].findings]
    assert written == [lm.train(tokens, order, smoothing).generate(50, seed=1) for order in (1, 2, 3)]
