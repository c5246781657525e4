import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import lm as nltk_lm
from nltk.util import everygrams

import lm
from lm import memory
from lm.ngrams.evaluation import surprise
from lm.ngrams.inspection import arithmetic
from lm.ngrams.overlap import copied
from lm.ngrams.prompts import read_prompt
from tests.helpers import sequences_of, texts, tokens_of

SMOOTHED = [
    lm.AddLambda(0.1),
    lm.MEstimate(2),
    lm.MEstimate(2, "corpus"),
    lm.Interpolated(),
    lm.WittenBell(),
    lm.KneserNey(),
]
TEA = "we drink tea. we drink tea. they drink tea. we drink milk."
STORY = "the cat sat on the mat. the dog sat on the cat. a cat saw the dog. the dog saw a mat on the mat."


def chance(model, context, term):
    return model.distribution([model.symbols.symbol(each) for each in context])[model.symbols.symbol(term)]


@pytest.mark.parametrize("smoothing", [*SMOOTHED, lm.Unsmoothed()], ids=str)
@given(
    texts | st.just("red fish. blue fish."),
    texts,
    st.integers(1, 8),
    st.sampled_from(["words", "characters"]),
    st.integers(1, 3),
)
def test_every_context_sums_to_one_and_scoring_agrees(smoothing, text, other, order, tokenizer, prune):
    model = lm.train(tokens_of(text, tokenizer), order, smoothing, prune_below=prune)
    test = tokens_of(other + " zebra a", tokenizer)
    stream, offsets = model.symbols.encode(test)
    chances = []
    for sequence in np.split(stream, offsets[1:-1]):
        for place in range(1, len(sequence)):
            distribution = model.distribution(sequence[:place].tolist())
            assert distribution.sum() == pytest.approx(1, abs=1e-12)
            chances.append(distribution[sequence[place]])
    result = model.evaluate(test)
    assert (result.events, result.impossible) == (len(chances), chances.count(0))
    assert 2 ** -surprise(model, test) == pytest.approx(chances)
    if smoothing != lm.Unsmoothed():
        assert result.bits_per_token == pytest.approx(-np.log2(chances).mean())
        assert 1 <= result.perplexity < math.inf


def test_add_lambda_and_m_estimate_by_hand():
    tokens = tokens_of(TEA)  # V is 5 words, the unknown symbol and the end mark.
    model = lm.train(tokens, 3, lm.AddLambda(0.5))
    assert chance(model, ["we", "drink"], "tea") == pytest.approx((2 + 0.5) / (3 + 0.5 * 7))
    assert chance(model, ["tea", "drink"], "tea") == pytest.approx(1 / 7)
    assert model.suggest("", 1).iloc[0].tolist() == ["we", pytest.approx((3 + 0.5) / (4 + 0.5 * 7)), 0]
    assert chance(lm.train(tokens, 2, lm.MEstimate(2)), ["drink"], "tea") == pytest.approx((3 + 2 / 7) / (4 + 2))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(lm.Unsmoothed(), nltk_lm.MLE), (lm.StupidBackoff(), nltk_lm.StupidBackoff), (lm.AddLambda(1), nltk_lm.Laplace)],
)
def test_agreement_with_nltk(ours, theirs):
    tokens = tokens_of(STORY)
    model, peer = lm.train(tokens, 3, ours), theirs(order=3)
    sentences = [[*each, "</s>"] for each in sequences_of(tokens)]
    peer.fit([everygrams(each, max_len=3) for each in sentences], [word for each in sentences for word in each])
    for context in [("on", "the"), ("the", "dog"), *[("saw", "sat")] * (ours != lm.Unsmoothed())]:
        for word in tokens.vocabulary.to_pylist():
            assert chance(model, context, word) == pytest.approx(peer.score(word, context))


def test_witten_bell_agrees_with_nltk_above_the_unigrams():
    """NLTK leaves the unigrams unsmoothed, so its recursion is started from ours."""
    tokens = tokens_of(STORY)
    model, peer = lm.train(tokens, 3, lm.WittenBell()), nltk_lm.WittenBellInterpolated(3)
    sentences = [[*each, "</s>"] for each in sequences_of(tokens)]
    peer.fit([everygrams(each, max_len=3) for each in sentences], [word for each in sentences for word in each])
    peer.estimator.unigram_score = lambda word: chance(model, [], word)
    for word in tokens.vocabulary.to_pylist():
        assert chance(model, ("on", "the"), word) == pytest.approx(peer.score(word, ("on", "the")))


def test_given_discounts_are_used():
    model = lm.train(tokens_of(TEA), 1, lm.KneserNey([[0.25, 1, 2]]))
    # Of 16 events, "they" and "milk" give up 0.25 each, and the four commoner symbols 2 each.
    assert chance(model, [], "drink") == pytest.approx((4 - 2) / 16 + 8.5 / 16 / 7)
    assert hash(model.smoothing) == hash(lm.KneserNey(((0.25, 1, 2),)))


@pytest.mark.parametrize(
    ("discounts", "message"),
    [
        (0.75, "three discounts for each order"),
        ((0.5, 1, 1.5), "three discounts for each order"),
        (((0.5, 1), (0.5, 1)), "three discounts for each order"),
        (((0.5, 1, 1.5),), "for each order: 2, not 1"),
        (((0.5, 1, 1.5),) * 3, "for each order: 2, not 3"),
        (((1.5, 1, 1.5),) * 2, "more than its count"),
        (((0.5, -1, 1.5),) * 2, "cannot be negative"),
        (((0.5, 1, math.nan),) * 2, "cannot be negative"),
    ],
)
def test_impossible_discounts_are_refused(discounts, message):
    with pytest.raises(lm.InputError, match=message):
        lm.train(tokens_of(TEA), 2, lm.KneserNey(discounts))


