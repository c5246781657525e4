"""A Finding on a page: the question, the answer, the chart, the table, and how it was computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from lm.export import images, tables
from lm.export.passages import passage_html
from lm.findings.finding import ROWS_SHOWN, Finding
from lm.findings.glossary import terms_in, terms_of
from lm.findings.wording import decimals
from lm.library import drafts
from lm.ui import downloads, visit
from lm.ui.cache import cached
from lm.ui.text import attempt, hint, paragraph

Files = Mapping[str, Callable[[], bytes]]
_ROW_HEIGHT = 35
# SVG marks can be read aloud one by one, but hundreds of them are slow to draw.
_MOST_SVG_MARKS = 150


@dataclass(frozen=True)
class Click:
    """What a click on a chart or table does. It is given the cell's text, or with `by_index`, its row's index."""

    act: Callable[[str], None]
    hint: str
    by_index: bool = False
    link: Callable[[str], str] | None = None
    """For the words of a passage, which are plain links."""


def show(
    finding: Finding, click: Click | None = None, rows: int = 8, table: bool = True, files: Files | None = None
) -> None:
    """Without `table`, the table is only a download, for Findings whose passage says it all. `files` are more CSVs."""
    without_font = cached(images.scripts_without_font, finding) if finding.chart else []
    here = visit.current()
    key = f"{here.page} finding {len(here.findings)}"
    here.findings.append(finding)
    heading = f'<h2 class="question">{escape(finding.title)}</h2>{paragraph(finding.sentence, "answer")}'
    st.html(heading + (passage_html(finding, click.link if click else None) if finding.passage else ""))
    click = click if finding.clickable else None
    if finding.chart:
        _chart(finding, click, key)
    if table and len(finding.table):
        _table(finding, click, rows, key)
    notes = [f"Source: {finding.source}", click.hint if click else ""]
    notes += ["The table shows a part of its rows; the downloads have them all."] * (table and finding.is_cut_short)
    hint(" ".join(notes))
    with st.container(horizontal=True, vertical_alignment="center"):
        _downloads(finding, files or {})
        if scripts := ", ".join(without_font):
            hint(f"This computer has no font for {scripts}, so the PNG will show boxes. The SVG keeps the text.")
        if st.button("Add to report", f"{key} add", icon=":material/playlist_add:", type="tertiary"):
            with attempt():
                drafts.add(here.visitor, [finding], here.reference)
                st.toast("Added. The Report page has your draft.")
    terms = "".join(f"<div><dt>{term}:</dt> <dd>{meaning}</dd></div>" for term, meaning in terms_of(finding).items())
    st.html(
        f'<details class="method"{" open" * (here.page == "shared")}><summary>How this is computed</summary>'
        f"{paragraph(finding.method)}{f'<dl>{terms}</dl>' * bool(terms)}</details>"
    )


def _chart(finding: Finding, click: Click | None, key: str) -> None:
    spec: dict[str, Any] = dict(finding.chart or {})
    if max(map(len, spec["datasets"].values())) > _MOST_SVG_MARKS:
        spec["usermeta"] = {"embedOptions": {"renderer": "canvas"}}
        spec["config"] = {"mark": {"aria": False}}
    # While its key and description stay the same, a chart takes new data in place, in half the time of a new chart.
    # A click changes the key, which clears the selection so that the same mark can be clicked again.
    key = f"{key} chart {st.session_state.get('marks clicked', 0)}"

    def picked() -> None:
        points = st.session_state[key]["selection"].get("pick")
        if click and points and points[0].get("pick"):
            st.session_state["marks clicked"] = st.session_state.get("marks clicked", 0) + 1
            click.act(str(points[0]["pick"]))

    listens = click and "params" in spec
    events: dict[str, Any] = {"key": key, "on_select": picked} if listens else {}
    st.vega_lite_chart(spec=spec, width="stretch", alt=f"Chart of the answer above. {finding.title}", **events)


def click_columns(table: pd.DataFrame, headings: Sequence[str], click: Click | None, key: str) -> dict[str, Any]:
    """Column settings that make the cells under these headings act on a click."""

    def clicked(heading: str) -> None:
        row = st.session_state[f"{key} {heading}"]["row"]
        if click and row < len(table):
            click.act(str(table.index[row] if click.by_index else table[heading].iloc[row]))

    return {
        heading: st.column_config.ButtonColumn(
            type="tertiary", alignment="left", on_click=clicked, args=(heading,), key=f"{key} {heading}"
        )
        for heading in headings
        if click and heading in table
    }


def _table(finding: Finding, click: Click | None, rows: int, key: str) -> None:
    shown = finding.table.head(ROWS_SHOWN)
    columns = {heading: _column(shown[heading]) for heading in shown} | click_columns(
        shown, finding.clickable, click, key
    )
    height = _ROW_HEIGHT * (min(len(shown), rows) + 1) + 3
    st.dataframe(
        shown, height=height, hide_index=True, column_config=columns, placeholder="", alt=f"Table. {finding.title}"
    )


def _column(values: pd.Series) -> Any:
    meaning = " ".join(terms_in(str(values.name)).values()) or None
    if values.dtype.kind in "iuf":
        return st.column_config.NumberColumn(help=meaning, format=f"%,.{decimals(values)}f")
    return st.column_config.TextColumn(help=meaning, alignment="right" if values.name == "Before" else None)


def _downloads(finding: Finding, files: Files) -> None:
    makers: dict[tuple[str, str], Callable[[], bytes]] = {}
    if len(finding.table):
        makers["CSV", "csv"] = lambda: tables.to_csv(finding.whole_table())
        makers["Excel", "xlsx"] = partial(tables.to_xlsx, finding)
    if finding.chart:
        makers["SVG", "svg"], makers["PNG", "png"] = partial(images.to_svg, finding), partial(images.to_png, finding)
    links = [downloads.link(label, finding.title, kind, make) for (label, kind), make in makers.items()]
    if links:
        downloads.offer(*links, *(downloads.link(label, label, "csv", make) for label, make in files.items()))
