"""With no setting changed, the accuracy is that on a new work, and the answer says what it hides."""

import re

import numpy as np
import pytest
from scipy.stats import binomtest

import lm
from lm.export.images import to_svg
from lm.findings import attribution, mistakes, other_texts, predictions, reliability, telling
from lm.findings.contrast import contrast
from lm.findings.overview import overview
from lm.findings.reruns import before_and_after
from lm.genres.folds import make_folds, without_testing
from lm.genres.leave_one_out import count_features, fit, with_new_texts
from lm.genres.removal import Removal
from lm.genres.reruns import rerun
from lm.genres.settings import Method

WORDS = np.array([first + second + third for first in "bcdfghjk" for second in "aeiou" for third in "lmnpr"])


def authors_texts(seed, labels, parts=1, effect=0.0, habits=0.7, length=150):
    """An author for each label. Words follow Zipf's law, bent by the author's `habits` and the label's `effect`."""
    random, names = np.random.default_rng(seed), list(dict.fromkeys(labels))
    bends = dict(zip(names, effect * random.normal(size=(len(names), len(WORDS))), strict=True))
    texts = []
    for label in labels:
        chances = np.exp(bends[label] + habits * random.normal(size=len(WORDS))) / np.arange(1, len(WORDS) + 1)
        texts += [" ".join(random.choice(WORDS, length, p=chances / chances.sum())) for _ in range(parts)]
    authors = np.repeat([f"{WORDS[n % len(WORDS)]} {n}x" for n in range(len(labels))], parts)
    return lm.Corpus.from_texts(texts, np.repeat(labels, parts), metadata={"author": authors})


def test_authors_leave_together_so_labels_that_mean_nothing_score_as_chance():
    corpus = authors_texts(0, ["a", "b"] * 8, parts=6)
    assert lm.leave_one_out(corpus, group_by="id").accuracy > 0.85
    result = lm.leave_one_out(corpus)
    assert result.table.equals(lm.leave_one_out(corpus, group_by="author").table)
    assert result.accuracy == (result.predictions["predicted"] == result.predictions["label"]).mean() < 0.7
    sentence = predictions.predictions(result).sentence
    assert "could be chance" in sentence
    assert "same author were left out together, in 16 groups" in predictions.predictions(result).method
    assert "most like" not in sentence


def test_the_interval_is_wilsons_for_half_the_groups():
    score = lm.leave_one_out(authors_texts(0, ["a", "b"] * 6, parts=5, effect=2)).score
    assert (score.correct, score.groups) == (60, 12)
    assert score.interval == pytest.approx(tuple(binomtest(6, 6).proportion_ci(method="wilson")), abs=1e-6)


@pytest.mark.parametrize("parts", [1, 3])
def test_the_interval_holds_the_truth_and_chance_is_rarely_called_skill(parts):
    scores = [lm.leave_one_out(authors_texts(seed, ["a", "b"] * 10, parts, length=60)).score for seed in range(120)]
    assert sum(score.interval[0] <= 0.5 <= score.interval[1] for score in scores) >= 108
    assert sum(score.beats_chance for score in scores) <= 6


@pytest.mark.parametrize("strays", [1, 4])
def test_a_stray_label_stays_out_of_training(strays):
    labels = ["chat", "spam"] * 100 + ["chatt"] * strays
    corpus = authors_texts(1, labels, effect=0.5, length=8)
    result, without = lm.leave_one_out(corpus), lm.leave_one_out(corpus.where(label=["chat", "spam"]))
    assert result.labels == ["chat", "spam"]
    assert result.predictions["log_ratio"][:200].equals(without.predictions["log_ratio"])
    assert result.predictions["predicted"][200:].isna().all()
    assert "The label “chatt”" in predictions.predictions(result).sentence
    assert "“chatt”" in other_texts.others(with_new_texts(result, lm.Corpus.from_texts("bal bam"))).sentence


def test_one_known_text_for_each_author_still_attributes_but_as_a_guess():
    result = lm.leave_one_out(authors_texts(2, ["Austen", "Eliot", "Unknown author"]))
    assert (result.labels, len(result.others)) == (["Austen", "Eliot"], 1)
    assert "treat this as a guess" in other_texts.others(result).sentence


@pytest.mark.parametrize("label", ["disputed", "Unknown", "Anon.", "anonymous", "?", "disputed_papers", "unbekannt"])
def test_texts_of_unknown_label_open_as_texts_to_classify(label):
    corpus = authors_texts(3, ["a", "b", label] * 2)
    assert lm.leave_one_out(corpus).others["label"].tolist() == [label] * 2
    assert label in lm.leave_one_out(corpus, ["a", "b", label]).labels
    assert label in lm.leave_one_out(corpus.where(label=["a", label])).labels


@pytest.mark.parametrize("label", ["none", "mystery", "Canon", "unknown caller"])
def test_other_labels_are_labels(label):
    assert label in lm.leave_one_out(authors_texts(3, ["a", "b", label] * 2)).labels


