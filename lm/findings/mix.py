"""Whether a change over time is only a change in which groups the documents come from.

Say reviews of a poor product fill the early weeks, and those of a good one the late weeks. The average rating rises,
though neither product got better. So the two ends are compared again within each group, with the weights of Mantel and
Haenszel.
"""

import numpy as np
import pandas as pd

from lm.arrays import Floats
from lm.corpus.corpus import Corpus
from lm.corpus.measures import ratings_of
from lm.once import once_for_each
from lm.tokens.timeline import Timeline
from lm.words import drift

_MOST_UNEVEN_BLANKS = 0.2
_BECAUSE = "mostly or wholly because the later documents come from a different mix of"


def follow_rating(corpus: Corpus, groups: pd.Series) -> bool:
    """Whether these groups of the documents are ratings, or ranges of them."""
    for heading in ratings_of(corpus):
        spans = corpus.documents[heading].groupby(groups).agg(["min", "max"]).dropna()
        if len(spans) > 1 and np.all(np.diff(spans.sort_values("min").to_numpy(float).ravel())[1::2] > 0):
            return True
    return False


@once_for_each
def _groupings(line: Timeline) -> dict[str, pd.Series]:
    """By what an answer calls them: the groups that are chosen now, and the documents' own, such as products."""
    corpus = line.tokens.corpus
    whole, chosen = corpus.view.whole if corpus.view else corpus, corpus.documents["label"]
    own = corpus.documents["id"].map(whole.documents.set_index("id")["label"])
    is_regrouped = chosen.nunique() > 1 and not chosen.equals(own)
    by = f" by “{whole.labelled_by}”" if whole.labelled_by else ""
    named = {f"groups{by}": own}
    if is_regrouped:
        named = {"groups": chosen, "their own labels, as they were before regrouping": own}
    return {name: each for name, each in named.items() if each.nunique() > 1 and not follow_rating(corpus, each)}


def cause(line: Timeline, amounts: Floats, sizes: Floats, is_rate: bool = True) -> str:
    """A clause, if a mix explains the change in `amounts` over `sizes`. Each has a value for each document."""
    groupings = _groupings(line) if line.kind == "time" else {}
    causes = (name for name, each in groupings.items() if _is_explained(each, line, amounts, sizes, is_rate))
    return next((f"{_BECAUSE} {name}" for name in causes), "")


def _is_explained(groups: pd.Series, line: Timeline, amounts: Floats, sizes: Floats, is_rate: bool) -> bool:
    """Whether under half of the change is left within them: of the difference and, for a rate, of the factor too.

    Groups that follow each other, as presidents do, are the passing of time and no rival to it.
    """
    rows = pd.DataFrame({"amount": amounts, "size": sizes, "group": pd.factorize(groups)[0]})
    ends = [np.isin(line.periods.codes, end) & (sizes > 0) for end in drift.ends(line.sums(sizes, line.pieces()))]
    # A column that was filled in only later has changed, and not the groups.
    if np.ptp([groups[end].isna().mean() for end in ends]) > _MOST_UNEVEN_BLANKS:
        return False
    early, late = (rows[end].groupby("group").sum() for end in ends)
    both = early.index.intersection(late.index)
    if all(2 * end["size"][both].sum() < end["size"].sum() for end in (early, late)):
        return False
    weights = 1 / (1 / early["size"][both] + 1 / late["size"][both])
    overall = np.array([end["amount"].sum() / end["size"].sum() for end in (early, late)])
    within = np.array([np.average((end["amount"] / end["size"])[both], weights=weights) for end in (early, late)])
    if not _is_under_half(overall, within):
        return False
    half_a_use = 0.5 / min(end["size"].sum() for end in (early, late))
    return not is_rate or _is_under_half(np.log(overall + half_a_use), np.log(within + half_a_use))


def _is_under_half(overall: Floats, within: Floats) -> bool:
    change = overall[1] - overall[0]
    return bool(2 * (within[1] - within[0]) * np.sign(change) < abs(change))
