from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

import lm
from lm.findings.explanation import coloured_page
from lm.genres.accuracy import LAMBDAS, accuracy_by_lambda
from lm.genres.leave_one_out import with_new_texts
from lm.genres.telling import ranked_by, telling_words
from tests.helpers import sequences_of, tokens_of

JESTS = ["jest jest jest grave", "jest jest grave", "jest grave grave grave", "jest grave grave"]
GENRES = ["comedy", "comedy", "tragedy", "tragedy"]


def random_corpus(seed, labels):
    """Documents of random words. The last two have no label, and `team` cuts across the labels."""
    random = np.random.default_rng(seed)
    words = [first + second for first in "bcdfgh" for second in "aeiou"]
    chances = random.dirichlet(np.ones(len(words)) / 2, labels)
    classes = np.arange(6 * labels + 3) % labels
    texts = [" ".join(random.choice(words, random.integers(15, 40), p=chances[each])) for each in classes]
    corpus = lm.Corpus.from_texts(texts, [*(f"label {each}" for each in classes[:-2]), None, None])
    return replace(corpus, documents=corpus.documents.assign(team=random.integers(0, 8, len(texts))))


def ratio(scores):
    return scores[0] - scores[1] if len(scores) == 2 else np.ptp(np.sort(scores)[-2:])


def training_rows(documents, row, group_by):
    return (
        documents["label"].notna().to_numpy()
        & (documents[group_by or "id"] != documents[group_by or "id"][row]).to_numpy()
    )


VARIANTS = [
    {},
    {"counts": "dampened", "smoothing": lm.AddLambda(1)},
    {"counts": "presence"},
    {"counts": "presence", "smoothing": lm.MEstimate(3), "priors": "observed"},
    {"smoothing": lm.MEstimate(7)},
    {"smoothing": lm.MEstimate(7, "corpus"), "most_frequent": 12},
    {"pairs": True, "min_count": 3, "min_documents": 3},
    {"priors": "observed", "min_count": 1, "min_documents": 1},
]


@pytest.mark.parametrize("options", VARIANTS, ids=str)
@pytest.mark.parametrize(
    ("labels", "group_by", "rebuild"), [(2, None, False), (3, "team", False), (2, "team", True), (3, None, True)]
)
def test_each_variant_equals_scikit_learn_refitted_for_each_document(options, labels, group_by, rebuild):
    corpus = random_corpus(labels + rebuild, labels)
    result = lm.leave_one_out(lm.tokenize(corpus), group_by=group_by, rebuild_vocabulary=rebuild, **options)
    documents, method = corpus.documents, result.classifier.method
    counts = CountVectorizer(ngram_range=(1, 1 + options.get("pairs", 0))).fit_transform(documents["text"]).toarray()
    for row in range(len(documents)):
        training = training_rows(documents, row, group_by)
        basis = counts[training if rebuild else documents["label"].notna()]
        totals = basis.sum(0) * (basis.sum(0) >= method.min_count) * ((basis > 0).sum(0) >= method.min_documents)
        kept = np.argsort(-totals, kind="stable")[: min(np.count_nonzero(totals), method.most_frequent or 10**6)]
        values = np.log1p(counts[:, kept]) if method.counts == "dampened" else counts[:, kept]
        if isinstance(method.smoothing, lm.AddLambda):
            alpha = method.smoothing.amount
        elif method.counts == "presence":
            alpha = method.smoothing.m * 0.5
        else:
            alpha = method.smoothing.m * (
                totals[kept] / totals[kept].sum() if method.smoothing.prior == "corpus" else 1 / len(kept)
            )
        peer = (BernoulliNB if method.counts == "presence" else MultinomialNB)(
            alpha=alpha, fit_prior=method.priors == "observed"
        )
        scores = peer.fit(values[training], documents["label"][training].tolist()).predict_joint_log_proba(
            values[[row]]
        )[0]
        assert result.table["log_ratio"][row] == pytest.approx(ratio(scores), abs=1e-8)
        assert result.table["predicted"][row] == peer.classes_[scores.argmax()]
        if row % 5 == 0:
            why = result.explanation(row)
            assert why.log_ratio == pytest.approx(ratio(scores)) == why.pulls.sum() + why.baseline


