"""Searches against a plain scan of the text, and their limits."""

from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm import limits
from lm.search.concordance import find

documents = st.lists(st.lists(st.text("abé", min_size=1, max_size=3), min_size=1, max_size=12), min_size=1, max_size=4)


@given(documents, st.lists(st.text("aé**?", min_size=1, max_size=4), min_size=1, max_size=3))
def test_hits_and_their_order_equal_a_plain_scan(documents, patterns):
    found, start = [], 0
    for words in documents:
        padded = ["", "", "", *words, "", "", ""]
        for at in range(len(words) - len(patterns) + 1):
            if all(map(fnmatchcase, words[at:], patterns)):
                sides = padded[at : at + 3][::-1], padded[at + 3 :][:3], padded[at + 3 + len(patterns) :][:3]
                found.append({"at": start + at, **dict(zip(["left", "match", "right"], sides, strict=True))})
        start += len(words)
    hits = find(lm.tokenize(lm.Corpus.from_texts(map(" ".join, documents))), " ".join(patterns))
    assert hits.positions.tolist() == [hit["at"] for hit in found]
    for side in ("left", "match", "right"):
        expected = [at for _, at in sorted((hit[side], hit["at"]) for hit in found)]
        assert hits.sorted_by(side).positions.tolist() == expected


def test_a_search_has_a_greatest_length():
    most, longest = limits.SEARCH_WORDS, limits.SEARCH_CHARACTERS
    tokens = lm.tokenize(lm.Corpus.from_texts(["a " * most + "b" * longest]))
    assert len(find(tokens, "* " * most)) == 2
    assert len(find(tokens, "*" * longest)) == most + 1
    assert len(find(tokens, "?" * longest)) == len(find(tokens, "*b" * (longest // 2))) == 1
    for query in ("* " * (most + 1), "a-" * (most + 1), "?" * (longest + 1)):
        with pytest.raises(lm.InputError, match="at most"):
            find(tokens, query)
