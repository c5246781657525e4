"""What surrounds every page: navigation, the corpus picker, the title and the Share button."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from lm.ui import address, idle, importing, rehearsal, sharing, tours, visit, warming
from lm.ui.text import attempt, literal

_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text('utf-8')}</style>"
_SCRIPT = f"<script>{Path(__file__).with_name('history.js').read_text('utf-8')}{warming.browser_script()}</script>"


class Page(NamedTuple):
    """`name` is the script in pages/ and its address. It opens on `sample` until a corpus is chosen.

    A page that only analyses a corpus can be `rehearsed`: run ahead of need, with nothing drawn.
    """

    name: str
    title: str
    sample: str = "shakespeare"
    listed: bool = True
    rehearsed: bool = True


@idle.awaited()
def run(sections: Mapping[str, Sequence[Page]]) -> None:
    pages = [page for section in sections.values() for page in section]
    scripts = {
        page: st.Page(address.script(page.name), title=page.title, url_path=page.name, default=page is pages[0])
        for page in pages
    }
    chosen = st.navigation(list(scripts.values()), position="hidden")
    page = next(page for page in pages if page.title == chosen.title)
    st.set_page_config(f"{page.title} · Corpuscope", "📚", "wide", "collapsed" if not page.listed else "auto")
    if destination := st.session_state.pop("destination", None):
        st.switch_page(address.script(destination[0]), query_params=destination[1])
    here = visit.begin(page.name, page.sample)
    st.html(_STYLE)
    with st.sidebar, attempt():
        _picker()
        _menu(sections, scripts)
        st.html(_SCRIPT, unsafe_allow_javascript=True)

    header = st.container(horizontal=True, vertical_alignment="center")
    header.title("Corpuscope" if page is pages[0] else page.title, anchor=False, width="stretch")
    with st.container():
        if message := st.session_state.pop("message", ""):
            st.toast(literal(message))
        tours.banner()
        if page is not pages[0]:
            importing.remind()
    with header.container(key="working", width="content").spinner("Working…", show_time=True), attempt():
        chosen.run()
    if page.rehearsed:
        rehearsal.look_ahead(here)
    if (
        here.findings
        and page.listed
        and not here.reference.startswith(visit.SHARED)
        and header.button("Share", icon=":material/share:")
    ):
        sharing.dialog()


def _picker() -> None:
    here, options = visit.current(), visit.available()
    st.session_state["corpus picker"] = here.reference if here.reference in options else None

    def picked() -> None:
        if reference := st.session_state["corpus picker"]:
            st.query_params.from_dict({"corpus": reference})

    sentence = "The texts that every page looks at. Add your own on the Home page."
    st.selectbox(
        "Corpus", list(options), format_func=options.__getitem__, key="corpus picker", help=sentence, on_change=picked
    )


def _menu(sections: Mapping[str, Sequence[Page]], scripts: Mapping[Page, st.Page]) -> None:
    """Each link carries the corpus, and the settings that its page last had for that corpus."""
    views = st.session_state.setdefault("views", {}).setdefault(st.query_params.get("corpus"), {})
    views[visit.current().page] = {name: values for name, values in address.query().items() if name != "tour"}
    with st.container(gap=None, key="menu"):
        for section, pages in sections.items():
            st.html(f'<p class="section">{section}</p>')
            for page in pages:
                if page.listed:
                    st.page_link(
                        scripts[page], query_params=address.with_corpus(views.get(page.name, {})), width="stretch"
                    )


def apologise(error: Exception) -> bool:
    """For a fault of ours. The traceback goes to the terminal and never to the page."""
    cause = (
        "The computer ran out of memory. Try a sample of the corpus."
        if isinstance(error, MemoryError)
        else "Try other settings."
    )
    st.error(f"Something went wrong in Corpuscope. Your texts are safe. {cause}")
    return True
