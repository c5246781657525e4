"""What every page looks at: which of the corpus's documents, grouped by what, and counted how. The address holds it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lm.corpus.corpus import Corpus
from lm.corpus.selecting import Filter, filtered, grouped_like, grouping_of, with_ids
from lm.documents.theme_sorting import Choice, ids_with, read_choice
from lm.languages.lemmas import why_no_lemmas
from lm.languages.word_frequencies import LANGUAGES
from lm.tokens.lemmatising import lemmatised
from lm.tokens.lengths import long_enough
from lm.tokens.settings import SEQUENCES, STEMMERS, Tokenizer
from lm.tokens.tokenize import counted_with, stemmed, tokenize_with, tokenizer_for
from lm.tokens.tokens import Tokens
from lm.ui.state import address, theme_names, visit
from lm.ui.state.cache import cached

NO_GROUPS = "text"
# The value of the setting `stem` that asks for lemmas instead.
LEMMAS = "lemmas"
WORD_KINDS = ("words", "letters", "whitespace")


def _one(name: str) -> str:
    return next(iter(address.read(name)), "")


def _one_of(name: str, allowed: Any) -> str | None:
    return _one(name) if _one(name) in allowed else None


def chosen_filters() -> tuple[Filter, ...]:
    found = (
        Filter(
            column,
            tuple(address.read(f"where.{column}")),
            *(_one(f"{end}.{column}").strip() or None for end in ("from", "to")),
        )
        for column in dict.fromkeys(address.read("filter"))
    )
    return tuple(each for each in found if any(each[1:]))


def fewest_words() -> int:
    """A document with fewer is left out."""
    return address.whole_number("shortest", range(10**9)) or 0


def is_filtered() -> bool:
    return bool(chosen_filters() or fewest_words() or _one("theme")) or _one("unique") == "yes"


def chosen_theme() -> Choice | None:
    """The address holds the words of the themes, so nothing is fitted to apply it, and it means the same tomorrow."""
    return cached(read_choice, written) if (written := _one("theme")) else None


def corpus(grouped: bool = True, themed: bool = True) -> Corpus:
    """The selected documents, with their groups as their labels. A theme is the last filter, and can be left off."""
    whole = view = visit.corpus()
    if whole.counted:
        return cached(filtered, whole, whole, chosen_filters()) if chosen_filters() else whole
    if grouped and (column := _one("group")) not in ("", "label"):
        view = _grouped(whole, column, _one("step"), _one("bins"))
    if fewest_words() and whole.word_counts is None:
        view = cached(long_enough, view, _words(visit.unnamed(), _counted_as(whole, own=True)), fewest_words())
    if chosen_filters() or _one("unique") == "yes":
        view = cached(filtered, whole, view, chosen_filters(), _one("unique") == "yes")
    if themed and (choice := chosen_theme()):
        ids = cached(ids_with, _words(visit.unnamed(), choice.sorter.tokenizer), choice)
        view = cached(with_ids, view, ids, theme_names.in_words(choice))
    return view


def in_periods(view: Corpus, heading: str) -> Corpus:
    """Grouped by a column of dates or years, in the usual steps."""
    return _grouped(view, heading, "", "")


def _grouped(whole: Corpus, heading: str, step: str, bins: str) -> Corpus:
    if heading == NO_GROUPS:
        return cached(Corpus.grouped_by, whole, None)
    return cached(Corpus.grouped_by, whole, heading, **cached(grouping_of, whole, heading, step, bins))


def grouped_alike(reference: str) -> Corpus:
    """The whole of another corpus, in the groups of the selection as far as it has their column."""
    other, heading = visit.corpus(reference), _one("group")
    if heading in ("", "label", "name", NO_GROUPS):
        return other
    return cached(grouped_like, other, visit.corpus(), heading, _one("step"), _one("bins"))


def tokenizer(reference: str | None = None, themed: bool = True) -> Tokenizer:
    """How words are counted. Another corpus is counted likewise, but in its own language."""
    own = reference is None
    if fixed := counted_with(visit.unnamed(reference)):
        return fixed
    if model := counted_with(visit.unnamed()):
        other = tokenizer_for(visit.unnamed(reference), model.name, model.sequences, model.lowercase, stem=model.stem)
        return model if other.language == model.language else other
    how = _counted_as(corpus(grouped=False, themed=themed) if own else visit.unnamed(reference), own)
    if _one("stem") != LEMMAS:
        return how
    if not (reason := why_no_lemmas(how.language)):
        return replace(how, lemmas=True)
    advice = " Choose their language under Counting, or filter them by it." if own and not how.language else ""
    caution = f"{reason} {'Words' if own else 'The words of the other corpus'} are counted as they are written.{advice}"
    if caution not in (cautions := visit.current().cautions):
        cautions.append(caution)
    return how


def _counted_as(text: Corpus, own: bool) -> Tokenizer:
    return tokenizer_for(
        text,
        _one_of("name", WORD_KINDS) or "words",
        _one_of("sequences", SEQUENCES),
        _one("lowercase") != "no",
        elisions={"yes": True, "no": False}.get(_one("elisions")),
        stem=_one_of("stem", STEMMERS),
        language=_one_of("language", LANGUAGES) if own else None,
        simplified={"yes": True, "no": False}.get(_one("simplified")),
    )


def characters(punctuation: bool = False) -> Tokenizer:
    return Tokenizer("characters", "documents", _one("lowercase") != "no", punctuation)


def tokens(settings: Tokenizer | None = None, reference: str | None = None) -> Tokens:
    """Of the selection, or of the whole of another corpus. A corpus is tokenised once, whatever is selected of it."""
    return tokens_to_come(settings, reference)()


def tokens_to_come(settings: Tokenizer | None = None, reference: str | None = None) -> Callable[[], Tokens]:
    """For a download, which is made after the page has run."""
    how, whole = settings or tokenizer(reference), visit.unnamed(reference)
    view = visit.corpus(reference) if reference else corpus()
    return lambda: cached(Tokens.within, _words(whole, how), view)


def tokens_for_themes() -> Tokens:
    """Without the groups, which change no theme, and before any filter by a theme."""
    return cached(Tokens.within, _words(visit.unnamed(), tokenizer(themed=False)), corpus(grouped=False, themed=False))


def _words(whole: Corpus, how: Tokenizer) -> Tokens:
    if whole.counted:
        return cached(tokenize_with, whole, how)
    words = cached(tokenize_with, whole, how.as_written)
    if how.lemmas:
        return cached(lemmatised, words)
    return cached(stemmed, words, how.stem) if how.stem else words
