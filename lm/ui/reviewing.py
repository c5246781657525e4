"""The table in which a user turns down merges. The address holds the words that are kept apart."""

import pandas as pd
import streamlit as st

from lm.findings.finding import ROWS_SHOWN, headed
from lm.ui import address, controls
from lm.ui.display import Click, click_columns
from lm.ui.text import hint
from lm.words.frequencies import containing

_SETTING = "apart"


def kept_apart() -> tuple[str, ...]:
    return tuple(" ".join(address.read(_SETTING)).split())


def review(merges: pd.DataFrame, click: Click | None) -> None:
    search, apart = controls.text("Find a word", "search", type="search", width=230), set(kept_apart())
    shown = containing(merges, search).head(ROWS_SHOWN)
    key = f"review {hash((*shown['term'], *kept_apart()))}"

    def changed() -> None:
        for row, cells in st.session_state[key]["edited_rows"].items():
            (apart.discard if cells["Merge"] else apart.add)(shown["term"].iloc[int(row)])
        address.write(_SETTING, [" ".join(sorted(apart))] * bool(apart))

    table = shown.assign(merge=~shown["term"].isin(apart))
    table = headed(table, merge="Merge", term="Word", count="Count", into="Merged into", why="Why")
    st.data_editor(
        table,
        hide_index=True,
        column_config=click_columns(table, ("Word", "Merged into"), click, key),
        disabled=table.columns[1:],
        key=key,
        on_change=changed,
        alt="Proposed merges",
    )
    hint(
        f"Untick a word to keep it apart, or click it to read it in context. The table shows {len(shown):,} of "
        f"{len(merges):,}."
    )
