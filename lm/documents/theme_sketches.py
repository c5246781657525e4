"""Rough themes of a few short texts, such as the answers to an open question.

"Cheaper parking" names its subject in one word, and hardly any pair of words comes twice in a hundred such answers. So
NMF is given the texts themselves, with the forms of a word joined. Nothing here tells a theme from chance.
"""

import warnings
from contextlib import suppress

import numpy as np
from scipy import sparse

from lm.arrays import Floats, Ints
from lm.strings import as_strings
from lm.tokens.terms import stems

# Uses of the words that may make a theme: in all, and in the median passage.
_LITTLE, _SHORT = 6000, 15
_LEAST_WEIGHT = 0.1


def is_thin(counts: sparse.csr_array) -> bool:
    """Whether the passages are so few and short that pairs of words may say too little."""
    return bool(0 < counts.sum() < _LITTLE and np.median(counts.sum(axis=1)) <= _SHORT)


def _families(terms: list[str], language: str | None) -> Ints:
    """A number for each term, which the forms of one word share where the language has a stemmer."""
    with suppress(KeyError):
        terms = stems(as_strings(terms), language or "").to_pylist()
    return np.unique(terms, return_inverse=True)[1]


def sketches(
    has: sparse.csr_array, terms: list[str], language: str | None, k: int, seed: int, most: int
) -> list[tuple[Ints, Floats, Floats]]:
    """The columns of each theme's words, at `most` so many, their weights, and the weights of their families."""
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning

    family, uses = _families(terms, language), has.sum(axis=0)
    table = (has @ sparse.csr_array((np.ones(len(terms)), (np.arange(len(terms)), family)))).sign()
    spread = table.sum(axis=0)
    if not (k := min(k, len(shared := np.flatnonzero(spread > 1)), has.shape[0])):
        return []
    table = table[:, shared].toarray()
    # Neither a long answer nor a word that most of them have should decide.
    table /= np.sqrt(table.sum(axis=1, keepdims=True).clip(1)) * spread[shared] ** 0.25
    factors = np.zeros((k, len(spread)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        factors[:, shared] = NMF(k, init="nndsvd", random_state=seed).fit(table).components_
    # The commonest form stands for its family, so that a theme is not called "manager, managers, management".
    commonest = np.argsort(-uses, kind="stable")
    prominence = np.full(len(terms), _LEAST_WEIGHT)
    prominence[commonest[np.unique(family[commonest], return_index=True)[1]]] = 1
    found = []
    for factor in factors[factors.any(axis=1)]:
        # A word that has only strayed into a theme, through one answer, belongs to the theme that it is strong in.
        strength = (factor * (2 * factor > factors.max(axis=0)) / factor.max())[family]
        places = np.argsort(-strength * prominence, kind="stable")
        if len(places := places[strength[places] > _LEAST_WEIGHT][:most]):
            found.append((places, (strength * prominence)[places] / strength.max(), strength[places]))
    return found
