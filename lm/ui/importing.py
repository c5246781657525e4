"""From files in the browser to a corpus in the library, by way of a preview."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import pandas as pd
import streamlit as st

from lm import progress
from lm.corpus.corpus import Corpus
from lm.corpus.duplicates import find_duplicates
from lm.corpus.reading import Reading, read_sources
from lm.corpus.sources import ReadOptions, Source
from lm.errors import InputError
from lm.findings.wording import counted, listed
from lm.library import corpora
from lm.tokens.tokenize import count_words
from lm.ui import address, controls, visit, waiting
from lm.ui.text import attempt, hint, literal, say
from lm.ui.uploads import release, start_afresh, widget_key

_IN_VIEW = ("labels", "split")
_COLUMNS = ("text_column", "label_column", "name_column")
_ROWS = 200


@dataclass(frozen=True)
class Preview:
    files: tuple[str, ...]
    options: ReadOptions
    reading: Reading
    words: int
    duplicates: pd.DataFrame


def _option(option: Any, start: ReadOptions, key: str, columns: Sequence[str] = (), proposed: str | None = None) -> Any:
    title, sentence, value = option.metadata["title"], option.metadata["help"], getattr(start, option.name)
    choices = option.metadata.get("choices") or controls.as_options(columns)
    if columns and option.name != "text_column":
        choices[""] = "None"
    if choices:
        unset = f"Proposed: {proposed or 'none'}" if columns else "No splitting"
        choices = ({None: unset} if option.default is None else {}) | choices
        place = list(choices).index(value) if value in choices else 0
        return st.selectbox(title, list(choices), place, choices.__getitem__, key, sentence, width=230)
    if isinstance(value, bool):
        return st.checkbox(title, value, key, sentence)
    if isinstance(value, int):
        return st.number_input(title, 2, 100_000, value, key=key, help=sentence, width=230)
    return st.text_input(title, value or "", key=key, help=sentence, width=230).strip() or None


def _options(start: ReadOptions, files: tuple[str, ...], last: Preview | None) -> ReadOptions:
    """The controls, drawn from the fields of `ReadOptions`. Those for columns appear once a table has been read."""
    tables = list(last.reading.tables.values()) if last else []
    columns = list(dict.fromkeys(heading for table in tables for heading in table.available))
    chosen = {}
    with controls.row():
        shown, more = controls.row(), st.popover("Cleaning and more", icon=":material/tune:")
    for option in fields(ReadOptions):
        name, key = option.name, widget_key(f"{hash(files)} {option.name}")
        with shown if name in _IN_VIEW or (name in _COLUMNS and tables) else more:
            if name in _COLUMNS and tables:
                chosen[name] = _option(option, start, key, columns, getattr(tables[0], name.removesuffix("_column")))
            else:
                chosen[name] = _option(option, start, key + " typed")
    return ReadOptions(**chosen)


def _read(files: tuple[str, ...], sources: Sequence[Source], options: ReadOptions) -> Preview:
    def read() -> Preview:
        with progress.stages(4, 1, 1) as next_stage:
            reading = read_sources(sources, options)
            next_stage()
            listed_counts = reading.corpus.word_counts
            words = count_words(reading.corpus) if listed_counts is None else listed_counts["count"].sum()
            next_stage()
            return Preview(files, options, reading, int(words), find_duplicates(reading.corpus))

    return waiting.wait_for(read)


def preview(
    files: tuple[str, ...],
    sources: Sequence[Source],
    save: Callable[[Corpus], None],
    button: str,
    start: ReadOptions = ReadOptions(),
    named: bool = True,
) -> None:
    """Show how the files will be read, let the user change it, and `save` the corpus when they agree."""
    last: Preview | None = st.session_state.get("preview")
    last = last if last and last.files == files else None
    top, options_place = st.container(), st.container()
    if last is None:
        # A first reading finds the columns that the controls offer. If it fails, the one below says why.
        try:
            with top:
                last = st.session_state["preview"] = _read(files, sources, start)
        except InputError:
            st.session_state.pop("preview", None)
    with options_place:
        options = _options(start, files, last)
    with top:
        if last is None or last.options != options:
            last = st.session_state["preview"] = _read(files, sources, options)
        corpus = last.reading.corpus
        say(_summary(last), "answer")
        with controls.row():
            name = (
                st.text_input("Name", corpus.name, 200, widget_key(f"{hash(files)} name"), width=330)
                if named
                else corpus.name
            )
            pressed = st.button(button, type="primary", disabled=not last.words)
        if pressed:
            _finish(save, replace(corpus, name=name))
    _details(last)


def _finish(save: Callable[[Corpus], None], corpus: Corpus) -> None:
    with attempt():
        with st.spinner("Saving…"):
            save(corpus)
        discard()
        start_afresh()
        st.rerun()


def discard() -> None:
    if last := st.session_state.pop("preview", None):
        release(last.files)


def save_as_new(corpus: Corpus, page: str = "zipf") -> None:
    reference = corpora.add(visit.current().visitor, corpus)
    address.go(page, {"corpus": reference}, f"Saved “{corpus.name}”. Every page now looks at it.")


def remind() -> None:
    """On other pages, offer an upload that was previewed and never saved."""
    last: Preview | None = st.session_state.get("preview")
    page = visit.current().page
    if last and last.words and page != "library":
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(
                literal(f"“{last.reading.corpus.name}” is not saved yet, so this page is not looking at it."),
                width="stretch",
            )
            if st.button("Save it and look", type="primary"):
                _finish(lambda corpus: save_as_new(corpus, page), last.reading.corpus)
            st.button("Discard it", on_click=discard)


def _summary(found: Preview) -> str:
    corpus = found.reading.corpus
    if corpus.word_counts is not None:
        return (
            f"A word-frequency list: {counted(found.words, 'word')}, of which {len(corpus.word_counts):,} are "
            "different."
        )
    sizes = corpus.documents["label"].value_counts().sort_index()
    names = [f"{label} ({size:,})" for label, size in sizes.head(6).items()] + [f"{len(sizes) - 6:,} more"] * (
        len(sizes) > 6
    )
    labels = f"{counted(len(sizes), 'label')}: {listed(names)}" if len(sizes) else "no labels"
    troubles = [
        f"{counted(len(rows), noun)} {verb}"
        for rows, noun, verb in [(corpus.skipped, "file", "skipped"), (found.duplicates, "duplicate", "found")]
        if len(rows)
    ]
    ending = " There are no words to count." if not found.words else f" {listed(troubles)}: see below." * bool(troubles)
    return f"Found {counted(len(corpus), 'document')}, {counted(found.words, 'word')} and {labels}.{ending}"


def _details(found: Preview) -> None:
    reading, corpus = found.reading, found.reading.corpus
    for name, reason in corpus.skipped.head(5).itertuples(index=False):
        say(f"Skipped {name}: {reason}", "caution")
    if len(corpus.skipped) > 5:
        st.dataframe(corpus.skipped.set_axis(["Skipped", "Why"], axis=1), hide_index=True, alt="Every skipped file")
    if len(twins := found.duplicates.head(_ROWS)):
        originals = twins["duplicate_of"].map(corpus.documents.set_index("id")["name"])
        pairs = [
            f"“{name}” is {'an exact' if kind == 'exact' else 'a near'} duplicate of “{other}”"
            for name, kind, other in zip(twins["name"], twins["kind"], originals, strict=True)
        ]
        rest = [f"there are {len(found.duplicates) - 5:,} more"] * (len(pairs) > 5)
        say(
            f"{listed(pairs[:5] + rest)}. Duplicates are kept, but a classifier is never tested on one that trained "
            "it.",
            "caution",
        )
    encodings = pd.Series(reading.encodings).value_counts()
    read_as = f"Encoding: {listed(f'{name} ({size:,})' for name, size in encodings.items())}." * bool(len(encodings))
    hint(" ".join([read_as, *reading.notes]))
    if corpus.word_counts is not None:
        table = corpus.word_counts.head(_ROWS).set_axis(["Word", "Count"], axis=1)
    else:
        first = corpus.documents.head(_ROWS)
        table = first.assign(text=first["text"].str[:2000].str.split().str.join(" ").str[:250]).drop(columns="id")
        table = table.rename(
            columns={"name": "Document ", "label": "Label ", "text": "First lines, as they will be counted"}
        )
    st.dataframe(table, hide_index=True, placeholder="", alt="The first documents as they will be counted")
