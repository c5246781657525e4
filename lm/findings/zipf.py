"""Zipf's law: the fit, and where it fails."""

from collections.abc import Sequence
from dataclasses import dataclass

import altair as alt
import numpy as np
import pandas as pd

from lm.findings import charts
from lm.findings.finding import ROWS_SHOWN, Finding, headed
from lm.findings.series import Series, colours_of, heading, sources_of, stacked, terms_of
from lm.findings.wording import counted, rounded, visible
from lm.words.zipf import ZipfFit, fit_zipf, log_spaced

METHODS = {
    "maximum-likelihood": "maximum likelihood",
    "least-squares": "least squares on the counts",
    "log-log": "a straight line on log scales",
}
_VERDICTS = {
    "yes": "Yes, closely",
    "roughly": "Roughly",
    "no": "No, the points bend away from any straight line",
    "flat": "Flat, not Zipf-like",
}
_HOW = {
    "maximum-likelihood": "Maximum likelihood treats each token as a draw from the fitted distribution over the ranks, "
    "and sets the constant so that the fitted counts add up to the real total.",
    "least-squares": "Least squares makes the squared errors of the raw counts small, so the top few words decide it.",
    "log-log": "The line is a regression of log count on log rank, so the many rare words decide it.",
}


@dataclass(frozen=True)
class Fitting:
    method: str = "maximum-likelihood"
    first: int = 1
    top: int | None = None
    mandelbrot: bool = False

    def of(self, series: Series, shifted: bool = False) -> ZipfFit:
        return fit_zipf(series.table, self.method, self.top, first=self.first, shifted=shifted)


def equation(fit: ZipfFit) -> str:
    constant = format(fit.constant, ".2f" if fit.constant < 1e4 else ",.0f" if fit.constant < 1e12 else ".2e")
    rank = f"(rank + {fit.shift:.2f})" if fit.shift else "rank"
    return f"count = {constant} × {rank}^-{fit.exponent:.2f}"


def _points(series: Series, fit: ZipfFit, points: int) -> pd.DataFrame:
    rows = series.table.iloc[series.ranks_to_draw(points) - 1][["rank", "term", "count"]]
    is_text = series.unit != "character"
    shown = rows["term"] if is_text else rows["term"].map(visible)
    return rows.assign(term=shown, pick=rows["term"] if is_text else "", fitted=fit.expected(rows["rank"]))


def _answer(series: Series, fit: ZipfFit) -> str:
    low, high = fit.interval
    sentence = f"{_VERDICTS[fit.verdict]}: {equation(fit)}."
    if fit.verdict != "flat":
        sentence += (
            f" A {series.unit} ten times further down the list is about {rounded(10**fit.exponent)} times rarer"
            f" (exponent {fit.exponent:.3f}, 95% interval {low:.3f} to {high:.3f})."
        )
    if fit.small_sample:
        sentence += f" This is a small sample, {counted(fit.tokens, series.unit)}, so take the fit lightly."
    return sentence


