"""Searches along a timeline: whether they rose, fell or peaked, and the lines behind each point."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from lm.arrays import Mask
from lm.errors import InputError
from lm.findings import charts, context, defaults, timelines
from lm.findings.finding import Finding, headed
from lm.findings.searches import given_away, occurrences, remarks
from lm.findings.timelines import Point, span, when
from lm.findings.trend_chart import pooled, trend_chart
from lm.findings.wording import counted, joined, listed, quoted, rounded
from lm.search.matches import Hits
from lm.search.trends import by_piece, per_million, rates, within
from lm.tokens.timeline import Timeline
from lm.words import drift

MOST_SEARCHES = 8
_THIN_SHARE, _THIN_WORDS, _ENOUGH_HITS = 5, 100, 20
_FEWEST_HITS, _STRIKING = 5, 1.5
_NO_TREND, _TOO_RARE, _TOO_FEW, _ABSENT = (
    "showed no clear trend",
    "occurred too seldom to judge",
    "could not be judged",
    "did not occur",
)
_LAST = {_NO_TREND: 1, _TOO_RARE: 2, _ABSENT: 3, _TOO_FEW: 4}
_METHOD = (
    "Each point is the hits divided by all the words of its period, as in the table. A period without text has no "
    f"point, and breaks the line. A point is hollow if it has under {_THIN_WORDS} words, or under a fifth of the "
    f"average and too few to expect {_ENOUGH_HITS} hits. It is then never called a peak, and is a triangle if it lies "
    f"above the scale. {timelines.RATE_JUDGING} {timelines.AT_LEVEL} A peak must stand out from what comes before and "
    f"after it in the same way. {timelines.THIRDS}"
)


class Course(NamedTuple):
    """One line of the chart. Its `verdict` and then its `details` complete a sentence about its search.

    An `aside` names a peak on the way, and is said even where there is no room for details.
    """

    hits: Hits
    label: str | None
    points: pd.DataFrame
    verdict: str
    details: str = ""
    aside: str = ""

    @property
    def is_claim(self) -> bool:
        return self.verdict not in _LAST


def _points(hits: Hits, line: Timeline, chosen: Mask, window: int) -> pd.DataFrame:
    points = rates(hits, line, chosen).join(line.periods.table)
    counts, words, slots = (points[each].to_numpy() for each in ("count", "words", "slot"))
    average, rate = words.sum() / max(len(words), 1), counts.sum() / max(words.sum(), 1)

    def are_thin(sizes: np.ndarray) -> Mask:
        return (sizes < _THIN_WORDS) | ((sizes * _THIN_SHARE < average) & (sizes * rate < _ENOUGH_HITS))

    documents = line.sums(np.ones(len(chosen)), chosen)[points.index].astype(np.int64)
    points = points.assign(value=points["per_million"], size=words, documents=documents, is_thin=are_thin(words))
    if window == 1:
        return points
    around = pooled(words, slots, window)
    return points.assign(smooth=per_million(pooled(counts, slots, window), around), is_weak=are_thin(around))


def _judged(hits: Hits, line: Timeline, label: str | None, points: pd.DataFrame, level: float) -> tuple[str, ...]:
    counts, total, chosen = by_piece(hits, line).astype(float), points["count"].sum(), line.pieces(label)
    if not total:
        return _ABSENT, ""
    units = drift.text_units(line, label)
    if not units.are_enough:
        return _TOO_FEW, f": that takes at least {timelines.units_named(line, drift.FEWEST_UNITS)} that differ"
    if total < _FEWEST_HITS:
        return _TOO_RARE, f" ({counted(total, 'time')})"
    firm = points[~points["is_thin"]]
    top = int(firm["value"].idxmax()) if firm["count"].any() else None
    peak = None if top is None else drift.peak(units, counts, top, level)
    peaked, height = "", 0.0
    if top is not None and peak:
        peaked = f"peaked {f'around {timelines.named(line, top)}' if peak.is_wide else when(line, top)}"
        height = points["value"][top]
    ends = drift.ends(line.sums(line.words, chosen))
    early, late = (points["count"][end].sum() * 1e6 / points["words"][end].sum() for end in ends)
    way = drift.direction(units, counts, level=level) or (peak.lean if peak and peak.is_wide else 0)
    if way * (late - early) > 0:
        before, after = (span(line, end) for end in ends)
        change = f" from {rounded(early)} per million words ({before}) to {rounded(late)} ({after})"
        verdict, joint = ("rose", "and") if late > early else ("fell", "but")
        is_news = height > _STRIKING * max(early, late) and points.index[0] != top != points.index[-1]
        return verdict, change, f", {joint} {peaked}" if is_news else ""
    if peaked:
        overall = rounded(total * 1e6 / points["words"].sum())
        return peaked, f", with {rounded(height)} per million words against {overall} overall"
    return _NO_TREND, "" if top is None else _spike(line, counts * (chosen & (line.periods.codes == top)), points, top)


def _spike(line: Timeline, counts: np.ndarray, points: pd.DataFrame, top: int) -> str:
    """A point that catches the eye needs a word, though it is no trend."""
    found, total = points["count"][top], points["count"].sum()
    expected = total * points["words"][top] / points["words"].sum()
    if found < max(_FEWEST_HITS, 2 * expected, expected + 5 * expected**0.5):
        return ""
    if line.kind == "text":
        return f", though {found:,} of its {total:,} uses are {when(line, top)}"
    if 2 * counts.max() > found and (line.kind != "order" or line.periods.width > 1):
        return (
            f": its high point, {when(line, top)}, comes {'mostly ' if counts.max() < found else ''}from one document"
        )
    return f", though it is highest {when(line, top)}"


def course(hits: Hits, line: Timeline, label: str | None = None, window: int = 1, level: float = drift.LEVEL) -> Course:
    points = _points(hits, line, line.pieces(label), window)
    return Course(hits, label, points, *_judged(hits, line, label, points, level))


def _drawn(each: Course, number: int, place: int) -> pd.DataFrame:
    name, picks = each.hits.name, timelines.picks(place, each.points["slot"], each.label)
    return each.points.assign(number=number, search=name, group=each.label or "", series=each.label or name, pick=picks)


def _alike(courses: Sequence[Course]) -> dict[str, list[Course]]:
    """Gathered by what they did, with the claims first."""
    alike: dict[str, list[Course]] = {}
    for each in sorted(courses, key=lambda each: _LAST.get(each.verdict, 0)):
        alike.setdefault(each.verdict + each.aside, []).append(each)
    return alike


def _answer(courses: Sequence[Course]) -> str:
    """One or two lines get their figures."""
    if len(courses) <= 2 and len({(each.verdict, each.details) for each in courses}) == len(courses):
        return " ".join(f"“{each.hits.name}” {each.verdict}{each.details}{each.aside}." for each in courses)
    clauses = [f"{quoted(each.hits.name for each in same)} {verdict}" for verdict, same in _alike(courses).items()]
    return "; ".join(clauses) + next((each.details for each in courses if each.verdict == _TOO_FEW), "") + "."


def _by_group(found: Sequence[Sequence[Course]]) -> str:
    """For each search its courses. A group with too few documents is named once, and not for each search."""
    small = dict.fromkeys(str(each.label) for some in found for each in some if each.verdict == _TOO_FEW)
    sentences = []
    for some in found:
        alike = _alike([each for each in some if each.label not in small])
        clauses = [f"{verdict} for {listed(str(each.label) for each in same)}" for verdict, same in alike.items()]
        if len(alike) == 1 and not small:
            clauses = [f"{next(iter(alike))} in {'any' if some[0].verdict in (_NO_TREND, _ABSENT) else 'every'} group"]
        sentences.append(f"“{some[0].hits.name}” {'; it '.join(clauses)}." if clauses else "")
    return joined(*sentences, f"There are too few different documents to judge {listed(small)}." if small else "")


def notes_on(searches: Sequence[Hits], line: Timeline) -> tuple[str, str]:
    """How the searches were understood: what holds for all, for the answer, and else each one's own, for the method."""
    notes = {hits.name: remarks(hits, quoting=False).strip() for hits in searches}
    scope = " in all the documents" if timelines.used(line) < len(line.tokens.corpus) else ""
    if len(set(notes.values())) == 1 and not (scope and line.kind == "text"):
        return next(iter(notes.values())), ""
    return "", " ".join(f"On “{name}”{scope}: {note}" for name, note in notes.items() if note)


