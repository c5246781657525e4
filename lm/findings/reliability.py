"""What a reader must know of a classifier's test before believing its accuracy, or any of its attributions."""

import numpy as np

from lm.corpus.works import Works
from lm.errors import InputError
from lm.findings.wording import counted, joined, kept_together, listed, one_such, percent, some_of
from lm.genres.accuracy import Accuracy
from lm.genres.results import UNTESTABLE, Classification

# A label is pointed out if less than half of it is recognised, or if it lags this far behind the whole.
_LAG = 0.2
_MOST_NAMED, _FEWEST_TOO_MANY = 3, 5


def left_out(works: Works, score: Accuracy) -> str:
    """What left the training text with each document, as a sentence, or nothing if it left alone."""
    if works.lone and works.unit:
        unit = one_such(works.unit)
        return (
            f"{'Each of ' if len(works.lone) > 1 else ''}{some_of(works.lone)} is a single {unit}, so its parts were "
            f"tested on a model that had read the others. A new {unit} may fare far worse."
        )
    if works.unit or score.groups < score.tested:
        which = kept_together(works.unit) if works.unit else "duplicates"
        return f"{which[0].upper()}{which[1:]} were left out together, in {counted(score.groups, 'group')}."
    return ""


def together(works: Works) -> str:
    """For a method: what each document is left out with."""
    return "its duplicates" + (f" and all {kept_together(works.unit)}" if works.unit else "")


def set_aside(result: Classification) -> str:
    """The labels that could not be tested."""
    folds, documents = result.classifier.folds, result.predictions
    if not (labels := folds.too_small or list(documents["label"][documents["note"] == UNTESTABLE].unique())):
        return ""
    one, unit = len(labels) == 1, folds.works.unit
    why = f"with too few documents{f' or just one {one_such(unit)}' if unit else ''}"
    fate = f", and {'stays' if one else 'stay'} out of training" if folds.too_small else ""
    named = some_of([f"“{label}”" for label in labels])
    return f"The label{'' if one else 's'} {named} cannot be tested, {why}{fate}."


def weak_labels(score: Accuracy) -> str:
    """The labels that the overall figure hides, largest loss first."""
    table = score.by_label
    weak = table[(table["recall"] < 0.5) | (table["recall"] < score.share - _LAG)]
    if weak.empty:
        return ""
    weak = weak.iloc[np.argsort((weak["correct"] - weak["documents"]).to_numpy(), kind="stable")]
    parts = [
        f"{f'only {row.correct:,}' if row.correct else 'none'} of the {row.documents:,} labelled {row.label}"
        for row in weak.head(_MOST_NAMED).itertuples()
    ]
    sentence = f"It recognises {listed(parts)}"
    if len(weak) > _MOST_NAMED:
        return f"{sentence}, and does poorly on {counted(len(weak) - _MOST_NAMED, 'more label')}."
    mistakes = np.where(np.arange(len(score.labels)) == weak.index[0], 0, score.confusion[weak.index[0], :-1])
    if len(weak) == 1 and (most := mistakes.max()):
        sentence += f": {most:,} {'is' if most == 1 else 'are'} taken for {score.labels[mistakes.argmax()]}"
    return f"{sentence}."


def _overused(score: Accuracy) -> str:
    """A small label that draws other labels' documents, so that to be given it means little."""
    right, given = np.diag(score.confusion), score.confusion.sum(axis=0)[:-1]
    wrong = (given - right) * (given >= 2 * score.confusion.sum(axis=1))
    if wrong[worst := int(wrong.argmax())] < _FEWEST_TOO_MANY:
        return ""
    return f"It gives the label {score.labels[worst]} to {given[worst]:,} documents, {wrong[worst]:,} of them wrongly."


def confused(score: Accuracy) -> str:
    """Of more than two labels, the pair that is most mixed up, if the whole hides that they are not told apart."""
    counts = score.confusion[:, :-1]
    first, second = np.unravel_index(np.triu(counts + counts.T, 1).argmax(), counts.shape)
    if len(counts) < 3 or first == second:
        return ""
    pair = score.between(int(first), int(second))
    if pair.share > 1 - _LAG or pair.beats_chance:
        return ""
    return "But between {} and {} it does no better than chance could.".format(*pair.labels)


def verdict(score: Accuracy, always_compare: bool = False) -> str:
    """Whatever must be said beside the number of right answers."""
    if np.count_nonzero(score.confusion.sum(axis=1)) < 2:
        return "Only one label could be tested, so this does not show that the words tell the labels apart."
    if not score.beats_chance:
        doubt = "That could be chance: this test does not show that the words tell the labels apart."
        return joined(doubt, weak_labels(score))
    compare = always_compare or score.baseline >= score.share or len(score.labels) > 2
    plain = f"Always answering with the most common label would get {percent(score.baseline)}."
    return joined(confused(score), weak_labels(score), _overused(score), plain if compare else "")


def record(result: Classification) -> str:
    """To stand beside an attribution: how the model did on the documents whose label is known."""
    try:
        score = result.score
    except InputError:
        return "The model could not be tested, with too few documents of each label, so treat this as a guess."
    tested = f"In testing, the model gets {score.correct:,} of {score.tested:,} right."
    lone = left_out(works, score) if (works := result.classifier.folds.works).lone else ""
    return joined(tested, verdict(score), lone, set_aside(result) if result.classifier.folds.too_small else "")
