"""Stated rates, in small seeded simulations. benchmarks/chance.py has the large ones."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import lm
from lm.findings import phrases, richness
from lm.findings.glossary import GLOSSARY
from lm.findings.series import against, series_of
from lm.words.chance import beyond_chance, bursts, collocation_bar
from tests.helpers import tokens_of


@pytest.fixture(scope="module")
def plays():
    return lm.tokenize(lm.sample("shakespeare"))


def shuffled(tokens, seed=0):
    return replace(tokens, ids=np.random.default_rng(seed).permutation(tokens.ids))


def dealt(tokens, first, seed):
    chosen = np.random.default_rng(seed).permutation(len(tokens.corpus)) < first
    return tokens.of_documents(chosen), tokens.of_documents(~chosen)


def test_the_strict_test_rejects_a_tenth_of_true_power_laws():
    random = np.random.default_rng(0)
    p_values = np.array([lm.fit_power_law(random.zipf(2, 1000), 20, seed).p_value for seed in range(60)])
    assert stats.binomtest(int((p_values < 0.1).sum()), 60, 0.1).pvalue > 0.05
    assert p_values.mean() == pytest.approx(0.5, abs=0.1)


def test_a_text_from_an_exact_zipf_law_that_fails_is_not_said_to_break_it():
    chances = 1 / np.arange(1, 5001)
    ids = np.random.default_rng(0).choice(5000, 5000, p=chances / chances.sum())
    sentence = richness.power_law(series_of(tokens_of(" ".join(map(str, ids)), "whitespace"))).sentence
    assert sentence.startswith("No")
    assert "does not refute Zipf's law" in sentence
    assert "p = 0.00" not in sentence


def test_burstiness_is_variance_over_mean_in_documents_of_one_length():
    uses = np.array([0, 0, 1, 9, 0, 2])
    texts = ["a " * n + f"{other} " * (10 - n) for n, other in zip(uses, "bcdefg", strict=True)]
    found = bursts(tokens_of(texts))
    # Their own marks keep the halves from being copies.
    halves = [text[start : start + 10] + "!" * (start + n) for n, text in enumerate(texts) for start in (0, 10)]
    names = [f"{book} ch{n}" for book in "uvwxyz" for n in (1, 2)]
    split = bursts(lm.tokenize(lm.Corpus.from_texts(halves, names=names)))
    assert (split.factors.tolist(), split.freedom) == (found.factors.tolist(), found.freedom)
    assert found.of(["a", "absent"]) == pytest.approx([uses.var(ddof=1) / uses.mean(), 1])
    assert found.freedom == pytest.approx(5)


@pytest.mark.parametrize(("first", "bursty"), [(18, True), (6, True), (18, False)])
def test_documents_dealt_at_random_have_no_keywords(plays, first, bursty):
    tokens, passed, high = plays if bursty else shuffled(plays), 0, 0
    for seed in range(20):
        sides = dealt(tokens, first, seed)
        table = lm.keywords(*sides)
        passed += beyond_chance(table, *map(bursts, sides)).any()
        high += (table["log_likelihood"] > 15).sum() / 20
    assert passed <= 2
    assert high > 100 if bursty else high < 5
    assert "15" not in GLOSSARY["log-likelihood"]


def test_keywords_say_what_the_documents_support(plays):
    chance = phrases.keywords(against(*map(series_of, dealt(plays, 18, 0))))
    assert chance.sentence.startswith("No word here is shown to differ by more than chance")
    assert set(chance.table["Evidence"]) == {"may be chance"}

    pair = against(series_of(plays, label="history"), series_of(plays), subtract=True)
    assert len(pair[1].text()) == pair[1].size
    real = phrases.keywords(pair)
    evidence = real.table.set_index("Word")["Evidence"]
    assert evidence[["england", "talbot"]].tolist() == ["beyond chance", "may be chance"]
    assert f"{(evidence == 'beyond chance').sum()} words here differ" in real.sentence

    two = phrases.keywords(against(series_of(tokens_of("jest jest grave")), series_of(tokens_of("grave grave jest"))))
    assert "describes just these two texts" in two.sentence
    assert "Evidence" not in two.table


def test_a_shuffled_text_has_no_collocation_beyond_chance(plays):
    text = plays.part([0], [20_000])
    strongest = [lm.collocations(shuffled(text, seed))["log_likelihood"].max() for seed in range(60)]
    assert np.mean(np.array(strongest) >= collocation_bar(text)) <= 0.05
    for tokens, is_chance in ((shuffled(text), True), (text, False)):
        assert ("may be chance" in phrases.collocations(tokens, lm.collocations(tokens)).sentence) == is_chance