def zipf(several: Sequence[Series], fitting: Fitting = Fitting()) -> Finding:
    fits = [fitting.of(each) for each in several]
    laws = [(each, "Zipf", fit) for each, fit in zip(several, fits, strict=True)]
    laws += [(each, "Zipf-Mandelbrot", fitting.of(each, shifted=True)) for each in several if fitting.mandelbrot]
    rows = stacked(several, [_points(each, fit, 500 // len(several)) for each, _, fit in laws[: len(several)]])
    lines = pd.concat(
        pd.DataFrame({"series": each.name, "law": law, "rank": ranks, "count": fit.expected(ranks)}).query(
            "count > 0.1"
        )
        for each, law, fit in laws
        for ranks in [log_spaced(fit.first, fit.top, 40)]
    )
    position = {
        "x": charts.axis(alt.X, "rank", "Rank: 1 is the most frequent (log scale)", "log", nice=False),
        "y": charts.axis(alt.Y, "count", "Count (log scale)", "log", nice=False),
    }
    name, colours = heading(several[0].unit), colours_of(several)
    dots = charts.layer().mark_point(filled=True, size=38, opacity=0.65, cursor="pointer")
    tooltip = charts.tips(rows, term=name, rank="Rank", count="Count", fitted="Fitted count")
    dashes = charts.by_dash("law", list(lines["law"].unique()))
    line = (
        charts.layer("lines")
        .mark_line(strokeWidth=1.5)
        .encode(**position, strokeDash=dashes, **charts.by_series(colours))
    )
    chart = charts.finish(
        line if len(several) > 1 else line.encode(color=alt.value(charts.RED)),
        charts.pickable(dots.encode(**position, tooltip=tooltip, **charts.by_series(colours, "shape"))),
        rows=rows,
        lines=lines,
    )

    def whole(rows: int | None = None) -> pd.DataFrame:
        tables = [each.table.iloc[:rows] for each in several]
        table = stacked(
            several, [t.assign(fitted=fit.expected(t["rank"])) for t, fit in zip(tables, fits, strict=True)]
        )
        first = {"series": "Text"} if len(several) > 1 else {}
        return headed(table, **first, rank="Rank", term=name, count="Count", fitted="Fitted count")

    if len(several) == 1:
        sentence = _answer(several[0], fits[0])
    else:
        sentence = " ".join(
            f"{each.name}: {_VERDICTS[fit.verdict].lower()}, {equation(fit)}." for each, _, fit in laws[: len(several)]
        )
    for each, _, fit in laws[len(several) :]:
        sentence += f" Zipf-Mandelbrot{f' for {each.name}' if len(several) > 1 else ''}: {equation(fit)}."
    return Finding(
        f"Do the {several[0].unit}s follow Zipf's law?",
        sentence,
        chart,
        whole(ROWS_SHOWN // len(several)),
        f"The law says count = constant × rank^-exponent, fitted here to ranks {fitting.first} to "
        f"{max(fit.top for fit in fits):,} by {METHODS[fitting.method]}. {_HOW[fitting.method]} The verdict looks at "
        f"how straight the points lie on log scales: R² is {', '.join(f'{fit.straightness:.3f}' for fit in fits)}, "
        "where 0.98 counts as close and 0.9 as rough. The interval assumes independent observations, which real text "
        "is not, so the true uncertainty is larger. The chart draws only some of the lower ranks.",
        sources_of(several),
        clickable=() if name == "Character" else (name,),
        terms=lambda: terms_of(several, name),
        whole=whole if any(len(each.table) > ROWS_SHOWN // len(several) for each in several) else None,
        whole_rows=sum(len(each.table) for each in several),
    )


def residuals(several: Sequence[Series], fitting: Fitting = Fitting()) -> Finding:
    parts = []
    for each in several:
        fit = fitting.of(each, fitting.mandelbrot)
        points = _points(each, fit, 500 // len(several))
        parts.append(points[points["rank"].between(fit.first, fit.top)].eval("ratio = count / fitted"))
    rows = stacked(several, parts)
    name, misses = heading(several[0].unit), np.abs(np.log(rows["ratio"]))
    worst = rows.iloc[misses.argmax()]
    dots = (
        charts.layer()
        .mark_point(filled=True, size=38, opacity=0.65, cursor="pointer")
        .encode(
            x=charts.axis(alt.X, "rank", "Rank (log scale)", "log", nice=False),
            y=charts.axis(alt.Y, "ratio", "Real count ÷ fitted count (log scale)", "log"),
            tooltip=charts.tips(rows, term=name, rank="Rank", count="Count", fitted="Fitted count"),
            **charts.by_series(colours_of(several), "shape"),
        )
    )
    return Finding(
        "Where does the law fail?",
        f"A typical count is off by a factor of {np.exp(misses.median()):.2f}. The largest miss is at rank "
        f"{worst['rank']:,}, where the real count is {rounded(worst['ratio'])} times the fitted one.",
        charts.finish(charts.rule("y", 1), charts.pickable(dots), rows=rows, once=charts.ONCE),
        headed(
            rows, series="Text", rank="Rank", term=name, count="Count", fitted="Fitted count", ratio="Real ÷ fitted"
        ),
        f"Each count is divided by the one that the {'Zipf-Mandelbrot' if fitting.mandelbrot else 'Zipf'} fit by "
        f"{METHODS[fitting.method]} expects, for ranks spaced evenly on a log scale. Points above 1 are more frequent "
        "than the law says. A bow in the points means that no single exponent suits all ranks.",
        sources_of(several),
        clickable=() if name == "Character" else (name,),
        terms=lambda: terms_of(several, name),
    )
