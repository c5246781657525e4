"""How much a classifier's accuracy depends on its settings."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from lm.findings import charts, reliability
from lm.findings.finding import Finding, headed
from lm.findings.wording import describe_compared, joined, percent
from lm.genres.accuracy import LAMBDAS, Accuracy
from lm.genres.classifier import Classifier
from lm.genres.results import Classification
from lm.genres.settings import COUNTS


def sensitivity(
    bayes: Classifier, markov: Classifier, by_lambda: Sequence[Sequence[Accuracy]], linear: Classification
) -> Finding:
    """From `accuracy_by_lambda` for naive Bayes with each of `COUNTS`, and last for a Markov classifier."""
    tries = dict(
        zip([*(f"naive Bayes, {name}" for name in COUNTS.values()), "Markov classifier"], by_lambda, strict=True)
    )
    rows = pd.DataFrame(
        [
            (name, amount, each.correct, 100 * each.share)
            for name, scores in tries.items()
            for amount, each in zip(LAMBDAS, scores, strict=True)
        ],
        columns=["series", "amount", "correct", "share"],
    )
    best, baseline = rows.loc[rows["share"].idxmax()], by_lambda[0][0].baseline
    advice = (
        f"The best is {best['series']} at lambda {best['amount']:g}, but the best of many tries flatters itself: it "
        "was picked on the very documents that score it. Trust a finding that holds for most settings."
    )
    if 2 * (lucky := sum(not each.beats_chance for scores in by_lambda for each in scores)) > len(rows):
        advice = f"{lucky} of them could be chance, so this does not show that the words tell the labels apart."
    x = charts.axis(alt.X, "amount", "Lambda (log scale)", "log")
    y = charts.axis(alt.Y, "share", "Accuracy (%)", zero=False, domainMax=100)
    headings = {"series": "Method", "amount": "Lambda", "correct": "Right", "share": "Accuracy (%)"}
    # It has no lambda, so its line is level.
    level = {"series": "linear classifier", "correct": linear.score.correct, "share": 100 * linear.score.share}
    drawn = pd.concat([rows, pd.DataFrame({"amount": [LAMBDAS[0], LAMBDAS[-1]], **level})], ignore_index=True)
    layers = charts.curves(drawn, x, y, charts.label_colours(list(drawn["series"].unique())), headings, dots=True)
    return Finding(
        "How sure is this?",
        joined(
            f"Over {len(rows)} settings the accuracy runs from {percent(rows['share'].min() / 100)} to "
            f"{percent(best['share'] / 100)}; the linear classifier, which needs no setting, gets "
            f"{percent(linear.score.share)}. Lambda is a small count that every word is given, seen or not.",
            advice,
            reliability.left_out(bayes.folds.works, by_lambda[0][0]),
        ),
        charts.finish(charts.rule("y", 100 * baseline), *layers, rows=drawn, once=charts.ONCE),
        headed(pd.concat([rows, pd.DataFrame([level])], ignore_index=True), **headings),
        "Each point is a whole leave-one-out run. The dashed line is the accuracy of always answering with the most "
        f"common label. The Markov classifier has order {len(markov.features.levels)}.",
        describe_compared(bayes),
    )
