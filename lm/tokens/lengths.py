"""How long a corpus's documents are, and which are very short beside the rest."""

import numpy as np

from lm.arrays import Ints, Mask
from lm.corpus.corpus import Corpus
from lm.tokens.tokens import Tokens

_TIMES_SHORTER = 10


def typical_length(tokens: Tokens, among: Ints | Mask | slice = slice(None)) -> float:
    """The median of the documents that have any word."""
    lengths = np.diff(tokens.document_offsets)[among]
    return float(np.median(lengths[lengths > 0])) if lengths.any() else 0


def very_short(tokens: Tokens) -> tuple[int, Mask]:
    """A round length near a tenth of the typical one, and which documents fall below it. An empty one always does."""
    fewest = max(1, int(float(f"{(round(typical_length(tokens)) + 0.5) / _TIMES_SHORTER:.1g}")))
    return fewest, np.diff(tokens.document_offsets) < fewest


def long_enough(part: Corpus, whole: Tokens, fewest: int) -> Corpus:
    """Those documents of a `part` that have so many words in the tokens of the `whole`."""
    ids = whole.corpus.documents["id"][np.diff(whole.document_offsets) >= fewest]
    note = f"at least {fewest:,} word{'' if fewest == 1 else 's'}"
    return part.part(part.documents["id"].isin(ids).to_numpy(), [note])
