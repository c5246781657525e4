"""The words that tell one label from another."""

import streamlit as st

from lm.findings import telling
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls, genre_choices
from lm.ui.widgets.display import show

_SCORES = {"log_ratio": "ratio", "z": "weighted log-odds"}
_SCORE_HELP = (
    "The ratio favours words that one side never uses. Weighted log-odds favour words with plenty of evidence."
)

with controls.tabs(top="Top words", all="Every word") as view:
    with controls.row():
        choice = genre_choices.choose(predicting=False)
    classifier = choice.classifier()
    labels = classifier.folds.labels
    with controls.row():
        label, against = labels[0], labels[1]
        if len(labels) > 2:
            label = controls.choice("Typical of", "of", controls.as_options(labels))
            others = controls.as_options([other for other in labels if other != label])
            against = controls.choice("Against", "against", {"": "all the others"} | others)
        score = controls.choice("Rank by", "score", _SCORES, help=_SCORE_HELP)
        if view == "top":
            number = controls.number("How many", "number", 20, 1, 100_000, step=10)
            names = not controls.switch(
                "Leave out names", "nameless", help="Names of characters and places tend to fill both lists."
            )
        else:
            search = controls.text("Find a word", "search", type="search", width=230)

    both, click = cached(telling.contrast, classifier, label, against or None), choices.word_click(choice.tokenizer)
    if view == "top":
        for side, column in enumerate(st.columns(2, gap="medium")):
            with column:
                show(cached(telling.top_words, both, side, number, score, names), click, rows=20)
    else:
        show(cached(telling.all_words, both, score, search), click)
