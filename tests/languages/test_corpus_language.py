import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.languages import corpus_language
from lm.languages.identification import main_language
from lm.languages.word_frequencies import LANGUAGES

CODES = {name: code for code, name in LANGUAGES.items()}
SERBIAN = "Наша деца су се цело поподне играла у башти, јер је време било лепо и нико није хтео да иде кући."


def language(*texts):
    return lm.Corpus.from_texts(texts).language


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("L’arbre cache un arbre aujourd’hui.", "fr"),
        ("Le garçon préfère le thé.", "fr"),
        ("L'acqua dell'isola è fredda.", "it"),
        ("She's here. She’s gone.", "en"),
        ("我们喜欢图书馆，图书馆很安静。", "zh"),
        (SERBIAN, "sh"),
        ("Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae.", None),
        ("12 + 3", None),
        ("", None),
    ],
)
def test_one_sentence(text, code):
    assert language(text) == code


def test_each_translation_has_its_language_or_none_that_is_known(translations):
    assert {name: language(text) for name, text in translations.items()} == {n: CODES.get(n) for n in translations}


def test_mixtures_have_none(translations):
    french, english = translations["French"], translations["English"]
    assert language(*translations.values()) is None
    assert language(french, english) is language(french + english) is None
    assert language(*[french[:900], english[:900]] * 96) is None
    assert language(english * 100, *[french[:600]] * 5) is None
    assert language(translations["Spanish"], translations["Portuguese"]) is None
    assert language(english, translations["Chinese"]) is language(english, translations["Swahili"]) is None


def test_a_quotation_makes_no_mixture(translations):
    assert language(translations["English"] + translations["French"][:400]) == "en"


def test_a_word_frequency_list_has_a_language(translations, tmp_path):
    lm.frequencies(lm.tokenize(translations["Italian"]))[["term", "count"]].to_csv(tmp_path / "list.csv", index=False)
    listed = lm.read(tmp_path / "list.csv")
    assert listed.word_counts is not None
    assert listed.language == "it"


@given(st.lists(st.text(max_size=30), max_size=4))
def test_any_text_has_a_known_language_or_none(texts):
    assert language(*texts) in {*LANGUAGES, None}


def test_ordinary_text_loads_no_whole_word_list(translations, monkeypatch):
    monkeypatch.delattr(corpus_language, "word_list")
    assert language(translations["French"]) == "fr"


def test_the_vocabulary_is_checked_in_the_language_that_the_text_was_read_as():
    tokens = lm.tokenize("The children are playing in the garden.", language="nl")
    assert main_language(tokens) == lm.lexicon(tokens).language == "nl"


def test_serbian_in_cyrillic_letters_is_not_foreign_to_itself():
    assert lm.identify_language([SERBIAN])["language"].tolist() == ["sh"]
    assert lm.foreign_words(lm.lexicon(lm.tokenize(SERBIAN))).empty


@pytest.mark.parametrize("name", ["tweets.txt", "reviews.tsv", "shakespeare.zip"])
def test_english_reference_texts(reference, name):
    assert lm.read(reference / name).language == "en"


def test_reference_sentences(reference):
    cases = pd.read_csv(reference / "language-id.csv", keep_default_na=False).query("kind == 'sentences'")
    for code, texts in cases.groupby("language")["text"]:
        assert language(*texts) == code
