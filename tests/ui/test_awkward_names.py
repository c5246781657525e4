"""Every chart of every page is drawn, whatever the corpus, its labels, documents and words are called."""

from html import escape

import numpy as np
from lxml import etree

import lm
from lm.export import images
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from tests.export.awkward import MARKS, NAMES
from tests.ui.test_pages import VIEWS, open_view

NAME = "a -- b www.example.org ![x](y) </script><b>"
LABELS = ["constructor", 'a\\"b.[\\']


def test_every_view_exports_its_charts(library_home):
    """With more than 60 documents, predictions are dots instead of bars."""
    random, words = np.random.default_rng(0), [*NAMES, *MARKS[:6], "the", "recieve", "Schadenfreude"]
    texts = [" ".join(random.choice(words[n % 2 :], 150)) for n in range(64)]
    names = [*NAMES, *MARKS, *map(str, range(64))][:64]
    visitor = Visitor(Store(library_home), new_key())
    corpus = corpora.add(visitor, lm.Corpus.from_texts(texts, LABELS * 32, names, name=NAME))
    kinds = set()
    for page, views in VIEWS.items():
        for view in views:
            app = open_view(page, visitor.key, corpus=corpus, view=view, name="whitespace", lowercase="no")
            assert not app.exception, (page, view)
            markup = " ".join(element.proto.body for element in app.main.get("html"))
            for finding in app.session_state["visit"].findings:
                assert escape(NAME) in markup, (page, view)
                if finding.chart:
                    groups = etree.fromstring(images.to_svg(finding)).xpath("//*[contains(@class, 'role-mark')]")
                    assert min(map(len, groups)) > 0, (page, view)
                    kinds |= {layer["mark"]["type"] for layer in finding.chart["layer"]}
    assert kinds >= {"bar", "line", "point", "rect", "rule", "text", "tick"}
