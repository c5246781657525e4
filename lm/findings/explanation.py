"""Why one document got its label."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from lm.corpus.grouping import distinct_names
from lm.findings import charts, passages, reliability
from lm.findings.finding import Finding, Terms, headed
from lm.findings.wording import describe_compared, quoted
from lm.genres.explanation import PRIOR, Explanation
from lm.genres.results import NO_EVIDENCE, UNTESTABLE, Classification

_EACH_WAY = 10
_SHARE_FOR_READERS = 0.25


def documents_on_offer(result: Classification, wanted: Sequence[str] = ()) -> dict[str, str]:
    """Names by id, with the worst mistakes first. Of a large corpus, a thousand, and any whose id is `wanted`."""
    table = result.table
    wrong = (table["label"] != table["predicted"]) & table["predicted"].notna() & result.classifier.folds.compared
    mistakes = -(table["log_ratio"].abs() * wrong).to_numpy()
    order = np.lexsort([mistakes, ~result.classifier.folds.compared, (table["note"] == UNTESTABLE).to_numpy()])
    first = table.iloc[order[:1000]]
    listed = pd.concat(
        [first, table[table["id"].isin([int(each) for each in wanted if each.isdecimal()])]]
    ).drop_duplicates("id")
    return dict(zip(listed["id"].astype("str"), distinct_names(listed), strict=True))


def _colours(result: Classification, why: Explanation) -> dict[str, str]:
    colours = charts.label_colours(result.classifier.folds.all_labels)
    toward, against = colours[why.toward], colours[why.against]
    return {why.toward: toward, why.against: charts.GREY if against == toward else against}


def _axis_title(why: Explanation, measure: str) -> str:
    return charts.two_way(measure, why.against, why.toward)


def _terms(result: Classification, why: Explanation) -> Terms:
    """All the terms of a short document are the document itself, so readers get only the strongest each way."""
    tokens, table = result.classifier.features.tokens, why.table[why.table["term"] != PRIOR]
    places = table["contribution"].abs().groupby(table["contribution"] > 0).rank("first", ascending=False)
    terms = table["term"].iloc[np.argsort(places.to_numpy(), kind="stable")]
    lengths = terms.str.len() if tokens.tokenizer.by_character else terms.str.count(" ") + 1
    allowed = _SHARE_FOR_READERS * np.diff(tokens.document_offsets)[why.row]
    return Terms([tokens], ["Word"], withheld=list(terms[lengths.cumsum() > allowed]))


def pushes(result: Classification, why: Explanation) -> Finding:
    document, table = result.table.iloc[why.row], why.table
    toward, against = table[table["contribution"] > 0].head(_EACH_WAY), table[table["contribution"] < 0].tail(_EACH_WAY)
    both = pd.concat([toward.assign(series=why.toward), against.assign(series=why.against)])
    rows = both.assign(name=both["term"], value=both["contribution"], pick=both["term"].mask(both["term"] == PRIOR, ""))
    sentence = (
        f"The words that pull hardest toward {why.toward}: {quoted(toward['term'].head(3))}. Toward {why.against}: "
        f"{quoted(against['term'].iloc[::-1].head(3))}. All the pulls add up to {why.log_ratio:,.1f}, its log ratio, "
        f"and above zero means {why.toward}."
    )
    if not result.chosen[why.row]:
        sentence += f" {reliability.record(result)}"
    silent = document["note"] == NO_EVIDENCE
    tooltip = {"name": "Word", "count": "Count", "value": "Contribution"}
    features = result.classifier.features
    return Finding(
        f"Why does {document['name']} get no label?"
        if silent
        else f"Why is {document['name']} taken for {document['predicted']}?",
        "It has no word that the model knows, so there is no evidence." if silent else sentence,
        None
        if silent or rows.empty
        else charts.bars(rows, _axis_title(why, "Contribution"), _colours(result, why), legend=True, **tooltip),
        headed(table, term="Word", count="Count", contribution="Contribution"),
        f"{result.classifier} This is the model that left the document out. A word's contribution is "
        "what it counts for in the document times the log ratio of its probabilities under the two labels, and all the "
        "contributions add up exactly to the document's log ratio.",
        describe_compared(result.classifier),
        clickable=() if features.tokens.tokenizer.by_character else ("Word",),
        terms=lambda: _terms(result, why),
    )


def _page_pulls(result: Classification, why: Explanation) -> np.ndarray:
    size = passages.page_size(result.classifier.features.tokens)
    return np.add.reduceat(np.append(why.pulls, 0), np.arange(0, max(len(why.pulls), 1), size))


def strongest_page(result: Classification, why: Explanation) -> int:
    """The page that pulls hardest toward the predicted label."""
    return int((_page_pulls(result, why) * (1 if why.log_ratio >= 0 else -1)).argmax()) + 1


def running(result: Classification, why: Explanation) -> Finding:
    tokens, name = result.classifier.features.tokens, result.table["name"].iloc[why.row]
    total = np.append(0, np.cumsum(why.pulls)) + why.baseline
    read = np.unique(np.linspace(0, len(why.pulls), 301).astype(int))
    pages = np.maximum(read - 1, 0) // passages.page_size(tokens) + 1
    rows = pd.DataFrame(
        {"series": name, "at": 100 * read / max(len(why.pulls), 1), "ratio": total[read], "page": pages}
    )
    x = charts.axis(alt.X, "at", "Position in the document (%)", domain=[0, 100])
    y = charts.axis(alt.Y, "ratio", _axis_title(why, "Log ratio so far"))
    headings = {"page": "Page", "at": "Position (%)", "ratio": "Log ratio so far"}
    drawn = rows.assign(pick=pages.astype(str))
    layers = charts.curves(drawn, x, y, {name: charts.GREY}, headings, dots=False)
    pulls = _page_pulls(result, why)
    extremes = ""
    if np.ptp(pulls):
        extremes = (
            f" Of {len(pulls):,} pages, page {pulls.argmax() + 1:,} leans furthest toward {why.toward} and page "
            f"{pulls.argmin() + 1:,} toward {why.against}."
        )
    return Finding(
        f"Which parts of {name} pull which way?",
        f"The line climbs where the text reads like {why.toward} and falls where it reads like "
        f"{why.against}.{extremes}",
        charts.finish(
            charts.rule("y", 0), *layers, charts.balance("y", "ratio"), height=320, rows=drawn, once=charts.ONCE
        ),
        headed(rows.set_index(pages), **headings),
        "Each word's contribution is shared equally among its occurrences and added up from the first line to the "
        "last, where it reaches the document's log ratio. Priors and absent words, if they count, set the starting "
        "point.",
        describe_compared(result.classifier),
        clickable=("Page",),
    )


def coloured_page(result: Classification, why: Explanation, page: int) -> Finding:
    tokens, colours = result.classifier.features.tokens, _colours(result, why)
    shown, first = passages.page_range(tokens, why.row, page), tokens.document_offsets[why.row]
    pulls = why.pulls[shown.start - first : shown.stop - first]
    full = np.quantile(np.abs(pulls), 0.95) if len(pulls) else 0

    def tint(position: int) -> tuple[str, float, str]:
        pull = float(why.pulls[position - first])
        label = why.toward if pull > 0 else why.against
        return (
            colours[label],
            min(abs(pull) / full, 1) if full else 0,
            f"{abs(pull):.2f} toward {label}" if pull else "",
        )

    terms = tokens.terms(tokens.ids[shown.start : shown.stop])
    return Finding(
        f"Page {page:,} of {result.table['name'].iloc[why.row]}",
        f"This page moves the log ratio by {pulls.sum():+,.1f}. The deeper a word's colour, the harder it pulls.",
        None,
        pd.DataFrame({"Word": terms, "Contribution": pulls}),
        "Colours are scaled to the strongest pulls on the page. A word outside the vocabulary has none.",
        describe_compared(result.classifier),
        passages.tinted(tokens, shown, tint),
        legend=tuple(colours.items()),
        quotes=True,
    )
