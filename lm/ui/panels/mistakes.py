"""What the classifier gets wrong."""

from streamlit.delta_generator import DeltaGenerator

from lm.findings import mistakes
from lm.ui.state.cache import cached
from lm.ui.widgets.display import show
from lm.ui.widgets.genre_choices import Choice


def panel(choice: Choice, place: DeltaGenerator) -> None:
    result = choice.results()[0]
    show(cached(mistakes.confusion, result))
