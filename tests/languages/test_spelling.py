import numpy as np

from lm.languages import spelling
from lm.languages.spelling import log_likelihoods
from lm.languages.word_frequencies import word_list
from lm.strings import as_strings


def test_unlisted_words_are_judged_by_their_letters():
    scores = log_likelihoods(as_strings(["unthwartingly", "verschnurzelung"]), ["en", "de"])
    assert scores.argmax(axis=1).tolist() == [0, 1]


def test_the_listed_words_hold_most_of_the_probability_and_no_more_than_all():
    assert 0.8 < np.exp(log_likelihoods(word_list("en", "small").words.unique(), ["en"])).sum() < 1


def test_a_score_does_not_depend_on_the_other_words(monkeypatch):
    words = as_strings(["a", "house", "zzxq", "naïveté", "aб"])
    together = log_likelihoods(words, ["en", "fr"])
    monkeypatch.setattr(spelling, "_BATCH", 1)
    np.testing.assert_allclose(log_likelihoods(words, ["en", "fr"]), together)
