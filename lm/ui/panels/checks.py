"""Whether the result holds under other settings."""

from streamlit.delta_generator import DeltaGenerator

from lm import progress
from lm.findings import sensitivity
from lm.genres.accuracy import accuracy_by_lambda
from lm.genres.settings import COUNTS
from lm.ui.state import waiting
from lm.ui.state.cache import cached
from lm.ui.widgets.display import show
from lm.ui.widgets.genre_choices import Choice


def panel(choice: Choice, place: DeltaGenerator) -> None:
    bayes, markov = (each.classifier() for each in choice.both_kinds())
    tries = [(bayes, counts) for counts in COUNTS] + [(markov, "raw")]
    scores = waiting.wait_for(lambda: [cached(accuracy_by_lambda, *each) for each in progress.steps(tries)])
    show(cached(sensitivity.sensitivity, bayes, markov, scores))
