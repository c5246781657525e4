"""The Languages page draws a verdict only where the texts bear it out."""

import numpy as np
import pytest

import lm
from lm.findings import identification, languages, pasted

FRENCH = "Le vent passe dans les roseaux pendant que le vieux bateau attend près de la rivière."


@pytest.fixture(scope="module")
def declarations():
    documents = lm.sample("languages").documents
    return dict(zip(documents["label"], documents["text"], strict=True))


@pytest.fixture(scope="module")
def parties():
    return lm.compare_languages(lm.sample("state-of-the-union").where(year=(1950, None)))


def test_parties_have_no_nearest_neighbour_and_are_not_called_languages(parties):
    finding = languages.neighbours(parties, "")
    assert finding.chart is None
    assert finding.sentence.startswith("No nearest neighbours can be named. These models cannot tell Democratic from")
    assert "language" not in finding.title + finding.sentence
    assert "easiest" not in languages.heat_map(parties, "").sentence


def test_no_president_both_trains_and_tests(parties):
    for held in parties.texts.parts.values():
        presidents = held.training.corpus.documents["president"]
        trained, tested = (
            set(presidents[np.diff(each.document_offsets) > 0]) for each in (held.training, held.testing)
        )
        assert tested
        assert not trained & tested


def test_a_passage_goes_to_a_model_only_with_evidence(parties, declarations):
    sentence = pasted.scored_passages(parties, ["We will keep our nation strong.", FRENCH], "").sentence
    assert "Passage 1 is too close to call" in sentence
    assert "Passage 2 is unlike all of these texts" in sentence
    both = lm.compare_languages(lm.sample("languages"), ["English", "French"])
    assert "least surprising to the French model" in pasted.scored_passages(both, [FRENCH], "").sentence


def test_one_sentence_is_set_aside_and_changes_no_figure(declarations):
    texts, labels = [declarations["English"], declarations["French"]], ["English", "French"]
    plain = lm.compare_languages(lm.Corpus.from_texts(texts, labels))
    more = lm.compare_languages(lm.Corpus.from_texts([*texts, "Der Wind geht."], [*labels, "German"]))
    assert more.table.equals(plain.table)
    assert "Set aside as too short to compare: German (13 characters)" in languages.heat_map(more, "").sentence


def test_a_cut_is_in_the_answer(declarations):
    corpus = lm.Corpus.from_texts([declarations["English"], declarations["French"][:3000]], ["English", "French"])
    comparison = lm.compare_languages(corpus)
    for finding in (languages.heat_map(comparison, ""), languages.neighbours(comparison, "")):
        assert f"French, every model learns from just {comparison.sizes['training'][1]:,} char" in finding.sentence


def test_a_document_under_two_labels_never_tests_the_model_that_read_it(declarations):
    lines = [line for line in dict.fromkeys(declarations["English"].split(".")) if len(line) > 40]
    first, second = lines[: 2 * len(lines) // 3], lines[len(lines) // 3 :][::-1]
    corpus = lm.Corpus.from_texts(first + second, ["a"] * len(first) + ["b"] * len(second))
    parts = lm.compare_languages(corpus).texts.parts.values()
    trained, tested = (
        {text for each in parts for text in corpus.documents["text"][np.diff(getattr(each, side).document_offsets) > 0]}
        for side in ("training", "testing")
    )
    assert tested
    assert not trained & tested


def test_not_identified_is_no_language():
    tokens = lm.tokenize(lm.Corpus.from_texts(["...", "!!", "—", FRENCH]))
    sentence = identification.of_corpus(tokens, "documents").sentence
    assert sentence.startswith("French: 1 of 4 documents (25%). 3 documents had no letters")


def test_short_messages_go_with_the_language_of_the_rest_unless_plainly_foreign(declarations):
    lines = [line for line in declarations["English"].split(".") if len(line) > 40]
    tokens = lm.tokenize(lm.Corpus.from_texts([*lines, "Yay", "Oh wow", "xoxo, Ben", "Muchas gracias, señora"]))
    found = identification.of_corpus(tokens, "documents").table["Language"].value_counts().to_dict()
    assert found == {"English": len(lines) + 3, "Spanish": 1}
