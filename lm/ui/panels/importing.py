"""From files in the browser to a corpus in the library, by way of a preview."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from lm.corpus import editing, values
from lm.corpus.corpus import Corpus
from lm.corpus.grouping import distinct_names
from lm.corpus.reading import NothingReadError
from lm.corpus.sources import ReadOptions
from lm.findings.preview import Preview
from lm.findings.reliability import but_for_stock
from lm.findings.wording import counted, listed
from lm.languages.word_frequencies import LANGUAGES
from lm.library import corpora, edits
from lm.library.keys import Visitor
from lm.ui.panels import uploads
from lm.ui.panels.reading_choices import (
    Choices,
    ask_about_dates,
    heading_grid,
    name_control,
    offer_questions,
    offer_remedies,
    option_controls,
    speaker_list,
)
from lm.ui.panels.uploads import Tray
from lm.ui.state import actions, address, visit
from lm.ui.state.actions import Done
from lm.ui.widgets import controls, display
from lm.ui.widgets.text import attempt, hint, literal, say

_ROWS, _COLUMNS, _NOTES = 200, 50, 30


def preview(
    read: Callable[[ReadOptions], Preview],
    chosen: Choices,
    save: Callable[[Corpus], Done],
    button: str,
    named: bool = True,
) -> None:
    """Show how some files will be read, let the user change it, and `save` the corpus when they agree."""
    found, grids = None, {}
    with st.container(), attempt():
        try:
            found = read(chosen.options)
        except NothingReadError as error:
            grids = error.grids
            raise
        grids, chosen.tables = found.reading.grids, tuple(found.reading.tables.values())
        chosen.speakers = found.reading.speakers
        say(_summary(found), "answer")
        with st.container():  # Or the button would change its place, and be drawn twice for a moment.
            for caution in found.reading.cautions:
                say(caution, "caution")
            offer_questions(chosen)
            offer_remedies(chosen, found.reading.offers)
            speaker_list(chosen)
            ask_about_dates(chosen, found.reading.undecided_dates)
        with controls.row():
            if named:
                name_control(chosen, found.reading.corpus.name)
            if press := actions.button(button, type="primary", disabled=not found.words):
                press.do(partial(save, _named(found, chosen)))
    if not found:
        offer_questions(chosen)
        speaker_list(chosen)
    if not (found and found.of_counts and chosen.options == ReadOptions()):
        option_controls(chosen)
    heading_grid(chosen, grids)
    if found:
        _details(found)


def _named(found: Preview, chosen: Choices) -> Corpus:
    return replace(found.reading.corpus, name=chosen.name or found.reading.corpus.name)


def save_as_new(visitor: Visitor, corpus: Corpus, page: str) -> Done:
    saved = corpora.entry(visitor, corpora.add(visitor, corpus))
    return Done(f"Saved “{saved.name}”. Every page now looks at it.", page, saved.id)


def update(visitor: Visitor, corpus_id: str, edit: Callable[[Corpus], Corpus], change: str) -> None:
    """Edit a corpus as it is now, whatever another tab may have done to it since this one drew it."""
    entry = corpora.entry(visitor, corpus_id)
    corpora.update(visitor, entry, edit(visit.load(visitor, entry)), change)


def _save_upload(visitor: Visitor, tray: Tray, target: str, page: str, corpus: Corpus) -> Done:
    if target:
        done = Done(f"Added {counted(len(corpus), 'document')}.", page, target)
        # The new documents may get the ids of removed ones.
        edits.drop_inapplicable(visitor, target, visit.load(visitor, corpora.entry(visitor, target)))
        update(visitor, target, partial(editing.extended, more=corpus), done.message)
    else:
        done = save_as_new(visitor, corpus, page)
    tray.empty()
    return done


def upload(target: str = "") -> bool:
    """The drop zone for a new corpus or for more of the `target`, and the preview if it holds anything."""
    tray = uploads.drop_zone(target)
    if tray.sources:
        save = partial(_save_upload, visit.current().visitor, tray, target, "overview")
        preview(tray.read, tray.choices, save, "Add to this corpus" if target else "Save and explore", not target)
    return bool(tray.sources)


def remind() -> None:
    """On other pages, offer each upload that was not saved."""
    here, waiting = visit.current(), {target: each.tray for target, each in uploads.of_session().items()}
    for target, tray in waiting.items():
        if not tray.sources:
            continue
        names = {entry.id: entry.name for entry in corpora.entries(here.visitor)}
        if target and target not in names:
            tray.empty()
            continue
        if target:
            sentence = f"The documents for “{names[target]}” are not added yet."
            button, back = "Add them and look", ("library", {"corpus": target, "view": "add"})
        else:
            sentence = f"“{tray.name}” is not saved yet, so this page is not looking at it."
            button, back = "Save it and look", ("home", {})
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(literal(sentence), width="stretch")
            if press := actions.button(button, f"save upload {target}", type="primary"):
                with attempt():
                    corpus = _named(tray.read(tray.choices.options), tray.choices)
                    press.do(partial(_save_upload, here.visitor, tray, target, here.page, corpus))
            st.button("Back to it", f"back to upload {target}", on_click=address.go, args=back)
            st.button("Discard it", f"discard upload {target}", on_click=tray.empty)


def _summary(found: Preview) -> str:
    corpus = found.reading.corpus
    if found.of_counts:
        skipped = f" {counted(len(corpus.skipped), 'file')} skipped: see below." if len(corpus.skipped) else ""
        return found.of_counts + skipped
    if corpus.word_counts is not None:
        return (
            f"A word-frequency list: {counted(found.words, 'word')}, of which {len(corpus.word_counts):,} are "
            "different."
        )
    sizes = corpus.documents["label"].value_counts().sort_index()
    names = [f"{label} ({size:,})" for label, size in sizes.nlargest(6).sort_index().items()]
    if len(sizes) > 6:
        names.append(f"{len(sizes) - 6:,} more")
    labels = f"{counted(len(sizes), 'label')}: {listed(names)}" if len(sizes) else "no labels"
    sentence = f"Found {counted(len(corpus), 'document')}, {counted(found.words, 'word')} and {labels}."
    if not found.words:
        return f"{sentence} There are no words to count."
    if corpus.language:
        sentence += f" The text is in {LANGUAGES[corpus.language]}."
    else:
        sentence += " Its language is mixed, or could not be told."
    troubles = [
        f"{counted(len(rows), noun)} {verb}"
        for rows, noun, verb in [(corpus.skipped, "file", "skipped"), (found.duplicates, "duplicate", "found")]
        if len(rows)
    ]
    return f"{sentence} {listed(troubles)}: see below." if troubles else sentence


def _details(found: Preview) -> None:
    reading, corpus = found.reading, found.reading.corpus
    for name, reason in corpus.skipped.head(5).itertuples(index=False):
        say(f"Skipped {name}: {reason}", "caution")
    if len(corpus.skipped) > 5:
        st.dataframe(corpus.skipped.set_axis(["Skipped", "Why"], axis=1), hide_index=True, alt="Every skipped file")
    if len(twins := found.duplicates.head(_ROWS)):
        named = corpus.documents[corpus.documents["id"].isin([*twins["id"], *twins["duplicate_of"]])]
        names = distinct_names(named).set_axis(named["id"])
        pairs = [
            f"“{name}” is {'an exact' if kind == 'exact' else 'a near'} duplicate of “{other}”"
            for name, kind, other in zip(names[twins["id"]], twins["kind"], names[twins["duplicate_of"]], strict=True)
        ]
        rest = f" There are {len(found.duplicates):,} in all." if len(pairs) > 5 else ""
        say(
            f"{listed(pairs[:5])}.{rest} Duplicates are kept "
            "until you remove them in the Library. A classifier is never tested on one that trained it"
            f"{but_for_stock(corpus)}.",
            "caution",
        )
    encodings = pd.Series(reading.encodings).value_counts()
    files = listed(f"{name} ({counted(size, 'file')})" for name, size in encodings.items())
    read_as = f"Encoding: {files}." if set(encodings.index) - {"utf-8", "utf-8-sig"} else ""
    kinds = {column: values.kind(corpus.documents[column]) for column in corpus.metadata_columns}
    typed = [f"“{column}” holds {kind}s" for column, kind in kinds.items() if kind != "category"]
    if len(typed) > 8:
        typed[6:] = [f"{len(typed) - 6:,} more columns hold numbers or dates"]
    asked = [f"“{example}”" for example in reading.undecided_dates.values()]  # The preview has buttons for those.
    notes = [note for note in reading.notes if not any(each in note for each in asked)]
    hint(" ".join([read_as, f"{listed(typed)}." if typed else "", *notes[:_NOTES]]))
    if rest_of_notes := notes[_NOTES:]:
        with st.expander(f"{counted(len(rest_of_notes), 'more note')}"):
            hint(" ".join(rest_of_notes))
    if corpus.word_counts is not None:
        table = corpus.word_counts.head(_ROWS).set_axis(["Word", "Count"], axis=1)
    else:
        first = corpus.documents.iloc[:_ROWS, :_COLUMNS]
        table = display.first_documents(replace(corpus, documents=first), "First lines, as they will be counted", _ROWS)
        if hidden := corpus.documents.shape[1] - first.shape[1]:
            hint(f"Not shown here, but kept: {counted(hidden, 'more column')}.")
    st.dataframe(table, hide_index=True, placeholder="", alt="The first documents as they will be counted")
