"""Every view is an address: the page, the corpus, and each setting that differs from its default."""

import json
from collections.abc import Callable, Container, Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from lm.corpus.grouping import value_noun
from lm.errors import InputError
from lm.library import kept
from lm.paths import APP_DIR
from lm.ui.state import visit
from lm.ui.state.notices import complain

Query = Mapping[str, str | Sequence[str]]
Settings = dict[str, list[str]]
_LONGEST = 1500
_MOST_VALUES = 50
# Any number of so many fits in 64 bits.
_MOST_DIGITS = 18
# Before the name of a text, or of a list, that is too long for an address.
_HELD, _HELD_LIST = "held~", "list~"
# The selection goes from page to page.
_COUNTING = ("name", "sequences", "lowercase", "elisions", "stem", "simplified")
_SELECTION = ("corpus", "group", "step", "bins", "language", *_COUNTING)
# The settings of a page that name groups, and so mean nothing under another grouping.
OF_GROUPS = ("labels", "among", "texts", "of", "against", "document", "true", "taken")
# And those that count tokens from the start of the selection.
PLACES = ("at", "leaf")
# Word lists and names that belong to a corpus. Where an address has none, the one in the visitor's library applies.
_OF_THEMES = ("hide", "theme-names")
KEPT = ("accept", "replace", "apart", *_OF_THEMES)
# Texts that a player must not read in the address, however short they are.
_SECRET = ("passages",)


def script(page: str) -> str:
    return str(APP_DIR / "pages" / f"{page}.py")


def read(name: str) -> list[str]:
    here, given = visit.current(), st.query_params.get_all(name)
    if not given and name in KEPT and (value := kept.value(here.visitor, here.reference, name) or _brought().get(name)):
        here.recalled[name] = value
        return [value]
    try:
        if len(given) == 1 and given[0].startswith((_HELD, _HELD_LIST)):
            text = kept.held(here.visitor.store, given[0].partition("~")[2])
            return [text] if given[0].startswith(_HELD) else _as_list(text)
        return given
    except InputError as error:
        complain(f"A long text of this view is no longer here. {error}")
        del st.query_params[name]
        return read(name)


def read_among(name: str, options: Container[str]) -> list[str]:
    """With groups named as in the `options`. An address may give just the 1 of "rating 1", or a whole heading."""
    column = "".join(read("group"))
    named = {each: f"{value_noun(column)} {each.removeprefix(f'{column} ')}" for each in read(name)}
    return [label if label in options else each for each, label in named.items()]


def whole_number(name: str, among: range = range(10**_MOST_DIGITS)) -> int | None:
    """Such as the id of a document. None if the address has anything else there."""
    numbers = (int(each) for each in read(name) if each.isdecimal() and len(each) <= _MOST_DIGITS)
    return next((each for each in numbers if each in among), None)


def _brought() -> dict[str, str]:
    return st.session_state.setdefault("brought", {}).setdefault(visit.current().reference, {})


def remember_link() -> None:
    """The menu's links have none of `KEPT`, and those that came with somebody's link are in no library."""
    here = visit.current()
    for name in _OF_THEMES:
        if name in st.query_params and not kept.value(here.visitor, here.reference, name):
            _brought()[name] = "".join(read(name))


def write(name: str, values: Sequence[str], keep: Callable[[str], str] | None = None) -> None:
    """No values remove a setting. One of `KEPT` replaces the library's, unless `keep` says what becomes of that."""
    here = visit.current()
    if is_selection(name):
        for place in PLACES:
            write(place, [])
    try:
        if name in KEPT:
            _brought().pop(name, None)
            kept.change(here.visitor, here.reference, name, keep or (lambda old: "".join(values)))
        values = _shortened(values, name in _SECRET)
    except InputError as error:
        complain(f"What you typed is only in this page's address. {error}")
    if values:
        # Without a corpus in the address each page has its own sample, and only this one has these columns.
        if (is_filter(name) or name == "group") and "corpus" not in st.query_params:
            st.query_params["corpus"] = here.reference
        st.query_params[name] = values
    elif name in st.query_params:
        del st.query_params[name]


def write_all(settings: Mapping[str, Sequence[str]]) -> None:
    for name, values in settings.items():
        write(name, values)


def _shortened(values: Sequence[str], secret: bool = False) -> list[str]:
    """What is too long for an address goes in the library, under a name that is hard to guess."""
    here, is_short = visit.current(), len(values) <= _MOST_VALUES and len(urlencode({"": values}, True)) <= _LONGEST
    if is_short and not any(secret or value.startswith((_HELD, _HELD_LIST)) for value in values):
        return list(values)
    prefix, text = (_HELD, values[0]) if len(values) == 1 else (_HELD_LIST, json.dumps(list(values)))
    return [prefix + kept.hold(here.visitor, here.reference, text)]


def _as_list(text: str) -> list[str]:
    try:
        return [str(each) for each in json.loads(text)]
    except (ValueError, TypeError) as error:
        raise InputError("Its name in the address was changed.") from error


def query() -> Settings:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def whole_query() -> Settings:
    """With what this view took from the visitor's library, so that it is the same for anybody else."""
    return query() | {name: _shortened([value]) for name, value in visit.current().recalled.items()}


def is_filter(name: str) -> bool:
    return name in ("filter", "unique", "shortest", "theme") or name.startswith(("where.", "from.", "to."))


def is_selection(name: str) -> bool:
    return name in _SELECTION or is_filter(name)


def with_selection(settings: Query) -> Query:
    """Settings for another page, on what is selected now."""
    return {name: values for name, values in query().items() if is_selection(name)} | dict(settings)


def on_these_texts(settings: Query) -> Query:
    """The same, naming even a page's own sample, since another page may open on another."""
    return with_selection({"corpus": visit.current().reference, **settings})


def on_other_texts(reference: str) -> Query:
    """For the whole of another corpus, counted as these texts are."""
    return {name: values for name, values in query().items() if name in _COUNTING} | {"corpus": [reference]}


def follow_moves(page: str) -> None:
    """Bookmarks and stored links outlive the places of the views that they name."""
    settings = query()
    if page == "words" and settings.get("view") == ["keywords"]:
        go("telling", settings)
    elif page in ("predictions", "telling", "languages") and (column := settings.pop("by", None)):
        go(page, {"group": column, "step": "each", **settings})


def link(page: str, settings: Query) -> str:
    """Relative to the dashboard's own address."""
    return f"{page}?{urlencode(settings, doseq=True)}".removesuffix("?")


def links_here(changes: Callable[[str], Settings]) -> Callable[[str], str]:
    """Makes links to this view, each with the settings that a value `changes`."""
    page, settings = visit.current().page, query()
    return lambda value: link(page, settings | changes(value))


def go(page: str, settings: Query) -> None:
    """Open a view at the start of the next run. This works from a callback too."""
    st.session_state["destination"] = page, settings
