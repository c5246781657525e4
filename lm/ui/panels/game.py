"""The board of the Shannon game. It runs in the browser, so that a key press never waits for the server."""

from pathlib import Path

import streamlit as st

from lm.ngrams.shannon import Round

_FILES = {kind: Path(__file__).with_name(f"game.{kind}").read_text("utf-8") for kind in ("html", "css", "js")}


def board(played: Round) -> list[int]:
    """Draw the board. Once the player stops or finishes, returns the guesses that each character took."""
    component = st.components.v2.component("shannon_game", html=_FILES["html"], css=_FILES["css"], js=_FILES["js"])
    data = {"passage": played.passage, "alphabet": played.alphabet, "model": played.model_guesses}
    state = component(data=data, key=f"game {hash(played)}", on_guesses_change=lambda: None)
    return [min(max(int(tries), 1), len(played.alphabet)) for tries in state.get("guesses") or []][
        : len(played.passage)
    ]
