"""How surprising each language is to a model of another."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lm.errors import InputError
from lm.findings import charts, passages
from lm.findings.finding import Finding, headed
from lm.findings.wording import counted, listed, rounded, visible
from lm.ngrams.comparison import LanguageComparison
from lm.ngrams.evaluation import surprise
from lm.ngrams.model import LanguageModel
from lm.tokens.tokenize import tokenize_with

_SCRIPTS = "Bits per character do not compare across scripts: one Chinese character says as much as several letters."
_MOST_TINTED = 1500


def _model(comparison: LanguageComparison) -> LanguageModel:
    return next(iter(comparison.models.values()))


def _method(comparison: LanguageComparison) -> str:
    model, sizes = _model(comparison), comparison.sizes["training"]
    trained = f"{sizes.min():,} to {sizes.max():,}" if sizes.nunique() > 1 else f"{sizes.min():,}"
    return (
        f"Each model predicts a character from the {model.order - 1} before it, with {model.smoothing}. All share one "
        f"alphabet of {model.symbols.size:,} symbols and are trained on {trained} characters. The last fifth of each "
        "text is held out for testing, and duplicate documents count once. Perplexity is 2 to the power of the bits "
        "per character."
    )


def heat_map(comparison: LanguageComparison, source: str) -> Finding:
    table, order = comparison.table, comparison.in_families()
    cells = pd.DataFrame({"row": table["trained_on"], "column": table["tested_on"], "value": table["perplexity"]})
    own = table[table["trained_on"] == table["tested_on"]]["perplexity"]
    crossed = table[table["trained_on"] != table["tested_on"]].sort_values("perplexity", kind="stable")
    if crossed.empty:
        sentence = (
            f"A model of {order[0]} faces about {rounded(own.iloc[0])} choices for each character of unseen text: "
            "that is its perplexity."
        )
    else:
        near, far = crossed.iloc[0], crossed.iloc[-1]
        sentence = (
            f"On unseen text of its own kind, a model faces {rounded(own.min())} to {rounded(own.max())} choices for "
            f"each character: that is its perplexity. The easiest crossing is {near['tested_on']} read by the "
            f"{near['trained_on']} model ({rounded(near['perplexity'])}), and the hardest is {far['tested_on']} read "
            f"by the {far['trained_on']} model ({rounded(far['perplexity'])})."
        )
    sizes = table.merge(comparison.sizes, left_on="trained_on", right_on="label")
    titles = ["Trained on", "Tested on", "Perplexity"]
    return Finding(
        "How surprising is one text to a model of another?",
        sentence,
        charts.heat_map(cells.assign(text=cells["value"].map(rounded)), order, order, titles, {"type": "log"})
        if len(crossed)
        else None,
        headed(
            sizes,
            trained_on=titles[0],
            tested_on=titles[1],
            perplexity=titles[2],
            bits_per_token="Bits per character",
            training="Characters trained on",
        ),
        f"{_method(comparison)} Similar texts are put side by side, so that families show as pale blocks. {_SCRIPTS}",
        source,
    )


def scored_passages(comparison: LanguageComparison, texts: Sequence[str], source: str) -> Finding:
    names = [f"Passage {place}" for place in range(1, len(texts) + 1)] if len(texts) > 1 else ["The passage"]
    tables = [comparison.score(text).assign(passage=name) for name, text in zip(names, texts, strict=True)]
    sentences = []
    for name, table in zip(names, tables, strict=True):
        best = table.iloc[0]
        under = (
            f"is least surprising to the {best['trained_on']} model"
            if len(table) > 1
            else f"under the {best['trained_on']} model"
        )
        sentences.append(
            f"{name} {under}: perplexity {rounded(best['perplexity'])}, or {best['bits_per_token']:.2f} bits per "
            "character."
        )
    table = pd.concat(tables, ignore_index=True)
    top = table.groupby("passage").head(12)
    bar_names = top["passage"] + ": " + top["trained_on"] if len(texts) > 1 else top["trained_on"]
    rows = pd.DataFrame(
        {
            "name": bar_names,
            "value": top["perplexity"],
            "series": top["passage"],
            "note": top["perplexity"].map(rounded),
        }
    )
    headings = {
        "trained_on": "Model",
        "perplexity": "Perplexity",
        "bits_per_token": "Bits per character",
        "unknown": "Unknown characters",
    }
    return Finding(
        "Which model is least surprised?",
        " ".join(sentences),
        charts.bars(rows, "Perplexity (lower is less surprised)", charts.label_colours(names), legend=False),
        headed(table, passage="Passage", **headings),
        f"{_method(comparison)} A character that no model was trained on counts as the unknown symbol.",
        source,
    )


def surprising_passage(comparison: LanguageComparison, label: str, text: str, source: str) -> Finding:
    model = comparison.models[label]
    tokens = tokenize_with(text, model.symbols.tokenizer)
    bits = surprise(model, tokens)[:_MOST_TINTED]
    full = 2 * np.log2(model.symbols.size)
    characters = tokens.terms(tokens.ids[: len(bits)])
    return Finding(
        f"Where is the {label} model surprised?",
        f"The deeper the colour, the greater the surprise. The greatest is “{visible(characters[bits.argmax()])}”, "
        f"character {bits.argmax() + 1}, at {bits.max():.1f} bits.",
        None,
        pd.DataFrame({"Position": np.arange(1, len(bits) + 1), "Character": map(visible, characters), "Bits": bits}),
        "A character's surprise is minus log₂ of its probability. The passage is shown as the model reads it, up to "
        f"{_MOST_TINTED:,} characters.",
        source,
        passages.tinted(
            tokens, range(len(bits)), lambda place: (charts.RED, min(bits[place] / full, 1), f"{bits[place]:.1f} bits")
        ),
        quotes=True,
    )


def neighbours(comparison: LanguageComparison, source: str) -> Finding:
    labels = np.array(comparison.labels)
    if len(labels) < 2:
        raise InputError("Neighbours need at least two texts to compare.")
    distances = comparison.distances + np.diag(np.full(len(labels), np.inf))
    nearest = np.argsort(distances, axis=1, kind="stable")[:, : min(3, len(labels) - 1)]
    table = pd.DataFrame({"name": labels, "note": labels[nearest[:, 0]], "value": distances.min(axis=1)})
    table = table.assign(next=[", ".join(labels[row[1:]]) for row in nearest]).sort_values("value", kind="stable")
    first, last = table.iloc[0], table.iloc[-1]
    return Finding(
        "Which languages are nearest to each other?",
        f"{first['name']} and {first['note']} are the closest pair, {first['value']:.2f} bits per character apart. "
        f"{last['name']} is the furthest from any other ({last['value']:.2f}).",
        charts.bars(
            table,
            "Extra bits per character to the nearest neighbour",
            {"": charts.BLUE},
            name="Text",
            note="Nearest",
            value="Extra bits",
        ),
        headed(table, name="Text", note="Nearest", value="Extra bits", next="Next nearest"),
        f"{_method(comparison)} The distance is the extra bits that each text costs under the other's model, averaged "
        "over both directions. It measures likeness of spelling, so related languages in different scripts are far "
        "apart.",
        source,
    )


def whole_texts(comparison: LanguageComparison, source: str) -> Finding:
    table = comparison.sizes.assign(rate=comparison.own_bits).eval("bits = rate * characters").sort_values("bits")
    rows = pd.DataFrame({"name": table["label"], "value": table["bits"], "rate": table["rate"]})
    ends = [f"{counted(row['bits'], 'bit')} for {row['label']}" for _, row in table.iloc[[0, -1]].iterrows()]
    return Finding(
        "How many bits does the whole text take?",
        f"{_SCRIPTS} Bits for the whole text do compare, if the texts are translations of one another: the extremes "
        f"are {listed(ends)}.",
        charts.bars(
            rows, "Bits for the whole text", {"": charts.BLUE}, name="Text", value="Bits", rate="Bits per character"
        ),
        headed(
            table.round({"bits": 0}),
            label="Text",
            characters="Characters",
            rate="Bits per character",
            bits="Bits in all",
        ),
        f"{_method(comparison)} Each text's held-out bits per character under its own model are multiplied by its "
        "length. Here each model is trained on the same share of its text, so that translations have the same "
        "content to learn from.",
        source,
    )
