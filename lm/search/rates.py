"""How much each label uses a search, and whether one uses it more than chance would explain.

Hits come in bursts, and documents have copies. So copies count once, and a label's hits and words are both divided by
how much more its works vary than separate draws would. Forty hits in one of ten plays then weigh about as much as one.
"""

import numpy as np
import pandas as pd
from scipy.special import betainc

from lm.arrays import Floats, first_with_same, pair_codes, totals
from lm.corpus.duplicates import copy_groups
from lm.once import once_for_each
from lm.search.matches import Hits
from lm.tokens.holding_out import works_of

_CHANCE = 0.05
_works = once_for_each(works_of)


def rates_by_label(hits: Hits) -> pd.DataFrame:
    """hits, words, rate per million, the documents with a hit, and the `firm_hits` and `firm_words` that tests use.

    The index holds the labels that have any words.
    """
    corpus, size = hits.tokens.corpus, len(hits.tokens.corpus.labels)
    labels = pd.Index(corpus.labels).get_indexer(corpus.documents["label"])
    rows = np.flatnonzero(labels >= 0)
    labels, found, words = labels[rows], hits.by_document()[rows], np.diff(hits.tokens.document_offsets)[rows]
    is_first = first_with_same(pair_codes(copy_groups(corpus)[rows], labels)) == np.arange(len(rows))
    works = pair_codes(_works(corpus).groups[rows], labels)
    owners = labels[np.unique(works, return_index=True)[1]]
    work_hits, work_words = totals(works, found * is_first), totals(works, words * is_first)
    own_hits, own_words = totals(owners, work_hits, size), totals(owners, work_words, size)
    shares = work_words / own_words.clip(1)[owners]
    misses = totals(owners, (work_hits - shares * own_hits[owners]) ** 2, size)
    expected = (own_hits * (1 - totals(owners, shares**2, size))).clip(1e-9)
    # A few works can agree by luck, so no label is taken to be steadier than all of them are.
    bursts = (misses / expected).clip(max(misses.sum() / expected.sum(), 1))
    table = pd.DataFrame({"hits": found, "words": words, "documents": found > 0}).groupby(labels).sum()
    table = table.set_axis(corpus.labels).assign(
        rate=lambda rows: rows["hits"] * 1e6 / rows["words"].clip(lower=1),
        firm_hits=own_hits / bursts,
        firm_words=own_words / bursts,
    )
    return table[table["words"] > 0]


def _chance(ours: pd.DataFrame, theirs: pd.DataFrame) -> Floats:
    """Of a lead this large, if both had one rate: the tail of a binomial distribution."""
    (found, words), (others, other_words) = (each[["firm_hits", "firm_words"]].to_numpy().T for each in (ours, theirs))
    return np.where(found > 0, betainc(found.clip(1e-9), others + 1, words / (words + other_words).clip(1e-9)), 1)


def above_the_rest(rates: pd.DataFrame) -> list[str]:
    """The labels that use it clearly more than all others together, allowing for the number of labels."""
    rest = rates.sum() - rates
    rest["firm_hits"] = rest["hits"] * rest["firm_words"] / rest["words"]
    is_higher = rates["hits"] * rest["words"] > rest["hits"] * rates["words"]
    return list(rates.index[is_higher & (_chance(rates, rest) <= _CHANCE / len(rates))])


def is_above(rates: pd.DataFrame, label: str, other: str) -> bool:
    return bool(_chance(rates.loc[[label]], rates.loc[[other]])[0] <= _CHANCE / 2)
