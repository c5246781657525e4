"""A model's suggestions, and its own text."""

import pandas as pd

from lm.errors import InputError
from lm.findings import charts
from lm.findings.finding import Finding, Piece, Terms, headed
from lm.findings.lab import describe_model
from lm.findings.wording import counted, describe, percent, visible
from lm.ngrams import prediction
from lm.ngrams.inspection import copied
from lm.ngrams.model import LanguageModel


def suggestions(model: LanguageModel, text: str, number: int = 8) -> Finding:
    """The table's index holds what the text becomes when a suggestion is accepted."""
    tokenizer = model.symbols.tokenizer
    prompt = prediction.read_prompt(model, text, complete=True, respell=True)
    table = prediction.suggest(model, prompt, number)
    if prompt.partial and set(table["term"]) <= {prompt.partial}:  # Nothing to complete, so the word is taken as whole.
        prompt = prediction.read_prompt(model, text, respell=True)
        table = prediction.suggest(model, prompt, number)
    if table.empty:
        raise InputError("In the training text, nothing but the end of a sentence follows this.")
    kept = text[: len(text) - len(prompt.partial)]
    joint = tokenizer.separator if kept and not prompt.partial and not kept[-1].isspace() else ""
    table = table.set_index(kept + joint + table["term"] + tokenizer.separator)
    table = table.assign(term=table["term"].map(visible), probability=100 * table["probability"])
    best, measure = table.iloc[0], "Probability (%)" if model.smoothing.gives_probabilities else "Score (%)"
    doing = f"completion of “{prompt.partial}”" if prompt.partial else f"next {tokenizer.unit}"
    basis = (
        f"the last {counted(best['context'], tokenizer.unit)}"
        if best["context"]
        else "no context, only how common it is"
    )
    respelled = "".join(
        f" “{typed}” is not in the corpus, so it was read as “{known}”." for typed, known in prompt.respelled
    )
    named = " ".join([*(known for _, known in prompt.respelled), best["term"]])
    rows = pd.DataFrame({"name": table["term"], "value": table["probability"], "pick": table.index})
    return Finding(
        "What comes next?",
        f"The likeliest {doing} is “{best['term']}” ({percent(best['probability'] / 100)}), going by "
        f"{basis}.{respelled}",
        charts.bars(rows, measure, {"": charts.BLUE}),
        headed(table, term="Suggestion", probability=measure, context="Length of context"),
        f"{describe_model(model)} The length of context is how many of the last tokens were seen before that "
        "suggestion in the corpus. An unknown word in the context is matched to the most frequent known word within "
        "one edit, or two for a long word.",
        describe(model.counts.tokens),
        clickable=("Suggestion",),
        terms=lambda: Terms([model.counts.tokens], ["Suggestion"], named=[named]),
    )


def generated(model: LanguageModel, prompt: str, length: int, seed: int, temperature: float) -> Finding:
    tokenizer = model.symbols.tokenizer
    run = 20 if tokenizer.by_character else 5
    drawn = prediction.sample(model, prediction.read_prompt(model, prompt), length, seed, temperature)
    is_copy = copied(model, drawn, run)
    texts = prediction.written_out(model.symbols, drawn)
    pieces = [Piece(text, charts.AMBER, 0.7 if copy else 0) for text, copy in zip(texts, is_copy.tolist(), strict=True)]
    opening = [Piece(prompt.rstrip(tokenizer.separator) + tokenizer.separator)] if prompt else []
    share = is_copy.sum() / length
    return Finding(
        f"Order {model.order}",
        f"{percent(round(share, 2))} is copied from the corpus, in stretches of {run} {tokenizer.unit}s or more.",
        None,
        pd.DataFrame({"Text": ["".join(piece.text for piece in opening + pieces)], "Copied (%)": [100 * share]}),
        f"{describe_model(model)} Each {tokenizer.unit} is drawn at random by its probability, with seed {seed} and "
        f"temperature {temperature:g}. The unknown symbol is never drawn.",
        describe(model.counts.tokens),
        tuple(opening + pieces),
        legend=(("copied", charts.AMBER),),
        quotes=True,
    )
