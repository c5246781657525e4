"""Suggestions as one types, and text that a model writes by itself."""

import streamlit as st

from lm import limits
from lm.errors import InputError
from lm.findings import defaults, writing
from lm.ngrams.counts import NgramCounts, count
from lm.ngrams.model import smooth
from lm.ui.state import address
from lm.ui.state.cache import cached
from lm.ui.widgets import controls, model_choices
from lm.ui.widgets.display import Click, show
from lm.ui.widgets.text import literal

_ORDERS = controls.as_options([str(order) for order in range(1, limits.NGRAM_ORDER + 1)])


def accept(text: str) -> None:
    address.write("text", [text])
    address.write("prompt", [])


with controls.tabs(suggest="Suggest the next word", generate="Let it write") as view:
    with controls.row():
        main = controls.row()
        with controls.settings():
            unit = model_choices.unit()
            if view == "suggest":
                order = model_choices.order(3 if unit == "words" else 5)
            else:
                usual = ["1", "2", "4"] if unit == "words" else ["2", "4", "6"]
                orders = sorted(map(int, controls.several("Orders, side by side", "orders", _ORDERS, usual, most=4)))
                length = controls.number("Length", "length", 50 if unit == "words" else 250, 1, 1000, f"In {unit}.", 10)
            smoothing = model_choices.smoothing(model_choices.method())
            tokenizer = model_choices.tokenizer(unit)
    tokens = model_choices.tokens(tokenizer)
    if view == "suggest":
        with main:
            text = controls.text("Type here", "text", defaults.prompt(tokens), resets=["prompt"], live="100ms")
        finding = cached(writing.suggestions, cached(smooth, cached(count, tokens, order), smoothing, 1, 1), text)
        with st.container(horizontal=True):
            for place, (accepted, term) in enumerate(finding.table["Suggestion"].head(5).items()):
                st.button(literal(term), f"suggestion {place}", on_click=accept, args=(accepted,))
        show(finding, Click(accept, "Click a suggestion to accept it.", by_index=True))
    else:
        with main:
            typed = "".join(address.read("text"))
            prompt = controls.text("Begin with", "prompt", typed, placeholder="anything, or nothing", live="400ms")
            seed = controls.number(
                "Seed", "seed", 1, 0, 10**9, "Another seed writes another text. The same seed writes it again."
            )
            temperature = controls.number("Temperature", "temperature", 1.0, 0.0, 5.0, step=0.1)
        if not orders:
            raise InputError("Choose at least one order under Settings.")
        counts = cached(count, tokens, orders[-1])
        for column, each in zip(st.columns(len(orders)), orders, strict=True):
            with column:
                model = cached(smooth, cached(NgramCounts.up_to, counts, each), smoothing, 1, 1)
                show(cached(writing.generated, model, prompt, length, seed, temperature), table=False)
