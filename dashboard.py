"""Start with `corpuscope`, or with `streamlit run dashboard.py`."""

import streamlit as st

from lm.ui import server, shell
from lm.ui.shell import Page

PAGES = {
    "Start": [Page("home", "Home"), Page("library", "Library")],
    "Words": [
        Page("zipf", "Zipf's law"),
        Page("coverage", "Coverage"),
        Page("words", "Words and phrases"),
        Page("context", "In context"),
        Page("vocabulary", "Vocabulary"),
    ],
    "Language models": [
        Page("languages", "Languages", sample="languages"),
        Page("lab", "Model lab"),
        Page("write", "Predict and write"),
        Page("game", "Shannon game", sample="state-of-the-union"),
    ],
    "Genres": [Page("predictions", "Predictions"), Page("telling", "Telling words")],
    "Share": [
        Page("report", "Report"),
        Page("shared", "Shared results", listed=False),
    ],
}


def main() -> None:
    shell.run(PAGES)


app = st.App(
    main,
    lifespan=server.lifespan,
    routes=server.ROUTES,
    middleware=server.MIDDLEWARE,
    on_script_error=shell.apologise,
)
