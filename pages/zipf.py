"""Rank against count, and what else the counts say about the vocabulary."""

from lm.findings import richness, zipf
from lm.ui import choices, controls
from lm.ui.cache import cached
from lm.ui.display import show

_METHOD_HELP = (
    "Maximum likelihood weighs every word of the text alike. Least squares follows the top few words, and the "
    "straight line the rare ones."
)

with controls.tabs(
    fit="The fit", misses="Where it fails", test="Strict test", rare="Rare words", growth="Vocabulary growth"
) as view:
    fits = view in ("fit", "misses")
    with controls.row():
        if view == "growth":
            texts = [choices.WHOLE]
        else:
            texts = (
                [controls.choice("Text", "text", choices.text_options())]
                if view == "test"
                else choices.texts_to_compare()
            )
        if fits:
            method = controls.choice("Fit by", "method", zipf.METHODS, help=_METHOD_HELP)
            top = controls.limit("Last rank to fit", "top")
        with controls.settings():
            if fits:
                first = controls.number("First rank to fit", "first", 1, 1, 10**9)
                sentence = "Adds a shift to the rank, which lets the line flatten over the top few words."
                fitting = zipf.Fitting(
                    method, first, top, controls.switch("Zipf-Mandelbrot too", "mandelbrot", help=sentence)
                )
            units, equal, tokenizer = choices.curve_settings(texts)

    curves = choices.curves(texts, units, equal, tokenizer)
    if fits:
        show(cached(zipf.zipf if view == "fit" else zipf.residuals, curves, fitting), choices.word_click(tokenizer))
    elif view == "test":
        show(cached(richness.power_law, choices.text_series(texts[0], tokenizer, units[0])))
    elif view == "rare":
        show(cached(richness.spectrum, curves))
    else:
        show(cached(richness.growth, choices.tokens(choices.CHARACTERS if units == ["characters"] else tokenizer)))
