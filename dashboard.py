"""Start with `corpuscope`, or with `streamlit run dashboard.py`."""

import streamlit as st

from lm.ui import shell
from lm.ui.server import app as server
from lm.ui.shell import Page

PAGES = {
    "Start": [Page("home", "Home"), Page("library", "Library")],
    "Explore": [
        Page("overview", "Overview"),
        Page("words", "Words and phrases"),
        Page("context", "Search and read"),
        Page("trends", "Trends", sample="state-of-the-union"),
        Page("similar", "Similar documents"),
    ],
    "Genres and groups": [Page("predictions", "Predictions"), Page("telling", "Telling words")],
    "Word laws": [Page("zipf", "Zipf's law"), Page("coverage", "Coverage"), Page("vocabulary", "Spelling and forms")],
    "Language models": [
        Page("languages", "Languages", sample="languages"),
        Page("lab", "Model lab"),
        Page("write", "Next word"),
        Page("game", "Shannon game", sample="state-of-the-union"),
    ],
    "Share": [
        Page("report", "Report"),
        Page("shared", "Shared with you", listed=False),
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
