"""The words that tell one label from another."""

from dataclasses import dataclass

import altair as alt
import numpy as np
import pandas as pd

from lm.errors import InputError
from lm.findings import charts
from lm.findings.finding import Finding, Terms, headed
from lm.findings.searches import method, searched
from lm.findings.wording import counted, describe_compared, joined, most_typical, quoted, rounded, some_of
from lm.genres.classifier import Classifier
from lm.genres.telling import ranked_by, sides_of, telling_words
from lm.tokens.originals import proper_names
from lm.words.chance import beyond_chance, bursts
from lm.words.frequencies import hide
from lm.words.zipf import log_spaced

SCORES = {"log_ratio": "Log ratio", "z": "Weighted log-odds"}
_MOST_BARS, _FEWEST_WORDS = 40, 1000


@dataclass(frozen=True, eq=False)
class Contrast:
    """The `table` of `telling_words` for two `sides`, with columns that say which words are names, and which `sure`.

    Without enough separate works to tell chance by, it has no such column.
    """

    classifier: Classifier
    sides: dict[str, str]
    """Each side's name and colour."""
    table: pd.DataFrame
    words: tuple[int, int]
    """The size of each side."""

    @property
    def headings(self) -> dict[str, str]:
        first, second = self.sides
        return {
            "count": f"Count in {first}",
            "other_count": f"Count in {second}",
            "documents": f"Documents in {first}",
            "other_documents": f"Documents in {second}",
        }

    @property
    def method(self) -> str:
        first, second = self.sides
        return (
            f"{self.classifier} The model is trained on all the documents. A word's log ratio is the "
            f"log of its probability in {first} over that in {second}. Weighted log-odds follow Monroe, Colaresi and "
            "Quinn (2008), with a prior worth a tenth of the text. A name is a word with a capital at least nine "
            "times in ten. Chance is judged as under Keywords."
        )


def contrast(classifier: Classifier, label: str, against: str | None = None) -> Contrast:
    tokens = classifier.features.tokens
    table = telling_words(classifier, label, against)
    plain = hide(table, tokens.vocabulary.filter(proper_names(tokens)))
    colours = charts.label_colours(tokens.corpus.all_labels)
    sides = {label: colours[label], against or "all the others": colours.get(against or "", charts.GREY)}
    members = sides_of(classifier.folds, label, against)
    here, there = (bursts(tokens, each) for each in members)
    if here and there:
        table = table.assign(sure=beyond_chance(table.rename(columns={"other_count": "reference_count"}), here, there))
    first, second = (int(np.diff(tokens.document_offsets)[each].sum()) for each in members)
    return Contrast(classifier, sides, table.assign(is_name=~table.index.isin(plain.index)), (first, second))


def _evidence(both: Contrast, top: pd.DataFrame) -> str:
    if min(both.words) < _FEWEST_WORDS:
        shortest = list(both.sides)[np.argmin(both.words)]
        return f"With only {counted(min(both.words), 'word')} in {shortest}, this says little."
    if "sure" not in top:
        return "With so few separate works, this describes just these texts."
    if not (sure := top["term"][top["sure"]]).size:
        return "This describes these documents: none of the words is shown to be more than chance."
    return "" if len(sure) == len(top) else f"Only {some_of([f'“{each}”' for each in sure])} can be told from chance."


def _leans(table: pd.DataFrame, score: str) -> pd.Series:
    """1 or -1 for the side that uses a word more, and 0 where the score, which is smoothed, says otherwise."""
    here, there = (table[side] / max(table[side].sum(), 1) for side in ("count", "other_count"))
    return np.sign(here - there).where(np.sign(here - there) == np.sign(table[score]), 0)


