"""The words that tell one label from another, or one text from another."""

import streamlit as st

from lm.errors import InputError
from lm.findings import phrases, telling
from lm.findings.series import against
from lm.genres.folds import known_labels
from lm.ui.state import selection, visit
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls, genre_choices, search_box
from lm.ui.widgets.display import show

_SCORES = {"log_ratio": "ratio", "z": "weighted log-odds"}
_SCORE_HELP = (
    "The ratio favours words that one side never uses. Weighted log-odds favour words with plenty of evidence."
)
_NAMES_HELP = "Names of characters and places tend to fill both lists."


def between_labels(top: bool) -> None:
    with controls.row():
        choice = genre_choices.choose(predicting=False)
    classifier = choice.classifier()
    labels = classifier.folds.labels
    with controls.row():
        label, other = labels[0], labels[1]
        if len(labels) > 2:
            label = controls.choice("Typical of", "of", controls.as_options(labels))
            others = controls.as_options([each for each in labels if each != label])
            other = controls.choice("Against", "against", {"": "all the others"} | others)
        score = controls.choice("Rank by", "score", _SCORES, help=_SCORE_HELP)
        if top:
            number = controls.number("How many", "number", 20, 1, 100_000, step=10)
            names = not controls.switch("Leave out names", "nameless", help=_NAMES_HELP)
        else:
            search = search_box.ask("Find a word", "search", width=230)
    if not top:
        search_box.examples("search", phrases=False)
    both, click = cached(telling.contrast, classifier, label, other or None), choices.word_click()
    if not top:
        return show(cached(telling.all_words, both, score, search), click)
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            show(cached(telling.top_words, both, side, number, score, names), click, rows=20)
    return None


def keywords() -> None:
    options = choices.text_options()
    with controls.row():
        labels = known_labels(selection.corpus())
        first_label = next((f"label:{each}" for each in labels if f"label:{each}" in options), None)
        text = controls.choice("Keywords of", "of", options, first_label)
        is_part = text.startswith("label:") and len(labels) > 1
        others = {"rest": "the rest"} if is_part else {"": "choose a text"}
        others |= {each: title for each, title in options.items() if each != text}
        # The default must not depend on what else is in the library. Samples are the same for everybody.
        sample = "shakespeare" if visit.current().reference == "state-of-the-union" else "state-of-the-union"
        usual = f"corpus:{sample}" if not is_part and selection.corpus().language == "en" else None
        if is_part and len(labels) == 2:
            usual = next((f"label:{each}" for each in labels if f"label:{each}" in others), None)
        reference = controls.choice("Against", "against", others, usual)
        stop_list, search = choices.stop_list(), search_box.ask("Search", "search", width=180)
        with controls.settings():
            own = choices.own_stop_words()
    search_box.examples("search", phrases=False)
    if not reference:
        raise InputError("Choose a text in the same language to compare with, under Against.")
    hidden = choices.hidden_words(selection.tokens(), stop_list, own)
    other = choices.text_series(choices.WHOLE if reference == "rest" else reference)
    pair = cached(against, choices.text_series(text), other, subtract=reference == "rest")
    show(cached(phrases.keywords, pair, hidden, search), choices.word_click())


with controls.tabs(top="Top words", all="Every word", keywords="Keywords") as view:
    if view == "keywords":
        keywords()
    else:
        between_labels(top=view == "top")
