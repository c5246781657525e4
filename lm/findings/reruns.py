"""Is it the genre, or the names? A test before and after some words are taken out."""

import altair as alt
import numpy as np
import pandas as pd

from lm.errors import InputError
from lm.findings import charts, reliability
from lm.findings.classified import tested_by
from lm.findings.finding import Finding, Spec, Terms, headed
from lm.findings.wording import counted, describe_compared, in_quotes, joined, percent, quoted, some_of
from lm.genres.accuracy import Accuracy
from lm.genres.removal import Removal
from lm.genres.reruns import Rerun
from lm.genres.results import NO_EVIDENCE
from lm.search.lists import name_of

_MOST_LABELS, _MOST_WORDS, _LONGEST_SEARCH = 20, 15, 50
_ALL = "All documents "  # The space keeps it apart from a label.
# Documents that are left without a known word are pointed out from this share on.
_MANY_BARE = 0.05
_NAMES = (
    "A name is a word that mostly has a capital within a sentence, or a rare word that always has one. That takes in "
    "titles, months and nations, and misses a name that is more often an ordinary word."
)
_GERMAN = "In German it must also seldom follow an article, and be rare or about as common in English."
_CONTENT = (
    "Function words are the articles, pronouns, prepositions, conjunctions and auxiliaries of the text's language."
)


def _typed(removal: Removal) -> str:
    typed = name_of(removal.search).strip()
    return f"“{typed}”" if len(typed) <= _LONGEST_SEARCH else f"“{typed[:_LONGEST_SEARCH]}…”"


def _which(removal: Removal) -> str:
    return f": {_typed(removal)}" if removal.search else ""


def _wording(removal: Removal) -> tuple[str, str, str]:
    """The question, and what the test is like before and after."""
    if removal.content:
        return "Are the function words enough?", "with all the words", "on function words only"
    if removal.search:
        return f"Does it rest on {_typed(removal)}?", "with these words", "without these words"
    return "Is it just the names?", "with names", "without names"


def before_and_after(rerun: Rerun, rival: Rerun | None = None) -> Finding:
    """The `rival` is the same for another classifier, which may still tell the labels apart where this one does not."""
    before, after, classifier = rerun.before.score, rerun.score, rerun.before.classifier
    title, whole, without = _wording(rerun.removal)
    if rerun.removed.empty:
        what = "such words" if rerun.removal.search else "names" if rerun.removal.names else "words with content"
        advice = "Put commas between separate words." if rerun.removal.search else ""
        raise InputError(joined(f"The compared documents have no {what}, so there is nothing to take out.", advice))
    shares = [f" ({percent(each.share)})" if before.tested > 100 else "" for each in (before, after)]
    change = "rise" if after.correct > before.correct else "fall"
    comparison = (
        f"as many as {whole}"
        if after.correct == before.correct
        else f"against {before.correct:,}{shares[0]} {whole}: a {change} that "
        + ("is more than chance" if rerun.is_beyond_chance else "could be chance")
    )
    scores = f"{classifier.name} gets {after.correct:,} of {after.tested:,} right{shares[1]}"
    is_german = classifier.features.tokens.tokenizer.language == "de"
    return Finding(
        title,
        joined(f"{without.capitalize()}, {scores}, {comparison}.", _meaning(rerun, rival), _caveat(rerun)),
        _chart(rerun, whole, without),
        changes := _changes(rerun, whole, without),
        joined(
            _NAMES if rerun.removal.names else "",
            _GERMAN if rerun.removal.names and is_german else "",
            _CONTENT if rerun.removal.content else "",
            "The words go from every document, along with each pair or sequence that holds one, and the classifier is "
            "trained and tested again on the same documents. A change is more than chance if under 5% of coin tosses "
            "would give one as large, with a toss for each group that was left out together.",
            reliability.left_out(classifier.folds.works, before),
            "The table lists the documents whose prediction changed." if len(changes) else "",
        ),
        describe_compared(classifier),
        clickable=("Document",),
        caption=f"The same test {whole} and {without}{_which(rerun.removal)}. {tested_by(rerun.before)}",
    )


def _above_guessing(score: Accuracy) -> float:
    """With each label weighing the same."""
    recall = score.by_label["recall"].dropna()
    return float(recall.mean() - 1 / len(recall))


def _meaning(rerun: Rerun, rival: Rerun | None) -> str:
    removal, before, after = rerun.removal, rerun.before.score, rerun.score
    rest = "Function words alone" if removal.content else "The other words"
    gone = "the subject and tone" if removal.content else "these words" if removal.search else "the names"
    if after.beats_chance:
        if after.share <= after.baseline:
            rest = f"With each label weighing the same, {rest.lower()}"
        # A short text with no word left is lost to the scoring, and not to the words' lack of meaning.
        if (
            rerun.is_beyond_chance
            and after.correct < before.correct
            and not (removal.content and _leaves_many_bare(rerun))
        ):
            part = "most" if 2 * _above_guessing(after) < _above_guessing(before) else "part"
            return f"{rest} still do better than chance, but {part} of the result comes from {gone}."
        return f"{rest} still do better than chance, so it is not just {gone}."
    if rival and rival.score.beats_chance:
        own, other = rerun.before.classifier.name, rival.before.classifier.name
        return (
            f"With each label weighing the same, {own} is then not clearly better than chance. But {other} still does "
            f"better than chance, so it is not just {gone}."
        )
    if not before.beats_chance:
        return "Neither result is clearly better than chance, so this cannot show what tells the labels apart."
    return f"{rest} do not clearly beat chance, so the result may rest on {gone}."


