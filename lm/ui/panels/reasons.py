"""Why one document got its label."""

from streamlit.delta_generator import DeltaGenerator

from lm.findings import explanation, passages
from lm.genres.results import Classification
from lm.ui.state import address
from lm.ui.state.cache import cached
from lm.ui.widgets import controls
from lm.ui.widgets.display import Click, show
from lm.ui.widgets.genre_choices import Choice


def panel(choice: Choice, place: DeltaGenerator) -> None:
    result = choice.results()[0]
    with place:
        options = cached(explanation.documents_on_offer, result, address.read("document"))
        document = controls.choice("Document", "document", options, resets=["page"])
    explain(result, int(document), choice)


def explain(result: Classification, document_id: int, choice: Choice) -> None:
    """All of Why? for any document of a result, be it a new text."""
    reasons = cached(Classification.explanation, result, document_id)
    show(cached(explanation.pushes, result, reasons), choice.word_click())
    show(
        cached(explanation.running, result, reasons),
        Click(lambda page: address.write("page", [page]), "Click to read that page.", True),
        rows=4,
    )
    pages = passages.page_count(result.classifier.features.tokens, reasons.row)
    page = controls.number(f"Page, of {pages:,}", "page", explanation.strongest_page(result, reasons), 1, pages)
    show(cached(explanation.coloured_page, result, reasons, page), choice.word_click(), table=False)
