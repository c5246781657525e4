"""Each document's label, predicted from all the others, and why."""

import streamlit as st

from lm.ui.panels import checks, labelling, mistakes, new_texts, reasons, verdict
from lm.ui.widgets import controls, genre_choices

_PANELS = {"all": verdict, "why": reasons, "accuracy": mistakes, "others": new_texts, "sure": checks}

if labelling.are_needed():
    labelling.instead_of_predictions()
else:
    with controls.tabs(
        all="Predictions", why="Why?", accuracy="Mistakes", others="Other texts", sure="How sure is this?"
    ) as view:
        with controls.row():
            place, lead = st.container(width="content"), st.container(width="content")
            choice = genre_choices.choose()
        genre_choices.lead_switch(choice, lead)
        _PANELS[view].panel(choice, place)
