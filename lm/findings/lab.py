"""Experiments on language models, put into words."""

from collections.abc import Mapping, Sequence

import altair as alt
import numpy as np
import pandas as pd

from lm import progress
from lm.errors import InputError
from lm.findings import charts
from lm.findings.finding import Finding, Terms, headed
from lm.findings.wording import counted, describe, percent, rounded, visible
from lm.ngrams import experiments, inspection
from lm.ngrams.evaluation import Evaluation
from lm.ngrams.experiments import Split
from lm.ngrams.model import LanguageModel, smooth
from lm.ngrams.prediction import most_likely, read_prompt
from lm.ngrams.smoothing import Smoothing
from lm.tokens.tokens import Tokens

ByOrder = Sequence[tuple[Evaluation, Evaluation]]
_NO_PERPLEXITY = "Stupid back-off gives scores that do not add up to 1, so it has no perplexity."
_HELD_OUT = "The first four fifths of the text train the model and the last fifth tests it. Unknown tokens count too."
_WAYS = {
    "full": "full model",
    "pruned": "rare n-grams pruned",
    "unknown": "rare tokens unknown",
    "classes": "frequency classes",
}


def describe_model(model: LanguageModel) -> str:
    text = f"A {model.symbols.tokenizer.unit} model of order {model.order} with {model.smoothing}."
    if model.prune_below > 1:
        text += f" N-grams seen fewer than {model.prune_below} times are pruned."
    if model.pool_below > 1:
        text += f" Those seen fewer than {model.pool_below} times count as unknown in their context."
    return text


def _zero(result: Evaluation) -> str:
    return (
        "Without smoothing, a model gives probability zero to whatever it has not seen in that place. That happens "
        f"at {result.impossible:,} of the {result.events:,} steps through the test text, and one zero leaves the "
        "whole text with no perplexity. Steps that follow something wholly new, as most do at high orders, are not "
        "in this count."
    )


def methods(tokens: Tokens, names: Sequence[str], results: Sequence[Sequence[ByOrder]]) -> Finding:
    """`results` has, for each fold, the result of `by_order` for each method named."""
    records, notes = [], []
    for name, folds in zip(names, zip(*results, strict=True), strict=True):
        if not folds[0]:
            notes.append(_NO_PERPLEXITY)
        for order, pairs in enumerate(zip(*folds, strict=True), 1):
            training, testing = (experiments.pooled(side) for side in zip(*pairs, strict=True))
            if testing.impossible and order == len(folds[0]):
                notes.append(_zero(testing))
            records.append((name, order, testing.perplexity, training.perplexity, testing.bits_per_token))
    if not records:
        raise InputError(f"{' '.join(notes)} Choose at least one method that gives probabilities.".strip())
    table = pd.DataFrame(records, columns=["series", "order", "held-out", "training", "bits"]).replace(np.inf, np.nan)
    rows = table.melt(["series", "order"], ["held-out", "training"], "text", "perplexity").dropna()
    colours = charts.label_colours(list(table["series"].unique()))
    base = charts.layer().encode(
        x=alt.X(field="order", type="ordinal", title="Order: tokens of context, plus one", axis={"labelAngle": 0}),
        y=charts.axis(alt.Y, "perplexity", "Perplexity (log scale; lower is better)", "log", nice=False, padding=10),
    )
    dashes = charts.by_dash("text", ["held-out", "training"])
    tooltip = charts.tips(rows, series="Method", order="Order", text="Text", perplexity="Perplexity")
    lines = base.mark_line().encode(strokeDash=dashes, **charts.by_series(colours))
    dots = base.mark_point(filled=True, size=70, opacity=1).encode(
        tooltip=tooltip, **charts.by_series(colours, "shape")
    )
    if table["held-out"].notna().any():
        best = table.loc[table["held-out"].idxmin()]
        notes.insert(
            0,
            f"{best['series']} at order {best['order']} predicts unseen text best, with a perplexity of "
            f"{rounded(best['held-out'])}. On its own training text it scores {rounded(best['training'])}: the gap is "
            "what it has merely memorised.",
        )
    folds_run = len(results)
    in_folds = (
        f"The text is cut into {folds_run} stretches, and each tests a model of the others. Unknown tokens count too."
    )
    headings = {
        "held-out": "Held-out perplexity",
        "training": "Training perplexity",
        "bits": f"Bits per {tokens.tokenizer.unit}",
    }
    return Finding(
        "Which smoothing predicts best, and how much context helps?",
        " ".join(notes),
        charts.finish(lines, dots, height=460, rows=rows),
        headed(table, series="Method", order="Order", **headings),
        f"{in_folds if folds_run > 1 else _HELD_OUT} All the models of a fold share one vocabulary.",
        describe(tokens),
    )


