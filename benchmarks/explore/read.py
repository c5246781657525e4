"""Collocates and the list of documents, once the text is tokenised."""

import lm
from benchmarks.measuring import Work, against, measure, reference
from lm.findings.documents import by_document
from lm.search.matches import find

_MESSAGES = 100_000


def _collocates(search: str) -> Work:
    tokens = lm.tokenize(lm.read(reference() / "novels.zip"))
    return lambda: len(lm.collocates(tokens, search))


def _documents(order: str) -> Work:
    reviews = lm.read(reference() / "reviews.tsv").documents.sample(_MESSAGES, replace=True, random_state=0)
    columns = {column: reviews[column].tolist() for column in ("date", "rating")}
    tokens = lm.tokenize(lm.Corpus.from_texts(reviews["text"], reviews["label"], metadata=columns))
    return lambda: by_document(tokens, [find(tokens, "sound")], order).rows


def rows() -> None:
    for search in ("war", "said", "the"):
        against(f"Collocates of “{search}” in the novels", measure(_collocates, search, runs=5).seconds, 0.2)
    for order, title in {"hits": "hits", "down:date": "date", "up:name": "name"}.items():
        against(f"A list of {_MESSAGES:,} documents, by {title}", measure(_documents, order).seconds, 0.3)
