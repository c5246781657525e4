"""A classifier's predictions, and how far to trust them."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from lm.corpus.grouping import distinct_names
from lm.errors import InputError
from lm.findings import charts, reliability
from lm.findings.finding import ROWS_SHOWN, Finding, Spec, headed
from lm.findings.wording import counted, describe, describe_compared, joined, listed, most_like, percent
from lm.genres.accuracy import LAMBDAS, Accuracy
from lm.genres.classifier import Classifier
from lm.genres.results import NO_EVIDENCE, Classification
from lm.genres.settings import COUNTS

_MOST_BARS, _MOST_DOTS, _MOST_LABELS = 60, 1000, 40


def _method(result: Classification) -> str:
    ratio = "{} over {}".format(*result.labels) if len(result.labels) == 2 else "the best label over the runner-up"
    return (
        f"{result.classifier} Each document is left out of training in turn, with "
        f"{reliability.together(result.classifier.folds.works)}. The log ratio is the log "
        f"likelihood of {ratio}. It ranks documents, but it is not a probability: the model treats every word as "
        "fresh evidence, and so is far too sure of long texts."
    )


def _table(result: Classification, documents: pd.DataFrame) -> pd.DataFrame:
    table = documents.set_index("id").assign(predicted=documents["predicted"].fillna(documents["note"]).array)
    return headed(table, name="Document", label="True label", predicted="Predicted", log_ratio="Log ratio")


def _chart(result: Classification, documents: pd.DataFrame, tested: bool) -> Spec | None:
    decided = documents.index.to_series()[documents["predicted"].notna()]
    if decided.empty:
        return None
    rows = documents.loc[decided.sample(min(len(decided), _MOST_DOTS), random_state=0)].fillna({"label": "no label"})
    wrong = (rows["label"] != rows["predicted"]) & tested
    two = len(result.labels) == 2
    rows = rows.assign(
        name=distinct_names(rows),
        pick=rows["id"].astype("str"),
        series=rows["label"],
        value=rows["log_ratio"] if two else rows["log_ratio"].mask(wrong, -rows["log_ratio"]),
        note=(rows["label"] + " taken for " + rows["predicted"]).where(wrong, rows["label" if tested else "predicted"]),
    ).sort_values(["value", "name"], ascending=[False, True])
    lead = "Lead over the runner-up (negative if wrong)" if tested else "Lead over the runner-up"
    title = charts.two_way("Log ratio", *result.labels[::-1]) if two else lead
    present = set(rows["series"])
    all_colours = charts.label_colours(result.classifier.folds.all_labels) | {"no label": charts.GREY}
    colours = {label: colour for label, colour in all_colours.items() if label in present}
    tooltip = {"name": "Document", "series": "True label", "predicted": "Predicted", "log_ratio": "Log ratio"}
    rows = rows[[*tooltip, "pick", "value", "note"]]
    if len(rows) <= _MOST_BARS:
        return charts.bars(rows, title, colours, legend=True, **tooltip)

    shown = rows["series"].value_counts().index[:_MOST_LABELS]
    rows = rows[rows["series"].isin(shown)].drop(columns="note")
    rows["jitter"] = np.random.default_rng(0).random(len(rows))
    reach = 10.0 ** np.arange(np.log10(max(rows["value"].abs().max(), 1)) + 1)
    x = charts.axis(alt.X, "value", title, "symlog", ticks=[*-reach, 0, *reach])
    dots = (
        charts.layer()
        .mark_point(filled=True, size=45, opacity=0.65, cursor="pointer")
        .encode(
            x=x,
            y=alt.Y(field="series", type="nominal", title="True label", axis={"labelOverlap": False}),
            yOffset={"field": "jitter", "type": "quantitative"},
            tooltip=charts.tips(rows, **tooltip),
            **charts.by_series(colours, legend=False),
        )
    )
    height = len(shown) * max(280 // len(shown), 22) + 70
    layers = [charts.rule("x", 0), charts.pickable(dots), *([charts.balance("x", "value")] if two else [])]
    return charts.finish(*layers, height=height, rows=rows, once=charts.ONCE)


def predictions(result: Classification) -> Finding:
    documents, score = result.predictions, result.score
    sentence = joined(
        f"The model gets {score.correct:,} of {score.tested:,} right ({percent(score.share)}).",
        reliability.verdict(score),
        reliability.left_out(result.classifier.folds.works, score),
        reliability.set_aside(result),
    )
    decided, ratios = documents["predicted"].notna(), documents["log_ratio"]
    if len(result.labels) == 2 and (score.beats_chance or score.correct == score.tested):
        for sign, (label, other) in [(1, result.labels), (-1, result.labels[::-1])]:
            if len(own := ratios[decided & (documents["label"] == label)]):
                nearest = documents.loc[(sign * own).idxmin()]
                sentence += f" {most_like(label, other)} is {nearest['name']} (log ratio {nearest['log_ratio']:,.1f})."
    if silent := int((documents["note"] == NO_EVIDENCE).sum()):
        sentence += f" {counted(silent, 'document')} had no known word and so gave no evidence."
    sampled = f" The chart shows {_MOST_DOTS:,} documents drawn at random." if decided.sum() > _MOST_DOTS else ""
    order = np.argsort(-ratios.to_numpy(), kind="stable")

    def table(rows: int | None = None) -> pd.DataFrame:
        return _table(result, documents.iloc[order[:rows]])

    return Finding(
        "Can the words alone tell {} from {}?".format(*result.labels)
        if len(result.labels) == 2
        else "Can the words alone tell the labels apart?",
        sentence,
        _chart(result, documents, tested=True),
        table(ROWS_SHOWN),
        _method(result) + sampled,
        describe_compared(result.classifier),
        clickable=("Document",),
        whole=table if len(documents) > ROWS_SHOWN else None,
        whole_rows=len(documents),
    )


def others(result: Classification) -> Finding:
    documents = result.others
    if documents.empty:
        raise InputError(
            "Every document of this corpus has one of the compared labels. Choose other texts to classify."
        )
    outcomes = documents.assign(
        outcome=documents["predicted"].fillna(documents["note"]), label=documents["label"].fillna("")
    )
    sentences = []
    for label, group in list(outcomes.groupby("label"))[:6]:
        nearest = group["predicted"].value_counts().head(4)
        parts = [f"{size:,} nearest to {name}" for name, size in nearest.items()]
        parts += [f"{size:,} with no evidence" for size in [group["predicted"].isna().sum()] if size]
        sentences.append(f"{f'Labelled {label}' if label else 'Without a label'}: {listed(parts)}.")
    if len(documents) == 1:
        name, outcome = outcomes.iloc[0][["name", "outcome"]]
        silent = outcome == NO_EVIDENCE
        sentences = [
            f"{name} has no word that the model knows: no evidence." if silent else f"{name} is nearest to {outcome}."
        ]
    return Finding(
        "Which label are the other texts nearest to?",
        joined(*sentences, reliability.record(result)),
        _chart(result, documents, tested=False),
        _table(result, documents),
        f"{_method(result)} The model has to choose among {listed(result.labels[:12])}, even for a text that is like "
        "none.",
        describe(result.classifier.features.tokens),
        clickable=("Document",),
    )


def confusion(result: Classification) -> Finding:
    score = result.score
    low, high = score.interval
    tests = "document" if score.groups == score.tested else "independent group"
    counts = pd.DataFrame(score.confusion, score.labels, [*score.labels, f"({NO_EVIDENCE})"])
    largest = counts.sum(axis=1).nlargest(_MOST_LABELS).index
    rows = [label for label in score.labels if label in largest]
    columns = [*rows, counts.columns[-1]] if score.confusion[:, -1].any() else rows
    cells = counts.loc[rows, columns].stack().rename_axis(["row", "column"]).reset_index(name="value")
    table = score.by_label.assign(
        precision=lambda rows: 100 * rows["precision"], recall=lambda rows: 100 * rows["recall"]
    )
    headings = {"documents": "Documents", "correct": "Right", "precision": "Precision (%)", "recall": "Recall (%)"}
    return Finding(
        "Which labels are mistaken for which?",
        joined(
            f"The accuracy is {percent(score.share)}, and with {counted(score.groups, tests)} it could be anywhere "
            f"from {percent(round(low, 2))} to {percent(round(high, 2))}.",
            reliability.verdict(score, always_compare=True),
            reliability.left_out(result.classifier.folds.works, score),
            reliability.set_aside(result),
        ),
        charts.heat_map(
            cells.assign(text=cells["value"].map("{:,}".format)),
            rows,
            columns,
            ["True label", "Predicted", "Documents"],
            {"type": "sqrt"},
        ),
        headed(table, label="Label", **headings),
        f"{_method(result)} The range is Wilson's 95% interval, widened because the tests share their training text, "
        "and because the documents of a group tend to be right or wrong together. The map shows up to "
        f"{_MOST_LABELS} labels.",
        describe_compared(result.classifier),
    )


def sensitivity(bayes: Classifier, markov: Classifier, by_lambda: Sequence[Sequence[Accuracy]]) -> Finding:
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
    layers = charts.curves(rows, x, y, charts.label_colours(list(tries)), headings, dots=True)
    return Finding(
        "How sure is this?",
        joined(
            f"Over {len(rows)} settings the accuracy runs from {percent(rows['share'].min() / 100)} to "
            f"{percent(best['share'] / 100)}. Lambda is a small count that every word is given, seen or not.",
            advice,
            reliability.left_out(bayes.folds.works, by_lambda[0][0]),
        ),
        charts.finish(charts.rule("y", 100 * baseline), *layers, rows=rows, once=charts.ONCE),
        headed(rows, **headings),
        "Each point is a whole leave-one-out run. The dashed line is the accuracy of always answering with the most "
        f"common label. The Markov classifier has order {len(markov.features.levels)}.",
        describe_compared(bayes),
    )
