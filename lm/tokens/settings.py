"""The choices that decide what a token is."""

from dataclasses import dataclass, replace

import Stemmer

from lm.errors import InputError
from lm.languages.lemmas import why_no_lemmas
from lm.languages.word_frequencies import require_language

DEFAULT_SEQUENCES = {"words": "sentences", "letters": "sentences", "whitespace": "lines", "characters": "documents"}
SEQUENCES = ("sentences", "lines", "documents")
STEMMERS = tuple(Stemmer.algorithms())


@dataclass(frozen=True)
class Tokenizer:
    """How a text was tokenised. Text that is scored or searched for is tokenised the same way.

    The `language` says which words are abbreviations and which are elided. None stands for any mixture of languages.
    """

    name: str
    sequences: str
    lowercase: bool = True
    punctuation: bool = False
    elisions: bool = False
    stem: str | None = None
    language: str | None = None
    lemmas: bool = False
    simplified: bool = False
    """Whether traditional Chinese characters count as their simplified forms."""

    def __post_init__(self) -> None:
        if self.name not in DEFAULT_SEQUENCES:
            raise InputError(f"There is no tokenizer {self.name!r}. Choose from: {', '.join(DEFAULT_SEQUENCES)}.")
        if self.sequences not in SEQUENCES:
            raise InputError(f"Sequences cannot be {self.sequences!r}. Choose from: {', '.join(SEQUENCES)}.")
        if self.punctuation and not self.by_character:
            raise InputError("Only the characters tokenizer can keep punctuation.")
        if self.stem and (self.by_character or self.stem not in STEMMERS):
            raise InputError(f"Only words can be stemmed, in one of these languages: {', '.join(STEMMERS)}.")
        if self.language is not None:
            require_language(self.language)
        if self.lemmas and (self.by_character or self.stem):
            raise InputError("Only whole words have lemmas, so they go with neither stems nor characters.")
        if self.lemmas and (reason := why_no_lemmas(self.language)):
            raise InputError(reason if self.language else f'{reason} Name one, as in language="en".')

    @property
    def as_written(self) -> "Tokenizer":
        """The same, but with the forms of a word kept apart."""
        return replace(self, stem=None, lemmas=False)

    @property
    def by_character(self) -> bool:
        return self.name == "characters"

    @property
    def keeps_marks(self) -> bool:
        return self.name == "whitespace" or self.punctuation

    @property
    def separator(self) -> str:
        """What stands between tokens when they are written out."""
        return "" if self.by_character else " "

    @property
    def unit(self) -> str:
        return "character" if self.by_character else "word"


WORDS = Tokenizer("words", DEFAULT_SEQUENCES["words"])
