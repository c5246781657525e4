"""Answers about a search are short, and each sentence stands by itself."""

import re

import pytest

import lm
from lm.findings import collocates, context, documents, label_rates, matched, phrases, reader, searches
from lm.findings.searches import not_found, remarks
from lm.search.collocates import Window, company_of
from lm.search.matches import find, find_each
from lm.words.frequencies import frequencies

TEXTS = ["The war's end. Grim war, grim war and peace @bob.", "A grim war, then peace.", "The peace held.", "A war."]
TOKENS = lm.tokenize(lm.Corpus.from_texts(TEXTS, labels=["a", "a", "b", "b"]))


def sentences(finding):
    return len(re.findall(r"\.(?: |$)", finding.sentence))


@pytest.mark.parametrize("typed", ["war", "war|peace", "war, peace", "war NEAR peace", "{x: war, peace, zzz}"])
def test_no_answer_runs_past_three_sentences(typed):
    first, *others = found = find_each(TOKENS, typed)
    company = company_of(first, Window())
    findings = [
        context.lines(first, others=others),
        collocates.collocates(company, collocates.candidates(company, ["the"]), hides=True, others=others),
        documents.by_document(TOKENS, found),
        label_rates.by_label(found),
    ]
    assert [each.sentence for each in findings if sentences(each) > 3] == []


def test_what_the_alternatives_found_is_in_the_method_of_an_answer_about_something_else():
    hits = find(TOKENS, "war|peace")
    company, said = company_of(hits, Window()), "The hits are “war” (4) and “peace” (3). This leaves out at least 1"
    for finding in collocates.collocates(company, collocates.candidates(company)), label_rates.by_label([hits]):
        assert said in finding.method and "The hits are" not in finding.sentence
    assert f"has the most, with 3. {said}" in documents.by_document(TOKENS, [hits]).sentence


def test_the_frequent_words_are_one_sentence_and_what_is_hidden():
    def said(*how):
        return phrases.frequent(TOKENS, frequencies(TOKENS, 1, dispersion=True), 1, *how)

    assert said([], "war, peace").sentence == "“war” leads with 4 occurrences in 3 documents, followed by “peace”."
    assert said([], "peace").sentence == "“peace” has 3 occurrences in 3 documents."
    assert sentences(said(["the"])) == 3


def test_a_document_of_one_page_gives_its_length():
    assert reader.reader(TOKENS, reader.Leaf(1, 1), [find(TOKENS, "war")]).sentence == "5 words, with 1 hit."


def test_the_reader_tints_words_and_signs_alike():
    tokens = lm.tokenize(lm.Corpus.from_texts(["ha :) so LOL :( ok"]))
    passage = reader.reader(tokens, reader.Leaf(0, 1), [find(tokens, "lol|:)")]).passage
    assert [piece.text for piece in passage if piece.strength] == [":)", "LOL"]


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Moliere", "try “molière”."),
        ("theatre de moliere", "try “théâtre de molière”."),
        ("aimé", "try “aime”."),
        ("eleve", "try “élève”."),
        ("moliere racine", "or try a part of the phrase."),
    ],
)
def test_a_word_with_other_accents_is_offered(typed, advice):
    tokens = lm.tokenize(lm.Corpus.from_texts(["Un élève bien élevé aime le théâtre de Molière, dit un élève."]))
    assert str(searches.not_found(find(tokens, typed), "it")).endswith(advice)


@pytest.mark.parametrize(
    ("typed", "spelt"), [("الكتاب", "الكتب"), ("الصلاة", "الصلوة"), ("آمنوا", "ءامنوا"), ("القرآن", "القرءان")]
)
def test_todays_arabic_spelling_leads_to_the_qurans(typed, spelt):
    tokens = lm.tokenize("الذين ءامنوا يقيمون الصلوة ويتلون الكتب وهو القرءان")
    assert f"The text has “{spelt}”" in str(not_found(find(tokens, typed), "it"))


def test_what_a_wider_search_adds_is_counted_in_full():
    tokens = lm.tokenize("The flu came. The flu's toll rose. See #flu and #flu now. No influx yet.")
    said = remarks(find(tokens, '"flu"'), quoting=True)
    assert "at least 1 more" in said and "for flu* includes" in said
    tokens = lm.tokenize("The flu came, said @flu_watch. See #flu and #flu now. No influx yet.")
    assert len(find(tokens, "*flu*")) == 1 + 1 + 3
    assert "for *flu* includes. That search also finds 3 uses of other words" in remarks(
        find(tokens, '"flu"'), quoting=True
    )


def test_a_search_tells_of_the_spelling_with_or_without_a_ligature():
    tokens = lm.tokenize("Mon coeur bat, et ton coeur aussi. Son œil voit, et mon oeil aussi.")
    assert "Spelt “coeur”, it occurs 2 times." in str(not_found(find(tokens, "cœur"), "this corpus"))
    assert "This leaves out 1 more, spelt “œil”." in remarks(find(tokens, "oeil"), quoting=True)


def test_a_search_in_quotation_marks_gets_no_second_pair():
    assert documents.by_document(TOKENS, [find(TOKENS, '"grim war"')]).title == 'Where does "grim war" fall?'
    assert searches.occurrences(find(TOKENS, '"grim war"')) == '"grim war" occurs 3 times'


def test_an_alef_without_its_hamza_leads_to_the_word():
    assert "Hamzas must match: try “أبو عيسى”" in str(
        not_found(find(lm.tokenize("قال أبو عيسى هذا حديث حسن"), "ابو عيسى"), "it")
    )


@pytest.mark.parametrize(("typed", "other"), [("الى", "“إلى” (2)"), ("إلى", "“الى” (1)"), ("مدرسه", "“مدرسة” (1)")])
def test_other_arabic_spellings_of_a_word_are_pointed_out(typed, other):
    hits = find(lm.tokenize("ذهب إلى مدرسة ثم عاد إلى البيت ثم الى السوق"), typed)
    assert f"The text has {other}, which may be the same word" in matched.near_misses(hits)


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [("古道西风瘦马，西风吹老洞庭波。", "西風", "西风"), ("耶穌對他們說，我就是道路。", "耶稣", "耶穌")],
)
def test_a_word_in_the_other_chinese_script_leads_to_the_text_s_own(text, typed, meant):
    assert f"try “{meant}”" in str(not_found(find(lm.tokenize(text * 3), typed), "it"))
