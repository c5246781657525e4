"""Every view is an address: the page, the corpus, and each setting that differs from its default."""

import secrets
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

import streamlit as st

from lm.paths import APP_DIR

Query = Mapping[str, str | Sequence[str]]
_LONGEST = 1500
_HELD = "held:"


def script(page: str) -> str:
    return str(APP_DIR / "pages" / f"{page}.py")


def read(name: str) -> list[str]:
    held: dict[str, str] = st.session_state.setdefault("long values", {})
    return [
        held.get(value, value)
        for value in st.query_params.get_all(name)
        if value in held or not value.startswith(_HELD)
    ]


def write(name: str, values: Sequence[str]) -> None:
    """No values remove a setting. A text too long for an address is held in the session instead."""
    held: dict[str, str] = st.session_state.setdefault("long values", {})
    held.pop(st.query_params.get(name, ""), None)
    if len(values) == 1 and (len(urlencode({name: values[0]})) > _LONGEST or values[0].startswith(_HELD)):
        token = _HELD + secrets.token_hex(4)
        held[token], values = values[0], [token]
    if values:
        st.query_params[name] = values
    elif name in st.query_params:
        del st.query_params[name]


def query() -> dict[str, list[str]]:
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