def test_fitted_interpolation_beats_even_weights(emma):
    tokens = lm.tokenize(emma[0], "whitespace")
    fitted, even = (
        lm.train(tokens, 3, lm.Interpolated(weights)).evaluate(emma[1]) for weights in [(), (0.5, 0.5, 0.5)]
    )
    assert fitted.perplexity < 0.9 * even.perplexity


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_kneser_ney_equals_kenlm(emma, expected, order):
    right = expected["emma-train.txt, emma-test.txt"]["word_kneser_ney"]
    result = lm.train(lm.tokenize(emma[0], "whitespace"), order).evaluate(emma[1])
    assert (result.events, result.unknown) == (right["events"], right["unknown"])
    assert result.perplexity == pytest.approx(right["perplexity_by_order"][str(order)], rel=1e-5)


def test_character_trigram_equals_nltk(emma, expected):
    right = expected["emma-train.txt, emma-test.txt"]["character_trigram"]
    model = lm.train(lm.tokenize(emma[0], "characters"), 3, lm.AddLambda(0.1))
    result = model.evaluate(emma[1])
    assert (result.events, model.symbols.size) == (right["events"], right["alphabet_with_unknown"])
    assert round(result.bits_per_token, 6) == right["bits_per_token"]


def test_zeros_and_scores_have_no_perplexity():
    result = lm.train(tokens_of(TEA), 2, lm.Unsmoothed()).evaluate("tea we")
    assert (result.impossible, result.perplexity) == (3, math.inf)
    with pytest.raises(lm.InputError, match="no perplexity"):
        lm.train(tokens_of(TEA), 2, lm.StupidBackoff()).evaluate(TEA)


def test_smaller_models():
    tokens = tokens_of(TEA)
    assert lm.train(tokens, 1, min_count=2).evaluate("they drink milk").unknown == 2
    assert lm.train(tokens, 3, prune_below=2).size < lm.train(tokens, 3).size
    pooled = lm.train(tokens_of("abc" * 5 + "abd" * 2 + "abe", "characters"), 3, lm.AddLambda(1), pool_below=5)
    assert [chance(pooled, "ab", letter) for letter in "cd?"] == pytest.approx([6 / 14, 1 / 14, 4 / 14])
    # Bands: {they, milk} once, {we, tea} three times, {drink} four times.
    classes = lm.train_classes(tokens, 1, lm.Unsmoothed()).evaluate("we drink milk")
    assert 2 ** (-4 * classes.bits_per_token) == pytest.approx((3 / 4 * 1 / 2) * (3 / 6) * (1 / 4 * 1 / 2) * (1 / 2))


def test_suggestions():
    model = lm.train(tokens_of(TEA))
    for prompt, context in [("we drink", 2), ("zebras drink", 1)]:
        table = model.suggest(prompt, k=2)
        assert (list(table["term"]), table["context"].iloc[0]) == (["tea", "milk"], context)
    assert model.suggest("we drink tea.", 1)["term"].iloc[0] == "we"
    assert list(model.suggest("we drink m", complete=True)["term"]) == ["milk"]
    assert read_prompt(model, "we drinc", respell=True).respelled == (("drinc", "drink"),)


def test_generation():
    model = lm.train(tokens_of(STORY))
    text = model.generate(length=50, seed=1)
    assert text == model.generate(50, 1) != model.generate(50, 2)
    assert len(text.split()) == 50
    assert set(tokens_of(text).terms()) <= set(tokens_of(STORY).terms())
    assert lm.train(tokens_of(TEA)).generate(4, temperature=0) == "we drink tea. we"
    assert len(lm.train(tokens_of(STORY, "characters")).generate(30, 1)) == 30
    drawn = [model.symbols.symbol(word) for word in ["mat", "dog", "sat", "on", "a"]]
    assert copied(model, drawn, 3).tolist() == [False, True, True, True, False]


@pytest.mark.parametrize("smoothing", [*SMOOTHED, lm.Unsmoothed(), lm.StupidBackoff()], ids=str)
@pytest.mark.parametrize("prompt", ["sat on the", "zebra the", ""])
def test_the_arithmetic_ends_at_the_probability(smoothing, prompt):
    model = lm.train(tokens_of(STORY), 3, smoothing)
    history = read_prompt(model, prompt).history
    tables = [arithmetic(model, history, symbol) for symbol in range(model.symbols.size)]
    for table in tables:
        assert table["probability"].tolist() == pytest.approx(table["share"] + table["backoff"] * table["shorter"])
    worked = [table["probability"].iloc[-1] for table in tables]
    assert worked == pytest.approx(model.distribution(history))


def test_a_model_that_would_not_fit_is_refused_with_an_order_that_would(monkeypatch):
    tokens = tokens_of(" ".join(map(str, range(20_000))), "whitespace")
    monkeypatch.setattr(memory, "available", lambda: 1.2e6)
    with pytest.raises(lm.InputError, match=r"order 8 would need .* Try order 3, or a sample"):
        lm.train(tokens, 8)
    assert lm.train(tokens, 3).order == 3


@given(texts, st.lists(st.integers(0, 4), min_size=1, max_size=20), st.integers(1, 7))
def test_copied_stretches_are_those_that_stand_in_the_text(text, drawn, run):
    model = lm.train(tokens_of(text), 1)
    drawn = [symbol % model.symbols.size for symbol in drawn]
    words, whole = model.symbols.names.take(drawn).to_pylist(), " ".join(["", *model.counts.tokens.terms(), ""])
    starts = [n for n in range(len(words) - run + 1) if f" {' '.join(words[n : n + run])} " in whole]
    assert copied(model, drawn, run).tolist() == [any(0 <= at - n < run for n in starts) for at in range(len(words))]
