"""What is proposed as a typo, and what must not be."""

import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.words import company
from lm.words.slips import RATES, slip
from tests.helpers import tokens_of

PLAIN = "We went to the house and they said that it was all that we had. " * 3
RUSSIAN = "Мы пошли домой, и они сказали, что это всё, что у нас было. " * 3


def proposed(text, opening=PLAIN):
    found = lm.typos(tokens_of([opening, *([text] if isinstance(text, str) else text)]))
    return dict(zip(found["term"], found["correction"], strict=True))


@pytest.mark.parametrize(
    ("typed", "meant", "expected"),
    [
        ("wrold", "world", ("swapped", False, False)),
        ("lifht", "light", ("next key", False, False)),
        ("lipht", "light", ("any key", False, False)),
        ("tommorow", "tomorrow", ("doubling", True, False)),
        ("seperate", "separate", ("same sound", True, False)),
        ("reglar", "regular", ("dropped", True, False)),
        ("centre", "center", ("swapped", True, True)),
        ("iphones", "phones", ("any key", True, True)),
        ("shiop", "shop", ("next key", True, True)),
        ("горпд", "город", ("any key", False, True)),
    ],
)
def test_kinds_of_slip(typed, meant, expected):
    assert slip(typed, meant) == expected


@given(st.text("abe", min_size=2, max_size=6), st.data())
def test_every_single_edit_is_a_slip(word, data):
    at, letter = data.draw(st.integers(0, len(word) - 2)), data.draw(st.sampled_from("abeqя"))
    head, first, second, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    for middle in (second, letter + second, letter + first + second, second + first):
        typed = head + middle + tail
        assert (slip(typed, word).kind in RATES) == (typed != word)


@pytest.mark.parametrize(
    "text",
    [
        "woot, my etsy order came",
        "playing warcraft with my fave homie",
        "meh, the merch is on icloud",
        "that was reallyy good, congratz",
        "itll be a wakeup call",
        "he was kidnaped, and whither he went we know not",
        "the première left much débris",
        "he was a diff'rent man and had no busi-\nness with the pictur' there",
    ],
)
def test_slang_brands_clippings_and_variants_are_meant(text):
    assert proposed(text) == {}


def test_the_same_spelling_is_a_typo_in_narration_and_dialect_in_a_speech():
    assert proposed("It was a famuly of ours.") == {"famuly": "family"}
    assert proposed("“It was a famuly of ours,” he said.") == {}
    assert proposed("'It was a famuly of ours,' he said.") == {}
    assert proposed("“Yes,” he said. It was a famuly of ours.") == {"famuly": "family"}


def test_unknown_words_nearby_are_a_sign_of_dialect():
    assert proposed("it wor nobbut a famuly, sithee, summat and nowt") == {}


def test_a_capital_inside_a_sentence_is_a_sign_of_a_name():
    assert proposed("we saw the brigde there") == {"brigde": "bridge"}
    assert proposed("we saw the Brigde there") == {}


def test_a_spelling_that_the_writer_keeps_to_is_meant_but_a_copy_is_no_habit():
    assert proposed(["we saw the brigde there", "a brigde was up", "no brigde is down"]) == {}
    assert proposed(["we saw the brigde there"] * 3) == {"brigde": "bridge"}


def test_a_correction_is_withheld_where_the_texts_own_neighbours_speak_for_another():
    def after(beside, elsewhere):
        usage = f"we had a very {beside} piece of it. and {elsewhere} they said. " * 9
        return proposed("it was a very trding piece", PLAIN * 90 + usage)

    assert after("trading", "trying") == {"trding": "trading"}
    assert after("trying", "trading") == {}


def test_a_poor_speller_is_still_corrected():
    found = proposed("my freind definately thinks the goverment is wierd becuase nothing occured")
    assert sorted(found.values()) == ["because", "definitely", "friend", "government", "occurred", "weird"]


def test_russian_forms_are_not_typos_but_slips_are():
    assert proposed("Они опротестуют первач, а он заерзал в тесноте и неподвижною рукой", RUSSIAN) == {}
    assert proposed("Это в приципе правильно", RUSSIAN) == {"приципе": "принципе"}


def test_an_accent_for_emphasis_is_meant():
    dutch = "Ik heb het boek niet gelezen, maar het is een van de beste die er zijn. " * 3
    assert proposed("Dat is júist wat wij kúnnen in de achergrond", dutch) == {"achergrond": "achtergrond"}


def test_a_correction_keeps_the_sharp_s():
    german = "Ich habe das Buch nicht gelesen, aber es ist eines der besten, die es gibt. " * 3
    assert proposed("Das ist außergewöhlich gut", german) == {"außergewöhlich": "außergewöhnlich"}


def test_in_a_long_clean_text_a_spelling_that_sounds_right_is_a_variant_but_a_slip_is_a_slip():
    text = "They had a chesnut and maccaroni in the kicthen."
    assert set(proposed(text)) == {"chesnut", "maccaroni", "kicthen"}
    assert set(proposed(text, PLAIN * 8000)) == {"kicthen"}


def test_no_sample_is_read_to_judge_a_text():
    """A text that is part of the dictionary vouches for its own typos."""
    script = "import lm, sys; sys.addaudithook(lambda _, given: print(given[0]) if _ == 'open' else None); "
    script += "print(lm.typos('We keep good dicipline in the house')['correction'][0])"
    opened = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert opened.endswith("discipline\n") and "shakespeare" not in opened


def test_shakespeare_has_a_misprint_found_and_his_own_words_left():
    plays = lm.sample("shakespeare").documents["text"].tolist()
    assert proposed(plays, "I thank your majetsy.") == {"majetsy": "majesty"}


def test_nine_in_ten_proposals_for_real_tweets_are_right(reference):
    """The right ones are model-labelled, from their lines."""
    right = (
        "accurate avatar awesome bringing commercial controlled definitely deserved fridge graduated intermittent "
        "karaoke now passes passport people something sunday the whenever"
    )
    found = lm.typos(lm.Corpus.from_texts((reference / "tweets.txt").read_text("utf-8").splitlines()))
    assert len(found) >= 10 and found["correction"].isin(right.split()).mean() >= 0.9


@given(st.lists(st.sampled_from("abc"), min_size=2, max_size=30))
def test_the_fit_of_a_word_rests_on_the_counts_of_its_pairs(words):
    tokens = tokens_of(" ".join(words))
    left, term = tokens.ids[:1], tokens.ids[1:2]
    together = list(pairwise(words)).count((words[0], words[1]))
    expected = words.count(words[0]) * words.count(words[1]) / len(words)
    assert company.fit(tokens, left, term, term * 0 - 1)[0] == pytest.approx((together + 0.2) / (expected + 0.2))
