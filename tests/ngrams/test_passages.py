"""Which sentences Shannon's game draws, and under which numbers."""

import itertools

import pytest

from lm.ngrams import shannon
from lm.tokens import chunks
from tests.helpers import tokens_of

NAMES = ["".join(each) for each in itertools.product("bdfgklmnpr", "aeiou", "bdglmnprst", "ao")]
PLAIN = "He was near the very top of his stardom"


def drawn(text):
    return shannon.prepare(tokens_of(text, "characters", sequences="sentences")).passages


@pytest.mark.parametrize(
    "sentence",
    [
        "He was near the top of his 50s stardom.",
        "50 years ago he was near the top of his stardom.",
        "He was near the top of his stardom in 1984.",
        "He was near the top of his stardom for ٣ years.",
        "@emma he was near the top of his stardom.",
        "He was near the top of his stardom #fame.",
        "He was near the top of example.com for years.",
        "He was near the top<br />of his great stardom.",
        "He was near the top of fame &amp; stardom.",
        "He was near the top of his f***ing stardom.",
    ],
)
@pytest.mark.parametrize("join", [list, " ".join], ids=["documents", "one text"])
def test_a_sentence_that_letters_alone_would_mangle_is_not_drawn_and_its_neighbours_are(sentence, join):
    assert drawn(join([sentence, f"{PLAIN}."] * 20)) == [PLAIN.lower()] * 4


def test_punctuation_is_no_reason_to_pass_a_sentence_over():
    passages = drawn("“Don't,” said Zoë (well-known); it's _her_ turn—and/or mine! " * 20)
    assert set(passages) == {"dont said zoë well known its her turn and or mine"}


@pytest.mark.parametrize("sentences", [200, 1000], ids=["no spares", "spares"])
def test_the_other_passages_keep_their_numbers(monkeypatch, sentences):
    monkeypatch.setattr(chunks, "CHUNK_BYTES", 500)
    text = " ".join(f"Old {name} was near the top of his stardom." for name in NAMES[:sentences])
    before = drawn(text)
    for place in (2, 7):
        text = text.replace(f"Old {before[place].split()[1]} ", f"Old {before[place].split()[1]} 50 ")
    after = drawn(text)
    assert len(set(after)) == len(after) == (100 if sentences == 1000 else len(before) - 2)
    assert [place for place, each in enumerate(after) if each != before[place]] == [2, 7]
    assert not {before[2], before[7]} & set(after)


def test_nothing_is_drawn_if_all_is_mangled():
    assert drawn("He was near the top of his 50s stardom. " * 20) == []
