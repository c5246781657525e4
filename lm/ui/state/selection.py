"""What every page looks at: which of the corpus's documents, grouped by what, and counted how. The address holds it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from lm.arrays import Ints
from lm.corpus import filters, values
from lm.corpus.columns import heading_key
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import first_copies
from lm.corpus.grouping import EACH, PERIODS, holds_years, number_steps, typed_bins
from lm.documents.theme_sorting import Choice, ids_with, read_choice
from lm.errors import InputError
from lm.languages.word_frequencies import LANGUAGES
from lm.tokens.lengths import long_enough
from lm.tokens.settings import SEQUENCES, STEMMERS, Tokenizer
from lm.tokens.tokenize import stemmed, tokenize_with, tokenizer_for
from lm.tokens.tokens import Tokens
from lm.ui.state import address, theme_names, visit
from lm.ui.state.cache import cached

RANGES, NO_GROUPS = "ranges", "text"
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
    return bool(chosen_filters() or fewest_words() or _one("theme")) or _one("unique") == "yes"


def chosen_theme() -> Choice | None:
    """The address holds the words of the themes, so nothing is fitted to apply it, and it means the same tomorrow."""
    return cached(read_choice, written) if (written := _one("theme")) else None


def corpus(grouped: bool = True, themed: bool = True) -> Corpus:
    """The selected documents, with their groups as their labels. A theme is the last filter, and can be left off."""
    whole = view = visit.corpus()
    if grouped and (column := _one("group")) not in ("", "label"):
        view = cached(_grouped, whole, column, _one("step"), _one("bins"))
    if fewest_words() and whole.word_counts is None:
        view = cached(long_enough, view, _words(visit.unnamed(), _counted_as(whole, own=True)), fewest_words())
    if chosen_filters() or _one("unique") == "yes":
        view = cached(_filtered, whole, view, chosen_filters(), _one("unique") == "yes")
    if themed and (choice := chosen_theme()):
        ids = cached(ids_with, _words(visit.unnamed(), choice.sorter.tokenizer), choice)
        view = cached(_with_ids, view, ids, theme_names.in_words(choice))
    return view


def _with_ids(view: Corpus, ids: Ints, note: str) -> Corpus:
    has_it = view.documents["id"].isin(ids).to_numpy()
    if len(ids) and not has_it.any():
        raise InputError(f"No document that the other filters keep has {note}. Remove a filter at the left.")
    return view.part(has_it, [note])


def in_periods(view: Corpus, heading: str) -> Corpus:
    """Grouped by a column of dates or years, in the usual steps."""
    return cached(_grouped, view, heading, "", "")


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


def grouped_alike(reference: str) -> Corpus:
    """The whole of another corpus, in the groups of the selection as far as it has their column."""
    other, heading = visit.corpus(reference), _one("group")
    if heading in ("", "label", "name", NO_GROUPS):
        return other
    return cached(_grouped_like, other, visit.corpus(), heading, _one("step"), _one("bins"))


def _grouped_like(other: Corpus, model: Corpus, heading: str, step: str, bins: str) -> Corpus:
    """The column may have been read as its labels. A step that nobody chose is the one that suits the `model`."""
    documents, kind = other.documents, values.kind(filters.column_of(model.documents, heading))
    own = next((each for each in other.metadata_columns if heading_key(each) == heading_key(heading)), None)
    column = documents[own] if own else values.typed(documents["label"])
    if kind == "category":
        return other.grouped_by(own) if own else other
    if column.isna().all() or values.kind(column) != kind:
        return other
    alike = replace(other.named(other.name), documents=documents.assign(**{heading: column}))
    try:
        grouped = _grouped(alike, heading, step or steps_for(model, heading)[1], bins)
    except InputError:  # None of it is in the ranges.
        return other
    return replace(grouped, documents=documents.assign(label=grouped.documents["label"]))


def steps_for(whole: Corpus, heading: str) -> tuple[dict[str, str], str]:
    """The ways to group a column of numbers or dates, and the finest of them that gives only a few groups."""
    column = filters.column_of(whole.documents, heading)
    low, high = column.min(), column.max()
    if values.kind(column) == "date":
        years = (high - low).days / 365
        sizes = {"day": 365 * years, "month": 12 * years, "year": years, "10": years / 10, "100": years / 100}
        titles = {"day": "days", "month": "months", "year": "years", "10": "decades", "100": "centuries"}
    else:
        titles = number_steps(column)
        sizes = {step: column.nunique() if step == EACH else float(high - low) / float(step) for step in titles}
    few = [step for step, groups in sizes.items() if groups <= _FEW_GROUPS] or list(sizes)[-1:]
    usual = next((step for step in few[:2] if titles[step] == "decades" and few[0] != EACH), few[0])
    return titles | {RANGES: "ranges that I type"}, usual


def tokenizer(reference: str | None = None, themed: bool = True) -> Tokenizer:
    """How words are counted. Another corpus is counted likewise, but in its own language."""
    own = reference is None
    return _counted_as(corpus(grouped=False, themed=themed) if own else visit.unnamed(reference), own)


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
    return lambda: cached(Tokens.within, _words(whole, how), view)


def tokens_for_themes() -> Tokens:
    """Without the groups, which change no theme, and before any filter by a theme."""
    return cached(Tokens.within, _words(visit.unnamed(), tokenizer(themed=False)), corpus(grouped=False, themed=False))


def _words(whole: Corpus, how: Tokenizer) -> Tokens:
    words = cached(tokenize_with, whole, replace(how, stem=None))
    return cached(stemmed, words, how.stem) if how.stem else words
