"""The drop zone, and the files that Streamlit holds in memory for it."""

from collections.abc import Iterable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lm.corpus.sources import Source

_FORMATS = "Text, Word, PDF, web pages, e-books, TEI, subtitles or spreadsheets. Folder names become labels."


def widget_key(name: str) -> str:
    """Saving moves on to fresh widgets."""
    return f"import {st.session_state.get('imports saved', 0)} {name}"


def start_afresh() -> None:
    st.session_state["imports saved"] = st.session_state.get("imports saved", 0) + 1


def _held() -> tuple[Any, str]:
    """Streamlit's store of uploads, and this session's name in it."""
    context: Any = get_script_run_ctx()
    return context.uploaded_file_mgr, context.session_id


def drop_zone() -> tuple[tuple[str, ...], list[Source]]:
    """Returns what tells these files from any others, and the files."""
    files_tab, folder_tab, paste_tab = st.tabs(["Files or a zip", "A folder", "Paste text"])
    files = files_tab.file_uploader(_FORMATS, accept_multiple_files=True, key=widget_key("files"))
    files = files + folder_tab.file_uploader(
        "Each folder inside it becomes a label.", accept_multiple_files="directory", key=widget_key("folder")
    )
    pasted = paste_tab.text_area("Your text", key=widget_key("pasted"))
    # The widgets hand out a fresh copy of each file on every run. Only the originals are kept.
    store, session = _held()
    ids = [file.file_id for file in files]
    sources = [Source(file.name, file.data) for file in store.get_files(session, ids)]
    if pasted.strip():
        sources.append(Source("Pasted text.txt", pasted.encode("utf-8", "replace")))
    return (*ids, pasted), sources


def release(files: Iterable[str]) -> None:
    """Streamlit would keep every upload for as long as the browser's tab is open."""
    store, session = _held()
    for file_id in files:
        store.remove_file(session, file_id)
