"""A Finding on a page: the question, the answer, the chart, the table, and how it was computed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from lm.corpus.corpus import Corpus
from lm.corpus.values import as_text
from lm.export import images, tables
from lm.export.lines import are_lines, lines_html
from lm.export.passages import passage_html
from lm.findings.direction import in_order
from lm.findings.finding import ROWS_SHOWN, Finding
from lm.findings.glossary import terms_in, terms_of
from lm.findings.wording import decimals
from lm.library import drafts
from lm.ui.state import actions, calls, visit
from lm.ui.state.actions import Done, Press
from lm.ui.widgets import file_links
from lm.ui.widgets.text import hint, move, paragraph

Files = Mapping[str, Callable[[], pd.DataFrame | bytes]]
_ROW_HEIGHT = 35
_LONGEST_PYTHON = 20_000
# SVG marks can be read aloud one by one, but hundreds of them are slow to draw.
_MOST_SVG_MARKS = 150


@dataclass(frozen=True)
class Click:
    """What a click on a chart or table does. It is given the cell's text, or with `by_index`, its row's index."""

    act: Callable[[str], None]
    hint: str
    by_index: bool = False
    link: Callable[[str], str] | None = None
    """For lines in context and the words of a passage, which are plain links."""


def show(
    finding: Finding, click: Click | None = None, rows: int = 8, table: bool = True, files: Files | None = None
) -> None:
    """Without `table`, the table is only a download, for Findings whose passage says it all. `files` are more CSVs."""
    key, python = _enter(finding)
    _result(finding, click, rows if table else 0, key)
    _keeping(finding, files or {}, key)
    _method(finding, visit.current().page == "shared", python)


def brief(finding: Finding, click: Click | None = None, opens: str = "", body: str = "", leads: bool = False) -> None:
    """For a page of many results: the question, the answer and the chart, with all else behind one small button.

    The question links to the address that it `opens`. `body` is HTML to follow the answer. One that `leads` is larger,
    and names the source for all.
    """
    key, python = _enter(finding)
    with st.container(gap="xxsmall", key=f"brief {key}"):
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            title = move(finding.title, opens) if opens else escape(in_order(finding.title))
            st.html(f'<h2 class="question{"" if leads else " small"}">{title}</h2>')
            with st.popover("More", type="tertiary"):
                _keeping(finding, {}, key)
                hint(f"Source: {finding.source}")
                _method(finding, True, python)
        source = paragraph(f"Source: {finding.source}", "quiet") if leads else ""
        st.html(paragraph(finding.sentence, "answer" if leads else "") + source + body)
        if finding.chart:
            _chart(finding, click, key)


def _enter(finding: Finding) -> tuple[str, str]:
    """Among those that the Share button passes on. Gives a key for its widgets, and its Python."""
    here, python = visit.current(), ""
    here.findings.append(finding)
    if here.page != "shared":  # Its reader has the results, and not the texts.
        python, here.corpora[finding] = calls.python(finding)
    return f"{here.page} finding {len(here.findings) - 1}", python


def _keeping(finding: Finding, files: Files, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        _downloads(finding, files)
        if finding.chart and (scripts := ", ".join(images.scripts_without_font(finding))):
            hint(f"This computer has no font for {scripts}, so the PNG will show boxes. The SVG keeps the text.")
        if press := actions.button("Add to report", f"{key} add", icon=":material/playlist_add:", type="tertiary"):
            add_to_report(press, [finding])


def preview(findings: Sequence[Finding], key: str) -> None:
    """Findings as their reader will see them, with nothing to press."""
    for place, finding in enumerate(findings):
        _result(finding, None, 8, f"{key} {place}")
        _method(finding, False)


def add_to_report(press: Press, findings: Sequence[Finding]) -> None:
    here = visit.current()

    def add() -> Done:
        copies = list(map(here.for_readers, findings))
        if not drafts.add(here.visitor, copies, here.reference):
            return Done("This is in your report already.")
        if any(copy.quotes for copy in copies):
            return Done("Added. It quotes the text or names rare words of it, and your report will too.")
        return Done("Added. The Report page has your draft.")

    press.do(add)


def first_documents(corpus: Corpus, heading: str, rows: int = 200) -> pd.DataFrame:
    """A table to show, with the opening of each text under the `heading`."""
    first = corpus.documents.head(rows)
    first = first.apply(lambda column: as_text(column, padded=False))  # Or a year would have a comma.
    table = first.assign(text=first["text"].str[:2000].str.split().str.join(" ").str[:250]).drop(columns="id")
    # The spaces keep these apart from any column of the same name.
    return table.rename(columns={"name": "Document ", "label": "Label ", "text": f"{heading} "})


def _result(finding: Finding, click: Click | None, rows: int, key: str) -> None:
    heading = f'<h2 class="question">{escape(in_order(finding.title))}</h2>{paragraph(finding.sentence, "answer")}'
    st.html(heading + (passage_html(finding, click.link if click else None) if finding.passage else ""))
    click = click if finding.clickable else None
    if finding.chart:
        _chart(finding, click, key)
    if rows and are_lines(finding.table):
        st.html(lines_html(finding.table, ROWS_SHOWN, click.link if click else None))
    elif rows and len(finding.table):
        _table(finding, click, rows, key)
    notes = [
        f"Source: {finding.source}" if finding.source else "",
        click.hint if click and (finding.chart or len(finding.table)) else "",
    ]
    if rows and finding.is_cut_short:
        notes.append("The table shows a part of its rows; the downloads have them all.")
    hint(" ".join(notes))


def _method(finding: Finding, is_open: bool, python: str = "") -> None:
    terms = "".join(f"<div><dt>{term}:</dt> <dd>{meaning}</dd></div>" for term, meaning in terms_of(finding).items())
    st.html(
        f'<details class="method"{" open" if is_open else ""}><summary>How this is computed</summary>'
        f"{paragraph(finding.method)}{f'<dl>{terms}</dl>' if terms else ''}{_again(finding, python)}</details>"
    )


def _again(finding: Finding, python: str) -> str:
    if not python:
        return ""
    if len(python) > _LONGEST_PYTHON:
        link = file_links.link("Download it", finding.title, "py", python.encode)
        body = f"<p>It holds a long text or list. {link}</p>"
    else:
        body = f'<p>Click the lines to select them.</p><pre tabindex="0" dir="ltr">{escape(python)}</pre>'
    return f"<details><summary>Do it again in Python</summary>{body}</details>"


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
    columns = {heading: column_style(shown[heading]) for heading in shown} | click_columns(
        shown, finding.clickable, click, key
    )
    height = _ROW_HEIGHT * (min(len(shown), rows) + 1) + 3
    st.dataframe(
        shown, height=height, hide_index=True, column_config=columns, placeholder="", alt=f"Table. {finding.title}"
    )


def column_style(values: pd.Series) -> Any:
    meaning = " ".join(terms_in(str(values.name)).values()) or None
    if values.dtype.kind in "iuf":
        return st.column_config.NumberColumn(help=meaning, format=f"%,.{decimals(values)}f")
    return st.column_config.TextColumn(help=meaning)


def _downloads(finding: Finding, files: Files) -> None:
    makers: dict[tuple[str, str], Callable[[], bytes]] = {}
    fits_excel = tables.fits_excel(finding)
    if len(finding.table):
        makers["CSV", "csv"] = partial(tables.whole_csv, finding)
    if len(finding.table) and fits_excel:
        makers["Excel", "xlsx"] = partial(tables.to_xlsx, finding)
    if finding.chart:
        makers["SVG", "svg"], makers["PNG", "png"] = partial(images.to_svg, finding), partial(images.to_png, finding)
    links = [file_links.link(label, finding.title, kind, make) for (label, kind), make in makers.items()]
    links += [
        file_links.link(label, label, "csv", partial(tables.other_csv, make, finding)) for label, make in files.items()
    ]
    if finding.chart:
        name = f"{finding.title[:50]} for print"
        pictures = [("SVG", "svg", images.to_svg), ("PNG", "png", images.to_png)]
        both = [
            file_links.link(f"{label} for print", name, kind, partial(make, finding, images.PRINT))
            for label, kind, make in pictures
        ]
        links.append(
            f'<details class="print"><summary title="In grey, {images.PRINT.width:g} mm wide, without the question">'
            f'For print</summary><div class="downloads">{" ".join(both)}</div></details>'
        )
    if links:
        file_links.offer(*links)
    if not fits_excel:
        hint(f"With {finding.rows:,} rows, this table is too large for an Excel file. Take the CSV.")
