"""What the words around a doubtful word say of it."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lm.arrays import Floats, Ints, Mask, gather, tally
from lm.parallel import blocks, thread_map
from lm.strings import as_strings, look_up, matching
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

_REACH, _LONGEST_SPEECH = 12, 300
_OPENS = r"""(^|[\s(—-])["“'‘](\pL|$)|«|„"""
_CLOSED = r"""(?s)^.*([^\s(]["”](\PL|$)|[,.!?;—-]['’](\s|$)|»|\n\s*\n)"""


def beside(tokens: Tokens, places: Ints, step: int, offsets: Ints) -> Ints:
    """The terms so many steps on, or -1 where that crosses one of the offsets."""
    rows = np.searchsorted(offsets, places, "right")
    inside = (places + step >= offsets[rows - 1]) & (places + step < offsets[rows])
    return np.where(inside, tokens.ids.take(places + step, mode="clip"), -1)


def occurrences(tokens: Tokens, terms: Mask) -> pd.DataFrame:
    """Each `place` of these terms, with the `term` and those to the `left` and `right` in its sentence, or -1."""
    places = np.flatnonzero(gather(terms, tokens.ids))
    left, right = (beside(tokens, places, step, tokens.sequence_offsets) for step in (-1, 1))
    return pd.DataFrame({"place": places, "term": tokens.ids[places], "left": left, "right": right})


def _gaps(tokens: Tokens, places: Ints) -> tuple[pa.LargeStringArray, pa.LargeStringArray]:
    """What is written between each of these tokens and the one before, and the one after, in its document."""
    rows, bounds = tokens.document_of(places), tokens.corpus.utf8[1]
    starts, lengths, offsets = tokens.starts, tokens.lengths, tokens.document_offsets
    first = np.where(places > offsets[rows], starts[places - 1] + lengths[places - 1], bounds[rows])
    last = np.where(places + 1 < offsets[rows + 1], starts.take(places + 1, mode="clip"), bounds[rows + 1])
    return excerpts(tokens, first, starts[places]), excerpts(tokens, starts[places] + lengths[places], last)


def is_clipped(tokens: Tokens, places: Ints) -> Mask:
    """Whether an apostrophe, a hyphen or a bracket touches the word: 'appy, pictur', busi-ness, [w]here."""
    before, after = _gaps(tokens, places)
    return matching(before, r"['’‘`\-‐\x{AD}\]*]$") | matching(after, r"^['’`\-‐\x{AD}\[*]")


def is_speech(tokens: Tokens, places: Ints) -> Mask:
    """Whether a quotation has opened in the paragraph, and not yet closed."""
    rows = tokens.document_of(places)
    first = np.maximum(places - _LONGEST_SPEECH, tokens.document_offsets[rows])
    opening = np.where(first == places - _LONGEST_SPEECH, tokens.starts[first], tokens.corpus.utf8[1][rows])
    before = excerpts(tokens, opening, tokens.starts[places])
    return matching(pc.replace_substring_regex(before, _CLOSED, ""), _OPENS)


def is_piece(tokens: Tokens, found: pd.DataFrame) -> Mask:
    """Which `occurrences` make a word of the text together with a neighbour: "re markable"."""
    words = pa.concat_arrays([tokens.vocabulary, as_strings([" "])])
    left, term, right = (words.take(found[side].to_numpy() % len(words)) for side in ("left", "term", "right"))
    joined = [pc.binary_join_element_wise(*pair, as_strings([""])[0]) for pair in [(left, term), (term, right)]]
    return np.logical_or(*(look_up(each, tokens.vocabulary) >= 0 for each in joined))


def nearby(tokens: Tokens, places: Ints, terms: Mask) -> Ints:
    """How many of these terms stand within a line or two of each place."""
    around = [beside(tokens, places, step, tokens.document_offsets) for step in range(-_REACH, _REACH + 1)]
    return np.append(terms, False)[np.array(around)].sum(axis=0)


def _pair_counts(tokens: Tokens, firsts: Ints, seconds: Ints) -> Ints:
    """How often each first term is followed by the second."""
    size = len(tokens.vocabulary)
    wanted = pa.array(firsts.astype(np.int64) * size + seconds).dictionary_encode()
    opens, closes = (tally(each, size) > 0 for each in (firsts, seconds))

    def found(part: slice) -> Ints:
        ids = tokens.ids[part.start : part.stop + 1]
        at = np.flatnonzero(opens[ids[:-1]] & closes[ids[1:]])
        return pc.index_in(ids[at].astype(np.int64) * size + ids[at + 1], wanted.dictionary).drop_null().to_numpy()

    rows = np.concatenate(thread_map(found, blocks(len(tokens), 1 << 20)))
    return tally(rows, len(wanted.dictionary))[wanted.indices.to_numpy()]


def fit(tokens: Tokens, left: Ints, terms: Ints, right: Ints) -> Floats:
    """How many times likelier each term is between these neighbours than anywhere. 1 if the text has nothing to say."""
    firsts, seconds = np.append(left, terms), np.append(terms, right)
    known = (firsts >= 0) & (seconds >= 0)
    firsts, seconds, ratios = firsts[known], seconds[known], np.ones(len(known))
    expected = tokens.counts[firsts] / len(tokens) * tokens.counts[seconds]
    ratios[known] = (_pair_counts(tokens, firsts, seconds) + 0.2) / (expected + 0.2)
    return ratios.reshape(2, -1).prod(axis=0)
