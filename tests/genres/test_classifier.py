"""A classifier that counts no probabilities gets everything from the interface."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import euclidean_distances

import lm
from lm.findings import explanation, mistakes, predictions, telling
from lm.findings.contrast import contrast
from lm.genres.accuracy import accuracy_by_lambda
from lm.genres.classifier import Classifier, Evidence
from lm.genres.features import WordFeatures
from lm.genres.folds import make_folds
from lm.genres.leave_one_out import with_new_texts
from lm.genres.results import classify
from tests.helpers import tokens_of

TEXTS = ["jest jest wed", "jest wed wed song", "grave grave song", "grave blood", "grave blood blood wed", "wed jest"]
LABELS = ["comedy", "comedy", "comedy", "tragedy", "tragedy", None]


class NearestMean(Classifier):
    name = "the nearest mean"

    def __str__(self):
        return "The nearest mean."

    def mean(self, rows):
        return self.features.matrix[rows].mean(axis=0)

    def closeness(self, row, label):
        return -((self.mean([row]) - self.mean(self.folds.training(label, without=row))) ** 2)

    def left_out_scores(self):
        rows, labels = range(len(self.folds.classes)), range(len(self.folds.labels))
        scores = [[self.closeness(row, label).sum() for label in labels] for row in rows]
        return np.array(scores), self.features.matrix.sum(axis=1)

    def evidence(self, row, toward, against):
        contributions = self.closeness(row, toward) - self.closeness(row, against)
        return Evidence(contributions, contributions != 0)

    def leanings(self, first, second):
        return self.mean(first) - self.mean(second)


@pytest.fixture
def result():
    tokens = tokens_of(TEXTS, labels=LABELS)
    return classify(NearestMean(WordFeatures.of(tokens), make_folds(tokens.corpus)))


def test_it_gets_leave_one_out_and_explanations_that_add_up(result):
    counts, labels = CountVectorizer().fit_transform(TEXTS).toarray(), np.array(LABELS)
    for row in range(len(TEXTS)):
        means = [counts[(labels == label) & (np.arange(len(TEXTS)) != row)].mean(axis=0) for label in result.labels]
        to_comedy, to_tragedy = euclidean_distances(counts[[row]], means, squared=True)[0]
        why = result.explanation(row)
        assert result.table["log_ratio"][row] == pytest.approx(to_tragedy - to_comedy)
        assert why.log_ratio == pytest.approx(to_tragedy - to_comedy) == why.pulls.sum() + why.baseline
    assert result.score.confusion.tolist() == [[2, 1, 0], [0, 2, 0]]


def test_it_gets_new_texts_telling_words_and_findings(result):
    assert with_new_texts(result, lm.Corpus.from_texts(["blood grave"])).others["predicted"].tolist() == ["tragedy"]
    assert result.features["term"].iloc[[0, -1]].tolist() == ["jest", "blood"]
    findings = [
        predictions.predictions(result),
        mistakes.confusion(result),
        explanation.pushes(result, result.explanation(2)),
        telling.top_words(contrast(result.classifier, *result.labels), 0),
    ]
    assert all(finding.method.startswith("The nearest mean.") for finding in findings)
    with pytest.raises(lm.InputError, match="has a lambda"):
        accuracy_by_lambda(result.classifier, "raw")
