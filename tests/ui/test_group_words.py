"""What Overview may say of the words that mark each group."""

import numpy as np
import pytest

import lm
from lm.findings.group_words import SURE, group_words
from lm.words.content import hidden_in
from tests.ui.test_overview import FILLER, reviews


def test_labels_dealt_at_random_mark_nothing_for_sure():
    for seed in range(5):
        tokens = lm.tokenize(reviews(np.random.default_rng(seed).choice(list("abc"), 125)))
        finding = group_words(tokens, hidden_in(tokens))
        assert finding.sentence.startswith("No content word")
        assert SURE not in set(finding.table["Evidence"])


@pytest.mark.parametrize(
    ("own", "opening"),
    [(["roof", "road", "bins"], "Each group uses"), (["roof", "road", ""], "2 of these 3 groups use")],
)
def test_the_answer_counts_the_groups_that_have_words_of_their_own(own, opening):
    random = np.random.default_rng(0)
    texts = [f"it was the {word} and {' '.join(random.choice(FILLER, 30))}" for word in own * 40]
    tokens = lm.tokenize(lm.Corpus.from_texts(texts, list("abc") * 40))
    assert group_words(tokens, hidden_in(tokens)).sentence.startswith(f"{opening} some words more than chance")


def test_the_words_of_a_group_with_one_author_are_not_called_beyond_chance():
    random = np.random.default_rng(0)
    texts = [f"it was the {word} and {' '.join(random.choice(FILLER, 30))}" for word in ["roof", "road", "bins"] * 40]
    authors = {"author": [f"p{row % 30}" if row % 3 else "Ada" for row in range(120)]}
    tokens = lm.tokenize(lm.Corpus.from_texts(texts, list("abc") * 40, metadata=authors))
    finding = group_words(tokens, hidden_in(tokens))
    assert "With only 1 author in a, its words describe just these texts" in finding.sentence
    assert "chance" not in finding.sentence
    evidence = finding.table.set_index("Word")["Evidence"]
    assert (evidence["roof"], evidence["road"]) == ("in these texts", SURE)


def test_a_word_that_only_leans_once_copies_are_dropped_is_not_listed():
    others = [f"{n} {FILLER[n % len(FILLER)]}" for n in range(400)]
    joins = [f"member {n % 20} has joined the channel" for n in range(100)]
    texts = [*others[:80], *joins[:20], *others[80:], *joins[:80]]
    tokens = lm.tokenize(lm.Corpus.from_texts(texts, ["small"] * 100 + ["large"] * 400))
    assert "joined" not in set(group_words(tokens, hidden_in(tokens)).table["Word"])
