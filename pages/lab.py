"""Try smoothing methods and orders, shrink a model, and look inside it."""

import streamlit as st

from lm.findings import defaults, lab
from lm.ngrams.arpa import check_arpa, to_arpa
from lm.ngrams.counts import count
from lm.ngrams.experiments import LAST_FIFTH, growing_splits, split_counts, without_rare_words
from lm.ngrams.model import smooth
from lm.ui.state import address, selection
from lm.ui.state.cache import cached
from lm.ui.widgets import controls, file_links, model_choices
from lm.ui.widgets.display import show
from lm.ui.widgets.text import attempt

_TRIGRAMS = {"view": "model", "unit": "characters"}
_PRESETS = {
    "Letter trigrams, lambda 0.1": _TRIGRAMS | {"smoothing": "add-lambda"},
    "Trigrams with case and punctuation, add-one, rare ones unknown": _TRIGRAMS
    | {"smoothing": "laplace", "lowercase": "no", "punctuation": "yes", "pool": "5"},
}


def compare_methods() -> None:
    with controls.row():
        names = controls.several(
            "Smoothing", "methods", model_choices.METHODS, ["kneser-ney", "witten-bell", "add-lambda"]
        )
        unit = model_choices.unit()
        with controls.settings():
            order = model_choices.order(4 if unit == "words" else 5, "Highest order")
            folds = controls.number(
                "Folds",
                "folds",
                1,
                1,
                10,
                "1 tests on the last fifth. More cut the text into stretches and test on each in turn.",
            )
            methods = [model_choices.smoothing(name) for name in names]
            tokenizer = model_choices.tokenizer(unit)
    titles = [model_choices.METHODS[name] for name in names]
    show(cached(model_choices.compared, selection.tokens(tokenizer), titles, methods, order, folds))


def one_model(view: str) -> None:
    with controls.row():
        name, order, unit = model_choices.method(), model_choices.order(), model_choices.unit()
        with controls.settings():
            smoothing, prune, pool = model_choices.smoothing(name), 1, 1
            if view != "smaller":
                prune = controls.number(
                    "Prune n-grams rarer than", "prune", 1, 1, 1000, "Their probability goes to the shorter context."
                )
            if view != "smaller" and name in ("add-lambda", "laplace"):
                pool = controls.number(
                    "Unknown if rarer than",
                    "pool",
                    1,
                    1,
                    1000,
                    "Such an n-gram gives its count to the unknown symbol of its context.",
                )
            tokenizer = model_choices.tokenizer(unit)
        if preset := st.menu_button("Presets", list(_PRESETS)):
            address.go("lab", address.with_selection(_PRESETS[preset]))
            st.rerun()
    tokens = selection.tokens(tokenizer)
    if view == "smaller":
        split = cached(split_counts, tokens, order, *LAST_FIFTH)
        show(cached(lab.smaller, split, cached(without_rare_words, split), smoothing), rows=11)
    elif view == "model":
        split = cached(split_counts, tokens, order, *LAST_FIFTH)
        show(cached(lab.performance, split, smoothing, prune, pool))
        if smoothing.gives_probabilities:
            show(cached(lab.learning_curve, cached(growing_splits, split), smoothing, prune, pool))
    else:
        model = cached(smooth, cached(count, tokens, order), smoothing, prune, pool)
        with controls.row():
            context = controls.text("After this context", "context", defaults.prompt(tokens).strip(), width=280)
            following = controls.text("How likely is", "next", placeholder="the likeliest", width=200)
        show(cached(lab.arithmetic, model, context, following))
        show(cached(lab.transitions, cached(smooth, cached(count, tokens, 2), smoothing, prune, pool)))
        with attempt():
            check_arpa(model)
            file_links.offer(
                file_links.link("This model as ARPA, for KenLM", tokens.corpus.name, "arpa", lambda: to_arpa(model))
            )


with controls.tabs(
    methods="Compare methods", model="Test one model", smaller="Smaller models", inside="Look inside"
) as view:
    compare_methods() if view == "methods" else one_model(view)
