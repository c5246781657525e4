"""Every view is an address: the page, the corpus, and each setting that differs from its default."""

from collections.abc import Callable, Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from lm.errors import InputError
from lm.library import kept
from lm.paths import APP_DIR
from lm.ui.state import visit
from lm.ui.state.notices import complain

Query = Mapping[str, str | Sequence[str]]
Settings = dict[str, list[str]]
_LONGEST = 1500
_HELD = "held~"
# Word lists that belong to a corpus. Where an address has none, the one in the visitor's library applies.
KEPT = ("accept", "replace", "apart", "hide")


def script(page: str) -> str:
    return str(APP_DIR / "pages" / f"{page}.py")


def read(name: str) -> list[str]:
    here, given = visit.current(), st.query_params.get_all(name)
    if not given and name in KEPT and (value := kept.value(here.visitor, here.reference, name)):
        here.recalled[name] = value
        return [value]
    try:
        return [kept.held(here.visitor.store, each[len(_HELD) :]) if each.startswith(_HELD) else each for each in given]
    except InputError as error:
        complain(f"A long text of this view is no longer here. {error}")
        del st.query_params[name]
        return read(name)


def write(name: str, values: Sequence[str], keep: Callable[[str], str] | None = None) -> None:
    """No values remove a setting. One of `KEPT` replaces the library's, unless `keep` says what becomes of that."""
    here = visit.current()
    try:
        if name in KEPT:
            kept.change(here.visitor, here.reference, name, keep or (lambda old: "".join(values)))
        values = list(map(_shortened, values))
    except InputError as error:
        complain(f"What you typed is only in this page's address. {error}")
    if values:
        st.query_params[name] = values
    elif name in st.query_params:
        del st.query_params[name]


def _shortened(text: str) -> str:
    """A text too long for an address goes in the library, under a name that is hard to guess."""
    here = visit.current()
    if len(urlencode({"": text})) <= _LONGEST and not text.startswith(_HELD):
        return text
    return _HELD + kept.hold(here.visitor, here.reference, text)


def query() -> Settings:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def whole_query() -> Settings:
    """With what this view took from the visitor's library, so that it is the same for anybody else."""
    return query() | {name: [_shortened(value)] for name, value in visit.current().recalled.items()}


def with_corpus(settings: Query) -> Query:
    """Settings for another page, on the corpus that is chosen."""
    return {name: values for name, values in query().items() if name == "corpus"} | dict(settings)


def link(page: str, settings: Query) -> str:
    """Relative to the dashboard's own address."""
    return f"{page}?{urlencode(settings, doseq=True)}".removesuffix("?")


def go(page: str, settings: Query) -> None:
    """Open a view at the start of the next run. This works from a callback too."""
    st.session_state["destination"] = page, settings
