"""What every page looks at: which of the corpus's documents, grouped by what, and counted how. The address holds it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lm.corpus import filters, values
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import first_copies
from lm.corpus.grouping import PERIODS, holds_years, typed_bins
from lm.errors import InputError
from lm.languages.word_frequencies import LANGUAGES
from lm.tokens.lengths import long_enough
from lm.tokens.settings import SEQUENCES, STEMMERS, Tokenizer
from lm.tokens.tokenize import stemmed, tokenize_with, tokenizer_for
from lm.tokens.tokens import Tokens
from lm.ui.state import address, visit
from lm.ui.state.cache import cached

EACH, RANGES, NO_GROUPS = "each", "ranges", "text"
WORD_KINDS = ("words", "letters", "whitespace")
_FEW_GROUPS = 30


class Filter(NamedTuple):
    column: str
    among: tuple[str, ...]
    low: str | None
    high: str | None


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
    return address.whole_number("shortest") or 0


def is_filtered() -> bool:
    return bool(chosen_filters() or fewest_words()) or _one("unique") == "yes"


def corpus(grouped: bool = True) -> Corpus:
    """The selected documents, with their groups as their labels."""
    whole = view = visit.corpus()
    if grouped and (column := _one("group")) not in ("", "label"):
        view = cached(_grouped, whole, column, _one("step"), _one("bins"))
    if fewest_words() and whole.word_counts is None:
        words = cached(tokenize_with, visit.unnamed(), replace(_counted_as(whole, own=True), stem=None))
        view = cached(long_enough, view, words, fewest_words())
    return cached(_filtered, whole, view, chosen_filters(), _one("unique") == "yes") if is_filtered() else view


def _filtered(whole: Corpus, grouped: Corpus, wanted: tuple[Filter, ...], unique: bool) -> Corpus:
    """The filters look at the whole corpus, where the label is still its own."""
    lists = [(each.column, list(each.among)) for each in wanted if each.among]
    ranges = [(each.column, (each.low, each.high)) for each in wanted if each.low or each.high]
    kept, notes = filters.keep(whole.documents, [*lists, *ranges])
    part = grouped.part(kept[whole.documents["id"].isin(grouped.documents["id"])], notes)
    return part.part(first_copies(part), ["without duplicates"]) if unique else part


def _grouped(whole: Corpus, heading: str, step: str, bins: str) -> Corpus:
    if heading == NO_GROUPS:
        return whole.grouped_by(None)
    column = filters.column_of(whole.documents, heading)
    if values.kind(column) == "category":
        return whole.grouped_by(heading)
    step = step or steps_for(whole, heading)[1]
    if step == RANGES:
        if not bins.strip():
            raise InputError("Type the ranges to group by at the left, such as 1-2, 4-5.")
        return whole.grouped_by(heading, bins=typed_bins(bins, holds_years(column)))
    try:
        size = None if step == EACH else step if step in PERIODS else float(step)
    except ValueError as error:
        raise InputError(f"“{step}” is no size for a group. Choose one at the left.") from error
    return whole.grouped_by(heading, size, prefix=True)


def steps_for(whole: Corpus, heading: str) -> tuple[dict[str, str], str]:
    """The ways to group a column of numbers or dates, and the finest of them that gives only a few groups."""
    column = filters.column_of(whole.documents, heading)
    low, high = column.min(), column.max()
    if values.kind(column) == "date":
        years = (high - low).days / 365
        sizes = {"day": 365 * years, "month": 12 * years, "year": years, "10": years / 10, "100": years / 100}
        titles = {"day": "days", "month": "months", "year": "years", "10": "decades", "100": "centuries"}
    else:
        span = float(high - low) or 1
        widths = np.outer(10.0 ** (np.floor(np.log10(span)) + np.arange(-2, 1)), [1, 2, 5]).ravel()
        widths = widths[(widths > 1 if column.dtype.kind in "iu" else widths > 0) & (widths < span)]
        sizes = {EACH: column.nunique()} | {f"{width:.12g}": span / width for width in widths}
        named = {"10": "decades", "100": "centuries"} if holds_years(column) else {}
        titles = {step: named.get(step, f"steps of {step}") for step in sizes} | {EACH: "each value"}
    few = [step for step, groups in sizes.items() if groups <= _FEW_GROUPS] or list(sizes)[-1:]
    usual = next((step for step in few[:2] if titles[step] == "decades" and few[0] != EACH), few[0])
    return titles | {RANGES: "ranges that I type"}, usual


def tokenizer(reference: str | None = None) -> Tokenizer:
    """How words are counted. Another corpus is counted likewise, but in its own language."""
    own = reference is None
    return _counted_as(corpus(grouped=False) if own else visit.unnamed(reference), own)


def _counted_as(text: Corpus, own: bool) -> Tokenizer:
    return tokenizer_for(
        text,
        _one_of("name", WORD_KINDS) or "words",
        _one_of("sequences", SEQUENCES),
        _one("lowercase") != "no",
        elisions={"yes": True, "no": False}.get(_one("elisions")),
        stem=_one_of("stem", STEMMERS),
        language=_one_of("language", LANGUAGES) if own else None,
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

    def make() -> Tokens:
        words = cached(tokenize_with, whole, replace(how, stem=None))
        return cached(Tokens.within, cached(stemmed, words, how.stem) if how.stem else words, view)

    return make
