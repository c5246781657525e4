"""Views that are prepared ahead of need."""

from itertools import count

import pytest

import lm
from lm import limits, parallel
from lm.findings import lab
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from lm.ui import cache, idle, rehearsal, visit
from lm.ui.visit import Visit
from tests.ui.test_pages import JESTS, VIEWS, open_view

CORPUS = lm.Corpus.from_texts([f"{text}. " * 4 for text in JESTS], ["comedy", "comedy", "tragedy", "tragedy"])


@pytest.fixture
def visitor(library_home, monkeypatch):
    monkeypatch.setattr(idle, "wait", lambda: None)
    monkeypatch.setattr(rehearsal, "_SECONDS_FOR_A_VIEW", 600)
    monkeypatch.setattr(rehearsal, "_backlog", {})
    rehearsal._latest.clear()
    return Visitor(Store(library_home), new_key())


def prepare_next_views(*changing):
    here, views = rehearsal._latest.pop()
    with parallel.guessing(until=lambda: False):
        rehearsal._prepare(here, [view for view in views if not changing or view.keys() & changing])


def results():
    return {key for key, entry in cache._entries.items() if entry.done}


def test_a_changed_control_finds_its_result_ready(visitor):
    corpus_id = corpora.add(visitor, CORPUS)
    changes = [
        lambda app: app.number_input[0].increment(),
        lambda app: app.main.selectbox[2].select("documents"),
        lambda app: app.main.selectbox[0].select("characters"),
        lambda app: app.multiselect[0].select("laplace"),
    ]
    for change in changes:
        app = open_view("lab", visitor.key, corpus=corpus_id)
        before = app.main.dataframe[0].value
        prepare_next_views()
        ready = results()
        assert not change(app).run().main.dataframe[0].value.equals(before)
        assert results() == ready


def test_the_slow_page_of_a_sample_is_prepared_from_another_page_and_resumed_after_a_click(visitor, monkeypatch):
    monkeypatch.setattr(visit, "sample", lambda name: CORPUS)
    monkeypatch.setattr(cache, "_FOR_GUESSES", 0.01)
    open_view("coverage", visitor.key, corpus=corpora.add(visitor, CORPUS))
    assert not rehearsal._backlog
    open_view("coverage", visitor.key)
    rehearsal._latest.clear()
    looks = count()
    monkeypatch.setattr(idle, "is_busy", lambda: next(looks) in (3, 4))
    with parallel.guessing(until=idle.is_busy):
        rehearsal._work_off_backlog()
    ready = {key for key in results() if key[0] in (lab.methods, lab.smaller)}
    for settings in [{}, {"view": "smaller", "order": "4"}, {"lowercase": "no"}]:
        assert len(open_view("lab", visitor.key, **settings).main.dataframe[0].value) > 3
    assert {key for key in results() if key[0] in (lab.methods, lab.smaller)} == ready


def test_preparing_any_view_stores_nothing_and_opens_no_other_corpus(visitor, library_home, caplog):
    corpus_id, other = corpora.add(visitor, CORPUS), corpora.add(visitor, CORPUS)
    stored = {file: file.read_bytes() for file in library_home.rglob("*") if file.is_file()}
    for page in VIEWS:
        open_view(page, visitor.key, corpus=corpus_id)
        assert bool(rehearsal._latest) == (page not in ("home", "library", "game", "report"))
        if rehearsal._latest:
            prepare_next_views("view", "texts")
    assert not [record for record in caplog.records if record.exc_info]
    assert stored == {file: file.read_bytes() for file in library_home.rglob("*") if file.is_file()}
    assert corpora.entry(visitor, other).file not in str(results())


def test_a_rehearsal_checks_access_as_a_page_does(visitor):
    corpus_id = corpora.add(visitor, CORPUS)
    before = results()
    rehearsal.rehearse(Visit(Visitor(visitor.store, new_key()), None, "zipf", corpus_id), {})
    assert results() == before
    rehearsal.rehearse(Visit(visitor, None, "zipf", corpus_id), {})
    assert results() > before


def test_nothing_is_prepared_for_a_large_corpus(visitor, monkeypatch):
    monkeypatch.setattr(limits, "LOOK_AHEAD_BYTES", CORPUS.size - 1)
    open_view("zipf", visitor.key, corpus=corpora.add(visitor, CORPUS))
    assert not rehearsal._latest
