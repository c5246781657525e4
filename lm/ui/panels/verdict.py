"""Whether the words tell the labels apart."""

from streamlit.delta_generator import DeltaGenerator

from lm.export.tables import to_csv
from lm.findings import predictions
from lm.ui.state.cache import cached
from lm.ui.widgets import genre_choices
from lm.ui.widgets.display import show
from lm.ui.widgets.genre_choices import Choice


def panel(choice: Choice, place: DeltaGenerator) -> None:
    result, *rival = choice.results()
    genre_choices.lead_switch(choice, place)
    files = {"The predictions": lambda: to_csv(result.predictions), "The vocabulary": lambda: to_csv(result.features)}
    show(cached(predictions.predictions, result, *rival), genre_choices.WHY, files=files)
