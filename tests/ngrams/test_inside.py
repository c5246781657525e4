import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import lm as nltk_lm
from nltk.util import everygrams

import lm
from lm.findings.inside import arithmetic
from lm.ngrams import inspection
from lm.ngrams.prompts import read_prompt
from tests.helpers import sequences_of, texts, tokens_of
from tests.ngrams.methods import METHODS

TEA = "we drink tea. we drink tea. they drink tea. we drink milk. they drink milk."


def worked_out(written):
    assert re.fullmatch(r"[\d ,.+−×/()]+", written)
    return eval(written.translate(str.maketrans("−×", "-*", ",")))


def answer(order, smoothing, context, following, tokenizer="words", **options):
    return arithmetic(lm.train(tokens_of(TEA, tokenizer), order, smoothing, **options), context, following)


@pytest.mark.parametrize("typed", ["tea", "tea.", " Tea ", "“TEA”!"])
@pytest.mark.parametrize(
    ("order", "written"),
    [(1, "(3 + 1) / (20 + 7) = 0.148"), (2, "(3 + 1) / (5 + 7) = 0.333"), (3, "(2 + 1) / (3 + 7) = 0.300")],
)
def test_the_answer_is_about_the_word_that_was_typed(typed, order, written):
    sentence = answer(order, lm.AddLambda(1), "We drink", typed).sentence
    assert "“tea” was seen" in sentence
    assert f"Its probability is {written}." in sentence
    assert ("is read as “tea”" in sentence) == (typed != "tea")


@pytest.mark.parametrize(
    ("order", "smoothing", "written"),
    [
        (2, lm.Unsmoothed(), "3 / 5 = 0.600"),
        (2, lm.AddLambda(0.5), "(3 + 0.5) / (5 + 0.5 × 7) = 0.412"),
        (2, lm.MEstimate(2), "(3 + 2 × 1/7) / (5 + 2) = 0.469"),
        (1, lm.WittenBell(), "(3 + 6 × 1/7) / (20 + 6) = 0.148"),
        (2, lm.WittenBell(), "(3 + 2 × 0.1484) / (5 + 2) = 0.471, where 0.1484 is its probability going by no context"),
        (1, lm.Interpolated((0.75,)), "0.75 × 3 / 20 + 0.25 × 1/7 = 0.148"),
        (1, lm.KneserNey([[0.5, 1, 1.5]]), "(3 − 1.5 + 8 × 1/7) / 20 = 0.132"),
        (4, lm.StupidBackoff(), "0.4 × 0.24 = 0.0960"),
    ],
)
def test_each_method_has_its_own_sum(order, smoothing, written):
    assert written in answer(order, smoothing, "milk drink", "tea").sentence


@pytest.mark.parametrize("smoothing", [*METHODS, lm.StupidBackoff()], ids=str)
@given(texts, texts, st.integers(1, 5), st.integers(1, 2), st.sampled_from(["words", "characters"]), st.integers(0, 99))
def test_every_sum_comes_to_its_probability(smoothing, text, context, order, prune, tokenizer, symbol):
    model = lm.train(tokens_of(text, tokenizer), order, smoothing, prune_below=prune)
    history, symbol = read_prompt(model, context[:-1]).history, symbol % model.symbols.size
    table = inspection.arithmetic(model, history, symbol)
    assert table["sum"].map(worked_out).tolist() == pytest.approx(table["probability"].tolist(), rel=2e-3)
    assert table["probability"].iloc[-1] == model.distribution(history)[symbol]


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("word", ["tea", "milk", "we", "zebra"])
def test_the_sum_is_nltks(order, word):
    sentences = [[*each, "</s>"] for each in sequences_of(tokens_of(TEA))]
    peer = nltk_lm.Lidstone(0.5, order)
    peer.fit([everygrams(each, max_len=order) for each in sentences], [word for each in sentences for word in each])
    written = answer(order, lm.AddLambda(0.5), "they drink", word).table["Sum"].item()
    assert worked_out(written) == pytest.approx(peer.score(word, ["they", "drink"][3 - order :]))


def test_several_words_multiply():
    sentence = answer(1, lm.AddLambda(1), "", "drink tea").sentence
    assert "(5 + 1) / (20 + 7) × (3 + 1) / (20 + 7) = 0.2222 × 0.1481 = 0.0329." in sentence
    table = answer(2, lm.Unsmoothed(), "drink", "tea. they").table
    assert table[["Next", "Context", "Sum"]].to_numpy().tolist() == [
        ["tea", "drink", "3 / 5"],
        ["⟨end⟩", "tea", "3 / 3"],
        ["they", "⟨start⟩", "2 / 5"],
    ]


