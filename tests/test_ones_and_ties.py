"""Answers read as true where a number is 0 or 1, and where only the alphabet puts one thing first."""

import re

import pandas as pd
import pytest

import lm
from lm.findings import (
    collocates,
    coverage,
    description,
    inside,
    label_rates,
    languages,
    phrases,
    telling,
    theme_breakdowns,
    themes,
    vocabulary,
    zipf,
)
from lm.findings.contrast import between
from lm.findings.methods import paragraphs
from lm.findings.rendering import cells
from lm.findings.series import series_of
from lm.findings.wording import counted
from lm.search.collocates import Window, company_of
from lm.search.matches import find
from lm.words.groups import group_of
from tests.documents.planted import messages
from tests.helpers import tokens_of


def test_zero_has_no_sign():
    assert "count = 2.00 × rank^0.00." in zipf.zipf([series_of(tokens_of("hen fox hen fox"))]).sentence
    assert cells(pd.DataFrame({"Pull": [-0.0001, 1.5, 2.5]}), 3)[0] == (("0.00", True),)


def test_a_noun_agrees_with_the_figure_that_is_printed():
    assert [counted(each, "bit") for each in (0, 1, 1.2, 1.7)] == ["0 bits", "1 bit", "1 bit", "2 bits"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hen hen fox", "“hen” leads with 2 occurrences, followed by “fox”."),
        ("hen hen fox fox ant", "“fox” and “hen” share the lead, with 2 occurrences each."),
        ("hen fox ant bee", "“ant”, “bee”, “fox” and 1 other have 1 occurrence each."),
    ],
)
def test_no_word_leads_by_the_alphabet(text, said):
    tokens = tokens_of(text)
    assert phrases.frequent(tokens, lm.frequencies(tokens), 1).sentence == said


def test_pairs_steps_and_neighbours_say_when_they_tie():
    tokens = tokens_of("Red hen. Grey fox. " * 6)
    assert "This pair ties with 1 other." in phrases.collocations(tokens, lm.collocations(tokens)).sentence
    assert inside.transitions(lm.train(tokens, 2, lm.Unsmoothed())).sentence.endswith("100%. It ties with 1 other.")
    near = company_of(find(tokens_of("Ant bee hen cow dog elk. So it was then, and so it is now."), "hen"), Window())
    assert "“cow” ties with 2 others." in collocates.collocates(near, collocates.candidates(near)).sentence


def test_a_telling_word_is_not_followed_by_its_equal():
    tokens = tokens_of(["mast sail sail mast wave " * 9, "barn " * 45], labels=["sea", "farm"])
    both = between(*(group_of(tokens, label, [label]) for label in ("sea", "farm")))
    assert "; “sail” ties with it." in telling.top_words(both, 0, score="g2").sentence


def test_labels_with_the_same_rate_are_all_named():
    tokens = tokens_of(["hen fox ant", "hen bee cow", "elk elk fox fox"], labels=["a", "b", "c"])
    said = label_rates.by_label([find(tokens, "hen"), find(tokens, "ant")]).sentence
    assert "The highest rate is in a and b for “hen”" in said


def test_two_languages_can_be_the_furthest():
    comparison = lm.compare_languages(lm.sample("languages"), ["Spanish", "Portuguese", "Dutch", "German"])
    found = languages.neighbours(comparison, "")
    far = found.table["Text"][found.table["Extra bits"] == found.table["Extra bits"].max()]
    assert "{} and {} are the furthest from any other".format(*far) in found.sentence


def test_a_model_of_order_1_has_no_characters_before():
    found = languages.heat_map(lm.compare_languages(lm.sample("languages"), ["English", "French"], order=1), "")
    (text,) = (each.text for each in paragraphs([found]) if each.heading.startswith("Language models"))
    assert text.startswith("Each model predicts a character by how common it is, with Kneser-Ney")


def test_one_word_and_one_copy_are_singular():
    pair = [series_of(tokens_of(text)) for text in ("hen hen hen fox", "hen ant")]
    assert re.match("The top word of .+ covers 75% of its own text", coverage.of_other_text(pair, 1).sentence)
    copies = description.surplus(tokens_of(["Yes", "Yes", "The kettle leaks at the lid"])).duplicates
    assert copies.endswith("It has 3 words at most and may just happen to say the same.")


def test_a_correction_that_is_new_to_the_text_does_not_shrink_it():
    words = lm.lexicon(tokens_of("We recieve the car and we thank you for it."))
    said = vocabulary.before_and_after(words, lm.merges(words, ["typos"])).sentence
    assert said.startswith("Merging 1 word leaves the vocabulary at 9 words.")


def test_one_theme_is_not_the_largest():
    found = lm.themes(messages(), k=1)
    assert "It is “Sea”, with" in themes.overview(found, ("Sea", "(no theme)")).sentence


def test_a_heading_that_is_a_question_is_quoted():
    documents = messages().documents
    corpus = lm.Corpus.from_texts(documents["text"], metadata={"How was it?": documents["rating"]})
    found = lm.themes(corpus)
    said = theme_breakdowns.means(found, themes.titles(found.sorter, {}), None, "How was it?")
    assert said.title == "What is the mean “How was it?” of each theme?"
    assert "higher mean “How was it?”:" in said.sentence
