"""Which scenes, chapters or stretches of one work lean which way."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from lm.corpus.splitting import are_renumbered
from lm.findings import charts
from lm.findings.disclosure import LEFT_OUT
from lm.findings.explanation import coloured, colours_of
from lm.findings.finding import Finding, Spec, Terms, headed
from lm.findings.timelines import RENUMBERED
from lm.findings.wording import capitalised, describe_compared, joined
from lm.genres.explanation import Explanation
from lm.genres.parts import FRONT, PER, Parts, explanation_of
from lm.genres.results import Classification

_MOST_ROWS, _ROW_HEIGHT = 45, 18
_LEAF = 500
# The best split of any noise looks like a turn. Of works whose parts are shuffled, about one in thirty beats this.
_FEWEST_A_SIDE, _CLEAR_TURN = 4, 3.2


def parts_on_offer(parts: Parts) -> dict[str, str]:
    """By their numbers, from 1."""
    return {str(place): name for place, name in enumerate(parts.table["name"], 1)}


def usual_part(parts: Parts, why: Explanation) -> int:
    """The document that was asked about, or the part of it that leans furthest toward its prediction."""
    if parts.are_documents:
        return int((parts.table["row"] == why.row).argmax()) + 1
    return int((parts.table["pull"] * np.sign(why.log_ratio)).argmax()) + 1


def _hides_names(parts: Parts) -> bool:
    return parts.has_names and not parts.counts_names


def _is_renumbered(parts: Parts) -> bool:
    numbers = parts.table["name"].str.extract(r"^Chapter (\d+)$")[0].astype(float).fillna(0)
    return are_renumbered(parts.table["opening"], numbers)


def _turn(parts: Parts, why: Explanation) -> str:
    """Where the parts before lean one way and those after the other, by more standard errors than chance would give."""
    pulls, sizes = parts.table["pull"].to_numpy(), parts.table["size"].to_numpy(float)
    splits = np.arange(_FEWEST_A_SIDE, len(pulls) - _FEWEST_A_SIDE + 1)
    if not len(splits):
        return ""
    words, sums = np.cumsum(sizes)[splits - 1], np.cumsum(pulls * sizes)[splits - 1]
    before, after = sums / words, (pulls @ sizes - sums) / (sizes.sum() - words)
    between = (before - after) ** 2 * words * (1 - words / sizes.sum())
    best = between.argmax()
    within = (pulls - np.average(pulls, weights=sizes)) ** 2 @ sizes - between[best]
    if before[best] * after[best] >= 0 or between[best] * (len(pulls) - 2) <= _CLEAR_TURN**2 * within:
        return ""
    name = parts.table["name"].iloc[splits[best]]
    place = name.partition(" ")[0] + " of the way" if parts.noun == "stretch" else name
    return f"On the whole it turns from {why.favoured(before[best])} to {why.favoured(after[best])} at {place}."


def _answer(parts: Parts, why: Explanation) -> str:
    table, plural = parts.table, "stretches" if parts.noun == "stretch" else f"{parts.noun}s"
    plural = "parts" if table["name"].iloc[0] == FRONT else plural
    names = "the stretch from " + table["name"] if parts.noun == "stretch" else table["name"]
    sides = [(why.favoured(way), pulls[pulls > 0]) for way in (1, -1) for pulls in [way * table["pull"]]]
    (first, most), (second, fewer) = sorted(sides, key=lambda side: -len(side[1]))
    if most.empty:
        return f"None of its {len(table):,} {plural} leans either way."
    tally = f"all {len(table):,} of its {plural} lean toward {first}."
    if len(most) < len(table):
        lean, rest = "leans" if len(most) == 1 else "lean", f"{len(fewer):,}" if len(fewer) else "none"
        tally = f"{len(most):,} of its {len(table):,} {plural} {lean} toward {first} and {rest} toward {second}."
    furthest = f"Most like {first} is {names[most.idxmax()]}"
    return joined(
        f"Names aside, {tally}" if _hides_names(parts) else capitalised(tally),
        _turn(parts, why),
        f"{furthest}; most like {second} is {names[fewer.idxmax()]}." if len(fewer) else f"{furthest}.",
        RENUMBERED if _is_renumbered(parts) else "",
        "" if parts.is_left_out else f"The model had read its other {plural}, which flatters it.",
    )


def _chart(rows: pd.DataFrame, title: str, colours: charts.Colours, tooltip: dict[str, str]) -> Spec:
    """Rows that have room for each part's opening, or for many parts, columns."""
    order: dict[str, Any] = {"field": "part", "type": "nominal", "sort": {"field": "order", "op": "min"}, "title": None}
    has_room = len(rows) <= _MOST_ROWS
    if has_room:
        names = {"labelLimit": 130, "labelOverlap": False, "labelFlush": False}
        base = charts.layer().encode(x=charts.axis(alt.X, "pull", title), y=alt.Y(**order, axis=names))
    else:
        names = {"labelLimit": 100, "labelOverlap": True, "labelSeparation": 3, "ticks": False}
        base = charts.layer().encode(x=alt.X(**order, axis=names), y=charts.axis(alt.Y, "pull", title))
    bars = base.mark_bar(cursor="pointer").encode(tooltip=charts.tips(rows, **tooltip), **charts.by_series(colours))
    layers = [charts.pickable(bars), charts.balance("x" if has_room else "y", "pull")]
    if has_room:
        openings = base.transform_filter(f"datum.term != '{LEFT_OUT}'").mark_text(
            color=charts.GREY,
            limit=alt.expr("width / 2 - 8"),
            align=alt.expr("datum.pull < 0 ? 'left' : 'right'"),
            dx=alt.expr("datum.pull < 0 ? 5 : -5"),
        )
        layers.insert(0, openings.encode(x={"datum": 0}, text={"field": "term", "type": "nominal"}))
    return charts.finish(*layers, height=_ROW_HEIGHT * len(rows) + 135 if has_room else 420, rows=rows)