def _leaves_many_bare(rerun: Rerun) -> bool:
    old, new = rerun.before.table, rerun.after.table
    bare = int((rerun.tested & old["predicted"].notna() & new["predicted"].isna()).sum())
    return bare >= _MANY_BARE * rerun.score.tested


def _caveat(rerun: Rerun) -> str:
    """The weightiest thing that the two totals hide."""
    lone = reliability.lone(rerun.before.classifier.folds.works, rerun.score)
    if _leaves_many_bare(rerun):
        judged = int((rerun.tested & rerun.after.table["predicted"].notna()).sum())
        bare = rerun.score.tested - judged
        verb = "has no known word left, and counts" if bare == 1 else "have no known word left, and count"
        rest = f"; of those that have one, it gets {percent(rerun.score.correct / judged)} right" if judged else ""
        return joined(f"{counted(bare, 'document')} {verb} as wrong{rest}.", lone)
    if lone:
        return lone
    if (others := rerun.changed & ~rerun.before.chosen).any():
        return f"The answer changes for {others.sum():,} of the {counted(len(rerun.before.others), 'other text')}."
    was, now = rerun.before.score.by_label, rerun.score.by_label
    lost = ((was["correct"] - now["correct"]) * (now["recall"] < 0.5) * (was["recall"] >= 0.5)).clip(0)
    if lost.max() < 2:
        return ""
    worst = now.loc[lost.idxmax()]
    found = f"{worst['correct']:,} of the {worst['documents']:,} labelled {worst['label']}"
    return f"It now recognises {found}, down from {was['correct'][lost.idxmax()]:,}."


def _chart(rerun: Rerun, whole: str, without: str) -> Spec:
    """Of many labels, those that change most."""
    tables = [each.by_label.query("documents > 0") for each in (rerun.before.score, rerun.score)]
    moves = (tables[0]["correct"] - tables[1]["correct"]).abs()
    shown, parts = moves.sort_values(ascending=False, kind="stable").index[:_MOST_LABELS].sort_values(), []
    for series, table in zip((whole, without), tables, strict=True):
        total = pd.DataFrame([{"label": _ALL, **table[["documents", "correct"]].sum()}])
        parts.append(pd.concat([total, table.loc[shown]]).assign(series=series, place=range(len(shown) + 1)))
    rows = pd.concat(parts).rename(columns={"label": "name"})[["name", "series", "place", "documents", "correct"]]
    rows["share"] = 100 * rows["correct"] / rows["documents"]
    most = f", for the {_MOST_LABELS} labels that change most" if len(moves) > _MOST_LABELS else ""
    base = charts.layer().encode(x=charts.axis(alt.X, "share", f"Right (%){most}", domain=[0, 100]), y=charts.NAMES)
    line = base.mark_line(color=charts.GREY, aria=False).encode(detail={"field": "place", "type": "nominal"})
    points = base.mark_point(size=130, strokeWidth=2.5, opacity=1).encode(
        tooltip=charts.tips(rows, name="Label", series="Test", correct="Right", documents="Documents"),
        **charts.by_series({whole: charts.GREY, without: charts.PALETTE[4]}, "shape"),
    )
    return charts.finish(line, points, height=26 * (len(shown) + 1) + 150, rows=rows)


def _changes(rerun: Rerun, whole: str, without: str) -> pd.DataFrame:
    """Indexed by the documents' ids."""
    kinds = np.select([rerun.gains < 0, rerun.gains > 0, rerun.tested], range(3), 3)
    table = rerun.before.table.assign(
        before=rerun.answers[0].fillna(NO_EVIDENCE),
        after=rerun.answers[1].fillna(NO_EVIDENCE),
        change=np.array(["now wrong", "now right", "still wrong", "another answer"])[kinds],
        kind=kinds,
    )
    table = table[rerun.changed].sort_values("kind", kind="stable").set_index("id")
    return headed(
        table, name="Document", label="Label", before=whole.capitalize(), after=without.capitalize(), change="Change"
    )


def taken_out(rerun: Rerun) -> Finding:
    classifier, table = rerun.before.classifier, rerun.removed
    tokens = classifier.features.tokens
    share = table["count"].sum() / np.diff(tokens.document_offsets)[classifier.folds.compared].sum()
    first = table["term"].head(3)
    absent = [in_quotes(hits.name) for hits in rerun.removal.found(tokens) if not len(hits)]
    which = f": {quoted(first)}" if len(table) <= 3 else f", most often {quoted(first)}"
    rows = table.head(_MOST_WORDS).assign(name=table["term"], pick=table["term"], value=table["count"])
    mistaken = "so a few will be missed or mistaken"
    if tokens.tokenizer.language == "de":
        mistaken = "which every German noun has, so many rare nouns go too"
    return Finding(
        "Which words were taken out?",
        joined(
            f"{percent(share)} of the text went, in {counted(len(table), 'different word')}{which}.",
            f"The text has no {some_of(absent)}." if absent else "",
            f"Names are told by their capitals, {mistaken}." if rerun.removal.names else "",
        ),
        charts.bars(rows, "Times taken out", {"": charts.GREY}),
        headed(table, term="Word", count="Times taken out", documents="Documents"),
        "Only the compared documents are counted.",
        describe_compared(classifier),
        clickable=("Word",),
        terms=lambda: Terms([tokens], ["Word"]),
        caption=f"The words taken out for the test {_wording(rerun.removal)[2]}{_which(rerun.removal)}.",
    )