@pytest.mark.parametrize(
    ("tokenizer", "order", "group_by"), [("words", 1, None), ("words", 2, "team"), ("characters", 3, None)]
)
def test_the_markov_classifier_equals_a_model_retrained_for_each_document(tokenizer, order, group_by):
    corpus = random_corpus(5, 2)
    corpus = replace(corpus, documents=corpus.documents.assign(text=corpus.documents["text"].str.replace("a ", "a. ")))
    tokens, documents = lm.tokenize(corpus, tokenizer), corpus.documents
    result = lm.leave_one_out(tokens, markov_order=order, group_by=group_by)
    symbols = lm.Symbols.of(tokens.of_documents(documents["label"].notna()))
    for row in range(len(documents)):
        scores = []
        for label in result.labels:
            training = tokens.of_documents(training_rows(documents, row, group_by) & (documents["label"] == label))
            score = lm.train(training, order, lm.AddLambda(0.1), symbols=symbols).evaluate(
                tokens.of_documents(documents.index == row)
            )
            scores.append(-score.bits_per_token * score.events * np.log(2))
        why = result.explanation(row)
        assert result.table["log_ratio"][row] == pytest.approx(ratio(scores)) == why.log_ratio
        assert why.pulls.sum() == pytest.approx(ratio(scores))


def test_the_worked_example():
    result = lm.leave_one_out(tokens_of(JESTS, labels=GENRES))
    assert result.predictions["log_ratio"].round(4).tolist() == [1.7098, 0.8620, -1.7098, -0.8620]
    assert result.features[["term", "log_ratio"]].round(4).to_numpy().tolist() == [["jest", 0.8873], ["grave", -0.8873]]
    assert result.explain("1").round(4).to_numpy().tolist() == [["jest", 3, 2.4328], ["grave", 1, -0.7230]]
    assert result.explain(0).equals(result.explain("1"))


def test_what_cannot_be_answered_says_so():
    with pytest.raises(lm.InputError, match="second group"):
        lm.leave_one_out(tokens_of(JESTS, labels=["comedy"] * 4))
    with pytest.raises(lm.InputError, match="nothing to learn"):
        lm.leave_one_out(tokens_of(["a", "b"], labels=["x", "y"]))
    result = lm.leave_one_out(tokens_of([*JESTS, "grave", "zzz qqq"], labels=[*GENRES, "farce", None]))
    assert "cannot be tested" in result.predictions["note"].iloc[-1]
    assert result.score.tested == 4
    assert result.others["predicted"].isna().all()
    assert result.others["note"].tolist() == ["no evidence"]


def test_new_texts_are_classified_as_other_documents_would_be():
    result = lm.leave_one_out(tokens_of([*JESTS, "jest jest"], labels=[*GENRES, None]))
    others = with_new_texts(result, lm.Corpus.from_texts(["jest jest", "zzz"])).others
    assert others["log_ratio"].tolist() == [pytest.approx(result.others["log_ratio"].iloc[0]), 0]


def test_labels_keep_their_colours_for_a_new_text():
    result = lm.leave_one_out(tokens_of([*JESTS, "king"], labels=[*GENRES, "history"]), ["comedy", "tragedy"])
    extended = with_new_texts(result, lm.Corpus.from_texts(["jest grave"], names=["new"]))
    known, new = (
        coloured_page(result, result.explanation(0), 1),
        coloured_page(extended, extended.explanation("new"), 1),
    )
    assert new.legend == known.legend


@pytest.mark.parametrize("options", [{}, {"pairs": True}, {"markov_order": 2}, {"rebuild_vocabulary": True}])
def test_new_texts_score_as_if_they_had_been_in_the_corpus_even_a_copy(options):
    documents = random_corpus(3, 2).documents.dropna(subset="label")
    texts, labels = documents["text"].tolist(), documents["label"].tolist()
    new = [texts[1], "", f"Aaa {texts[0]}. Zzz {texts[2]}"]
    together = lm.leave_one_out(tokens_of([*texts, *new], labels=[*labels, None, None, None]), **options)
    result = lm.leave_one_out(tokens_of(["not compared", *texts], labels=[None, *labels]), **options)
    extended = with_new_texts(result, lm.Corpus.from_texts(new))
    assert extended.others["log_ratio"].tolist() == pytest.approx(together.others["log_ratio"].tolist())
    ours, theirs = (each.explanation(int(each.others["id"].iloc[2])) for each in (extended, together))
    assert ours.table["term"].tolist() == theirs.table["term"].tolist()
    assert ours.pulls == pytest.approx(theirs.pulls)


