"""The labels that other texts are given."""

from lm.errors import InputError
from lm.findings import reliability
from lm.findings.finding import Finding
from lm.findings.predicted import chart_of, method_of, table_of
from lm.findings.wording import describe, joined, listed
from lm.genres.results import NO_EVIDENCE, Classification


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
        chart_of(result, documents, tested=False),
        table_of(result, documents),
        f"{method_of(result)} The model has to choose among {listed(result.labels[:12])}, even for a text that is like "
        "none.",
        describe(result.classifier.features.tokens),
        clickable=("Document",),
    )
