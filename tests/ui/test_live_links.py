"""The reader of a link to a whole corpus gets the view that was shared, or its owner is told why not."""

from urllib.parse import parse_qs

import pytest

import lm
from lm.corpus.editing import with_only
from lm.library import corpora, shares
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from lm.tokens.holding_out import works_of
from lm.ui.panels import sharing
from tests.documents.planted import messages
from tests.tokens.test_chinese_scripts import mixed
from tests.ui.test_pages import open_view


@pytest.fixture
def owner(library_home):
    return Visitor(Store(library_home), new_key())


def findings(app):
    assert not app.exception
    return app.session_state["visit"].findings


def share(app, owner, monkeypatch):
    """What the dialog says, and the link. A test cannot keep a dialog open, so its choices are made for it."""
    monkeypatch.setattr(sharing, "_results", lambda is_local: sharing._whole_corpus())
    monkeypatch.setattr(sharing, "_link_button", lambda choice, make: make())
    next(each for each in app.button if each.label == "Share").click().run()
    return " ".join(each.proto.body for each in app.get("html")), shares.shares(owner)[0]


@pytest.mark.parametrize(
    ("page", "settings", "columns"),
    [
        ("trends", {"q": "flour"}, {"year"}),
        ("trends", {"view": "mean"}, {"year", "rating"}),
        ("similar", {"view": "themes"}, {"rating"}),
        ("zipf", {}, set()),
    ],
)
def test_a_link_gives_the_columns_of_its_view_and_no_others(owner, monkeypatch, page, settings, columns):
    app = open_view(page, owner.key, corpus=corpora.add(owner, messages()), **settings)
    _, link = share(app, owner, monkeypatch)
    assert set(link.columns) - {"name", "label"} == columns
    reader = open_view(page, corpus=f"shared-{link.token}", **parse_qs(link.query))
    assert [each.sentence for each in findings(reader)] == [each.sentence for each in findings(app)]


def test_themes_and_their_names_are_not_promised_under_a_filter_by_theme(owner, monkeypatch):
    view = {"corpus": corpora.add(owner, messages()), "view": "themes"}
    key = findings(open_view("similar", owner.key, **view))[0].table.index[1]
    app = open_view("similar", owner.key, **view, topic=key).text_input[0].set_value("Food").run()
    said, link = share(app, owner, monkeypatch)
    assert "will not see your themes" not in said and {"topic", "theme-names"} < set(parse_qs(link.query))
    said, link = share(app.button("keep theme").click().run(), owner, monkeypatch)
    assert "will not see your themes" in said and link.query == "view=themes"


def test_one_script_of_a_mixed_corpus_is_counted_alike_for_its_reader(owner, monkeypatch):
    view = {"q": "学生", "filter": "label", "where.label": "south"}
    app = open_view("context", owner.key, corpus=corpora.add(owner, mixed()), **view)
    _, link = share(app, owner, monkeypatch)
    reader = open_view("context", corpus=f"shared-{link.token}", **parse_qs(link.query))
    assert all("occurs 3 times" in findings(each)[0].sentence for each in (app, reader))


@pytest.mark.parametrize("names", ["Book {work} title, chapter {part}", "{work}_{part}x"])
def test_documents_that_lose_their_names_stay_parts_of_their_works(names):
    works = ["Ash", "Birch", "Cedar", "Elm"]
    titles = [names.format(work=work, part=part) for work in works for part in (1, 2, 3)]
    corpus = lm.Corpus.from_texts([f"text number {n}" for n in range(12)], ["a"] * 6 + ["b"] * 6, titles)
    nameless = with_only(corpus, ["label"])
    assert not nameless.documents["name"].str.contains("|".join(works)).any()
    assert list(works_of(nameless).groups) == list(works_of(corpus).groups) == [n // 3 for n in range(12)]
