import pytest
import wordfreq

from lm.languages.word_frequencies import LANGUAGES, SCRIPT_OF, SCRIPTS, folded, scripts_of, word_list
from lm.strings import as_strings


def test_every_language_of_wordfreq_is_offered():
    assert {"fil" if code == "tl" else code for code in LANGUAGES} == set(wordfreq.available_languages("small"))


@pytest.mark.parametrize(
    ("code", "size", "word"),
    [("en", "large", "Prithee"), ("de", "small", "Straße"), ("el", "small", "λόγος"), ("da", "large", "også")],
)
def test_shares_are_those_that_wordfreq_gives(code, size, word):
    shares = word_list(code, size).shares_of(folded(as_strings([word, "qqqzzz"])))
    assert shares.tolist() == pytest.approx([wordfreq.word_frequency(word, code), 0], rel=0.01)


def test_variant_spellings_fold_together():
    written = as_strings(["İyi", "ﬁn", "și", "國", "كَلِمَة", "l’", "ـ"])
    assert folded(written).to_pylist() == ["iyi", "fin", "şi", "国", "كلمة", "l", ""]


def test_letters_that_fuse_are_folded_as_one():
    assert folded(as_strings(["e\u0301te\u0301", "\u1112\u1161\u11ab", "ABC"])).to_pylist() == ["été", "한", "abc"]


def test_a_word_is_in_the_script_of_its_first_letter():
    known = [SCRIPTS.index(SCRIPT_OF[code]) for code in ("vi", "ru", "ja")]
    assert scripts_of(as_strings(["ở", "да", "です", "ไทย", ""])).tolist() == [*known, len(SCRIPTS), len(SCRIPTS)]
