"""The controls that choose a language model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lm import limits
from lm.ngrams.interpolation import Interpolated
from lm.ngrams.lines import is_in_lines
from lm.ngrams.smoothing import AddLambda, KneserNey, MEstimate, Smoothing, StupidBackoff, Unsmoothed, WittenBell
from lm.tokens.settings import Tokenizer
from lm.tokens.tokens import Tokens
from lm.ui.state import address, selection
from lm.ui.state.cache import cached
from lm.ui.widgets import controls

METHODS = {
    "kneser-ney": "Kneser-Ney",
    "witten-bell": "Witten-Bell",
    "interpolation": "Linear interpolation",
    "add-lambda": "Add-lambda",
    "laplace": "Laplace (add one)",
    "m-estimate": "m-estimate",
    "stupid-backoff": "Stupid back-off",
    "none": "No smoothing",
}


def order(default: int = 3, label: str = "Order") -> int:
    return controls.number(label, "order", default, 1, limits.NGRAM_ORDER)


def method(among: Sequence[str] = tuple(METHODS)) -> str:
    return controls.choice("Smoothing", "smoothing", {name: METHODS[name] for name in among})


def add_lambda() -> AddLambda:
    return AddLambda(controls.number("Lambda", "lambda", 0.1, 1e-6, 1e4, step=0.1))


def m_estimate(default: float) -> MEstimate:
    m = controls.number("m", "m", default, 1e-6, 1e9, "How many imagined words the m-estimate adds.", step=default / 2)
    priors = {"corpus": "as in the whole corpus", "uniform": "evenly"}
    return MEstimate(
        m, controls.choice("Share them out", "prior", priors, help="This is p in (count + m × p) / (total + m).")
    )


def smoothing(name: str) -> Smoothing:
    """A method, with controls for any numbers that it needs. These belong under Settings."""
    makers: dict[str, Callable[[], Smoothing]] = {
        "kneser-ney": KneserNey,
        "witten-bell": WittenBell,
        "interpolation": Interpolated,
        "add-lambda": add_lambda,
        "laplace": lambda: AddLambda(1),
        "m-estimate": lambda: m_estimate(10.0),
        "stupid-backoff": StupidBackoff,
        "none": Unsmoothed,
    }
    return makers[name]()


def unit() -> str:
    return controls.choice(
        "Predict", "unit", controls.as_options(["words", "characters"]), help="What the model reads and predicts."
    )


def tokenizer(unit: str) -> Tokenizer:
    """This belongs under Settings."""
    if unit == "words":
        return selection.tokenizer()
    sentence = "Otherwise only letters and spaces are read."
    return selection.characters(controls.switch("Keep punctuation", "punctuation", help=sentence))


def tokens(how: Tokenizer, read: Callable[[Tokenizer], Tokens] = selection.tokens) -> Tokens:
    """Of the selection, or of what `read` reads. By default, a text with no sentence marks is read in lines."""
    found = read(how)
    if not address.read("sequences") and cached(is_in_lines, found):
        return read(replace(how, sequences="lines"))
    return found
