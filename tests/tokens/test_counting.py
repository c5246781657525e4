from collections import Counter

import numpy as np
import pytest

from lm.tokens.counting import count_ngrams, symbols_of


# Few symbols are counted in a table and many by sorting. The middle case changes over, and all span several blocks.
@pytest.mark.parametrize("size", [3, 300, 5000])
def test_counts_positions_and_suffixes_match_a_plain_count(size):
    random = np.random.default_rng(size)
    ids = np.minimum(random.zipf(1.4, 150_000) - 1, size - 1).astype(np.int32)
    offsets = np.unique([0, len(ids), *random.integers(0, len(ids), 9000)])
    sequences = [each.tolist() for each in np.split(ids, offsets[1:-1])]
    levels, shorter = [], []
    for n, (level, at) in enumerate(count_ngrams(ids, offsets, size, 4), 1):
        levels.append(level)
        ngrams = list(zip(*(column.tolist() for column in symbols_of(levels, np.arange(len(level)))), strict=True))
        plain = [gram for each in sequences for gram in zip(*(each[k:] for k in range(n)), strict=False)]
        assert ngrams == sorted(ngrams)
        assert {gram: count for gram, count in zip(ngrams, level.counts.tolist(), strict=True) if count} == Counter(
            plain
        )
        assert [ngrams[each] for each in at[at >= 0].tolist()] == plain
        if n > 1:
            assert [shorter[each] for each in level.suffixes.tolist()] == [gram[1:] for gram in ngrams]
        shorter = ngrams