def top_words(both: Contrast, side: int, number: int = 20, score: str = "log_ratio", names: bool = True) -> Finding:
    """The words most typical of side 0 or side 1, with the list without names beside them."""
    label, colour = list(both.sides.items())[side]
    ranked = ranked_by(both.table, score, ascending=bool(side))
    ranked = ranked[_leans(ranked, score) == 1 - 2 * side]
    plain = ranked[~ranked["is_name"]].head(number).reset_index(drop=True)
    top = ranked.head(number).reset_index(drop=True) if names else plain
    if ranked.empty:
        raise InputError(f"No word of the vocabulary is more typical of {label} than of the other side.")
    if top.empty:
        raise InputError("Every word of the vocabulary looks like a name. Show the names to see them.")
    table = headed(top, term="Word", **{score: SCORES[score]})
    sentence = f"{quoted(top['term'].head(3))} {'leads' if len(top) == 1 else 'lead'} the list."
    if names and top["is_name"].any():
        table = table.join(headed(plain, term="Without names", **{score: f"Its {SCORES[score].lower()}"}))
        named = top["is_name"].sum()
        sentence += (
            f" {named} of the {len(top)} {'looks like a name' if named == 1 else 'look like names'}; without names, "
            f"{quoted(plain['term'].head(3))} lead."
        )
    sentence = joined(sentence, _evidence(both, top))
    if len(top) < number:
        sentence += f" No other word of the vocabulary leans to {label}."
    heading = f"{len(top)} {most_typical(label)}" if len(top) > 1 else most_typical(label, "word")
    rows = top.assign(name=top["term"], pick=top["term"], value=top[score]).head(_MOST_BARS)
    return Finding(
        f"The {heading}{'' if names else ', without names'}",
        sentence,
        charts.bars(
            rows, SCORES[score], {label: colour}, legend=False, name="Word", value=SCORES[score], **both.headings
        ),
        table.join(headed(top, **both.headings)),
        both.method,
        describe_compared(both.classifier),
        clickable=("Word", "Without names"),
        terms=lambda: Terms([both.classifier.features.tokens], ["Word", "Without names"]),
    )


def all_words(both: Contrast, score: str = "log_ratio", search: str = "") -> Finding:
    first, second = both.sides
    table = ranked_by(both.table, score).assign(total=lambda rows: rows["count"] + rows["other_count"])
    found, notes = searched(table, both.classifier.features.tokens, search)
    exact = found[found["term"] == search.strip().lower()]
    marked = (exact if len(exact) else found.nlargest(8, "total")) if search else table.iloc[[0, -1]]
    by_count = table.sort_values("total", ascending=False).iloc[log_spaced(1, len(table), 900) - 1]
    drawn = pd.concat([table.head(150), table.tail(150), by_count, marked])
    rows = drawn[~drawn.index.duplicated()].assign(
        series=lambda rows: np.where(rows[score] > 0, first, second), pick=lambda rows: rows["term"]
    )
    position = {
        "x": charts.axis(alt.X, "total", "Count (log scale)", "log", nice=False, padding=12),
        "y": charts.axis(alt.Y, score, charts.two_way(SCORES[score], second, first)),
    }
    dots = (
        charts.layer()
        .mark_point(filled=True, size=35, opacity=0.55, cursor="pointer")
        .encode(
            **position,
            tooltip=charts.tips(rows, term="Word", **{score: SCORES[score]}, **both.headings),
            **charts.by_series(both.sides, "shape"),
        )
    )
    rings = charts.layer("marked").mark_point(size=160, color=charts.GREY).encode(**position)
    names = charts.layer("marked").mark_text(dx=11, align="left", fontSize=14, fontWeight="bold", color=charts.GREY)
    word = marked.iloc[0]
    likelier, rarer = (first, second) if word["log_ratio"] > 0 else (second, first)
    # Against a count of zero, the ratio is only what smoothing makes it.
    lean = f"leans to {likelier}"
    if word["count"] and word["other_count"]:
        lean = f"is {rounded(np.exp(abs(word['log_ratio'])))} times as likely in {likelier} as in {rarer}"
    elif not word["count" if likelier == first else "other_count"]:
        lean = "is too rare to judge"
    return Finding(
        "How does every word lean?",
        f"“{word['term']}” {lean}: it occurs {counted(word['count'], 'time')} in {first} and {word['other_count']:,} "
        f"in {second}. The vocabulary has {counted(len(table), 'word')}.{notes}",
        charts.finish(
            rings,
            charts.pickable(dots),
            names.encode(**position, text={"field": "term", "type": "nominal"}),
            charts.balance("y", score),
            height=440,
            rows=rows,
            marked=marked,
        ),
        headed(found, term="Word", **SCORES, **both.headings),
        f"{both.method} The chart shows the most extreme and the most frequent words, and some of the rest."
        + method(search),
        describe_compared(both.classifier),
        clickable=("Word",),
        terms=lambda: Terms([both.classifier.features.tokens], ["Word"]),
    )
