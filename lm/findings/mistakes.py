"""What a classifier gets wrong."""

import pandas as pd

from lm.findings import charts, reliability
from lm.findings.finding import Finding, headed
from lm.findings.predicted import MOST_LABELS, method_of
from lm.findings.wording import counted, describe_compared, joined, percent
from lm.genres.results import NO_EVIDENCE, Classification


def confusion(result: Classification) -> Finding:
    score = result.score
    low, high = score.interval
    tests = "document" if score.groups == score.tested else "independent group"
    counts = pd.DataFrame(score.confusion, score.labels, [*score.labels, f"({NO_EVIDENCE})"])
    largest = counts.sum(axis=1).nlargest(MOST_LABELS).index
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
        f"{method_of(result)} The range is Wilson's 95% interval, widened because the tests share their training text, "
        "and because the documents of a group tend to be right or wrong together. The map shows up to "
        f"{MOST_LABELS} labels.",
        describe_compared(result.classifier),
    )
