"""The one search: where what was typed matches in a text, or in the rows of a table that was counted from it."""

import math
from dataclasses import replace

import pandas as pd

from lm import limits
from lm.errors import InputError
from lm.search.alternatives import side_of
from lm.search.hits import Combined
from lm.search.hits import Hits as Hits
from lm.search.nearness import near
from lm.search.patterns import Query
from lm.search.query import readings
from lm.search.rows import rows_with, rows_with_any
from lm.search.scanning import hits_of
from lm.search.syntax import QUOTED, Search, search_of, separated
from lm.search.vocabulary import vocabulary_of
from lm.tokens.chunks import UNSPACED_LETTER
from lm.tokens.tokens import Tokens


def find(tokens: Tokens, typed: str) -> Hits:
    """Where one search matches. A comma is punctuation here. See `syntax` and `query` for the rest."""
    _require_words(tokens)
    search = search_of(typed, vocabulary_of(tokens))
    if search.is_plain:
        return _first_found(tokens, readings(tokens, typed))
    if _is_shouted(search) and (quotation := _first_found(tokens, readings(tokens, typed))):
        return quotation
    if hits := hits_for(tokens, search):
        return hits
    return hits if (whole := _as_whole_phrases(tokens, typed, search)) is None else whole


def find_or_nearest(tokens: Tokens, typed: str) -> Hits:
    """Few remember a quotation's punctuation. If it is not there as typed, its words are found with any other."""
    return loosened(find(tokens, typed))


def find_each(tokens: Tokens, typed: str, always: bool = False) -> list[Hits]:
    """The hits of each search between commas, if only none. Unless `always`, a quotation with commas is one search.

    Where the text allows both, the `note` of the first says which it is.
    """
    _require_words(tokens)
    parts = separated(typed)
    if len(parts) < 2:
        return [find_or_nearest(tokens, parts[0] if always and parts else typed)]
    whole = None if always else _as_quotation(tokens, typed, parts)
    if whole and (_is_quotation(whole, parts) or _is_counted(tokens, typed)):
        apart = ", ".join(f'"{part}"' for part in parts[:3]) + (", …" if len(parts) > 3 else "")
        return [replace(whole, note=f" It is read as one phrase: for separate searches, type {apart}.")]
    if len(parts := list(dict.fromkeys(parts))) > limits.SEARCHES:
        raise InputError(
            f"There can be at most {limits.SEARCHES} searches at once, and these are {len(parts):,}. To count them "
            "together, put | between them or make a word list."
        )
    first, *others = (find_or_nearest(tokens, part) for part in parts)
    if whole and not whole.query.is_loose:
        note = f' Commas separate searches: for the phrase, which the text has too, type "{typed.strip()}".'
        first = replace(first, note=first.note + note)
    return [first, *others]


def _require_words(tokens: Tokens) -> None:
    tokens.require_text()
    if tokens.tokenizer.by_character:
        raise InputError("A concordance needs words, not characters.")


def has_text(tokens: Tokens) -> bool:
    """Whether there are words in a row to `find` things in."""
    return tokens.listed is None and not tokens.tokenizer.by_character


def hits_for(tokens: Tokens, search: Search) -> Hits:
    """Those of alternatives, lists and nearness."""
    found, sides = zip(*(side_of(tokens, options) for options in search.sides), strict=True)
    hits = near(found[0], found[1], search.within) if search.within else found[0]
    return replace(hits, query=Query(search.name, ()), combined=Combined(search, sides, tuple(map(len, found))))


def _is_shouted(search: Search) -> bool:
    """TO BE OR NOT TO BE may well be a quotation. US OR UK is none."""
    is_wordy = any(" " in option for options in search.sides for option in options)
    return is_wordy and search.name.isupper() and not search.lists and "|" not in search.name


