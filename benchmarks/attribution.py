"""How often strangers are turned away, and known labels still named: python -m benchmarks.attribution.

Each round takes some labels away altogether, and unlabels some works of the others. So no tested text helps to train
the classifier or to set a bar.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

import lm
from benchmarks.measuring import heading, reference, row
from lm.genres.folds import make_folds
from lm.genres.leave_one_out import with_new_texts
from lm.tokens.tokens import Tokens


def rounds(tokens: Tokens, number: int | None = None) -> pd.DataFrame:
    """The attribution of each text as a stranger and as a known label's, with its `label` and whether that `is_gone`.

    By default each label has a round to itself. A label keeps two works at least.
    """
    folds, documents, parts = make_folds(tokens.corpus), tokens.corpus.documents, []
    number = number or len(folds.labels)
    works = pd.DataFrame({"label": folds.classes, "work": folds.groups})[folds.compared].groupby("label")["work"]
    turns, sizes = (each.reindex(documents.index) for each in (works.rank("dense"), works.transform("nunique")))
    tested_in = (folds.classes + 1 + (turns - 1) % (number - 1)) % number
    for turn in range(number):
        is_gone = folds.compared & (folds.classes % number == turn)
        hidden = is_gone | ((tested_in == turn) & (sizes > 2)).to_numpy()
        labels = documents["label"].where(folds.compared & ~hidden)
        rest = tokens.within(replace(tokens.corpus, documents=documents.assign(label=labels)))
        found = lm.attribute(lm.leave_one_out(rest, method="linear"))
        parts.append(found.merge(documents[["id", "label"]].assign(is_gone=is_gone)[hidden]))
    return pd.concat(parts, ignore_index=True)


def outcomes(found: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Whether each stranger was turned away, and whether each other text was let in and named rightly."""
    known = found[~found["is_gone"]]
    return found["is_stranger"][found["is_gone"]], ~known["is_stranger"] & (known["predicted"] == known["label"])


def share(marks: pd.Series) -> str:
    return f"{marks.sum():,} of {len(marks):,} ({marks.mean():.0%})"


def stated(found: pd.DataFrame) -> str:
    """What the records of their leads promise for some texts, and how many of those were right."""
    told = found[~found["is_stranger"] & (found["out_of"] > 0)]
    return f"{(told['right'] / told['out_of']).mean():.0%}, {(told['predicted'] == told['label']).mean():.0%}"


def passages(novels: Tokens) -> None:
    """From the first book of each author, which the classifier is not given."""
    documents = novels.corpus.documents
    is_new = (~documents["label"].duplicated() & (documents.groupby("label")["id"].transform("size") > 2)).to_numpy()
    result, books = lm.leave_one_out(novels.of_documents(~is_new), method="linear"), documents[is_new]
    heading("Passages of new novels by known authors", "Turned away", "Promised, right")
    for size in (30, 200, 2000):
        words = [text.split() for text in books["text"]]
        texts = [" ".join(each[len(each) * n // 6 :][:size]) for each in words for n in range(1, 6)]
        found = lm.attribute(with_new_texts(result, lm.Corpus.from_texts(texts)))
        row(
            f"{size:,} words",
            share(found["is_stranger"]),
            stated(found.assign(label=np.repeat(books["label"].array, 5))),
        )


def main() -> None:
    novels = lm.tokenize(lm.read(reference() / "novels.zip"))
    sentences = pd.read_csv(reference() / "language-id.csv", keep_default_na=False).query("kind == 'sentences'")
    pages = sentences.groupby(["language", np.arange(len(sentences)) // 10])["text"].agg(" ".join)
    corpora = {
        "Novels, by author": (novels, None),
        "Addresses, by president": (lm.tokenize(lm.sample("state-of-the-union")).grouped_by("president"), None),
        "Plays, by genre": (lm.tokenize(lm.sample("shakespeare")), None),
        "Ten sentences, by language": (lm.tokenize(lm.Corpus.from_texts(pages, pages.index.get_level_values(0))), 7),
        "Reviews, by rating": (lm.tokenize(lm.read(reference() / "reviews.tsv")).grouped_by("rating"), None),
    }
    heading("Corpus", "Strangers turned away", "Known: named rightly", "Turned away", "Checked", "Promised, right")
    for title, (tokens, number) in corpora.items():
        found = rounds(tokens, number)
        known = found[~found["is_gone"]]
        row(title, *map(share, [*outcomes(found), known["is_stranger"], known["checked"]]), stated(known))
    passages(novels)


if __name__ == "__main__":
    main()
