"""Whether the words tell the labels apart."""

import numpy as np
import pandas as pd

from lm.findings import reliability
from lm.findings.finding import ROWS_SHOWN, Finding
from lm.findings.predicted import MOST_DOTS, chart_of, method_of, table_of
from lm.findings.wording import counted, describe_compared, joined, most_like, percent
from lm.genres.results import NO_EVIDENCE, Classification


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
    sampled = f" The chart shows {MOST_DOTS:,} documents drawn at random." if decided.sum() > MOST_DOTS else ""
    order = np.argsort(-ratios.to_numpy(), kind="stable")

    def table(rows: int | None = None) -> pd.DataFrame:
        return table_of(result, documents.iloc[order[:rows]])

    return Finding(
        "Can the words alone tell {} from {}?".format(*result.labels)
        if len(result.labels) == 2
        else "Can the words alone tell the labels apart?",
        sentence,
        chart_of(result, documents, tested=True),
        table(ROWS_SHOWN),
        method_of(result) + sampled,
        describe_compared(result.classifier),
        clickable=("Document",),
        whole=table if len(documents) > ROWS_SHOWN else None,
        whole_rows=len(documents),
    )