def _as_whole_phrases(tokens: Tokens, typed: str, search: Search) -> Hits | None:
    """Nobody who types “civil war|cold war” means “civil cold war”."""
    other = search_of(typed, whole_phrases=True)
    if other.sides == search.sides:
        return None
    hits, are_phrases = hits_for(tokens, other), all(" " in option for side in other.sides for option in side)
    if hits.combined and (are_phrases or all(each.times for each in hits.combined.alternatives)):
        return replace(hits, note=" Here the bar stands between whole phrases.")
    return None


def _as_quotation(tokens: Tokens, typed: str, parts: list[str]) -> Hits | None:
    if sum(map(_words_in, parts)) > limits.SEARCH_WORDS or any(QUOTED.fullmatch(part) for part in parts):
        return None
    if _is_counted(tokens, typed) or ("*" not in typed and all(search_of(part).is_plain for part in parts)):
        return loosened(_first_found(tokens, readings(tokens, typed)))
    return None


def _is_quotation(whole: Hits, parts: list[str]) -> bool:
    """The items of a list are alike and short. A text has two in a row by chance, but seldom three."""
    sizes, first, last = list(map(_words_in, parts)), parts[0], parts[-1]
    is_sentence = sum(sizes) > 2 and first[0].isupper() and last[0].islower()
    is_unlike = max(sizes) > 2 or len(set(sizes)) > 1 or len({part.casefold() for part in parts}) < len(parts)
    if whole.query.is_loose:
        return sum(sizes) > 3 and (is_unlike or is_sentence)
    return len(parts) > 2 or is_unlike or is_sentence or last[-1] in "!?！？"


def _words_in(phrase: str) -> int:
    """A word of a script without spaces has some two characters."""
    return max(len(phrase.split()), math.ceil(len(UNSPACED_LETTER.findall(phrase)) / 2))


def _is_counted(tokens: Tokens, typed: str) -> bool:
    """Whether it is made of terms, commas and all, as after a click on a row."""
    terms = vocabulary_of(tokens)
    return all(piece in terms for piece in typed.split())


def loosened(hits: Hits) -> Hits:
    if len(hits) or not hits.query.can_loosen:
        return hits
    return hits_of(hits.tokens, hits.query.loose()) or hits


def parse(tokens: Tokens, typed: str) -> Query:
    """“there?” asks for a question mark if the text has one there, and otherwise for one more letter, if that helps."""
    queries = readings(tokens, typed)
    return queries[-1] if len(queries) == 1 or tokens.listed is not None else _first_found(tokens, queries).query


def _first_found(tokens: Tokens, queries: list[Query]) -> Hits:
    first, *others = queries
    hits = hits_of(tokens, first)
    return hits or next(filter(None, (hits_of(tokens, query) for query in others)), hits)


def for_table(tokens: Tokens, typed: str) -> Query | list[Search]:
    """One word or phrase, or else searches of which a row must match any. Commas separate those."""
    terms, parts = vocabulary_of(tokens), separated(typed)
    if not parts or _is_counted(tokens, typed):
        parts = [typed]
    searches = [search_of(part, terms) for part in parts]
    if len(parts) == 1 and searches[0].is_plain:
        return parse(tokens, parts[0])
    return [_as_in_text(tokens, part, search) for part, search in zip(parts, searches, strict=True)]


def _as_in_text(tokens: Tokens, typed: str, search: Search) -> Search:
    """A bar means in a table what it means in the lines."""
    if search.is_plain or not has_text(tokens) or search_of(typed, whole_phrases=True).sides == search.sides:
        return search
    return found.search if (found := find(tokens, typed).combined) else search


def containing(table: pd.DataFrame, tokens: Tokens, typed: str) -> pd.DataFrame:
    """The rows that a search box leaves, of a table that was counted from these tokens."""
    if not typed.strip():
        return table
    wanted = for_table(tokens, typed)
    return rows_with(table, tokens, wanted) if isinstance(wanted, Query) else rows_with_any(table, tokens, wanted)[0]