def performance(split: Split, smoothing: Smoothing, prune_below: int = 1, pool_below: int = 1) -> Finding:
    with progress.stages(4, 2, 1) as next_stage:
        model = smooth(split.training, smoothing, prune_below, pool_below)
        tokens, unit = split.testing.tokens, model.symbols.tokenizer.unit
        next_stage()
        guessing = experiments.next_token_accuracy(model, tokens)
        next_stage()
        result = model.evaluate(split.testing) if model.smoothing.gives_probabilities else None
    unknown = float(split.testing.levels[0].counts[model.symbols.unknown] / len(tokens))
    measures = {
        "First suggestion right (%)": 100 * guessing.top_1,
        "Right within three (%)": 100 * guessing.top_3,
        "Unknown (%)": 100 * unknown,
    }
    if result is None:
        opening = _NO_PERPLEXITY
    elif result.impossible:
        opening = _zero(result)
    else:
        opening = (
            f"On unseen text its perplexity is {rounded(result.perplexity)}, or {result.bits_per_token:.3f} bits per "
            f"{unit}."
        )
        measures = {"Perplexity": result.perplexity, f"Bits per {unit}": result.bits_per_token, **measures}
    return Finding(
        "How well does this model predict?",
        f"{opening} Its first suggestion for the next {unit} is right {percent(guessing.top_1)} of the time, and one "
        f"of its first three {percent(guessing.top_3)}. {percent(unknown)} of the test {unit}s are unknown to it.",
        None,
        pd.DataFrame([measures | {"N-grams stored": model.size}]),
        f"{describe_model(model)} {_HELD_OUT} Suggestions are tested on {counted(guessing.tried, 'event')} spread "
        "evenly over the test text.",
        describe(tokens),
    )


def _require_perplexity(table: pd.DataFrame) -> None:
    if not np.isfinite(table["perplexity"]).all():
        raise InputError(
            "Without smoothing, unseen text gets probability zero and has no perplexity. Choose a smoothing method."
        )


def learning_curve(splits: Sequence[Split], smoothing: Smoothing, prune_below: int = 1, pool_below: int = 1) -> Finding:
    split, results = splits[-1], experiments.learning_curve(splits, smoothing, prune_below, pool_below)
    rows = pd.DataFrame(
        {"series": "", "size": list(results), "perplexity": [each.perplexity for each in results.values()]}
    )
    _require_perplexity(rows)
    unit, first, last = split.training.symbols.tokenizer.unit, rows.iloc[0], rows.iloc[-1]
    headings = {"size": f"{unit.capitalize()}s trained on", "perplexity": "Held-out perplexity"}
    x = charts.axis(alt.X, "size", f"{headings['size']} (log scale)", "log", nice=False, padding=12)
    y = charts.axis(alt.Y, "perplexity", headings["perplexity"])
    return Finding(
        "How much does more text help?",
        f"Trained on {counted(first['size'], unit)} the model has a perplexity of {rounded(first['perplexity'])}, and "
        f"on {last['size']:,} of {rounded(last['perplexity'])}.",
        charts.finish(*charts.curves(rows, x, y, {"": charts.BLUE}, headings, dots=True), height=300, rows=rows),
        headed(rows, **headings),
        f"Models of order {split.training.order} with {smoothing} are trained on ever longer beginnings of the text "
        "and tested on its last fifth. They share one vocabulary, so a small model gains nothing by knowing few "
        "words.",
        describe(split.training.tokens),
    )


