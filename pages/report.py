"""Put Findings together into one file to pass on."""

from collections.abc import Callable

import streamlit as st

from lm.export.report import to_html
from lm.findings.overview import overview
from lm.library import drafts
from lm.ui import downloads, visit
from lm.ui.cache import cached
from lm.ui.text import attempt, hint, say

_UNTITLED = "A Corpuscope report"
visitor = visit.current().visitor


def edit(change: Callable[..., None], *arguments: int, widget: str | None = None) -> None:
    with attempt():
        change(visitor, *arguments, *([st.session_state[widget]] if widget else []))


def draft_html() -> bytes:
    """Read when the link is followed, so that a note typed just before the click is in the file."""
    items = drafts.items(visitor)
    findings = [drafts.finding(visitor, item) for item in items]
    return to_html(drafts.title(visitor) or _UNTITLED, findings, [item.note for item in items])


say("A report is one file that opens in any browser, offline and on a phone. It prints to PDF too.", "answer")
with attempt():
    corpus = visit.corpus()
    st.header("The full report", anchor=False)
    hint(f"Every main result for “{corpus.name}”, at the usual settings and with no passages of the text.")
    with st.container(horizontal=True, vertical_alignment="center"):
        downloads.offer(
            downloads.link(
                "Download the full report", corpus.name, "html", lambda: to_html(corpus.name, overview(corpus))
            )
        )
        if st.button("Add it to my draft", icon=":material/playlist_add:", type="tertiary"):
            drafts.add(visitor, cached(overview, corpus))

st.header("Your draft", anchor=False)
items = drafts.items(visitor)
if not items:
    hint("It is empty. Press “Add to report” under any result, on any page.")
else:
    title = st.text_input(
        "Title",
        drafts.title(visitor),
        200,
        "title",
        placeholder=_UNTITLED,
        on_change=lambda: edit(drafts.set_title, widget="title"),
    )
    downloads.offer(downloads.link("Download my report", title or "report", "html", draft_html))
for place, item in enumerate(items):
    finding = drafts.finding(visitor, item)
    with st.container(border=True):
        say(f"{place + 1}. {finding.title}", "answer")
        hint(f"{finding.sentence} {finding.source}" + " This one quotes the text." * finding.quotes)
        note = f"note {item.id}"
        st.text_area(
            "Your note",
            item.note,
            68,
            key=note,
            on_change=edit,
            args=(drafts.set_note, item.id),
            kwargs={"widget": note},
        )
        with st.container(horizontal=True):
            st.button("Move up", f"up {item.id}", disabled=place == 0, on_click=edit, args=(drafts.move, item.id, -1))
            st.button(
                "Move down",
                f"down {item.id}",
                disabled=item is items[-1],
                on_click=edit,
                args=(drafts.move, item.id, 1),
            )
            st.button("Remove", f"remove {item.id}", on_click=edit, args=(drafts.remove, item.id))
