"""What an answer may say of keywords and collocations, given what chance alone would produce."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lm.findings.series import Series
from lm.findings.wording import counted, quoted
from lm.tokens.tokens import Tokens
from lm.words import association
from lm.words.chance import FALSE_SHARE, FEWEST_USES, FEWEST_WORKS, beyond_chance, collocation_bar

KEYWORD_METHOD = (
    "It is no test, since words come in bursts. For the test it gets Yates's correction, is divided by how much more "
    "the word varies between works than separate draws would (Rao and Scott), and is compared with the F "
    f"distribution. Words with {FEWEST_USES} uses or more are tested, at a false discovery rate of {FALSE_SHARE:.0%} "
    "(Benjamini and Hochberg). Duplicates, and documents of one work or author, count as one."
)
_DOUBT = "may be chance"


def tested_keywords(pair: Sequence[Series]) -> pd.DataFrame:
    """`association.keywords`. Where the documents allow a test, `evidence` gives its result and `note` any doubt."""
    text, reference = pair
    table = association.keywords(text.table, reference.table)
    if not (text.bursts and reference.bursts):
        return table
    passes = beyond_chance(table, text.bursts, reference.bursts).astype(np.int64)
    evidence, note = (pd.array(words, "str").take(passes) for words in ([_DOUBT, "beyond chance"], [_DOUBT, ""]))
    return table.assign(evidence=evidence, note=note)


def keyword_answer(pair: Sequence[Series], here: pd.DataFrame, there: pd.DataFrame) -> str:
    """From the rows of `tested_keywords` that lean to each side, the strongest first."""

    def leaders(opening: str, *sides: pd.DataFrame) -> str:
        both = zip(pair, sides, strict=True)
        return " ".join(f"{opening} {each.name}: {quoted(rows['term'].head(3))}." for each, rows in both if len(rows))

    if "evidence" not in here:
        return (
            f"{leaders('Most typical of', here, there)} This describes just these two texts: telling it from chance "
            f"takes {FEWEST_WORKS} separate works or authors on each side."
        )
    sure = [rows[rows["evidence"] != _DOUBT] for rows in (here, there)]
    if not (number := sum(map(len, sure))):
        return (
            "No word here is shown to differ by more than chance, given the number of documents and how they vary. "
            f"{leaders('The largest gaps in favour of', here, there)}"
        )
    return (
        f"{leaders('Clearly typical of', *sure)} Given how much the documents vary, {counted(number, 'word')} here "
        f"{'differs' if number == 1 else 'differ'} by more than chance would explain."
    )


def collocation_doubt(tokens: Tokens, log_likelihood: float) -> str:
    """To follow the claim about a pair."""
    if log_likelihood >= collocation_bar(tokens):
        return ""
    return " That may be chance all the same: among so many pairs, a shuffled text can have one as strong."
