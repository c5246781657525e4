"""What a classifier gets wrong."""

import numpy as np
import pandas as pd

from lm.findings import charts, reliability
from lm.findings.classified import MOST_LABELS, method_of, table_of, tested_by
from lm.findings.finding import Finding, headed
from lm.findings.wording import capitalised, counted, describe_compared, joined, percent
from lm.genres.results import NO_EVIDENCE, UNTESTABLE, Classification

PAGE = 200
_OPENING = 3000
_SILENT = f"({NO_EVIDENCE})"


def outcomes(result: Classification) -> list[str]:
    """What a document can be taken for, in the order of the confusion's columns."""
    return [*result.labels, _SILENT] if result.score.confusion[:, -1].any() else result.labels


def _commonest(result: Classification) -> str:
    counts = result.score.confusion[:, :-1] * ~np.eye(len(result.labels), dtype=bool)
    if not (most := counts.max()):
        return "No label is mistaken for another."
    label, given = np.unravel_index(counts.argmax(), counts.shape)
    if (ties := np.count_nonzero(counts == most)) > 1 and most == 1:
        return "No mistake is made twice."
    return (
        f"{'One of the commonest mistakes' if ties > 1 else 'The commonest mistake'} is to take "
        f"“{result.labels[label]}” for “{result.labels[given]}” ({counted(most, 'document')})."
    )


def confusion(result: Classification) -> Finding:
    """A cell's `pick` is the places of its label and its outcome. The table's index is the first of those."""
    score = result.score
    low, high = score.interval
    rows = np.sort(np.argsort(-score.confusion.sum(axis=1), kind="stable")[:MOST_LABELS])
    names = outcomes(result)
    columns = [*rows, *range(len(score.labels), len(names))]
    cells = pd.DataFrame(
        [(names[row], names[each], score.confusion[row, each], f"{row} {each}") for row in rows for each in columns],
        columns=["row", "column", "value", "pick"],
    )
    table = score.by_label.assign(
        precision=lambda rows: 100 * rows["precision"], recall=lambda rows: 100 * rows["recall"]
    )
    headings = {"documents": "Documents", "correct": "Right", "precision": "Precision (%)", "recall": "Recall (%)"}
    return Finding(
        "Which labels are mistaken for which?",
        joined(
            _commonest(result),
            f"The accuracy of {result.classifier.name} is {percent(score.share)}, and on more texts like these it "
            f"could be anywhere from {percent(round(low, 2))} to {percent(round(high, 2))}.",
            reliability.verdict(score),
            reliability.lone(result.classifier.folds.works, score),
        ),
        charts.heat_map(
            cells.assign(text=cells["value"].map("{:,}".format)),
            [names[each] for each in rows],
            [names[each] for each in columns],
            ["True label", "Predicted", "Documents"],
            {"type": "sqrt"},
        ),
        headed(table, label="Label", **headings),
        joined(
            method_of(result),
            reliability.left_out(result.classifier.folds.works, score),
            reliability.set_aside(result),
            "The range is Wilson's 95% interval, widened because the tests share their training text, and because the "
            "documents of a group tend to be right or wrong together.",
            f"The map shows up to {MOST_LABELS} labels." if len(score.labels) > MOST_LABELS else "",
        ),
        describe_compared(result.classifier),
        clickable=("Label",),
        caption=f"True against predicted labels. {tested_by(result)}",
    )


def documents_in(result: Classification, label: str = "", given: str = "") -> pd.DataFrame:
    """The predictions in one cell of the confusion, or else the mistakes in a row, a column or all. Surest first."""
    documents = result.predictions
    outcome, kept = documents["predicted"].fillna(_SILENT), documents["note"] != UNTESTABLE
    if label:
        kept &= documents["label"] == label
    if given:
        kept &= outcome == given
    if not (label and given):
        kept &= outcome != documents["label"]
    return documents[kept].sort_values("log_ratio", key=abs, ascending=False, kind="stable")


def page_count(documents: pd.DataFrame) -> int:
    return max(-(-len(documents) // PAGE), 1)


def _count(result: Classification, found: int, label: str, given: str) -> str:
    score, name = result.score, result.classifier.name
    out_of = score.confusion[score.labels.index(label)].sum() if label else score.tested
    if not out_of:
        return f"No document labelled “{label}” could be tested."
    these = f"{f'{found:,}' if found else 'none'} of the {counted(out_of, 'document')}"
    if out_of == 1:
        these = "the one document"
    these += f" labelled “{label}”" if label else ""
    if not given:
        does, denied = f"gets {these} wrong", f"gets {these} right"
    elif given not in result.labels:
        does, denied = f"finds no known word in {these}", f"finds known words in {these}"
    elif given == label:
        does, denied = f"gets {these} right", f"gets {these} wrong"
    else:
        does, denied = f"wrongly takes {these} for “{given}”", f"does not take {these} for “{given}”"
    return f"{capitalised(name)} {denied if out_of == 1 and not found else does}."


def listing(result: Classification, label: str = "", given: str = "", page: int = 1) -> Finding:
    """One page of `documents_in`, with their text."""
    documents = documents_in(result, label, given)
    first, pages = (page - 1) * PAGE, page_count(documents)

    def table(rows: slice = slice(None)) -> pd.DataFrame:
        shown = table_of(result, documents.iloc[rows])
        texts = result.corpus.documents.set_index("id")["text"].loc[shown.index]
        openings = texts.str[:_OPENING].str.replace(r"\s+", " ", regex=True).str.strip()
        return shown.assign(Text=openings.mask(texts.str.len() > _OPENING, openings + "…"))

    shown = table(slice(first, first + PAGE))
    order = f", and this list begins at number {first + 1:,}" if first else ""
    return Finding(
        f"Which documents are {'recognised' if given and given == label else 'mistaken'}?",
        joined(
            _count(result, len(documents), label, given),
            f"Those that it was surest of come first{order}." if documents["predicted"].count() > 1 else "",
        ),
        None,
        shown,
        f"{method_of(result)} A text is given up to its first {_OPENING:,} characters.",
        describe_compared(result.classifier),
        quotes=True,
        clickable=("Document",),
        whole=table if pages > 1 else None,
        whole_rows=len(documents),
        caption=tested_by(result),
    )
