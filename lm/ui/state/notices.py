"""What the user is to be told. It waits for the end of a run, so a callback or a change of page cannot lose it."""

from typing import NamedTuple

import streamlit as st


class Notice(NamedTuple):
    text: str
    is_failure: bool


def waiting() -> list[Notice]:
    notices: list[Notice] = st.session_state.setdefault("notices", [])
    return notices


def tell(text: str) -> None:
    waiting().append(Notice(text, False))


def complain(text: str) -> None:
    """For something that the user did and that failed."""
    waiting().append(Notice(text, True))