@pytest.mark.parametrize(
    ("context", "following", "tokenizer", "words"),
    [
        ("drink", "zebra", "words", "“zebra” is not in the corpus, so it counts as ⟨unknown⟩"),
        ("zebra", "tea", "words", "Nothing was ever seen after “zebra”"),
        ("tea", ".", "words", "The end of a sentence was seen 3 times out of 3 after “tea”"),
        ("tea.", "we", "words", "“we” was seen 3 times out of 5 at the start of a sentence"),
        ("drink", "", "words", "“tea” was seen 3 times out of 5 after “drink”"),
        ("t", "E", "characters", "“e” was seen 3 times out of 5 after “t”"),
        ("k", " ", "characters", "“␣” was seen 6 times out of 6 after “k”"),
        ("k", " t", "characters", "(6 + 1) / (6 + 15) × (5 + 1) / (14 + 15)"),
    ],
)
def test_what_else_can_be_typed(context, following, tokenizer, words):
    assert words in answer(2, lm.AddLambda(1), context, following, tokenizer).sentence


def test_capitals_count_where_the_model_keeps_them():
    model = lm.train(tokens_of("Tea is tea. tea.", lowercase=False), 1, lm.Unsmoothed())
    assert [arithmetic(model, "", word).table["Sum"].item() for word in ("Tea", "tea")] == ["1 / 6", "2 / 6"]


def test_what_is_no_word_gets_no_answer():
    with pytest.raises(lm.InputError, match="does not count as a word"):
        answer(2, lm.KneserNey(), "drink", "%")


def test_a_pooled_count_is_not_called_what_was_seen():
    sentence = answer(2, lm.AddLambda(1), "drink", "milk", pool_below=3).sentence
    assert "“milk” has a count of 0 out of 5" in sentence
    assert "have given their counts to ⟨unknown⟩" in sentence


@pytest.mark.parametrize(
    ("order", "context", "following", "written"),
    [
        (2, "<s>", "we", "(3 + 1) / (5 + 7) = 0.333"),
        (2, "⟨start⟩", "we", "(3 + 1) / (5 + 7) = 0.333"),
        (2, "(start)", "we", "(3 + 1) / (5 + 7) = 0.333"),
        (2, "tea </s>", "we", "(3 + 1) / (5 + 7) = 0.333"),
        (3, "<s> <S>", "we", "(3 + 1) / (5 + 7) = 0.333"),
        (3, "milk <s>they", "drink", "(2 + 1) / (2 + 7) = 0.333"),
        (2, "tea", "</s>", "(3 + 1) / (3 + 7) = 0.400"),
        (2, "drink", "<UNK>", "(0 + 1) / (5 + 7) = 0.0833"),
        (2, "drink <unk>", "tea", "(0 + 1) / (0 + 7) = 0.143"),
        (2, "⟨unknown⟩", "⟨end⟩", "(0 + 1) / (0 + 7) = 0.143"),
        (2, "drink", "tea. ⟨end⟩ <s> they", "(3 + 1) / (5 + 7) × (3 + 1) / (3 + 7) × (2 + 1) / (5 + 7) ="),
        (2, "milk", "<s> we drink tea </s>", "0.3333 × 0.4 × 0.3333 × 0.4 = 0.0178"),
    ],
)
def test_marks_are_read_as_textbooks_and_our_tables_write_them(order, context, following, written):
    sentence = answer(order, lm.AddLambda(1), context, following).sentence
    assert written in sentence
    assert "not in the corpus" not in sentence
    assert "passed over" not in sentence


@pytest.mark.parametrize("tokenizer", ["words", "letters", "whitespace", "characters"])
@pytest.mark.parametrize(("context", "following"), [("", "we drink"), ("we", " drink tea"), ("drink", " ж we")])
@pytest.mark.parametrize("order", [2, 3])
def test_each_row_of_the_table_can_be_typed_back(order, tokenizer, context, following):
    for _, row in answer(order, lm.AddLambda(1), context, following, tokenizer).table.iterrows():
        typed = (row[column].replace("ж", "⟨unknown⟩") for column in ("Context", "Next"))
        again = answer(order, lm.AddLambda(1), *typed, tokenizer).table
        assert again[["Context", "Sum"]].to_numpy().tolist() == [[row["Context"].replace("ж", "⟨unknown⟩"), row["Sum"]]]


@pytest.mark.parametrize(
    ("following", "tokenizer", "why"),
    [("<s>", "words", "never predicted"), ("tea <s> we", "words", "never predicted"), ("</s>", "characters", "no end")],
)
def test_a_mark_that_is_never_predicted_gets_no_answer(following, tokenizer, why):
    with pytest.raises(lm.InputError, match=why):
        answer(2, lm.AddLambda(1), "drink", following, tokenizer)


def test_a_mark_that_is_a_word_of_the_corpus_stays_that_word():
    model = lm.train(tokens_of("a <unk> a <unk> a b", "whitespace"), 2, lm.Unsmoothed())
    assert arithmetic(model, "a", "<unk>").table["Sum"].item() == "2 / 3"


def test_suggestions_read_the_marks_too():
    model = lm.train(tokens_of(f"{TEA} the unknown."), 2, lm.AddLambda(1))
    assert model.suggest("drink <s>", 1, complete=True)["term"].item() == "we"
    assert read_prompt(model, "<unk>", True, True).history == [model.symbols.start, model.symbols.unknown]
