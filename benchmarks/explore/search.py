"""Alternatives, nearness and long word lists, on the novels once they are tokenised."""

from functools import partial

import numpy as np

import lm
from benchmarks.measuring import against, reference
from benchmarks.stopping import seconds_of
from lm.arrays import descending
from lm.findings import searches
from lm.findings.examples import searches_to_try
from lm.search.matches import containing, find
from lm.tokens.tokens import Tokens


def _long_list(tokens: Tokens) -> str:
    """Like a lexicon of sentiment: 1,500 words, 1,000 stems, 400 phrases, 50 endings and 50 words with a hyphen."""
    generator = np.random.default_rng(0)
    words = [each for each in tokens.terms(descending(tokens.counts)[200:20_000]) if each.isalpha() and len(each) > 5]
    words = generator.permutation(words).tolist()
    pairs = [" ".join(tokens.terms(tokens.ids[at : at + 2])) for at in generator.integers(len(tokens) - 2, size=400)]
    stems, endings = [f"{each[:-1]}*" for each in words[1500:2500]], [f"*{each[-5:]}" for each in words[:50]]
    return lm.word_list("long", [*words[:1500], *stems, *pairs, *endings, *(f"self-{each}" for each in words[:50])])


def rows() -> None:
    tokens = lm.tokenize(lm.read(reference() / "novels.zip"))
    find(tokens, "self-love|war")  # The first search finds where the words stand.
    long = _long_list(tokens)

    def answer(typed: str) -> None:
        searches.remarks(find(tokens, typed), quoting=True)

    for typed in ("war|peace", "my lord|lady", "war NEAR peace", "the NEAR of"):
        against(f"`{typed}`, with its answer".replace("|", "\\|"), seconds_of(partial(answer, typed)), 0.3)
    against("A list of 3,000 words, patterns and phrases", seconds_of(partial(answer, long)), 1)
    against("That list in the table of words", seconds_of(partial(containing, lm.frequencies(tokens), tokens, long)), 1)
    against("The searches to try", seconds_of(partial(searches_to_try, tokens)), 0.1)