def test_the_samples():
    scenes = lm.leave_one_out(lm.tokenize(lm.sample("shakespeare", "scene"), "letters"), ["comedy", "tragedy"])
    assert (round(scenes.accuracy, 3), scenes.score.groups) == (0.802, 22)
    addresses = lm.sample("state-of-the-union").where(party=["Democratic", "Republican"])
    parties = lm.leave_one_out(lm.tokenize(addresses, "letters"))
    assert (parties.score.correct, parties.score.tested, parties.score.beats_chance) == (99, 197, False)


def test_a_pair_that_is_not_told_apart_is_named_among_labels_that_are():
    addresses = lm.sample("state-of-the-union")
    sentence = predictions.predictions(lm.leave_one_out(addresses)).sentence
    assert "often mixes up Democratic and Republican" in sentence


def test_a_small_label_that_draws_many_documents_is_named():
    result = lm.leave_one_out(authors_texts(1, ["chat", "spam"] * 200 + ["other"] * 12, effect=0.5, length=8))
    given = result.predictions[result.predictions["predicted"] == "other"]
    wrong = (given["label"] != "other").sum()
    assert f"the label other to {len(given)} documents, {wrong} of them wrongly" in reliability.verdict(result.score)


def test_top_words_says_whether_its_words_are_more_than_chance():
    def sentence(corpus):
        return overview(corpus)[-1].sentence

    assert "none of the words listed is shown" in sentence(authors_texts(6, ["a", "b"] * 20))
    assert "none of the words" not in sentence(authors_texts(6, ["a", "b"] * 20, effect=1))
    assert "With only 150 words in b" in sentence(authors_texts(6, ["a"] * 10 + ["b"]))
    two = lm.Corpus.from_texts(["the holmes " * 600, "the kim " * 600], ["Doyle", "Kipling"])
    assert sentence(two).startswith("“kim” leads the list. With only 1 document in Kipling, this describes just")


def test_novels_by_chapter(reference):
    novels = lm.read(reference / "novels.zip", split="chapter").where(label=["Doyle", "Hardy", "James"])
    assert lm.leave_one_out(novels).table.equals(lm.leave_one_out(novels, group_by="work").table)


def test_the_federalist_says_whose_papers_are_missed_beside_every_attribution(reference):
    result = lm.leave_one_out(lm.tokenize(lm.read(reference / "federalist.zip"), "letters"))
    pasted = with_new_texts(result, lm.Corpus.from_texts("the powers of the states", names=["mine"]))
    for finding in (
        predictions.predictions(result),
        mistakes.confusion(result),
        other_texts.others(result),
        attribution.candidates(result, int(result.others["id"].iloc[0])),
        attribution.candidates(pasted, int(pasted.others["id"].iloc[0])),
    ):
        assert "only 4 of the 15 labelled madison" in finding.sentence


@pytest.mark.parametrize("score", ["log_ratio", "z"])
def test_the_most_typical_words_all_lean_that_way(score):
    tokens = lm.tokenize(authors_texts(4, ["a"] * 12 + ["b"], effect=0.3))
    folds = without_testing(tokens.corpus)
    both = contrast(fit(count_features(tokens, folds), folds, Method()), "a", "b")
    totals = both.table[["count", "other_count"]].sum().to_numpy()
    for side in (0, 1):
        table = telling.top_words(both, side, 1000, score).table
        rates = table[["Count in a", "Count in b"]].to_numpy() / totals
        assert len(rates)
        assert (rates[:, side] > rates[:, 1 - side]).all()


def test_an_axis_between_two_labels_has_both_sides_even_if_all_texts_are_on_one():
    result = lm.leave_one_out(authors_texts(5, ["a", "b"] * 3, effect=2))
    finding = other_texts.others(with_new_texts(result, lm.Corpus.from_texts(result.corpus.documents["text"][1][9:99])))
    assert (finding.table["Log ratio"] < 0).all()
    low, high = (
        float(each.replace("−", "-"))
        for each in re.search(r"linear scale with values from (\S+) to ([^\"]+)", to_svg(finding).decode()).groups()
    )
    assert low == -high


def test_a_president_who_spans_two_decades_still_leaves_whole():
    works = make_folds(lm.sample("state-of-the-union").grouped_by("year", step=10)).works
    assert works.column == "president"


def test_texts_with_no_function_word_do_not_show_that_the_subject_decides():
    random = np.random.default_rng(0)
    own = {"letter": ["you", "your", "we", "dear"], "title": ["history", "poems", "grammar", "atlas"]}
    labels = ["letter", "letter", "title", "title", "title"] * 40
    texts = [f"{' '.join(random.choice(own[label], 6))} n{row}" for row, label in enumerate(labels)]
    texts = [f"{text} of the" if row % 5 == 2 else text for row, text in enumerate(texts)]
    result = lm.leave_one_out(lm.tokenize(lm.Corpus.from_texts(texts, labels), language="en"))
    sentence = before_and_after(rerun(result, Removal(content=True))).sentence
    assert "so it is not just the subject and tone" in sentence
    assert "have no known word left, and count as wrong; of those that have one, it gets 100% right" in sentence


def test_a_test_that_is_lost_early_is_not_put_down_to_few_works():
    for seed in range(4):
        result = lm.leave_one_out(authors_texts(seed, ["a", "b"] * 20))
        assert "so few separate works" not in predictions.predictions(result).sentence
