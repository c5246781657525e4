"""The views of Trends, and addresses that name no point of them."""

import pytest

import lm
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from tests.ui.test_pages import open_view, shown

REVIEWS = lm.Corpus.from_texts(
    ["très bon café", "café froid", "bon thé", "", "mauvais café, mauvais thé", "bon"],
    ["a", "a", "b", None, "b", "b"],
    metadata={
        "date": ["2020-01-05", "2020-01-20", "2020-02-01", "2020-03-01", "2020-04-09", None],
        "note": [5, 2, 4, 3, None, 5],
    },
)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"point": "1_600"}, "“café” occurs 2 times in January 2020, in 2 documents of 2."),
        ({"point": "1_601"}, "“café” does not occur in February 2020, among 2 words."),
        ({"point": "1_603_b", "split": "yes"}, "occurs 1 time in April 2020, for b."),
        ({"point": "9_600"}, "How does “café” change over time?"),
        ({"point": "0_600"}, "This leaves out 1 document with no “date”."),
        ({"point": "x"}, "How does “café” change over time?"),
        ({"view": "mean"}, "The mean note is 3.50 over 4 documents"),
        ({"view": "mean", "point": "0_600"}, "The mean note of 2 documents in January 2020 is 3.50."),
        ({"view": "mean", "q": ""}, "The mean note is 3.50"),
        ({"view": "movers"}, "A trend cannot be judged from 5 documents"),
        ({"along": "note"}, "change with note?"),
        ({"along": "id", "smooth": "3", "split": "yes"}, "need not be that of time"),
        ({"along": "text", "text": "0"}, "change through “1”?"),
        ({"q": "zzz"}, "does not occur in this corpus"),
        ({"q": "zzz, yyy"}, "“yyy” does not occur in this corpus"),
        ({"q": "café|thé, bon", "point": "1_603"}, "“café|thé” occurs 2 times in April 2020"),
    ],
)
def test_each_view_says_what_it_shows(library_home, settings, words):
    visitor = Visitor(Store(library_home), new_key())
    chosen = {"corpus": corpora.add(visitor, REVIEWS), "q": "café", "per": "month"} | settings
    assert words in shown(open_view("trends", visitor.key, **chosen))
