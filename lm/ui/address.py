"""Every view is an address: the page, the corpus, and each setting that differs from its default."""

import secrets
import threading
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from lm.paths import APP_DIR

Query = Mapping[str, str | Sequence[str]]
Settings = dict[str, list[str]]
_LONGEST = 1500
_HELD, _MOST_HELD = "held~", 50_000_000
_held: dict[str, str] = {}
_lock = threading.Lock()


def script(page: str) -> str:
    return str(APP_DIR / "pages" / f"{page}.py")


def read(name: str) -> list[str]:
    given = st.query_params.get_all(name)
    values = [_held.get(value, value) if value.startswith(_HELD) else value for value in given]
    if any(value.startswith(_HELD) for value in values):
        st.toast("A long text of this view is no longer in the server's memory. Paste or load it again.")
        write(name, [])
        return []
    return values


def write(name: str, values: Sequence[str]) -> None:
    """No values remove a setting. A text too long for an address is held in memory, under a name hard to guess."""
    if len(values) == 1 and len(urlencode({name: values[0]})) > _LONGEST:
        token = _HELD + secrets.token_hex(16)
        with _lock:
            _held[token], values = values[0], [token]
            while sum(map(len, _held.values())) > _MOST_HELD and len(_held) > 1:
                del _held[next(iter(_held))]
    if values:
        st.query_params[name] = values
    elif name in st.query_params:
        del st.query_params[name]


def query() -> Settings:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def with_corpus(settings: Query) -> Query:
    """Settings for another page, on the corpus that is chosen."""
    return {name: values for name, values in query().items() if name == "corpus"} | dict(settings)


def link(page: str, settings: Query) -> str:
    """Relative to the dashboard's own address."""
    return f"{page}?{urlencode(settings, doseq=True)}".removesuffix("?")


def go(page: str, settings: Query, message: str = "") -> None:
    """Open a view at the start of the next run. This works from a callback too."""
    st.session_state["destination"] = page, settings
    st.session_state["message"] = message
