"""Corpuscope's engine. docs/api.md shows these names at work."""

from lm.corpus.corpus import Corpus
from lm.corpus.reading import read
from lm.corpus.samples import sample
from lm.errors import InputError

__all__ = [
    "Corpus",
    "InputError",
    "read",
    "sample",
]
