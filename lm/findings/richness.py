"""Rare words, the growth of the vocabulary, and the size of each document."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from lm.corpus.grouping import distinct_names
from lm.findings import charts
from lm.findings.finding import Finding, headed
from lm.findings.series import (
    Series,
    address_note,
    colours_of,
    compared,
    named,
    series_of,
    sized,
    sources_of,
    stacked,
    units_of,
)
from lm.findings.wording import counted, describe, is_or_are, joined, percent, rounded
from lm.tokens.tokens import Tokens
from lm.words import richness
from lm.words.counts import FEWEST_TOKENS
from lm.words.power_law import FEWEST_IN_TAIL, LEAST_RANGE, PowerLawFit, fit_power_law
from lm.words.zipf import log_spaced

_SIMULATIONS = 100


def spectrum(several: Sequence[Series]) -> Finding:
    tables = [richness.spectrum(each.spectrum) for each in several]
    sentences = []
    for each, table in zip(several, tables, strict=True):
        once, twice = (int(table["words"][table["count"] == times].sum()) for times in (1, 2))
        sentences.append(
            f"{counted(once, each.unit)} {'occurs' if once == 1 else 'occur'} once, "
            f"{percent(once / each.types)} of the {counted(each.types, 'different one')}, and {twice:,} twice."
        )
    rows = stacked(several, [table.head(30) for table in tables])
    x = charts.axis(alt.X, "count", "Times it occurs (log scale)", "log", nice=False)
    y = charts.axis(alt.Y, "words", f"Different {several[0].unit}s (log scale)", "log")
    tooltip = {"series": "Text", "count": "Times", "words": "How many"}
    return Finding(
        f"How many {several[0].unit}s are rare?",
        sized(several, named(several, sentences)),
        charts.finish(*charts.curves(rows, x, y, colours_of(several), tooltip, dots=True), rows=rows),
        compared(several, [headed(table, count="Times", words="How many") for table in tables]).fillna(0),
        "This is the frequency spectrum: for each count, the number of different items that have it. The chart shows "
        "the 30 lowest counts.",
        sources_of(several),
        caption=f"Frequency spectrum: how many different {units_of(several)} have each count.",
    )


def _test_result(series: Series, fit: PowerLawFit) -> str:
    if series.size < FEWEST_TOKENS or series.types < FEWEST_IN_TAIL or fit.xmax < LEAST_RANGE:
        return (
            f"The test cannot tell. It needs {counted(FEWEST_TOKENS, series.unit)}, {FEWEST_IN_TAIL} different ones "
            f"and a highest count of {LEAST_RANGE}. This text has {series.size:,}, {series.types:,} and "
            f"{fit.xmax:,}."
        )
    worse = round((fit.p_value or 0) * _SIMULATIONS)
    p = f"p = {fit.p_value:.2f}" if worse else f"p < {1 / _SIMULATIONS}"
    evidence = (
        f"Of {_SIMULATIONS} sets of counts drawn from one, {worse} fit worse than these, and a pass needs "
        f"{_SIMULATIONS // 10} ({p})."
    )
    if not fit.has_long_tail:
        verdict = "No. Only a short stretch of the counts can be fitted, and any curve looks straight over one."
    elif fit.plausible:
        verdict = f"Yes, a power law is plausible, though other curves may fit as well. {evidence}"
    else:
        verdict = f"No, the counts stray from a power law. {evidence}"
    if not fit.plausible:
        verdict += " That alone does not refute Zipf's law: texts drawn from an exact Zipf's law often fail too."
    best = (
        f"The best fit has alpha {fit.alpha:.4f}, for the {counted(fit.tail_size, series.unit)} with a count of "
        f"{fit.xmin:,} or more. Alpha describes how many {series.unit}s have each count, not how counts fall with "
        f"rank. On the rank chart, it would be an exponent of {1 / (fit.alpha - 1):.2f}."
    )
    return sized([series], [verdict, best])


def power_law(series: Series) -> Finding:
    fit = fit_power_law(series.spectrum, bootstrap=_SIMULATIONS)
    table = richness.spectrum(series.spectrum)
    table["observed"] = table["words"][::-1].cumsum()
    table["fitted"] = fit.tail_size * fit.share_reaching(table["count"][table["count"] >= fit.xmin].astype(float))
    drawn = table.iloc[np.unique(np.searchsorted(table["count"], log_spaced(1, fit.xmax, 150)))]
    rows = drawn.melt("count", ["observed", "fitted"], "series", "reaching").dropna()
    x = charts.axis(alt.X, "count", "Count (log scale)", "log", nice=False)
    y = charts.axis(
        alt.Y, "reaching", f"{series.unit.capitalize()}s with at least that count (log scale)", "log", nice=False
    )
    colours, tooltip = {"observed": charts.BLUE, "fitted": charts.RED}, {"count": "Count", "reaching": "At least that"}
    return Finding(
        "Do the counts pass a strict test for a power law?",
        _test_result(series, fit),
        charts.finish(*charts.curves(rows, x, y, colours, tooltip, dots=False), rows=rows),
        headed(table, count="Count", words="With that count", observed="With at least that", fitted="Fitted"),
        "The discrete method of Clauset, Shalizi and Newman (2009): alpha by maximum likelihood, above the lowest "
        f"count that makes the Kolmogorov-Smirnov distance smallest, here {fit.ks_distance:.4f}. p is the share of "
        f"{_SIMULATIONS} simulated data sets (seed 0) that fit worse than this one. Below 0.1 the law is rejected, as "
        "it is if the tail has under 50 items or its counts vary less than thirtyfold. Large corpora often fail, "
        "since a small bend is then enough. The rank exponent is 1 / (alpha - 1).",
        sources_of([series]),
        caption=f"A discrete power law, fitted by maximum likelihood to counts from {fit.xmin:,}: "
        f"alpha = {fit.alpha:.3f}, Kolmogorov-Smirnov distance {fit.ks_distance:.4f}.",
    )


def growth(tokens: Tokens) -> Finding:
    grown, unit = richness.vocabulary_growth(tokens), tokens.tokenizer.unit
    table = pd.DataFrame({"read": grown.tokens, "observed": grown.types})
    table["Heaps' law"] = grown.constant * table["read"] ** grown.exponent
    rows = table.melt("read", var_name="series", value_name="types")
    x, y = (
        charts.axis(alt.X, "read", f"{unit.capitalize()}s read"),
        charts.axis(alt.Y, "types", f"Different {unit}s met"),
    )
    colours, tooltip = {"observed": charts.BLUE, "Heaps' law": charts.RED}, {"read": "Read", "types": "Different"}
    sentence = (
        f"After {counted(len(tokens), unit)} there are {grown.types[-1]:,} different ones. The second half of the "
        f"text added {grown.types[-1] / grown.halfway - 1:.0%} to the {grown.halfway:,} of the first."
    )
    sentence = joined(sentence, address_note([series_of(tokens)]))
    if len(tokens) < FEWEST_TOKENS:
        sentence += " The text is too short to show a law of growth."
    else:
        sentence += (
            f" Up to this length, Heaps' law gives different = {rounded(grown.constant)} × read^{grown.exponent:z.2f}. "
            "Its exponent changes with the length of a text, so it is no forecast."
        )
    return Finding(
        "How does the vocabulary grow?",
        sentence,
        charts.finish(*charts.curves(rows, x, y, colours, tooltip, dots=False), rows=rows),
        table.set_axis(["Read", "Different", "Heaps' law"], axis=1),
        "The documents are read in order. Heaps' law is fitted on log scales, without the first hundredth of the text.",
        describe(tokens),
        caption=f"Heaps' law, fitted on log scales without the first hundredth of the text: "
        f"different = {rounded(grown.constant)} × read^{grown.exponent:z.2f}.",
    )


def summary(tokens: Tokens) -> Finding:
    whole, documents = richness.summarise(tokens)
    rows = documents.dropna(subset="diversity")
    rows = rows.iloc[np.unique(np.linspace(0, len(rows) - 1, min(len(rows), 1000)).astype(int))]
    rows = rows.assign(name=distinct_names(rows), series=rows["label"].fillna("no label"))
    colours = charts.label_colours(tokens.corpus.all_labels) | {"no label": charts.GREY}
    present = set(rows["series"])
    dots = (
        charts.layer()
        .mark_point(filled=True, size=70)
        .encode(
            x=charts.axis(alt.X, "tokens", "Length in words (log scale)", "log", nice=False, padding=15),
            y=charts.axis(alt.Y, "diversity", "Different words in 100", zero=False),
            tooltip=charts.tips(rows, name="Document", series="Label", tokens="Words", diversity="Diversity"),
            **charts.by_series({label: colour for label, colour in colours.items() if label in present}, "shape"),
        )
    )
    sentence = (
        f"{counted(len(documents), 'document')} with {counted(whole['lines'], 'line')} and "
        f"{counted(whole['tokens'], 'word')}, of which {whole['types']:,.0f} {is_or_are(whole['types'])} different "
        f"and {whole['once']:,.0f} {is_or_are(whole['once'])} used once."
    )
    if not np.isnan(whole["diversity"]):
        sentence += f" Among 100 words in a row, about {whole['diversity']:.0f} are different."
    measures = {"lines": "Lines", "tokens": "Tokens", "types": "Types", "once": "Used once", "diversity": "Diversity"}
    return Finding(
        "How long and how varied are the documents?",
        sentence,
        charts.finish(dots, rows=rows[["name", "series", "tokens", "diversity"]]) if len(rows) > 1 else None,
        headed(documents, name="Document", label="Label", **measures),
        "Lines are those that hold a word. Diversity is the mean number of different words in each run of 100. "
        "Unlike types divided by tokens, it does not change as a text gets longer, though a short one gives a rougher "
        "figure. A document of under 100 words has none."
        + (" The chart shows up to 1,000 documents." if len(rows) >= 1000 else ""),
        describe(tokens),
        caption="Each document's length, and its mean number of different words in a run of 100.",
    )
