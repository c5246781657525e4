"""Shannon's game: its keys, the model's turn and the score."""

import math
import string

import pytest

import lm
from lm.findings.game import game_result
from lm.ngrams import shannon
from tests.helpers import tokens_of

LATIN = " " + string.ascii_lowercase


@pytest.fixture(scope="module")
def polyglot():
    return shannon.prepare(lm.tokenize(lm.sample("languages"), "characters", "sentences"))


def opponent_of(text):
    return shannon.prepare(tokens_of(text, "characters", sequences="sentences"))


def test_a_game_stopped_early_is_scored_on_what_was_played():
    opponent = opponent_of("the cat sat on the mat. " * 40)
    played = shannon.play(opponent, "the cat jinxed a zebra")
    model, history, bits = opponent.model, [opponent.model.symbols.start], []
    for symbol in map(model.symbols.symbol, played.passage):
        bits.append(-math.log2(model.distribution(history[-4:])[symbol]))
        history.append(symbol)
    assert sum(bits[:7]) / 7 + 2 < sum(bits) / len(bits)
    for length in (1, 7, len(bits)):
        sentence = game_result(played, [1] * length, "", "").sentence
        assert sentence.endswith(f"on the same text is {sum(bits[:length]) / length:.2f} bits per character.")


@pytest.mark.parametrize(
    ("passage", "keys"),
    [
        ("Everyone has the right to a nationality", LATIN),
        ("Var och en har rätt till en nationalitet", LATIN + "äåö"),
        ("Herkesin bir uyrukluk hakkı vardır", LATIN + "çöüğış"),
        ("Каждый человек имеет право на гражданство", " абвгдежзийклмнопрстуфхцчшщъыьэюяєіїґ"),
    ],
)
def test_the_keys_are_those_of_the_passages_language(polyglot, passage, keys):
    assert shannon.play(polyglot, passage).keys == (keys, False)


def test_every_drawn_passage_can_be_played_on_few_keys_by_both_players(polyglot):
    for played in shannon.play_all(polyglot, polyglot.passages):
        assert set(played.passage) < set(played.keys.letters)
        assert max(played.model_guesses) <= len(played.keys.letters) <= 100


def test_the_model_tries_the_likeliest_key_first_and_unknown_ones_last():
    played = shannon.play(opponent_of("ab. " * 50), "abz")
    assert (played.keys.letters, played.model_guesses) == (LATIN, (1, 1, 27))


def test_the_answer_says_when_the_keys_give_the_passage_away(polyglot):
    chinese, foreign = shannon.play(polyglot, "人人有权享有国籍"), shannon.play(opponent_of("ab. " * 50), "мир")
    assert "There were only 100 keys" in game_result(chinese, [1], "", "").sentence
    assert "There were only 4 keys" in game_result(foreign, [1], "", "").sentence


def test_a_passage_without_letters_is_named(polyglot):
    with pytest.raises(lm.InputError, match="Passage 2 cannot be played"):
        shannon.play_all(polyglot, ["fine", "1984"])
