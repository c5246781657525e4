"""The controls of a preview, drawn from the fields of `ReadOptions`."""

import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

import pandas as pd
import streamlit as st

from lm.corpus.columns import Columns
from lm.corpus.sources import ReadOptions
from lm.corpus.values import typing_of
from lm.ui.widgets import controls
from lm.ui.widgets.text import say

_IN_VIEW = ("labels", "split")
_COLUMNS = ("text_column", "label_column", "name_column")


@dataclass(eq=False)
class Choices:
    """They outlive their widgets. `tables` are from the last reading that worked, and `name` is one that was typed."""

    values: dict[str, Any] = field(default_factory=lambda: asdict(ReadOptions()))
    tables: tuple[Columns, ...] = ()
    name: str = ""
    key: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**self.values)


def option_controls(chosen: Choices) -> None:
    """Those for columns come into view once a table has been read."""
    with controls.row():
        shown, more = controls.row(), st.popover("Cleaning and more", icon=":material/tune:")
    for option in fields(ReadOptions):
        offers_columns = option.name in _COLUMNS and bool(chosen.tables)
        with shown if option.name in _IN_VIEW or offers_columns else more:
            _control(chosen, option, _columns(chosen, option.name) if offers_columns else _closed_set(option))


def _columns(chosen: Choices, name: str) -> dict[str | None, str]:
    proposed = getattr(chosen.tables[0], name.removesuffix("_column"))
    headings = [heading for table in chosen.tables for heading in table.available] + [chosen.values[name]]
    options: dict[str | None, str] = {
        None: f"Proposed: {proposed or 'none'}" if chosen.values[name] is None else "Propose one"
    }
    options |= {heading: heading for heading in headings if heading}
    return options if name == "text_column" else options | {"": "None"}


def _closed_set(option: Any) -> dict[str | None, str]:
    options = option.metadata.get("choices", {})
    return {None: "No splitting", **options} if options and option.default is None else options


def _control(chosen: Choices, option: Any, options: dict[str | None, str]) -> None:
    title, value = option.metadata["title"], chosen.values[option.name]
    key = f"{chosen.key} {option.name} {hash(tuple(options.items()))}"

    def changed() -> None:
        new = st.session_state[key]
        chosen.values[option.name] = (new.strip() or None) if isinstance(new, str) and not options else new

    bound: dict[str, Any] = {"key": key, "help": option.metadata["help"], "on_change": changed}
    if options:
        place = list(options).index(value) if value in options else 0
        st.selectbox(title, list(options), place, options.__getitem__, width=230, **bound)
    elif isinstance(value, bool):
        st.checkbox(title, value, **bound)
    elif isinstance(value, int):
        st.number_input(title, 2, 100_000, value, width=230, **bound)
    else:
        st.text_input(title, value or "", width=230, **bound)


def ask_about_dates(chosen: Choices, undecided: Mapping[str, str]) -> None:
    """`undecided` has an example from each column in which the day cannot be told from the month."""
    if not undecided:
        return
    heading, example = next(iter(undecided.items()))
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        say(f"Which date is “{example}”, under “{heading}”? Until you say, that column is text and has no order.")
        for order in ("day-first", "month-first"):
            date = typing_of(pd.Series([example], dtype="str"), order).column[0]
            st.button(f"{date.day} {date:%B %Y}", order, on_click=_choose, args=(chosen, "dates", order))


def _choose(chosen: Choices, option: str, value: str) -> None:
    """The controls are replaced, since one in a closed popover would not learn of the value."""
    chosen.values[option], chosen.key = value, secrets.token_hex(4)


def name_control(chosen: Choices, proposed: str) -> None:
    key = f"{chosen.key} name {proposed}"

    def changed() -> None:
        chosen.name = st.session_state[key].strip()

    st.text_input("Name", chosen.name or proposed, 200, key, on_change=changed, width=330)
