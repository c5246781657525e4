"""The main results as small charts that open their pages. Each is worked out as its page would at first."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from lm.corpus.makeup import languages_of_labels
from lm.errors import InputError
from lm.findings import briefs, defaults
from lm.findings.finding import Finding
from lm.findings.series import Series
from lm.findings.wording import describe_corpus
from lm.genres.settings import Method
from lm.ngrams.comparison import compare_counts, count_languages, language_texts
from lm.ngrams.smoothing import KneserNey
from lm.tokens.tokens import Tokens
from lm.ui.state import address, selection
from lm.ui.state.cache import cached
from lm.ui.widgets import display
from lm.ui.widgets.genre_choices import Choice


def show(words: Series, tokens: Tokens, grouping: address.Settings) -> None:
    """The `tokens` have the groups that the settings of `grouping` would give them."""
    results: dict[str, tuple[Callable[[], Finding | None], address.Settings]] = {
        "zipf": (lambda: cached(briefs.of_zipf, words), {}),
        "coverage": (lambda: cached(briefs.of_coverage, words), {}),
        "languages": (lambda: _languages(tokens), grouping),
        "predictions": (lambda: _predictions(tokens), grouping),
    }
    grid = st.grid(min_column_width=270)
    for page, (make, settings) in results.items():
        with suppress(InputError):
            if finding := make():
                with grid.container(border=True, key=f"opens-{page}", height="stretch"):
                    display.brief(finding, opens=address.link(page, address.with_selection(settings)))


def _languages(tokens: Tokens) -> Finding | None:
    corpus = cached(defaults.with_groups, tokens.corpus)
    labels, found = defaults.language_labels(corpus), cached(languages_of_labels, corpus)
    if len({found[label] for label in labels if label in found}) < 2:
        return None
    texts = cached(language_texts, cached(Tokens.within, selection.tokens(selection.characters()), corpus), labels)
    comparison = cached(compare_counts, cached(count_languages, texts, 3, True), KneserNey())
    source = f"{describe_corpus(corpus, defaults.documents_in(corpus, comparison.labels))}."
    return cached(briefs.of_languages, comparison, source)


def _predictions(tokens: Tokens) -> Finding:
    choice = Choice(tuple(defaults.compared_labels(tokens.corpus)), tokens.tokenizer, Method(), with_rival=True)
    return cached(briefs.of_predictions, *choice.results(tokens))
