"""A lexicon, in whatever form it is given."""

from lm.tokens.inputs import Text, unwanted
from lm.words.lexicon import Lexicon, lexicon


def as_lexicon(words: Lexicon | Text) -> Lexicon:
    if not isinstance(words, Lexicon | Text):
        raise unwanted(words, "a lexicon, tokens, a corpus or a string")
    return words if isinstance(words, Lexicon) else lexicon(words)
