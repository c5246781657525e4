import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lm
from lm.tokens.holding_out import hold_out


def words_of(tokens):
    return set(tokens.terms())


def word(number):
    return "".join("abcdefghij"[int(digit)] for digit in str(number))


def test_one_text_gives_its_last_fifth_and_its_copy_does_not_train():
    text = " ".join(map(word, range(100)))
    for texts in ([text], [text, text]):
        held = hold_out(lm.tokenize(lm.Corpus.from_texts(texts)))
        assert (held.testing.terms(), held.training.terms()) == (text.split()[80:], text.split()[:80])


@pytest.mark.parametrize("labelled", [False, True])
def test_no_author_is_on_both_sides_though_their_documents_are_scattered(labelled):
    authors = [word(number % 10) for number in range(60)]
    texts = [f"{author} " * (1 + number // 10) for number, author in enumerate(authors)]
    labels = ["x", "y"] * 30 if labelled else None
    held = hold_out(lm.tokenize(lm.Corpus.from_texts(texts, labels, metadata={"author": authors})))
    assert (held.groups, held.unit, len(words_of(held.testing))) == (2, "author", 2)
    assert not words_of(held.training) & words_of(held.testing)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=20, max_size=60), st.integers(2, 5))
def test_the_turns_make_the_whole_and_no_copy_is_on_both_sides(numbers, folds):
    tokens = lm.tokenize(lm.Corpus.from_texts([f"{word(number)} " * 10 for number in numbers]))
    turns = [hold_out(tokens, (fold, folds)) for fold in range(folds)]
    assert len({bool(each.groups) for each in turns}) == 1
    if turns[0].groups:
        assert np.array_equal(sum(each.testing.counts for each in turns), tokens.counts)
        assert not any(words_of(each.training) & words_of(each.testing) for each in turns)
