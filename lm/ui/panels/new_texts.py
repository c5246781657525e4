"""Texts that the classifier did not learn from."""

from streamlit.delta_generator import DeltaGenerator

from lm.corpus.corpus import Corpus
from lm.findings import explanation, other_texts
from lm.genres.leave_one_out import with_new_texts
from lm.genres.results import Classification
from lm.ui.state import visit
from lm.ui.state.cache import cached
from lm.ui.widgets import controls, genre_choices
from lm.ui.widgets.display import show
from lm.ui.widgets.genre_choices import Choice


def panel(choice: Choice, place: DeltaGenerator) -> None:
    result = choice.results()[0]
    options = {"rest": "the rest of this corpus"} if len(result.others) else {}
    with place:
        source = controls.choice("Classify", "source", options | {"pasted": "text that I paste"} | visit.others())
    if source == "rest":
        show(cached(other_texts.others, result), genre_choices.WHY)
    elif source != "pasted":
        show(cached(other_texts.others, cached(with_new_texts, result, visit.corpus(source))))
    else:
        text = controls.text(
            "Your text", "text", "Come, sweet wench, we shall be merry and married tomorrow.", area=True
        )
        extended = cached(with_new_texts, result, cached(Corpus.from_texts, [text], names=["your text"]))
        reasons = cached(Classification.explanation, extended, int(extended.others["id"].iloc[0]))
        show(cached(explanation.pushes, extended, reasons), choice.word_click())
