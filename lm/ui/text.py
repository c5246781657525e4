"""Users' text stays text. Streamlit reads most labels as Markdown, so anything that a user wrote goes through here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

import streamlit as st

from lm.errors import InputError


def literal(text: str) -> str:
    """Markdown that shows the text as it is."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text).replace("\n", "  \n")


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def say(text: str, style: str = "") -> None:
    st.html(paragraph(text, style))


def hint(text: str) -> None:
    say(text, "quiet")


def complain(message: str) -> None:
    """For something that the user did and that failed. It stays in view, wherever the page is scrolled."""
    st.toast(literal(message), icon=":material/error:", duration="infinite")


@contextmanager
def attempt() -> Iterator[None]:
    """A request that cannot be met says why, and the rest of the page goes on."""
    try:
        yield
    except InputError as error:
        st.info(literal(str(error)), icon=":material/info:")
