"""Text from a box on a page, as a corpus."""

import re
from dataclasses import replace

import numpy as np

from lm.corpus import origins
from lm.corpus.corpus import Corpus

_NAME = "your text"


def pasted(text: str, by_line: bool) -> Corpus:
    """One document, or one for each line that is not blank, which keeps its number."""
    if not by_line:
        return Corpus.from_texts([text], names=[_NAME], name=_NAME)
    lines = {number: line.strip() for number, line in enumerate(re.split(r"\r\n?|\n", text), 1) if line.strip()}
    corpus = Corpus.from_texts(lines.values(), names=[f"line {number}" for number in lines], name=_NAME)
    return replace(corpus, origins=origins.numbered([_NAME], [origins.Rows(np.array(list(lines)))]))
