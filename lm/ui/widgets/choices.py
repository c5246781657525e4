"""Groups of controls that several pages share, so that the same choice looks the same everywhere."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from lm.corpus.corpus import Corpus
from lm.errors import InputError
from lm.findings.series import Series, series_of, side_by_side
from lm.findings.wording import TOKENIZERS
from lm.tokens.settings import DEFAULT_SEQUENCES, STEMMERS, Tokenizer
from lm.tokens.tokenize import stemmed, tokenize_with
from lm.tokens.tokens import Tokens
from lm.ui.state import address, visit
from lm.ui.state.cache import cached
from lm.ui.widgets import controls
from lm.ui.widgets.display import Click

WHOLE = "all"
CHARACTERS = Tokenizer("characters", "documents")
_MOST_SERIES = 8
_UNITS = {"1": "words", "2": "2-word phrases", "3": "3-word phrases", "characters": "characters"}
_SEQUENCES = {"sentences": "a sentence", "lines": "a line", "documents": "a document"}


def tokenizer(default: str = "words", stems: bool = True) -> Tokenizer:
    """What counts as a word. These belong under Settings."""
    kinds = {name: title for name, title in TOKENIZERS.items() if name != "characters"}
    name = controls.choice("What counts as a word", "name", kinds, default, "Is “she's” one word, or “she” and “s”?")
    sentence = "No phrase runs across this boundary. Choose lines for verse, or for one message a line."
    sequences = controls.choice("Phrases stay within", "sequences", _SEQUENCES, DEFAULT_SEQUENCES[name], sentence)
    lowercase = controls.switch("Ignore capitals", "lowercase", True, "Count “The” and “the” as one word.")
    elisions = name == "words" and controls.switch(
        "Split elisions", "elisions", help="For French and Italian: l'arbre is l' and arbre."
    )
    languages = {"": "no"} | {each: each.replace("_", " ").title() for each in STEMMERS}
    stem = controls.choice("Count stems", "stem", languages) if stems else ""
    return Tokenizer(name, sequences, lowercase, elisions=elisions, stem=stem or None)


def tokens(settings: Tokenizer, reference: str | None = None) -> Tokens:
    return tokens_of(visit.corpus(reference), settings)


def tokens_of(corpus: Corpus, settings: Tokenizer) -> Tokens:
    """Stems are made from the whole words, which are usually in the cache already."""
    words = cached(tokenize_with, corpus, replace(settings, stem=None))
    return cached(stemmed, words, settings.stem) if settings.stem else words


def word_click(settings: Tokenizer) -> Click | None:
    """A click on a word opens it in context, counted the same way."""
    if settings.by_character or visit.corpus().word_counts is not None:
        return None
    usual = asdict(Tokenizer("words", DEFAULT_SEQUENCES[settings.name]))
    changed = {name: value for name, value in asdict(settings).items() if value != usual[name]}
    query = address.with_corpus({name: {True: "yes", False: "no"}.get(value, value) for name, value in changed.items()})
    return Click(
        lambda term: address.go("context", {**query, "q": term}),
        "Click a word to read it in context.",
        link=lambda term: address.link("context", {**query, "q": term}),
    )


def text_options() -> dict[str, str]:
    """The whole corpus, each of its labels, and every other corpus."""
    corpus = visit.corpus()
    labels = {f"label:{label}": f"Label: {label}" for label in corpus.labels[:1000]}
    return {WHOLE: "the whole corpus"} | labels | {f"corpus:{each}": name for each, name in visit.others().items()}


def text_series(option: str, settings: Tokenizer, unit: str = "1") -> Series:
    """The frequencies of one of `text_options`. `unit` is a length of phrase, or "characters"."""
    kind, _, name = option.partition(":")
    settings, n = (CHARACTERS, 1) if unit == "characters" else (settings, int(unit))
    return cached(series_of, tokens(settings, name if kind == "corpus" else None), n, name if kind == "label" else None)


def texts_to_compare() -> list[str]:
    sentence = "Add labels or other corpora to draw them on the same chart."
    return controls.several("Texts", "texts", text_options(), [WHOLE], sentence, _MOST_SERIES)


def curve_settings(texts: Sequence[str]) -> tuple[list[str], bool, Tokenizer]:
    """What to count, whether to compare at equal size, and what a word is. These belong under Settings."""
    units = controls.several("Count", "units", _UNITS, ["1"], "Words, phrases and characters can share a chart.")
    sentence = "Size alone moves these curves, so each text is cut to the smallest by a random draw."
    return units, len(texts) > 1 and controls.switch("Compare at equal size", "equal", True, sentence), tokenizer()


def one_curve_settings(phrases: bool) -> tuple[str, Tokenizer]:
    """What to count, and what a word is. These belong under Settings."""
    units = {name: title for name, title in _UNITS.items() if phrases or "phrases" not in title}
    return controls.choice("Count", "units", units), tokenizer()


def curves(texts: Sequence[str], units: Sequence[str], equal: bool, settings: Tokenizer) -> tuple[Series, ...]:
    if not 1 <= len(texts) * len(units) <= _MOST_SERIES:
        raise InputError(f"Choose at least one text and one thing to count, and at most {_MOST_SERIES} curves in all.")
    return cached(side_by_side, [text_series(text, settings, unit) for text in texts for unit in units], equal)
