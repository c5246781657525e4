"""Words that a classifier is not to see, to learn how much it rests on them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lm import progress
from lm.arrays import Mask, spread
from lm.errors import InputError
from lm.languages.stop_lists import stop_words, usual_list
from lm.search.matches import Hits, find_or_nearest
from lm.search.syntax import separated
from lm.strings import as_strings, look_up
from lm.tokens.tokens import Tokens
from lm.words.names import names_in


@dataclass(frozen=True)
class Removal:
    """The `names`, what a `search` finds, and with `content` all but the function words."""

    names: bool = False
    search: str = ""
    content: bool = False

    def __call__(self, tokens: Tokens) -> Mask:
        """For each token, whether it goes."""
        if tokens.tokenizer.by_character:
            raise InputError("This classifier counts characters, so words cannot be taken out. Choose another one.")
        terms = np.zeros(len(tokens.vocabulary), bool)
        if self.names:
            terms |= names_in(tokens)
        if self.content:
            terms |= ~_function_words(tokens)
        gone = terms[tokens.ids]
        for hits in self.found(tokens):
            gone[spread(hits.positions, hits.positions + hits.lengths)] = True
        return gone

    def found(self, tokens: Tokens) -> Iterator[Hits]:
        """For each search between commas."""
        return (find_or_nearest(tokens, part) for part in progress.steps(separated(self.search)))


def _function_words(tokens: Tokens) -> Mask:
    if not (name := usual_list(tokens)):
        if tokens.tokenizer.language:
            raise InputError("This text has nothing but function words, so there is nothing to take out.")
        raise InputError("The language of this text is not known, and so neither are its function words.")
    return look_up(tokens.vocabulary, as_strings(stop_words(tokens, name))) >= 0
