"""A model's suggestions, its own text, and its turn at Shannon's game."""

from collections.abc import Sequence

import pandas as pd

from lm.errors import InputError
from lm.findings import charts
from lm.findings.finding import Finding, Piece, Terms, headed
from lm.findings.lab import describe_model
from lm.findings.wording import counted, describe, percent, visible
from lm.ngrams import prediction
from lm.ngrams.inspection import copied
from lm.ngrams.model import LanguageModel
from lm.ngrams.shannon import Round, entropy_bounds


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


def game_result(model: LanguageModel, played: Round, guesses: Sequence[int]) -> Finding:
    """For a person's guesses at the first so many characters of a round."""
    players = {"You": tuple(guesses), "The model": played.model_guesses[: len(guesses)]}
    table = pd.DataFrame(
        [
            (name, sum(tries), 100 * tries.count(1) / len(tries), *entropy_bounds(tries))
            for name, tries in players.items()
        ],
        columns=["Player", "Guesses", "Right first time (%)", "Entropy, at least (bits)", "Entropy, at most (bits)"],
    )
    tries = (
        pd.DataFrame({"You": guesses, "The model": players["The model"]})
        .clip(upper=6)
        .melt(var_name="series", value_name="tries")
    )
    rows = tries.value_counts().reset_index(name="value").sort_values(["tries", "series"], ascending=[True, False])
    rows["name"] = rows["series"] + ": " + rows["tries"].map(lambda n: "6 or more guesses" if n == 6 else f"guess {n}")
    yours, its = (entropy_bounds(each) for each in players.values())
    return Finding(
        "Who guessed better?",
        f"For {counted(len(guesses), 'character')} you needed {sum(guesses):,} guesses and the model "
        f"{sum(players['The model']):,}. Your guesses put the entropy between {yours[0]:.2f} and {yours[1]:.2f} bits "
        f"per character, and the model's between {its[0]:.2f} and {its[1]:.2f}. By its own probabilities, the model's "
        f"cross-entropy is {played.model_bits:.2f} bits per character.",
        charts.bars(rows, "Characters", {"You": charts.BLUE, "The model": charts.AMBER}, legend=False),
        table,
        "With q(i) the share of characters that took i guesses, Shannon's (1951) upper bound is -Σ q(i) log₂ q(i) "
        "and his lower bound is Σ i (q(i) - q(i+1)) log₂ i, with the shares in falling order. One short passage "
        f"gives only rough bounds. {describe_model(model)} It was not trained on this passage.",
        describe(model.counts.tokens),
        tuple(
            Piece(letter, charts.RED, min((n - 1) / 6, 1), f"guess {n}")
            for letter, n in zip(played.passage, guesses, strict=False)
        ),
        legend=(("took you more guesses", charts.RED),),
        quotes=True,
    )
