"""Shannon's game: its keys, the model's turn and the score."""

import math
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

import lm
from lm.findings.game import game_result
from lm.ngrams import shannon
from lm.ngrams.keyboard import Keys
from tests.helpers import tokens_of

LATIN = " " + string.ascii_lowercase


@pytest.fixture(scope="module")
def polyglot():
    return shannon.prepare(lm.tokenize(lm.sample("languages"), "characters", "sentences"))


def opponent_of(text):
    return shannon.prepare(tokens_of(text, "characters", sequences="sentences"))


def test_a_game_stopped_early_is_scored_on_what_was_played():
    opponent = opponent_of("the cat sat on the mat. " * 40)
    played = shannon.play(opponent, "the cat sat on the mat the cat sat on a jinxed zebra by quick fjords and glyphs")
    model, history, bits = opponent.model, [opponent.model.symbols.start], []
    for symbol in map(model.symbols.symbol, played.passage):
        bits.append(-math.log2(model.distribution(history[-4:])[symbol]))
        history.append(symbol)
    assert sum(bits[:30]) / 30 + 2 < sum(bits) / len(bits)
    for length in (30, 45, len(bits)):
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


def score(yours, its):
    played = shannon.Round("a" * len(its), Keys(LATIN, False), tuple(its), (2.0,) * len(its))
    return game_result(played, yours, "", "")


@pytest.mark.parametrize(
    ("yours", "opening"),
    [
        ([20] * 6, "For 6 characters you needed 120 guesses and the model 12. The model wins."),
        ([2] * 29, "For 29 characters you needed 58 guesses and the model 58. It is a draw."),
        ([1], "For 1 character you needed 1 guess and the model 2. You win."),
    ],
)
def test_a_short_game_has_a_winner_and_no_entropy(yours, opening):
    finding = score(yours, [2] * 40)
    assert finding.sentence.startswith(f"{opening} That is too short a game")
    assert "bits" not in finding.sentence + "".join(finding.table.columns)


def test_a_steady_bad_player_does_not_beat_a_good_one():
    # Even shares of 20 tries give log2 20 by both formulas. Shares of 3/4 and 1/4 give 0.5 and 0.81. Luck adds 0.48.
    finding = score([20] * 100, [1, 1, 1, 2] * 25)
    assert "between 3.85 and 4.75 bits per character, and the model's between 0.02 and 1.29. A" in finding.sentence
    assert "log₂ 27 / √100 = 0.48 bits" in finding.method


def test_the_answer_says_why_the_winner_has_the_higher_bound():
    assert "The winner has a higher bound" in score([1] * 36 + [27] * 4, [1, 2, 3, 4] * 10).sentence


@given(st.lists(st.tuples(st.integers(1, 27), st.integers(1, 27)), min_size=1, max_size=90))
def test_more_guesses_never_look_better(pairs):
    fewer, more = (np.array(shannon.entropy_range(list(map(pick, pairs)), 27)) for pick in (min, max))
    assert (fewer <= more + 1e-9).all()
    assert 0 <= more[0] <= more[1] <= math.log2(27)


@pytest.mark.parametrize("length", [30, 90, 300])
@pytest.mark.parametrize("keys", [27, 100])
@pytest.mark.parametrize("slopes", [[0], [1], [1.5], [3], [0, 50], [1, 3]], ids=str)
def test_the_bounds_hold_the_entropy_of_a_known_source(slopes, keys, length):
    """Each context has Zipf's law with one of the slopes, and the player knows it. At slope 0 all guessing is blind."""
    contexts = [(weights := np.arange(1.0, keys + 1) ** -slope) / weights.sum() for slope in slopes]
    truth = np.mean([entropy(each, base=2) for each in contexts])
    games = 1 + np.random.default_rng(0).choice(keys, (300, length), p=np.mean(contexts, axis=0))
    lower, upper = np.transpose([shannon.entropy_range(each, keys) for each in games])
    assert np.mean((lower <= truth) & (truth <= upper + 1e-9)) > 0.9