def through(result: Classification, why: Explanation, parts: Parts) -> Finding:
    table, classifier = parts.table, result.classifier
    measure = f"Pull per {PER:,} words" if classifier.grows else "Pull"
    rows = pd.DataFrame(
        {
            "part": table["name"],
            "order": range(len(table)),
            "pick": list(parts_on_offer(parts)),
            "term": table["opening"],
            "size": table["size"],
            "pull": table["pull"],
            "series": table["pull"].map(why.favoured),
        }
    )
    headings = {"part": parts.noun.capitalize(), "size": "Words", "pull": measure}
    method = joined(
        f"{classifier} Each part has the pulls of its own words under the model that tested it, and by its length a "
        "share of what its document scores without any. That is divided by its length, so a long part does not win by "
        "being long. One under a quarter of the usual length counts as that long, so a few words cannot win either.",
        "Names, headings and speakers' cues are told by their capitals and count for nothing here, since they say who "
        "is there and not what kind of text it is. So the parts may lean otherwise than the prediction."
        if _hides_names(parts)
        else "",
    )
    return Finding(
        f"Which parts of {parts.work} pull which way?",
        _answer(parts, why),
        _chart(
            rows,
            charts.two_way(measure, why.against, why.toward),
            colours_of(result, why),
            headings | {"term": "Opens"},
        ),
        headed(rows.assign(series=rows["series"].where(rows["pull"] != 0, "")), **headings, series="Leans toward"),
        method,
        describe_compared(classifier),
        clickable=(headings["part"],),
        terms=lambda: Terms(
            [why.tokens], ["Opens"], withheld=list(table["opening"]), counted=dict.fromkeys(rows["pick"], "")
        ),
        caption=f"How the parts of {parts.work} pull toward {why.toward} or {why.against}. {classifier}",
    )


def leaf_count(parts: Parts, number: int) -> int:
    return max(round(len(parts.word_pulls[number - 1]) / _LEAF), 1)


def coloured_part(result: Classification, why: Explanation, parts: Parts, number: int, leaf: int) -> Finding:
    """Both count from 1."""
    part, pulls, leaves = parts.table.iloc[number - 1], parts.word_pulls[number - 1], leaf_count(parts, number)
    first, stop = (each * len(pulls) // leaves for each in (leaf - 1, leaf))
    title = f"{parts.work}: {part['name']}" + (f" (page {leaf:,} of {leaves:,})" if leaves > 1 else "")
    return coloured(result, explanation_of(result, why, part["row"]), part["start"] + first, pulls[first:stop], title)