def distinct(searches: Sequence[Hits]) -> dict[int, Hits]:
    """By their places, without those that were typed twice."""
    if len(searches) > MOST_SEARCHES:
        raise InputError(f"A chart has room for {MOST_SEARCHES} searches. Join some with |, as in war|battle.")
    names = [hits.name for hits in searches]
    return {place: hits for place, hits in enumerate(searches) if names.index(hits.name) == place}


def _groups(line: Timeline) -> tuple[list[str], str]:
    """The labels to draw, and a sentence on any that are not."""
    placed = line.tokens.corpus.part(line.pieces() & (line.words > 0))
    if not (labels := defaults.largest_labels(placed)):
        raise InputError("These documents have no labels to split by. Choose a column under “Group by” at the left.")
    is_part = len(labels) < len(placed.labels)
    return labels, f"These are the {len(labels)} largest of {len(placed.labels):,} groups." if is_part else ""


def trend(searches: Sequence[Hits], line: Timeline, window: int = 1, split: bool = False) -> Finding:
    """Smoothed over a `window` of periods, and perhaps with a line for each label. The table's index is the `pick`."""
    timelines.require_course(line)
    shown = distinct(searches)
    labels, left_out = _groups(line) if split else ([], "")
    groups: list[str | None] = [*labels] if split else [None]
    level = drift.LEVEL / len(groups)
    found = [[course(hits, line, label, window, level) for label in groups] for hits in shown.values()]
    courses = [each for some in found for each in some]
    points = pd.concat(
        [_drawn(each, n, [*shown][n // len(groups)]) for n, each in enumerate(courses)], ignore_index=True
    )
    points["note"] = np.where(points["is_thin"], "little text", "")

    names = [hits.name for hits in shown.values()]
    colours = charts.label_colours(line.tokens.corpus.all_labels if split else names)
    columns = {"name": timelines.period_heading(line), "search": "Search"} | ({"group": "Group"} if split else {})
    columns |= {"count": "Hits", "size": "Words"} | ({"documents": "Documents"} if line.row is None else {})
    columns |= {"value": "Per million"} | ({"smooth": "Smoothed"} if window > 1 else {})
    table = points.sort_values(["slot", "number"]).set_index("pick")
    smoothing = f" The line pools the hits and words of {window} neighbouring points, but never across a gap."
    chapters = " Chapters count from 1 through all volumes." if line.unit == "chapter" else ""
    shared, own = notes_on(searches, line)
    answer = _by_group(found) if split else _answer(courses)
    return Finding(
        f"How {'does' if len(names) == 1 else 'do'} {quoted(names)} change {timelines.along(line)}?",
        joined(answer, left_out, timelines.caveat(line), shared),
        trend_chart(line, points, "Hits per million words", {each: colours[each] for each in labels or names}, columns),
        headed(table, **columns, **({"note": "Note"} if points["is_thin"].any() else {})),
        joined(_METHOD + (smoothing if window > 1 else "") + chapters, own),
        timelines.source(line, np.any([line.pieces(label) for label in groups], axis=0)),
        clickable=(columns["name"],),
        terms=lambda: given_away(*searches),
    )


def hits_at(searches: Sequence[Hits], line: Timeline, point: Point, measure: str | None = None) -> Hits:
    """With a `measure`, only in the documents that have one."""
    return within(searches[point.search], line, _pieces(line, point, measure))


def _pieces(line: Timeline, point: Point, measure: str | None) -> Mask:
    chosen = point.pieces(line)
    return chosen & line.tokens.corpus.documents[measure].notna().to_numpy() if measure else chosen


def lines_at(hits: Hits, line: Timeline, point: Point, page: int = 1, measure: str | None = None) -> Finding:
    """The lines of `hits_at`."""
    chosen = _pieces(line, point, measure)
    place = when(line, point.period(line)) + (f", for {point.label}" if point.label else "")
    place += f" of “{line.title}”" if line.row is not None else ""
    words, holders = line.words[chosen].sum(), (by_piece(hits, line) > 0).sum()
    if not len(hits):
        raise InputError(f"“{hits.name}” does not occur {place}, among {counted(words, 'word')}.")
    spread = f", in {counted(holders, 'document')} of {chosen.sum():,}" if chosen.sum() > 1 else ""
    rate = f" That is {rounded(len(hits) * 1e6 / words)} per million of {counted(words, 'word')}." if words else ""
    return replace(
        context.lines(hits, page),
        title=f"How is “{hits.name}” used {place}?",
        sentence=f"{occurrences(hits)} {place}{spread}.{rate}",
        source=timelines.source(line, chosen),
    )
