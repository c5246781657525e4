"""The table in which a user turns down merges. The words that are kept apart stay with the corpus."""

import pandas as pd
import streamlit as st

from lm.findings.finding import ROWS_SHOWN, headed
from lm.ui.state import address, visit
from lm.ui.widgets import controls
from lm.ui.widgets.display import Click, click_columns
from lm.ui.widgets.text import hint
from lm.words.frequencies import containing

_SETTING = "apart"


def kept_apart() -> tuple[str, ...]:
    return tuple(" ".join(address.read(_SETTING)).split())


def review(merges: pd.DataFrame, click: Click | None) -> None:
    search, apart = controls.text("Find a word", "search", type="search", width=230), set(kept_apart())
    shown = containing(merges, search).head(ROWS_SHOWN)
    key = f"review {visit.current().reference} {hash((*shown['term'], *kept_apart()))}"

    def changed() -> None:
        ticks = {
            shown["term"].iloc[int(row)]: cells["Merge"] for row, cells in st.session_state[key]["edited_rows"].items()
        }

        def ticked(words: str) -> str:
            return " ".join(sorted(word for word in {*words.split(), *ticks} if not ticks.get(word)))

        # Only these words change in the library, where another tab may have kept others apart.
        words = ticked(" ".join(apart))
        address.write(_SETTING, [words] if words else [], ticked)

    table = shown.assign(merge=~shown["term"].isin(apart))
    table = headed(table, merge="Merge", term="Word", count="Count", into="Merged into", why="Why")
    st.container(key="editor").data_editor(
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
