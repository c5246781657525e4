"""Text, in whatever form it is given."""

from typing import TypeAlias

from lm.corpus.corpus import Corpus
from lm.errors import InputError
from lm.tokens.settings import Tokenizer
from lm.tokens.tokenize import as_corpus, tokenize, tokenize_with
from lm.tokens.tokens import Tokens

Text: TypeAlias = Tokens | Corpus | str


def unwanted(value: object, wanted: str) -> InputError:
    given = "None" if value is None else f"a value of type {type(value).__name__}"
    return InputError(f"This needs {wanted}, but was given {given}.")


def corpus_of(text: Text) -> Corpus:
    if not isinstance(text, Text):
        raise unwanted(text, "tokens, a corpus or a string")
    return text.corpus if isinstance(text, Tokens) else as_corpus(text)


def as_tokens(text: Text, tokenizer: Tokenizer | None = None) -> Tokens:
    """Tokens as they are. A corpus or a string is split by `tokenizer`, or else as `tokenize` does by default."""
    if isinstance(text, Tokens):
        return text
    return tokenize_with(corpus_of(text), tokenizer) if tokenizer else tokenize(corpus_of(text))
