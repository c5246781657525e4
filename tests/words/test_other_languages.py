"""Foreign words and inflections in texts that are not English."""

import pytest
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

import lm
from lm.findings.vocabulary import before_and_after
from lm.languages.lemmas import WITH_LEMMAS, lemmas
from lm.strings import as_strings
from lm.words.merging import possible_kinds
from tests.helpers import tokens_of


def foreign(text, language):
    found = lm.foreign_words(lm.lexicon(tokens_of(text), language)).fillna("unknown")
    return dict(zip(found["term"], found["language"], strict=True))


def merged(text, language):
    found = lm.merges(lm.lexicon(tokens_of(text), language), ["inflections"])
    return dict(zip(found["term"], found["into"], strict=True))


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "El que come de la olla no pace con los que van a besar. Agua que no bebas, come, come, déjala."),
        ("ru", "Но коли нужда придёт, то пред нами одна участь."),
        ("it", "Non lo so, pero domani andra meglio e tutto restera come prima."),
        ("ru", "Эта yслyга была c нами, и это yстpойство тоже."),
        ("pt", "Errar é umano, e todos nós debemos saber isso."),
        ("pt", "Isso foi o que ele disse. Friedrich von Schiller. Wolfgang von Goethe."),
    ],
    ids=["homographs", "older words", "accents left off", "look-alike letters", "misspellings", "names"],
)
def test_our_own_words_are_not_foreign(language, text):
    assert foreign(text, language) == {}


def test_the_same_word_is_foreign_among_foreign_words():
    found = foreign("Ella nos dijo en la calle: non voglio sapere come finisce questa storia.", "es")
    assert found["come"] == found["questa"] == "it"
    assert set(found.values()) == {"it"}


def test_one_quotation_does_not_make_a_word_foreign_elsewhere():
    found = foreign("El perro come pan. La niña come poco. Dijo: voglio sapere come finisce questa storia.", "es")
    assert "come" not in found and found["voglio"] == "it"


def test_a_lone_word_that_cannot_be_ours_is_foreign():
    assert foreign("Ayer mi hermano dijo que todo era throughout en la casa.", "es") == {"throughout": "en"}


def test_another_script_needs_no_company_but_a_name_or_a_chance_match_says_nothing():
    found = foreign("Ralph сказал, что keyboard не работает, а grep работает.", "ru")
    assert found == {"keyboard": "en", "grep": "unknown"}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("es", "mar marido sol sola libro libro libre libros estado estadista", {"libros": "libro"}),
        ("es", "tuvieron tiene tiene estado estado estados estuvimos", {"tuvieron": "tiene", "estados": "estado"}),
        ("it", "mare marito caso casa capire capo uomo uomo uomini so ero", {"uomini": "uomo"}),
        ("ru", "любой любит другого друг право правило человек человек людей", {"людей": "человек"}),
        ("sh", "кућа кућа куће", {"куће": "кућа"}),
    ],
)
def test_only_the_forms_of_one_word_are_merged(language, text, expected):
    assert merged(text, language) == expected


def test_a_word_that_the_dictionary_lacks_has_no_lemma():
    assert lemmas(as_strings(["häuser", "ging", "xqzten"]), "de").to_pylist() == ["haus", "gehen", None]
    assert {"sh"} == WITH_LEMMAS - SUPPORTED_LANGUAGES


def test_a_language_without_lemmas_says_so():
    words = lm.lexicon(tokens_of("orang yang jahat dan kejahatan itu"), "id")
    assert possible_kinds("id") == ["typos"]
    assert "for want of a dictionary of Indonesian" in before_and_after(words, lm.merges(words, ["typos"])).sentence
    with pytest.raises(lm.InputError, match="In Indonesian, inflections cannot be merged"):
        lm.merges(words, ["inflections"])
    with pytest.raises(lm.InputError, match="no dictionary of word forms for Indonesian"):
        lemmas(words.words, "id")
