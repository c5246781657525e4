"""The score of Shannon's game."""

from collections.abc import Sequence
from statistics import fmean

import pandas as pd

from lm.findings import charts
from lm.findings.finding import Finding, Piece
from lm.findings.wording import counted
from lm.ngrams.shannon import Round, entropy_bounds


def game_result(played: Round, guesses: Sequence[int], model: str, source: str) -> Finding:
    """For a person's guesses at the first so many characters of a round. `model` describes the other player."""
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
    few = (
        f" There were only {len(played.keys.letters)} keys, chosen to hold this passage. With every character of the "
        "language to choose from, both of you would need more guesses, and the bounds would be higher."
    )
    return Finding(
        "Who guessed better?",
        f"For {counted(len(guesses), 'character')} you needed {sum(guesses):,} guesses and the model "
        f"{sum(players['The model']):,}. Your guesses put the entropy between {yours[0]:.2f} and {yours[1]:.2f} bits "
        f"per character, and the model's between {its[0]:.2f} and {its[1]:.2f}. By its own probabilities, the model's "
        f"cross-entropy on the same text is {fmean(played.model_bits[: len(guesses)]):.2f} bits per character."
        f"{few if played.keys.are_few else ''}",
        charts.bars(rows, "Characters", {"You": charts.BLUE, "The model": charts.AMBER}, legend=False),
        table,
        "With q(i) the share of characters that took i guesses, Shannon's (1951) upper bound is -Σ q(i) log₂ q(i) "
        "and his lower bound is Σ i (q(i) - q(i+1)) log₂ i, with the shares in falling order. One short passage "
        f"gives only rough bounds. {model} It was not trained on this passage, and it chose among the same keys.",
        source,
        tuple(
            Piece(letter, charts.RED, min((n - 1) / 6, 1), f"guess {n}")
            for letter, n in zip(played.passage, guesses, strict=False)
        ),
        legend=(("took you more guesses", charts.RED),),
        quotes=True,
    )
