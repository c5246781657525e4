"""Each document's label, predicted from all the others, and why."""

import streamlit as st

from lm import progress
from lm.corpus.corpus import Corpus
from lm.export.tables import to_csv
from lm.findings import explanation, passages, predictions
from lm.genres.accuracy import accuracy_by_lambda
from lm.genres.leave_one_out import with_new_texts
from lm.genres.results import Classification, classify
from lm.ui.state import address, visit, waiting
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls, genre_choices
from lm.ui.widgets.display import Click, show


def open_document(document: str) -> None:
    for name, values in {"view": ["why"], "document": [document], "page": []}.items():
        address.write(name, values)


def overview(result: Classification) -> None:
    files = {"The predictions": lambda: to_csv(result.predictions), "The vocabulary": lambda: to_csv(result.features)}
    show(cached(predictions.predictions, result), document_click, files=files)


def mistakes(result: Classification) -> None:
    show(cached(predictions.confusion, result))


def why(result: Classification) -> None:
    with place:
        options = cached(explanation.documents_on_offer, result, address.read("document"))
        document = controls.choice("Document", "document", options, resets=["page"])
    reasons = cached(Classification.explanation, result, int(document))
    show(cached(explanation.pushes, result, reasons), word_click)
    show(
        cached(explanation.running, result, reasons),
        Click(lambda page: address.write("page", [page]), "Click to read that page.", True),
        rows=4,
    )
    pages = passages.page_count(result.classifier.features.tokens, reasons.row)
    page = controls.number(f"Page, of {pages:,}", "page", explanation.strongest_page(result, reasons), 1, pages)
    show(cached(explanation.coloured_page, result, reasons, page), word_click, table=False)


def classify_others(result: Classification) -> None:
    options = {"rest": "the rest of this corpus"} if len(result.others) else {}
    with place:
        source = controls.choice("Classify", "source", options | {"pasted": "text that I paste"} | visit.others())
    if source == "rest":
        show(cached(predictions.others, result), document_click)
    elif source != "pasted":
        show(cached(predictions.others, cached(with_new_texts, result, visit.corpus(source))))
    else:
        text = controls.text(
            "Your text", "text", "Come, sweet wench, we shall be merry and married tomorrow.", area=True
        )
        extended = cached(with_new_texts, result, cached(Corpus.from_texts, [text], names=["your text"]))
        reasons = cached(Classification.explanation, extended, int(extended.others["id"].iloc[0]))
        show(cached(explanation.pushes, extended, reasons), word_click)


document_click = Click(open_document, "Click a document to see why.", by_index=True)
with controls.tabs(
    all="Predictions", why="Why?", accuracy="Mistakes", others="Other texts", sure="How sure is this?"
) as view:
    with controls.row():
        place = st.container(width="content")
        choice = genre_choices.choose(predicting=True)
    word_click = None if choice.tokenizer.by_character else choices.word_click()
    if view != "sure":
        views = {"all": overview, "why": why, "accuracy": mistakes, "others": classify_others}
        views[view](cached(classify, choice.classifier()))
    else:
        bayes, markov = (each.classifier() for each in choice.both_kinds())
        tries = [(bayes, counts) for counts in predictions.COUNTS] + [(markov, "raw")]
        scores = waiting.wait_for(lambda: [cached(accuracy_by_lambda, *each) for each in progress.steps(tries)])
        show(cached(predictions.sensitivity, bayes, markov, scores))
