"""The parts of the Library page that change or copy one corpus."""

from dataclasses import replace

import streamlit as st

from lm.corpus import editing
from lm.corpus.archive import to_zip
from lm.corpus.corpus import Corpus
from lm.errors import InputError
from lm.findings.wording import counted
from lm.library import corpora, parquet
from lm.library.corpora import Entry
from lm.ui import address, cache, controls, downloads, importing, visit
from lm.ui.text import attempt, hint, say
from lm.ui.uploads import drop_zone

_EDITABLE_ROWS = 2000


def own_entry() -> Entry:
    here = visit.current()
    if here.reference in visit.SAMPLE_TITLES or here.reference.startswith(visit.SHARED):
        raise InputError(
            "Only your own corpora can be changed. Choose one as the corpus, or save a copy of this one under “Take "
            "a part”."
        )
    return corpora.entry(here.visitor, here.reference)


def _done(message: str, **settings: str) -> None:
    address.go("library", address.with_corpus(settings), message)
    st.rerun()


def _update(entry: Entry, corpus: Corpus, message: str) -> None:
    with st.spinner("Saving…"):
        corpora.update(visit.current().visitor, entry, corpus)
    _done(message, view="labels")


def basics() -> None:
    corpus = visit.corpus()
    downloads.offer(downloads.link("Download as a zip", corpus.name, "zip", lambda: to_zip(corpus)))
    entry = own_entry()
    with controls.row():
        name = st.text_input("Name", entry.name, 200, width=330)
        if st.button("Rename"):
            corpora.rename(visit.current().visitor, entry.id, name)
            _done("Renamed.")
        if st.button("Delete…", icon=":material/delete:"):
            _confirm_delete(entry)


@st.dialog("Delete this corpus?")
def _confirm_delete(entry: Entry) -> None:
    say(
        f"“{entry.name}” and its original files will be removed from the disk. Its shared links will stop working, "
        "and its passages will leave your report. This cannot be undone."
    )
    if st.button("Delete for good", type="primary"):
        with attempt():
            visitor = visit.current().visitor
            files = [visitor.store.path(entry.file), *corpora.original_files(visitor, entry.id)]
            corpora.delete(visitor, entry.id)
            cache.forget(files.__contains__)
            address.go("library", {}, f"Deleted “{entry.name}”.")
            st.rerun()


def labels() -> None:
    entry, corpus = own_entry(), _with_documents()
    if corpus.metadata_columns:
        with controls.row():
            column = st.selectbox("Take the labels from a column", corpus.metadata_columns, width=260)
            if st.button("Use this column"):
                _update(
                    entry,
                    editing.relabelled(corpus, column),
                    "The labels are changed. The old ones are kept as a column.",
                )
    documents, search = corpus.documents.drop(columns="text").set_index("id"), ""
    if len(documents) > _EDITABLE_ROWS:
        search = st.text_input(f"Find documents by name. The table shows up to {_EDITABLE_ROWS:,}.")
        documents = documents[documents["name"].str.contains(search, case=False, regex=False)].head(_EDITABLE_ROWS)
    hint("Double-click a label to change it, or paste a column of labels from a spreadsheet.")
    fixed, key = [column for column in documents if column != "label"], f"labels of {entry.file} {search}"
    edited = st.data_editor(
        documents, hide_index=True, disabled=fixed, key=key, placeholder="", alt="The documents and their labels"
    )
    changed = edited["label"][edited["label"].fillna("") != documents["label"].fillna("")]
    if st.button(f"Save {counted(len(changed), 'change')}", type="primary", disabled=changed.empty):
        _update(entry, editing.with_labels(corpus, changed), "The labels are saved.")


def add_documents() -> None:
    entry, corpus = own_entry(), _with_documents()
    files, sources = drop_zone()

    def save(more: Corpus) -> None:
        corpora.update(visit.current().visitor, entry, editing.extended(corpus, more))
        address.go("library", address.with_corpus({}), f"Added {counted(len(more), 'document')}.")

    if sources:
        importing.preview(files, sources, save, "Add to this corpus", named=False)


def read_again() -> None:
    entry = own_entry()
    files = corpora.original_files(visit.current().visitor, entry.id)
    uploads = [cache.cached(parquet.read_originals, file) for file in files]
    if not uploads:
        raise InputError("This corpus was made from another one, so it has no original files of its own.")
    hint(
        "The original files are kept. Read them with other cleaning or splitting, and the result is saved beside "
        "this corpus."
    )
    names = [f"{place + 1}. {upload.sources[0].path}" for place, upload in enumerate(uploads)]
    place = names.index(st.selectbox("Upload", names)) if len(uploads) > 1 else 0
    importing.preview(
        (entry.id, str(place)), uploads[place].sources, _save_copy, "Save as a new corpus", uploads[place].options
    )


def _save_copy(corpus: Corpus) -> None:
    importing.save_as_new(corpus, "library")


def _with_documents() -> Corpus:
    corpus = visit.corpus()
    if corpus.word_counts is not None:
        raise InputError("A word-frequency list has no documents.")
    return corpus


def take_part() -> None:
    corpus = _with_documents()
    hint("Keep some of the documents, or draw a random sample. The result is saved as a new corpus.")
    with controls.row():
        column = st.selectbox("Keep documents by", ["label", "name", *corpus.metadata_columns], width=230)
        values = corpus.documents[column]
        if values.dtype.kind in "iuf" and values.nunique() > 1:
            low, high = values.min().item(), values.max().item()
            kept = values.between(
                st.number_input("From", value=low, width=150), st.number_input("To", value=high, width=150)
            )
        else:
            texts = values.astype("str")
            wanted = st.multiselect(
                "With these values", texts.value_counts().index[:5000].sort_values(), placeholder="any"
            )
            kept = texts.isin(wanted) | (not wanted)
    with controls.row():
        unit = st.selectbox("Then draw at random", ["nothing", "documents", "lines"], width=230)
        size = st.number_input(
            "How many", 1, None, 5000 if unit == "lines" else 10, disabled=unit == "nothing", width=150
        )
        seed = st.number_input(
            "Seed", 0, None, 1, disabled=unit == "nothing", help="The same seed draws the same sample.", width=150
        )
    say(f"{counted(kept.sum(), 'document')} of {len(corpus):,} {'matches' if kept.sum() == 1 else 'match'}.")
    with controls.row():
        name = st.text_input("Name", f"{corpus.name}, a part", 200, width=330)
        if st.button("Save as a new corpus", type="primary", disabled=not kept.any()):
            part = corpus.select(kept)
            with st.spinner("Saving…"):
                _save_copy(
                    replace(
                        part if unit == "nothing" else editing.random_sample(part, size, seed, unit == "lines"),
                        name=name,
                    )
                )
            st.rerun()