def smaller(split: Split, reduced: Mapping[int, Split], smoothing: Smoothing) -> Finding:
    table = experiments.smaller_models(split, reduced, smoothing)
    _require_perplexity(table)
    settings = table["setting"].map("{:g}".format)
    rows = table.assign(
        series=table["way"].map(_WAYS),
        setting=("count below " + settings)
        .mask(table["way"] == "classes", settings + " per doubling of count")
        .mask(table["way"] == "full", ""),
        unknown=100 * table["unknown"],
    )
    full, pruned, unit = rows.iloc[0], rows.iloc[1], split.training.symbols.tokenizer.unit
    headings = {
        "series": "Way",
        "setting": "Setting",
        "size": "N-grams stored",
        "perplexity": "Perplexity",
        "unknown": "Unknown (%)",
    }
    x = charts.axis(alt.X, "size", "N-grams stored (log scale)", "log", nice=False, padding=12)
    y = charts.axis(alt.Y, "perplexity", "Held-out perplexity", zero=False)
    return Finding(
        "What does a smaller model cost?",
        f"The full model stores {full['size']:,} n-grams, or runs of {unit}s. On unseen text it faces about "
        f"{rounded(full['perplexity'])} choices for each {unit}: that is its perplexity. Pruning the n-grams seen once "
        f"leaves {percent(pruned['size'] / full['size'])} of them, and a perplexity of "
        f"{rounded(pruned['perplexity'])}.",
        charts.finish(
            *charts.curves(rows, x, y, charts.label_colours(list(_WAYS.values())), headings, dots=True), rows=rows
        ),
        headed(rows, **headings),
        f"Order {split.training.order} with {smoothing}. {_HELD_OUT} A pruned n-gram gives its probability to the "
        "shorter context. When rare tokens become unknown, that symbol's probability is shared among them, so that "
        "the perplexities still compare. The class model is P(class | previous class) × P(token | class), with "
        "classes by frequency band.",
        describe(split.training.tokens),
    )


def _shown(model: LanguageModel, terms: pd.Series) -> pd.Series:
    return terms.map(visible) if model.symbols.tokenizer.by_character else terms


def transitions(model: LanguageModel) -> Finding:
    """For a model of order 2."""
    tokenizer = model.symbols.tokenizer
    table = inspection.transitions(model, 27 if tokenizer.by_character else 20)
    table = table.assign(
        after=_shown(model, table["after"]), next=_shown(model, table["next"]), probability=100 * table["probability"]
    )
    cells = table.set_axis(["row", "column", "value"], axis=1).assign(text=table["probability"].map("{:.1f}".format))
    names, best = list(table["after"].unique()), table.loc[table["probability"].idxmax()]
    step = best["after"] + tokenizer.separator + best["next"]
    measure = "Probability (%)" if model.smoothing.gives_probabilities else "Score (%)"
    return Finding(
        f"Which {tokenizer.unit} follows which?",
        f"Among the {len(names)} most frequent, the surest step is from “{best['after']}” to “{best['next']}”: "
        f"{percent(best['probability'] / 100)}.",
        charts.heat_map(cells, names, names, ["After", "Comes", measure], {"type": "sqrt"}),
        headed(table, after="After", next="Comes", probability=measure),
        f"{describe_model(model)} A row adds up to less than 100%, since rarer {tokenizer.unit}s are not shown.",
        describe(model.counts.tokens),
        terms=lambda: Terms([model.counts.tokens], ["After", "Comes"], tokenizer.separator, [*names, step]),
    )


def arithmetic(model: LanguageModel, context: str, following: str) -> Finding:
    symbols, history = model.symbols, read_prompt(model, context).history
    if following:
        symbol = read_prompt(model, following).history[1:2] or [symbols.symbol(" ")]
    else:
        symbol = most_likely(model.distribution(history), 1).tolist()
    table = inspection.arithmetic(model, history, symbol[0])
    phrase = symbols.tokenizer.separator.join([table["context"].iloc[-1], str(symbols.names[symbol[0]])])
    table["context"] = _shown(model, table["context"]).replace("", "(none)")
    name, last = _shown(model, pd.Series([str(symbols.names[symbol[0]])])).iloc[0], table.iloc[-1]
    measure = "probability" if model.smoothing.gives_probabilities else "score"
    headings = {"context": "Context", "count": "Count", "total": "Out of", "share": "Share", "backoff": "Back-off"}
    return Finding(
        "How do counts become a probability?",
        f"After “{last['context']}”, “{name}” was seen {counted(last['count'], 'time')} out of {last['total']:,}. Its "
        f"{measure} is its share, {rounded(last['share'])}, plus the back-off weight {rounded(last['backoff'])} times "
        f"the {rounded(last['shorter'])} of the shorter context: {rounded(last['probability'])}.",
        None,
        headed(table, **headings, shorter="From the row above", probability=measure.capitalize()),
        f"{describe_model(model)} Each row is share + back-off × the row above, starting from 1 in {symbols.size:,}, "
        "the size of the vocabulary. For its shorter contexts, Kneser-Ney counts the different tokens that come "
        "before an n-gram instead of its occurrences.",
        describe(model.counts.tokens),
        terms=lambda: Terms([model.counts.tokens], named=[phrase]),
    )
