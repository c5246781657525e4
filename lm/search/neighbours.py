"""What a search has matched, and what it has only just missed."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Ints, Mask, gather, tally
from lm.search.hits import Hits
from lm.search.patterns import Query
from lm.search.scanning import end_of, hits_of
from lm.search.vocabulary import terms_for
from lm.tokens.tokens import Tokens

PHRASES_COMPARED = 50_000
Forms = list[tuple[str, int]]
"""Terms with their counts, the commonest first."""


def forms_of(hits: Hits) -> Forms:
    """The commonest few. Phrases are counted only among the first `PHRASES_COMPARED`."""
    if are_words(hits):
        counts = tally(gather(hits.tokens.ids, hits.positions), len(hits.tokens.vocabulary))
        top = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), 10)]
        return list(zip(hits.tokens.terms(top), counts[top].tolist(), strict=True))
    return Counter(hits.phrases(slice(PHRASES_COMPARED)).to_pylist()).most_common(10)


def are_words(hits: Hits) -> bool:
    return bool((hits.lengths == 1).all())


def beyond(hits: Hits, query: Query) -> Hits:
    """The hits that a wider query adds."""
    wider = hits_of(hits.tokens, query)
    return wider.take(np.flatnonzero(~np.isin(wider.positions, hits.positions))) if len(hits) else wider


def longer_forms(tokens: Tokens, query: Query) -> Forms:
    """Where the words stand inside longer ones: Caesar's, @nasa, 10:30pm."""
    wider = query.within_words()
    added = [
        terms_for(tokens, wide) & ~terms_for(tokens, word)
        for word, wide in zip(query.words or [replace(wider.words[0], or_within=False)], wider.words, strict=True)
        if wide.or_within
    ]
    if not any(mask.any() for mask in added):
        return []
    if len(wider.words) == 1 and not wider.marks:
        return ranked(tokens.vocabulary.filter(added[0]), tokens.counts[added[0]])
    found = pc.value_counts(beyond(hits_of(tokens, query), wider).phrases())
    return ranked(found.field("values"), found.field("counts").to_numpy())


def ranked(terms: pa.Array, counts: Ints) -> Forms:
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    return list(zip(terms.take(order).to_pylist(), counts[order].tolist(), strict=True))


def as_tags(hits: Hits) -> Mask:
    """Which hits have a hashtag where none was typed."""
    tokens, words, found = hits.tokens, hits.query.words, np.zeros(len(hits), bool)
    if any(word.or_tag for word in words) and not any(word.is_run for word in words):
        is_tag = pc.starts_with(tokens.vocabulary, "#").to_numpy(zero_copy_only=False)
        for step, word in enumerate(words):
            if word.or_tag:
                found |= is_tag[tokens.ids[hits.positions + step]]
    return found


def phrases_around(hits: Hits, n: int) -> Ints:
    """Where each phrase of n words begins that holds a hit and stays within a sequence."""
    starts = np.concatenate([hits.positions[hits.lengths + back <= n] - back for back in range(n)])
    starts = np.unique(starts[starts >= 0])
    return starts[starts + n <= end_of(hits.tokens.sequence_offsets, starts)]