def test_a_twin_never_trains_the_model_that_tests_it():
    documents = random_corpus(3, 2).documents.iloc[:-2]
    texts, labels = [" ".join([text] * 3) for text in documents["text"]], documents["label"].tolist()
    options = {"min_count": 1, "min_documents": 1}
    alone = lm.leave_one_out(tokens_of(texts, labels=labels), **options).predictions["log_ratio"]
    twins = lm.leave_one_out(tokens_of([*texts, texts[0]], labels=[*labels, labels[0]]), **options).predictions[
        "log_ratio"
    ]
    assert twins.iloc[0] == twins.iloc[-1] == pytest.approx(alone.iloc[0])


def test_accuracy_and_each_label_against_the_rest():
    corpus = random_corpus(1, 3)
    shuffled = corpus.documents["label"].mask(corpus.documents.index < 3, "label 2")
    tokens = lm.tokenize(replace(corpus, documents=corpus.documents.assign(label=shuffled)))
    result = lm.leave_one_out(tokens)
    score, table = result.score, result.predictions
    precision, recall, _, _ = precision_recall_fscore_support(table["label"].tolist(), table["predicted"].tolist())
    assert score.correct < score.tested
    assert pytest.approx(np.array([precision, recall])) == score.by_label[["precision", "recall"]].to_numpy().T

    own, rest = (
        Counter(word for each in sequences_of(tokens.of_documents(chosen)) for word in each)
        for chosen in (shuffled == "label 0", shuffled.isin(["label 1", "label 2"]))
    )
    words = result.features[result.features["label"] == "label 0"]
    here, there = (np.array([side[term] for term in words["term"]]) for side in (own, rest))
    smoothed = [(counts + 0.1) / (counts + 0.1).sum() for counts in (here, there)]
    assert words["log_ratio"].tolist() == pytest.approx(np.log(smoothed[0] / smoothed[1]))
    first, second = here + 0.1 * (here + there), there + 0.1 * (here + there)
    odds = np.log(first / (first.sum() - first)) - np.log(second / (second.sum() - second))
    assert words["z"].tolist() == pytest.approx(odds / np.sqrt(1 / first + 1 / second))


def test_shakespeare(plays, expected):
    right, result = expected["shakespeare.zip"], lm.leave_one_out(plays)
    assert result.predictions.set_index("name")["log_ratio"].to_dict() == pytest.approx(right["log_ratio"], abs=1e-4)
    assert (result.score.correct, len(result.features)) == (right["correct"], right["vocabulary"])
    for key, ascending in [("most_comic", False), ("most_tragic", True)]:
        top = ranked_by(telling_words(result.classifier, *result.labels), "log_ratio", ascending).head(20)
        assert list(zip(top["term"], top["log_ratio"].round(4), strict=True)) == list(right[key].items())
    assert lm.leave_one_out(plays, counts="dampened").score.correct == right["correct_with_dampened_counts"]


def test_the_federalist(reference, expected):
    tokens = lm.tokenize(lm.read(reference / "federalist.zip"), "letters")
    others = lm.leave_one_out(tokens, ["hamilton", "madison"]).others
    assert others.set_index("name")["predicted"].to_dict() == expected["federalist.zip"]["disputed"]
    assert (
        lm.leave_one_out(tokens, ["hamilton", "madison"], most_frequent=300).others["predicted"].tolist()
        == ["madison"] * 11
    )


@pytest.mark.parametrize(
    "options",
    [
        {"counts": "raw"},
        {"counts": "presence"},
        {"markov_order": 3},
        {"rebuild_vocabulary": True},
    ],
    ids=str,
)
def test_a_sweep_over_lambda_equals_a_run_for_each(options):
    tokens, options = lm.tokenize(random_corpus(7, 3)), options | {"group_by": "team"}
    runs = [lm.leave_one_out(tokens, smoothing=lm.AddLambda(amount), **options) for amount in LAMBDAS]
    swept = accuracy_by_lambda(runs[0].classifier, options.get("counts", "raw"))
    assert [each.confusion.tolist() for each in swept] == [run.score.confusion.tolist() for run in runs]
