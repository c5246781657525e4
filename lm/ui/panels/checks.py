"""Whether the result holds without some words, and under other settings."""

from contextlib import suppress
from dataclasses import replace

from streamlit.delta_generator import DeltaGenerator

from lm import progress
from lm.errors import InputError
from lm.findings import reruns, sensitivity
from lm.genres.accuracy import accuracy_by_lambda
from lm.genres.removal import Removal
from lm.genres.reruns import rerun
from lm.genres.results import classify
from lm.genres.settings import COUNTS, Method
from lm.tokens.tokens import Tokens
from lm.ui.state import selection, waiting
from lm.ui.state.cache import cached
from lm.ui.widgets import controls, genre_choices, search_box
from lm.ui.widgets.display import show
from lm.ui.widgets.genre_choices import Choice
from lm.ui.widgets.text import hint

_CHECKS = {
    "names": "without names",
    "words": "without words that I choose",
    "function": "on function words only",
    "lambda": "with other settings",
}
_REMOVALS = {"names": Removal(names=True), "function": Removal(content=True)}


def panel(choice: Choice, place: DeltaGenerator) -> None:
    with place:
        usual = cached(_usual_check, selection.tokens(choice.tokenizer))
        check = controls.choice("Test again", "check", _CHECKS, usual, "Function words are “the”, “of” and their like.")
    if check == "lambda":
        _other_settings(choice)
    elif check in _REMOVALS:
        _without(choice, _REMOVALS[check])
    else:
        search = search_box.ask("Words to take out", "without", width=480)
        search_box.examples("without")
        if search.strip():
            _without(choice, Removal(search=search))
        else:
            hint("Type the words to take out, with commas between them. A star stands for any letters, as in lov*.")


def _usual_check(tokens: Tokens) -> str:
    """The first that this text allows. Function words leave the names out too, where no capitals tell them."""
    for check, removal in _REMOVALS.items():
        with suppress(InputError):
            if removal(tokens).any():
                return check
    return "lambda"


def _without(choice: Choice, removal: Removal) -> None:
    first, *others = choice.results()
    again = cached(rerun, first, removal)
    is_lost = others and not waiting.wait_for(lambda: again.score.beats_chance)
    rival = cached(rerun, others[0], removal) if is_lost else None
    why = replace(genre_choices.WHY, hint="Click a document to see why it got its first answer.")
    show(cached(reruns.before_and_after, again, rival), why if again.changed.any() else None)
    show(cached(reruns.taken_out, again), choice.word_click())


def _other_settings(choice: Choice) -> None:
    by_words, by_markov = choice.both_kinds()
    bayes, markov = by_words.classifier(), by_markov.classifier()
    tries = [(bayes, counts) for counts in COUNTS] + [(markov, "raw")]
    scores = waiting.wait_for(lambda: [cached(accuracy_by_lambda, *each) for each in progress.steps(tries)])
    method = choice.method if choice.method.kind == "linear" else Method(kind="linear")
    linear = cached(classify, replace(by_words, method=method, pairs=False).classifier())
    show(cached(sensitivity.sensitivity, bayes, markov, scores, linear))
