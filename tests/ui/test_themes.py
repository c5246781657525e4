"""Renaming a theme, and filtering by it."""

import re
from html import unescape
from urllib.parse import parse_qs

import pytest

from lm.library import corpora, shares
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from lm.ui.panels import themes as panel
from tests.documents.planted import messages
from tests.ui.test_pages import open_view, shown


@pytest.fixture
def visitor(library_home):
    return Visitor(Store(library_home), new_key())


@pytest.fixture
def view(visitor):
    corpus_id = corpora.add(visitor, messages())
    return lambda page="similar", **settings: open_view(
        page, visitor.key, **{"corpus": corpus_id, "view": "themes"} | settings
    )


def overview(app):
    return app.session_state["visit"].findings[0].table


def name_second(view, name):
    app = view(topic=overview(view()).index[1])
    return app.text_input[0].set_value(name).run()


def test_a_name_is_kept_for_its_own_theme_only(view, visitor):
    words = overview(view())["Words"].iloc[1]
    app = name_second(view, " <b>Food</b> ")
    assert overview(view()).set_index("Theme").loc["<b>Food</b>", "Words"] == words
    other = view(filter="label", **{"where.label": ["sea", "court"]})
    assert "<b>Food</b>" not in overview(other)["Theme"].tolist() and "return with those settings" in shown(other)
    stems = overview(view(stem="english")).set_index("Theme")
    assert "<b>Food</b>" not in stems.index or "flour" in stems.loc["<b>Food</b>", "Words"]

    link = shares.share_corpus(visitor, app.session_state["visit"].reference, "similar", "")
    names = view().session_state["visit"].recalled
    reader = open_view("similar", corpus=f"shared-{link.token}", view="themes", **names)
    assert overview(reader)["Theme"].iloc[1] == "<b>Food</b>"

    app.text_input[0].set_value("").run()
    assert overview(view())["Theme"].iloc[1] == ", ".join(words.split(", ")[:3])


def test_a_filter_keeps_what_the_share_says_and_is_never_fitted_again(view, monkeypatch):
    before, app = overview(view()), name_second(view, "Food")
    assert app.button("keep theme").label == "Keep only these 50 documents"
    theme = app.button("keep theme").click().run().query_params["theme"]
    assert overview(view(theme=theme))["Documents"].equals(before["Documents"])

    monkeypatch.setattr(panel, "themes", None)
    for settings in ({}, {"stem": "english", "lowercase": "no", "themes": "2"}):
        assert "(50 of 152 documents; the theme “Food”)" in shown(view("words", theme=theme, **settings))
    low = len(messages().where(label="kitchen", rating=1))
    app = view("zipf", theme=theme, filter="rating", **{"where.rating": "1"})
    assert f"({low} of 152 documents; rating 1; the theme “Food”)" in shown(app)
    next(each for each in app.sidebar.button if each.label == "Remove this filter").click().run()
    assert "theme" not in app.query_params and "filter" in app.query_params
    other = view("zipf", theme=theme, filter="label", **{"where.label": "sea"})
    assert "No document that the other filters keep has the theme “Food”" in shown(other)
    assert "cannot be read" in shown(view("words", theme="3"))


def test_a_quotation_names_its_corpus_and_is_one_stop_for_the_tab_key():
    app = open_view("similar", view="themes", themes="3")
    app = open_view("similar", view="themes", themes="3", topic=overview(app).index[0])
    links = re.findall(r'<a[^>]* href="context\?([^"]*)"([^>]*)>', " ".join(e.proto.body for e in app.main.get("html")))
    stops = [parse_qs(unescape(query)) for query, rest in links if "tabindex" not in rest]
    assert [int(each["at"][0]) for each in stops] == overview(app).index.tolist() and len(links) > len(stops) == 3
    assert all(each["corpus"] == [app.session_state["visit"].reference] for each in stops)


def test_a_quotation_opens_its_document_under_any_filter(view):
    keys = overview(view()).index
    theme = view(topic=keys[1]).button("keep theme").click().run().query_params["theme"]
    for key, settings in ((keys[2], {}), (keys[1], {"theme": theme}), (keys[2], {"theme": theme})):
        app = view(topic=key, **settings)
        link = re.search(r'href="context\?([^"]*)', " ".join(each.proto.body for each in app.main.get("html")))[1]
        reader = view("context", **parse_qs(unescape(link))).session_state["visit"].findings[0]
        assert "".join(piece.text for piece in reader.passage) == overview(app)["Quotation"].iloc[0]


@pytest.mark.parametrize("split", ["mean:rating", "group", "time:year"])
def test_every_breakdown_of_every_theme_answers(view, split):
    for key in ["", *overview(view()).index[-2:]]:
        app = view(topic=key, split=split)
        assert shown(app) and not app.info
        assert re.search("rating|group|period", app.session_state["visit"].findings[-1].title)
