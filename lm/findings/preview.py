"""What is worth knowing about a reading before it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from lm import progress
from lm.corpus.duplicates import find_duplicates
from lm.corpus.reading import Reading, read_sources
from lm.corpus.sources import ReadOptions, Source
from lm.tokens.tokenize import count_words


@dataclass(frozen=True, eq=False)
class Preview:
    reading: Reading
    words: int
    duplicates: pd.DataFrame


def preview_of(sources: Sequence[Source], options: ReadOptions) -> Preview:
    with progress.stages(4, 1, 1) as next_stage:
        reading = read_sources(sources, options)
        next_stage()
        listed = reading.corpus.word_counts
        words = count_words(reading.corpus) if listed is None else listed["count"].sum()
        next_stage()
        return Preview(reading, int(words), find_duplicates(reading.corpus))
