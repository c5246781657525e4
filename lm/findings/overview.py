"""The full report of a corpus: each main Finding at its default settings, with no passage of the text."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from lm import progress
from lm.corpus.known import known_labels
from lm.errors import InputError
from lm.findings import (
    coverage,
    defaults,
    description,
    languages,
    mistakes,
    other_texts,
    phrases,
    predictions,
    richness,
    telling,
    zipf,
)
from lm.findings.contrast import between, contrast
from lm.findings.disclosure import FEWEST_TIMES, for_readers
from lm.findings.finding import Finding
from lm.findings.series import series_of
from lm.findings.wording import describe_corpus
from lm.genres.folds import without_testing
from lm.genres.leave_one_out import count_features, fit, leave_one_out
from lm.genres.results import Classification
from lm.genres.rivals import ranked
from lm.genres.settings import Method
from lm.ngrams.comparison import compare_languages
from lm.tokens.inputs import Text, as_tokens
from lm.tokens.tokens import Tokens
from lm.words.content import hidden_in
from lm.words.frequencies import frequencies
from lm.words.groups import OTHERS, group_of


def overview(text: Text) -> list[Finding]:
    """What a corpus cannot answer, such as genres without labels, is left out."""
    with progress.stages(1, 8) as next_stage:
        tokens = as_tokens(text)
        next_stage()
        return _findings(tokens)


def _findings(tokens: Tokens) -> list[Finding]:
    corpus = tokens.corpus
    words = series_of(tokens)

    @cache
    def genres() -> list[Classification]:
        run = partial(leave_one_out, tokens, defaults.compared_labels(corpus))
        return ranked(run(), partial(run, method="linear"))

    def marks() -> list[Finding]:
        labels = without_testing(corpus, defaults.compared_labels(corpus)).labels
        top_words = partial(telling.top_words, score="score", stop_words=hidden_in(tokens).words)
        if len(labels) == 2:
            both = between(*(group_of(tokens, label, [label]) for label in labels))
            return [top_words(both, side) for side in (0, 1)]
        known = known_labels(corpus)
        return [
            top_words(between(group_of(tokens, label, [label]), group_of(tokens, OTHERS, {*known} - {label})), 0)
            for label in defaults.largest_labels(corpus)
            if label in known
        ]

    def textbook_words() -> list[Finding]:
        if len(labels := defaults.genre_labels(corpus)) != 2:
            return []
        folds, method = without_testing(corpus, labels), Method(min_documents=defaults.fewest_documents(corpus, labels))
        both = contrast(fit(count_features(tokens, folds), folds, method), *folds.labels)
        return [telling.top_words(both, side) for side in (0, 1)]

    def perplexity() -> list[Finding]:
        grouped = defaults.with_groups(corpus)
        comparison = compare_languages(grouped, defaults.language_labels(grouped))
        source = describe_corpus(grouped, defaults.documents_in(grouped, comparison.labels))
        return [languages.heat_map(comparison, f"{source}.")]

    steps: list[Callable[[], list[Finding]]] = [
        lambda: [description.description(tokens, words)],
        lambda: [description.content_words(tokens, words, hidden_in(tokens))],
        lambda: [richness.summary(tokens)],
        lambda: [zipf.zipf([words])],
        lambda: [coverage.curve([words], 0.9), coverage.lorenz([words]), richness.spectrum([words])],
        lambda: [phrases.frequent(tokens, frequencies(tokens, dispersion=True), 1)],
        lambda: [phrases.frequent(tokens, frequencies(tokens, 2, min_count=FEWEST_TIMES), 2)],
        perplexity,
        lambda: [predictions.predictions(*genres()), mistakes.confusion(genres()[0])],
        lambda: [other_texts.others(genres()[0])],
        marks,
        textbook_words,
    ]
    findings: list[Finding] = []
    for step in progress.steps(steps):
        with suppress(InputError):
            findings += map(for_readers, step())
    return [finding for finding in findings if not finding.quotes]
