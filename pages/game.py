"""Guess a hidden passage letter by letter, against a model."""

from dataclasses import replace

from lm.errors import InputError
from lm.findings.game import game_result
from lm.ngrams import shannon
from lm.ui.panels import game
from lm.ui.state import selection
from lm.ui.state.cache import cached
from lm.ui.widgets import controls
from lm.ui.widgets.display import show
from lm.ui.widgets.text import say

say(
    "How predictable is language? Guess the hidden passage one letter at a time, spaces too, until you are right. "
    "Under each letter stand your guesses, and then those of a model that has never seen this passage.",
    "answer",
)
letters = replace(selection.characters(), sequences="sentences", lowercase=True)
opponent = cached(shannon.prepare, selection.tokens(letters))
with controls.row():
    number_place = controls.row()
    with controls.settings():
        sentence = "For a class: write one passage a line, then pass on this page's address."
        own = controls.text("Your own passages, one a line", "passages", area=True, resets=["passage"], help=sentence)
passages = [line for line in own.splitlines() if line.strip()] or opponent.passages
if not passages:
    raise InputError(
        "The last fifth of this corpus has no sentence to play. Write a passage of your own under Settings."
    )
with number_place:
    number = controls.number(f"Passage, of {len(passages)}", "passage", 1, 1, len(passages))

played = cached(shannon.play, opponent, passages[number - 1])
if guesses := game.board(played):
    show(game_result(opponent.model, played, guesses))
