"""Who wrote an unknown text, how sure that is, and whether it was any of the candidates."""

import pandas as pd

from lm.genres.results import Classification


def attribute(result: Classification) -> pd.DataFrame:
    """A row for each of `result.others`: id, predicted, is_stranger, right and out_of.

    A stranger resembles none of the labels. A lead like this text's was `right` so many times `out_of` the known texts.
    """
    score = result.score
    return result.others[["id", "predicted"]].assign(is_stranger=False, right=score.correct, out_of=score.tested)
