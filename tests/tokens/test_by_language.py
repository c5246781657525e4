"""Elisions and abbreviations."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.findings.wording import describe_tokenizer
from lm.languages.elisions import spaced
from lm.tokens import chunks
from lm.tokens.originals import excerpts
from lm.tokens.settings import Tokenizer
from lm.tokens.tokenize import count_words, tokenize_with
from tests.helpers import sequences_of

FRENCH = "L’argent d'un homme n'est pas l'argent de tous. Il a de l'argent, et cet argent est à lui."
ENGLISH = "All's well at six o'clock, and I don't know why. C'mon, d'you think he's there, ma'am?"


@pytest.mark.parametrize(
    ("language", "text", "terms"),
    [
        ("fr", "Jusqu’à aujourd’hui quelqu'un J'L'AI presqu'île", "jusqu' à aujourd'hui quelqu'un j' l' ai presqu'île"),
        ("fr", "Ç'a l'«air» d' un entr'acte, l'ÉTÉ", "ç' a l' air d' un entr'acte l' été"),
        ("it", "Dell'arte c'è un po' da vent'anni, dall'11", "dell' arte c' è un po' da vent' anni dall' 11"),
        ("ca", "Porta'l d'anar-hi, se'n va l'home", "porta 'l d' anar hi se 'n va l' home"),
        ("ca", "dona-m'ho, la COL·LECCIÓ a·b", "dona m' ho la col·lecció a b"),
        ("en", "all's don't o'clock t'other d'Arcy", "all's don't o'clock t'other d'arcy"),
    ],
)
def test_elisions(language, text, terms):
    assert lm.tokenize(text, language=language).terms() == terms.split()


def test_the_language_is_found_and_can_be_overruled():
    tokens = lm.tokenize(FRENCH)
    assert tokens.terms().count("argent") == 4
    assert "as French" in describe_tokenizer(tokens.tokenizer)
    assert lm.tokenize(FRENCH, elisions=False).terms().count("argent") == 1
    assert lm.tokenize(FRENCH, language="en").terms().count("argent") == 1
    assert lm.tokenize(FRENCH, "letters").terms()[:2] == ["l", "argent"]
    assert lm.tokenize(FRENCH, "whitespace").terms()[0] == "l’argent"
    with pytest.raises(lm.InputError, match="xx"):
        lm.tokenize(FRENCH, language="xx")


def test_in_a_mixed_corpus_each_document_counts_as_it_would_alone():
    both = lm.tokenize([FRENCH, ENGLISH])
    assert both.tokenizer.language is None
    assert both.terms() == lm.tokenize(FRENCH).terms() + lm.tokenize(ENGLISH).terms()
    assert count_words(both.corpus) == len(both)


@pytest.mark.parametrize("texts", [[FRENCH], [FRENCH, ENGLISH]])
@pytest.mark.parametrize(
    ("query", "hits"), [("argent", 4), ("l'argent", 3), ("L’argent", 3), ("l'", 3), ("L’", 3), ("l’arg*", 3)]
)
def test_searching_french(texts, query, hits):
    assert len(lm.concordance(lm.tokenize(texts), query)) == hits


def test_searching_for_an_enclitic():
    tokens = lm.tokenize("Porta'l a casa.", language="ca")
    assert [len(lm.concordance(tokens, query)) for query in ("porta", "porta'l", "’l", "port*'l")] == [1] * 4


@given(
    st.lists(st.lists(st.sampled_from(["l", "L", "qu", "a", "é", "ns", "'", "’", " "])).map("".join), max_size=4),
    st.sampled_from(["fr", "it", "ca", None]),
)
def test_elisions_are_cut_where_a_plain_scan_cuts_them(texts, language):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunks, "CHUNK_BYTES", 8)
        tokens = tokenize_with(texts, Tokenizer("words", "documents", elisions=True, language=language))
        written = excerpts(tokens, tokens.starts, tokens.starts + tokens.lengths).to_pylist()
    plain = tokenize_with([spaced(text, language) for text in texts], Tokenizer("words", "documents"))
    assert [word.strip("'") for word in tokens.terms()] == plain.terms()
    assert tokens.document_offsets.tolist() == plain.document_offsets.tolist()
    assert [word.lower().replace("’", "'") for word in written] == tokens.terms()


@pytest.mark.parametrize(
    ("language", "text", "openings"),
    [
        (None, "Am 3. Mai kam z. B. Herr Roth. Er blieb.", "am er"),
        (None, "Vale et al. found it. See no. 5 here.", "vale see"),
        ("en", "He said no. She was 3. May came, etc. Then rain.", "he she may then"),
        ("de", "Es war 1990. Dann kam sie, d. h. Anna, mit Brot usw. zurück.", "es dann"),
        ("fr", "M. Roux et MM. Blanc lisent p. ex. ceci, etc. Puis ils partent.", "m puis"),
        ("es", "El Sr. Gil y la Dra. Paz viven en EE. UU. desde mayo. Ud. no.", "el ud"),
        ("it", "Il sig. Rossi e l'avv. Neri, ecc. sono qui. Bene.", "il bene"),
        ("ru", "Это А. С. Пушкин, т. е. поэт, и т.д. и т. п. Он жил в 1830 г. в Москве. Да.", "это он да"),
        ("ru", "«Ах!» сказал он. Всё.", "ах всё"),
        ("cs", "Přišel 3. května. Článek 4. Každý má právo.", "přišel článek každý"),
    ],
)
def test_abbreviations(language, text, openings):
    assert [sentence[0] for sentence in sequences_of(lm.tokenize(text, language=language))] == openings.split()


def test_strings_are_tokenised_and_anything_else_is_named():
    assert lm.tokenize("a b").terms() == lm.tokenize(["a b"]).terms() == lm.tokenize(("a", "b")).terms() == ["a", "b"]
    for value, named in [(3, "int"), (None, "NoneType"), ([["a"]], "list holding list"), (b"a", "bytes")]:
        with pytest.raises(lm.InputError, match=f"Corpus, a string or a list of strings, not {named}"):
            lm.tokenize(value)
