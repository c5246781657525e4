"""Short guided tours on the samples. A step is just an address, with a line to read."""

from typing import NamedTuple

import streamlit as st

from lm.ui.state import address


class Step(NamedTuple):
    page: str
    settings: address.Query
    text: str


_PLAYS, _SPEECHES, _LANGUAGES = ({"corpus": name} for name in ("shakespeare", "state-of-the-union", "languages"))
TOURS = {
    "genres": (
        "Find the tragedy most like a comedy",
        [
            Step(
                "predictions",
                _PLAYS,
                "Two classifiers judge each play from the others. Click a bar to see the words that decided it.",
            ),
            Step(
                "telling",
                _PLAYS,
                "These words mark each genre. Press **Add to report** under any result that you want to keep.",
            ),
            Step("report", _PLAYS, "Add your notes and download one file that you can mail to a class."),
        ],
    ),
    "words": (
        "See how few words make up a text",
        [
            Step("zipf", _SPEECHES, "A few words are very common and most are rare. Point at a dot to see its word."),
            Step("coverage", _SPEECHES, "So a short list of words covers half of the text. Try another share."),
            Step("words", _SPEECHES | {"n": "3"}, "These are the stock phrases. Click one to read it in context."),
            Step(
                "write",
                _SPEECHES | {"text": "the people of "},
                "Counting phrases is enough to predict the next word. Type on.",
            ),
        ],
    ),
    "languages": (
        "Compare languages, for a paper",
        [
            Step(
                "languages",
                _LANGUAGES,
                "Pale cells mean that one language's model reads the other easily. **SVG** and **PNG** save the map.",
            ),
            Step(
                "languages",
                _LANGUAGES | {"view": "neighbours"},
                "The same numbers find each language's nearest relative.",
            ),
        ],
    ),
    "sharing": (
        "Share a result",
        [
            Step(
                "coverage",
                _PLAYS,
                "Press **Share** at the top. The dialog says what your reader will get. Make a link and open it.",
            ),
            Step("library", {"view": "links"}, "Your links are listed here, and you can revoke each one."),
        ],
    ),
}


def step_link(tour: str, number: int, label: str, icon: str) -> None:
    step = TOURS[tour][1][number]
    st.page_link(
        address.script(step.page), label=label, icon=icon, query_params={**step.settings, "tour": f"{tour}.{number}"}
    )


def banner() -> None:
    tour, _, number = st.query_params.get("tour", "").partition(".")
    steps = TOURS[tour][1] if tour in TOURS else []
    if number not in map(str, range(len(steps))):
        return
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Step {int(number) + 1} of {len(steps)}.** {steps[int(number)].text}", width="stretch")
        if int(number) + 1 < len(steps):
            step_link(tour, int(number) + 1, "Next", ":material/arrow_forward:")
        else:
            st.page_link(address.script("home"), label="Now try your own texts", icon=":material/upload:")
