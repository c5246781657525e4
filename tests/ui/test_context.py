"""The addresses of Search and read."""

import pytest

from lm.search import matches
from tests.ui.test_pages import open_view, shown


def findings(app):
    shown(app)
    return app.session_state["visit"].findings


@pytest.mark.parametrize("search", [{}, {"q": "zzzz"}, {"q": ""}])
def test_a_document_opens_without_hits(search):
    app = open_view("context", view="read", document="3", **search)
    (finding,) = findings(app)
    assert finding.sentence.startswith("Page 1 of") and "hit" not in finding.sentence
    assert not any(piece.strength for piece in finding.passage)
    assert ("does not occur" in shown(app)) == bool(search.get("q"))
    next(button for button in app.button if button.label == "Next document").click()
    assert findings(app.run())[0].title == findings(open_view("context", view="read", document="4"))[0].title


@pytest.mark.parametrize("document", ["999", "x", "9" * 5000])
def test_a_document_that_is_not_there_is_said_to_be_missing(document):
    assert "not among those selected" in shown(open_view("context", view="read", document=document))


def test_documents_are_listed_when_nothing_is_found():
    app = open_view("context", view="where", q="zzzz")
    assert "does not occur" in shown(app) and len(findings(app)[0].table) == 37


def test_a_collocate_and_a_label_open_as_many_lines_as_they_count():
    settings = {"q": "crown", "window": "3", "side": "left"}
    (finding,) = findings(open_view("context", view="collocates", **settings))
    assert "Stop words" in finding.sentence and not {"the", "thy"} & set(finding.table["Word"])
    word, lines = finding.table[["Word", "Lines"]].iloc[0]
    assert findings(open_view("context", near=word, **settings))[0].rows == lines
    label, hits = findings(open_view("context", view="where", q="crown"))[1].table[["Label", "Hits"]].iloc[1]
    assert findings(open_view("context", q="crown", among=label))[0].rows == hits


def test_several_searches(monkeypatch):
    monkeypatch.setattr(
        matches, "find_each", lambda tokens, typed: [matches.find(tokens, each) for each in typed.split(", ")]
    )
    settings = {"q": "zzzz, crown, bully", "which": "1"}
    (lines,) = findings(open_view("context", **settings))
    assert lines.rows == 20 and lines.sentence.endswith("“crown” occurs 254 times. “zzzz” does not occur.")
    assert "“bully”" in findings(open_view("context", view="collocates", **settings))[0].title
    where, labels = findings(open_view("context", view="where", **settings))
    assert where.title == "Where do “crown” and “bully” fall?"
    assert "history uses “crown” clearly more" in labels.sentence
    assert labels.sentence.endswith("The highest rate is in comedy for “bully”, but that lead may be chance.")
    (page,) = findings(open_view("context", view="read", at=str(lines.table.index[0]), **settings))
    assert "bully" in [piece.text.lower() for piece in page.passage if piece.strength]
