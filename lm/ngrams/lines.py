"""Text that was prepared for a language model: a sentence on each line, and no punctuation."""

import numpy as np

from lm.parallel import blocks
from lm.tokens.tokens import Tokens

_LINES_TO_A_MARK = 20


def is_in_lines(tokens: Tokens) -> bool:
    """Whether a text that was read in sentences has lines, but next to no sentence marks."""
    if tokens.tokenizer.sequences != "sentences" or not len(tokens):
        return False
    text, documents = tokens.corpus.utf8[0], np.count_nonzero(np.diff(tokens.document_offsets))
    breaks, stops = (
        sum(np.count_nonzero(text[part] == ord(mark)) for part in blocks(len(text))) for mark in ("\n", ".")
    )
    breaks -= np.count_nonzero(text[tokens.corpus.utf8[1][1:] - 1] == ord("\n"))
    return bool(breaks > _LINES_TO_A_MARK * max(stops, len(tokens.sequence_offsets) - 1 - documents))
