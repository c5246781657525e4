"""What the lab trains and tests on, and what it says of that."""

import numpy as np
import pytest

import lm
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from lm.ngrams.lines import is_in_lines
from lm.ngrams.overlap import repeated_share
from tests.helpers import tokens_of
from tests.ui.test_pages import open_view, shown

TEA = "we drink tea. we drink tea. they drink tea. we drink milk. they drink milk."
WORDS = [first + second for first in "bcdfghjklm" for second in ("an", "el", "ip", "ot", "um")]


def prose(seed, sentences=100):
    return " ".join(" ".join(row) + "." for row in np.random.default_rng(seed).choice(WORDS, (sentences, 10)))


@pytest.fixture
def visitor(library_home):
    return Visitor(Store(library_home), new_key())


def findings(visitor, corpus, page="lab", **settings):
    app = open_view(page, visitor.key, corpus=corpora.add(visitor, corpus), **settings)
    shown(app)
    return app.session_state["visit"].findings


def test_emma_as_two_corpora_and_as_one(visitor, emma, reference):
    said = "Trained on “emma-train” (141,682 words) and tested on “emma-test” (20,282 words)."
    both = lm.read([reference / "emma-train.txt", reference / "emma-test.txt"])
    for corpus, settings in [(emma[0], {"test": f"corpus:{corpora.add(visitor, emma[1])}"}), (both, {})]:
        sentence = findings(visitor, corpus, view="model", **settings)[0].sentence
        assert sentence.startswith("Its perplexity is 178.33,")
        assert said in sentence
        assert "word for word" not in sentence


def test_a_pasted_text_by_hand(visitor):
    corpus, laplace = lm.Corpus.from_texts([TEA], name="tea"), {"smoothing": "laplace", "order": "1"}
    finding = findings(visitor, corpus, view="model", test="pasted", text="Tea, zebra.", **laplace)[0]
    assert finding.table["Perplexity"].item() == pytest.approx((4 / 27 * 1 / 27 * 6 / 27) ** (-1 / 3))
    assert "Trained on “tea” (15 words) and tested on your text (2 words). 50% of the test words" in finding.sentence
    assert "cannot be compared" in finding.sentence
    assert "So short a test" in finding.sentence
    assert "Paste some words" in shown(open_view("lab", test="pasted"))


def test_a_label_tests_a_model_of_the_rest(visitor):
    parts = [prose(1), prose(2), prose(3)]
    corpus = lm.Corpus.from_texts(parts, ["a", "b", None], name="three")
    finding = findings(visitor, corpus, view="model", test="label:b")[0]
    assert finding.table["Perplexity"].item() == lm.train(lm.tokenize(parts[::2])).evaluate(parts[1]).perplexity
    assert "Trained on the rest of “three” (2,000 words) and tested on “b” (1,000 words)." in finding.sentence


@pytest.mark.parametrize("view", ["methods", "model", "smaller"])
def test_every_answer_speaks_up_when_the_texts_overlap(visitor, view):
    corpus = lm.Corpus.from_texts([prose(1)])
    for text, words in [(prose(1), "measures memory"), (f"{prose(1, 25)} {prose(2, 75)}", "About 25% of the test")]:
        for finding in findings(visitor, corpus, view=view, test="pasted", text=text):
            assert words in finding.sentence
            assert "unseen" not in finding.sentence
    sentence = findings(visitor, corpus, view=view, test="pasted", text=prose(2))[0].sentence
    assert "memory" not in sentence
    assert "word for word" not in sentence


@pytest.mark.parametrize("tokenizer", ["words", "characters"])
def test_the_repeated_share(tokenizer):
    def share(testing, training):
        return repeated_share(tokens_of(testing, tokenizer), tokens_of(training, tokenizer))

    assert share(prose(1, 300) + " " + prose(2, 700), prose(1, 1000)) == pytest.approx(0.3, abs=0.01)
    assert share("drink milk", TEA) == share(TEA, TEA) == 1
    assert share("milk drink", TEA) == share(TEA, "we") == 0
    assert share(["they drink milk", "we drink tea"], TEA) == 1


def test_two_tabs_give_one_share_of_unknown_words(visitor):
    corpus, test = lm.Corpus.from_texts([TEA]), {"test": "pasted", "text": "we drink wine. they drink tea."}
    shares = [findings(visitor, corpus, view=view, **test)[0].table for view in ("model", "smaller")]
    assert [table["Test words unknown (%)"].iloc[0] for table in shares] == pytest.approx([100 / 6] * 2)


def test_only_a_text_without_sentence_marks_is_read_in_lines(visitor):
    lines = prose(1).replace(". ", "\n")
    assert is_in_lines(tokens_of(lines))
    assert not any(is_in_lines(tokens_of(text)) for text in (prose(1), "a sentence that is\nwrapped.", "one line\n"))
    assert not is_in_lines(tokens_of("我们喜欢音乐。\n" * 50))
    corpus = lm.Corpus.from_texts([lines])
    assert "Each line counts as a sentence" in findings(visitor, corpus)[0].sentence
    assert "read in documents" in findings(visitor, corpus, sequences="documents")[0].source


def test_the_typed_text_goes_along_to_let_it_write(visitor):
    corpus = lm.Corpus.from_texts([TEA])
    for settings, start in [({"text": "They "}, "They "), ({"text": "They ", "prompt": "We "}, "We ")]:
        written = findings(visitor, corpus, "write", view="generate", orders="3", temperature="0", **settings)
        assert written[0].table["Text"].item().startswith(f"{start}drink ")
