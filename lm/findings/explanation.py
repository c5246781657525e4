"""Why one document got its label."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lm.arrays import Floats
from lm.findings import charts, passages
from lm.findings.details import names_by_id
from lm.findings.explained_terms import as_written
from lm.findings.finding import Finding, Terms, headed
from lm.findings.wording import describe_compared, joined, quoted, rounded
from lm.genres.explanation import ABSENT, LESS, PRESENT, Explanation
from lm.genres.results import NO_EVIDENCE, UNTESTABLE, Classification
from lm.tokens.whole_words import cuts_words

_EACH_WAY, _MISSED, _NAMED = 10, 2, 3
_SHARE_FOR_READERS = 0.25
# In fewer words than this, nearly every word is absent and each that occurs is commoner than usual.
_SHORT = 300
_LACKED = "(all the words it lacks)"


def documents_on_offer(result: Classification, wanted: int | None = None) -> dict[str, str]:
    """Names by id, with the worst mistakes first. Of a large corpus, a thousand, and any whose id is `wanted`."""
    table = result.table
    wrong = (table["label"] != table["predicted"]) & table["predicted"].notna() & result.classifier.folds.compared
    mistakes = -(table["log_ratio"].abs() * wrong).to_numpy()
    order = np.lexsort([mistakes, ~result.classifier.folds.compared, (table["note"] == UNTESTABLE).to_numpy()])
    return names_by_id(table, order[:1000], wanted)


def colours_of(result: Classification, why: Explanation) -> dict[str, str]:
    colours = charts.label_colours(result.classifier.folds.all_labels)
    toward, against = colours[why.toward], colours[why.against]
    return {why.toward: toward, why.against: charts.GREY if against == toward else against}


def _is_short(why: Explanation) -> bool:
    return len(why.text.words) < _SHORT


def _terms(why: Explanation, rows: pd.DataFrame) -> Terms:
    """All the terms of a short document are the document itself, so readers get only the strongest each way."""
    table = rows[rows["term"] != ""]
    places = (
        table["contribution"]
        .abs()
        .groupby([table["contribution"] > 0, table["count"] > 0])
        .rank("first", ascending=False)
    )
    table = table.iloc[np.lexsort([places, _is_short(why) & (table["count"] == 0)])]
    is_too_much = (table["term"].str.count(" ") + 1).cumsum() > _SHARE_FOR_READERS * len(why.text.words)
    # A whole form may be a word that only one short document uses, though the piece that was counted is common.
    has_short = np.diff(why.tokens.document_offsets).min() < _SHORT
    is_own = np.where(table["count"] > 0, _is_short(why), has_short)
    is_respelled = (table["name"] != table["term"]) | why.tokens.tokenizer.by_character
    counted = dict(zip(rows["name"], rows["term"], strict=True)) | {_LACKED: ""}
    return Terms(
        [why.tokens], ["Word"], withheld=list(table["name"][is_too_much | (is_respelled & is_own)]), counted=counted
    )


def _strongest(rows: pd.DataFrame, most: int, missed: int) -> pd.DataFrame:
    """The first rows, and the first few that pull by being rare or absent, unless those are slight beside them."""
    pulls = rows["contribution"].abs()
    is_missed = rows["note"].isin([ABSENT, LESS]) & (pulls >= pulls.head(most).min() / 2)
    return rows[(np.arange(len(rows)) < most) | (is_missed & (is_missed.cumsum() <= missed))]


def _named(rows: pd.DataFrame, missed: int = 0) -> str:
    """“on” and “by” (more than usual), and “upon” (absent)."""
    by_use = _strongest(rows, _NAMED, missed).groupby("note", sort=False)["name"]
    return ", and ".join(quoted(names) + (f" ({use})" if use else "") for use, names in by_use)


def _pulling(words: pd.DataFrame, sides: Sequence[str]) -> str:
    first, second = (words[words["series"] == side] for side in sides)
    if first.empty or second.empty:
        side, rows = (sides[1], second) if first.empty else (sides[0], first)
        return f"Every word that counts pulls toward {side}, led by {_named(rows, 1)}." if len(rows) else ""
    return f"What pulls hardest toward {sides[0]} is {_named(first, 1)}; toward {sides[1]}, {_named(second)}."


def _overruled(why: Explanation, words: pd.DataFrame, rest: pd.DataFrame) -> str:
    """If what is not among the `words` decides."""
    if rest.empty or words["contribution"].sum() * why.log_ratio > 0:
        return ""
    is_lacked = rest["name"][(rest["contribution"] * np.sign(why.log_ratio)).idxmax()] == _LACKED
    cause = "the words that it lacks" if is_lacked else "the model's lean before it reads any word"
    return f"The words alone would not give it {why.favoured(why.log_ratio)}: what tips it is {cause}."


def _nearest(result: Classification, why: Explanation, sides: Sequence[str]) -> str:
    first, second = (result.classifier.neighbour(why.row, result.labels.index(side)) for side in sides)
    if first is None or second is None:
        return ""
    nearest, rival = result.table["name"].iloc[[first, second]]
    return f"The nearest document is {nearest} ({sides[0]}); the nearest labelled {sides[1]} is {rival}."


def pushes(result: Classification, why: Explanation) -> Finding:
    document, classifier = result.table.iloc[why.row], result.classifier
    if document["note"] == NO_EVIDENCE:
        groups, title = classifier.folds.groups, f"Why does {document['name']} get no label?"
        kin = "the rest of its work" if classifier.folds.works.unit else "its copies"
        apart = f" without {kin}" if np.count_nonzero(groups == groups[why.row]) > 1 else ""
        sentence = f"It has no word that the model knows{apart}, so there is no evidence."
        return Finding(title, sentence, None, pd.DataFrame(), str(classifier), describe_compared(classifier))
    sides = [why.toward, why.against] if document["predicted"] == why.toward else [why.against, why.toward]
    rows, is_short = as_written(why, classifier.constant), _is_short(why)
    is_lacked = (rows["use"] == ABSENT) & is_short
    rows = rows.iloc[np.lexsort([-rows["contribution"].abs(), rows["name"] == classifier.constant, is_lacked])]
    is_lacked = is_lacked[rows.index]

    lacked = {"name": _LACKED, "term": "", "use": "", "count": 0, "contribution": rows["contribution"][is_lacked].sum()}
    bars = pd.concat([rows[~is_lacked], pd.DataFrame([lacked])], ignore_index=True).query("contribution != 0")
    bars = bars.assign(
        value=bars["contribution"],
        pick=bars["term"],
        series=np.where(bars["contribution"] > 0, why.toward, why.against),
        note=bars["use"].mask((bars["use"] == PRESENT) | is_short, ""),
    )
    is_word = ~bars["name"].isin([_LACKED, classifier.constant])
    words, rest = bars[is_word], bars[~is_word]
    leading, trailing = (_strongest(words[words["series"] == side], _EACH_WAY, _MISSED) for side in sides)
    overruled = _overruled(why, words, rest)
    # Beside any one of a thousand words the constant is a giant, though it matters less than they do together.
    drawn = pd.concat([leading, trailing[::-1], rest if is_short or overruled else None])
    drawn = drawn if drawn["note"].any() else drawn.drop(columns="note")

    is_mistake = result.is_mistake(why.row)
    rather = f" rather than {sides[1]}" if len(result.labels) > 2 else ""
    taken = ("wrongly taken" if rather else "mistaken") if is_mistake else "taken"
    called = f"{taken} for" if result.chosen[why.row] else "nearest to"
    axis, tooltip = (
        charts.two_way("Pull", why.against, why.toward),
        {"name": "Word", "count": "Count", "value": "Contribution"},
    )
    total = f"{why.log_ratio:,.1f}" if abs(why.log_ratio) >= 10 else rounded(why.log_ratio)
    is_respelled = (rows["term"] != "") & (rows["name"] != rows["term"]) & cuts_words(why.tokens.tokenizer)
    use = {"use": "Use"} if rows["use"].any() else {}
    return Finding(
        f"Why is {document['name']} {called} {sides[0]}{rather}?",
        joined(
            f"This is a mistake: it is labelled {document['label']}." if is_mistake else "",
            _nearest(result, why, sides),
            _pulling(words, sides),
            overruled,
        ),
        None if drawn.empty else charts.bars(drawn, axis, colours_of(result, why), legend=True, **tooltip),
        headed(rows.set_index(rows["term"].to_numpy()), name="Word", count="Count", **use, contribution="Contribution"),
        joined(
            f"{classifier} This is the model that left the document out. {classifier.workings} All the contributions "
            f"add up to {total}, the {classifier.measure} of {why.toward} against {why.against}.",
            "What was counted in pieces of words is shown in the whole words that they most often stand in."
            if why.tokens.tokenizer.by_character or is_respelled.any()
            else "",
        ),
        describe_compared(classifier),
        clickable=("Word",),
        terms=lambda: _terms(why, rows),
        caption=f"What pulls “{document['name']}” toward {why.toward} or {why.against}. {classifier}",
    )


def strongest_page(result: Classification, why: Explanation) -> int:
    """The page that pulls hardest toward the predicted label."""
    pulls = np.append(why.pulls + why.baseline / max(len(why.pulls), 1), 0)
    by_page = np.add.reduceat(pulls, np.arange(0, max(len(why.pulls), 1), passages.page_size(why.tokens)))
    return int((by_page * (1 if why.log_ratio >= 0 else -1)).argmax()) + 1


def coloured_page(result: Classification, why: Explanation, page: int) -> Finding:
    owners, name = why.text.owners, result.table["name"].iloc[why.row]
    shown = passages.page_range(why.text.tokens, 0, page)
    start = int(owners[shown.start]) if shown.start else 0
    stop = max(int(owners[shown.stop]), start + 1) if shown.stop < len(owners) else len(why.text.words)
    is_all = len(shown) == len(owners)
    title = f"Word by word: {name}" if is_all else f"Word by word, page {page:,}: {name}"
    return coloured(result, why, start, why.word_pulls[start:stop], title)


def coloured(result: Classification, why: Explanation, start: int, pulls: Floats, title: str) -> Finding:
    """The document's whole words from `start` on, one for each of the `pulls`."""
    words, colours, shown = why.text.words, colours_of(result, why), range(start, start + len(pulls))
    full = np.quantile(np.abs(pulls[pulls != 0]), 0.95) if pulls.any() else 0

    def tint(position: int) -> tuple[str, float, str]:
        pull = float(pulls[position - start])
        if not pull:
            return "", 0, ""
        return (
            colours[why.favoured(pull)],
            min(abs(pull) / full, 1),
            f"{rounded(abs(pull))} toward {why.favoured(pull)}",
        )

    lean = why.lean(pulls)
    return Finding(
        title,
        joined(
            f"This passage leans toward {why.favoured(lean)}." if lean and len(shown) < len(words) else "",
            "Each word has the colour of the label that it speaks for: the deeper, the harder it pulls."
            if full
            else "No word here pulls either way.",
        ),
        None,
        pd.DataFrame({"Word": words.terms(words.ids[shown.start : shown.stop]), "Contribution": pulls}),
        "Colours are scaled to the strongest pulls in the passage, and a word outside the vocabulary has none. They "
        "show what each occurrence adds. What a text gains by lacking a word cannot be coloured, and is shared "
        "evenly among its passages.",
        describe_compared(result.classifier),
        passages.tinted(words, shown, tint),
        legend=tuple(colours.items()) if full else (),
        caption=str(result.classifier),
        quotes=True,
    )
