"""Find documents that are copies of one another, in time proportional to the text.

Near copies have the same letters and digits in the same order, or share most of their passages. The share is estimated
by one-permutation MinHash (Li, Owen and Zhang 2012), and only documents that agree on a band of it are compared.

For example, "Call me Ishmael. Some years ago, never mind how long" and "CALL ME ISHMAEL - some years ago (never mind
how long)" both come down to callmeishmaelsomeyearsagonevermindhowlong, and so are near copies. A chapter with a new
last paragraph does not. But each of its 24-letter passages falls by its hash into one of 64 slots, and each slot keeps
its least hash. If the two versions share nine passages in ten, about 58 slots agree, well over the 42 (65%) needed.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lm.arrays import Ints, Mask, first_with_same, group_blocks, offsets_of, spread
from lm.corpus.corpus import Corpus
from lm.hashing import MIXER
from lm.once import once_for_each
from lm.parallel import blocks, thread_map

# Below these sizes, in bytes of letters, likeness is no evidence of copying.
_LEAST_FOR_SAME_LETTERS = 30
_LEAST_FOR_VARIANTS, _LEAST_FOR_SHARED_PASSAGES = 60, 300
# Fifty people who answer “the price” have not copied one another. Two such answers may be one that was saved twice.
BRIEF, _MANY_ALIKE = 3, 5
# Two Chinese characters make a typical word. The bytes bound a text in any other script without spaces.
_A_WORD, _MOST_IN_BRIEF = r"\p{Han}{1,2}|[^\s\p{Han}]*[^\s\p{Han}\pP\pS][^\s\p{Han}]*", 60
_PASSAGE = 24
_LEAST_SHARE = 0.65
_SLOTS = 64
_PIECE = 1 << 20
_EMPTY = np.iinfo(np.uint64).max
_MIXERS = np.array([MIXER, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93], np.uint64)


def _letters(data: NDArray[np.uint8], offsets: Ints) -> tuple[NDArray[np.uint8], Ints]:
    """The bytes without ASCII capitals, spaces and punctuation, be it curly or Chinese, and their new offsets."""
    pieces, sizes = [data[:0]], np.zeros(len(offsets) - 1, np.int64)
    for part in blocks(len(data), _PIECE):
        piece = data[part]
        folded = piece | np.uint8(32)
        kept = (folded - np.uint8(97) < 26) | (piece - np.uint8(48) < 10) | (piece > 127)
        leads = np.flatnonzero((piece[:-2] | np.uint8(1) == 0xE3) | (piece[:-2] == 0xEF))
        second, third = piece[leads + 1], piece[leads + 2]
        is_wide = (second == 0xBC) & ((third < 0x90) | (third - np.uint8(0x9A) < 7))
        marks = leads[np.where(piece[leads] == 0xEF, is_wide, second == 0x80)]
        kept[marks] = kept[marks + 1] = kept[marks + 2] = False
        folded ^= (folded ^ piece) * (piece > 127)
        positions = np.flatnonzero(kept)
        pieces.append(folded.take(positions))
        sizes += np.diff(np.searchsorted(positions, offsets - part.start))
    return np.concatenate(pieces), offsets_of(sizes)


def _hashes(data: NDArray[np.uint8], offsets: Ints, chosen: Mask) -> Ints:
    """A 64-bit hash of each chosen document, and 0 for the others."""
    hashes, rows, view = np.zeros(len(chosen), np.int64), np.flatnonzero(chosen), data.data
    for part in blocks(len(rows)):
        bounds = offsets[rows[part]].tolist(), offsets[rows[part] + 1].tolist()
        hashes[rows[part]] = [hash(view[start:stop].tobytes()) for start, stop in zip(*bounds, strict=True)]
    return hashes


def _passages(letters: NDArray[np.uint8], part: slice) -> tuple[Ints, NDArray[np.uint64]]:
    """The starts and hashes of one passage in eight, chosen by its first bytes so that copies choose the same ones."""
    first, second, third = (letters[shift:][part] for shift in range(3))
    starts = part.start + np.flatnonzero((first * np.uint8(37) + second) * np.uint8(101) + third * np.uint8(29) < 32)
    windows = np.ndarray(len(letters) - _PASSAGE + 1, f"V{_PASSAGE}", letters, strides=(1,))[starts]
    hashes = windows.view(np.uint64).reshape(-1, 3) @ _MIXERS
    hashes ^= hashes >> np.uint64(32)
    hashes *= _MIXERS[0]
    hashes ^= hashes >> np.uint64(32)
    return starts, hashes


def _sketches(letters: NDArray[np.uint8], offsets: Ints) -> tuple[Ints, NDArray[np.uint16]]:
    """The documents that are long and varied enough to compare, and their MinHash slots, 0 where empty."""
    is_long = np.diff(offsets) >= _LEAST_FOR_SHARED_PASSAGES
    if not is_long.any():
        return np.zeros(0, np.int64), np.zeros((0, _SLOTS), np.uint16)
    counts, least = np.zeros(len(is_long), np.int64), np.full((len(is_long) + 1) * _SLOTS, _EMPTY, np.uint64)
    for part in blocks(len(letters) - _PASSAGE, _PIECE):
        starts, hashes = _passages(letters, part)
        found = np.diff(np.searchsorted(starts, offsets))
        slots_from = np.repeat(np.arange(len(found)) * _SLOTS, found)
        # A passage that runs into the next document goes to a spare row.
        slots_from[spread(*np.searchsorted(starts, [offsets[1:] - _PASSAGE + 1, offsets[1:]]))] = len(found) * _SLOTS
        np.minimum.at(least, slots_from + (hashes.view(np.int64) & (_SLOTS - 1)), hashes)
        counts += found
    slots = least.reshape(-1, _SLOTS)[:-1]
    # Small minima mean many different passages. Texts that repeat a few phrases share them all without being copies.
    filled = (slots != _EMPTY).sum(axis=1)
    distinct = _SLOTS * filled / (slots / _EMPTY).sum(axis=1)
    rows = np.flatnonzero(is_long & (filled >= 16) & (distinct >= np.minimum(counts / 3, 2_000)))
    slots = slots[rows]
    return rows, np.where(slots == _EMPTY, 0, (slots >> np.uint64(6)) | np.uint64(1)).astype(np.uint16)


def _thirds(letters: NDArray[np.uint8], offsets: Ints) -> Ints:
    """For each short document in Chinese characters, a hash of each third of it and its length. Others have 0.

    Two editions of a poem differ in a character or two, which leaves one third the same, and too few passages.
    """
    sizes, found = np.diff(offsets), np.zeros((len(offsets) - 1, 3), np.int64)
    rows = np.flatnonzero((sizes >= _LEAST_FOR_VARIANTS) & (sizes < _LEAST_FOR_SHARED_PASSAGES))
    is_chosen = np.zeros(len(sizes), bool)
    is_chosen[rows] = letters[offsets[rows]] - np.uint8(0xE4) < 6
    if is_chosen.any():
        cuts = np.append((offsets[:-1, None] + sizes[:, None] // 9 * 3 * np.arange(3)).ravel(), offsets[-1])
        hashes = _hashes(letters, cuts, np.repeat(is_chosen, 3)).reshape(-1, 3)
        found[is_chosen] = hashes[is_chosen] ^ sizes[is_chosen, None]
    return found


def _variants(thirds: Ints, corpus: Corpus) -> Ints:
    """The pairs that share a third, and all but a tenth of their characters."""
    texts, pairs = corpus.documents["text"].array, []
    rows = np.flatnonzero(thirds[:, 0])
    for hashes in thirds[rows].T:
        first = rows[first_with_same(hashes)]
        for row, other in zip(rows[first != rows].tolist(), first[first != rows].tolist(), strict=True):
            ours, theirs = ("".join(filter(str.isalnum, texts[each])) for each in (row, other))
            if sum(map(str.__eq__, ours, theirs)) >= 0.9 * max(len(ours), len(theirs)):
                pairs.append((row, other))
    return np.array(pairs, np.int64).reshape(-1, 2).T


def _first_match(keys: NDArray[np.integer]) -> Ints:
    """For each key the position of its first occurrence. 0 matches nothing."""
    return np.where(keys == 0, np.arange(len(keys)), first_with_same(keys))


def _similar_pairs(sketches: NDArray[np.uint16]) -> Ints:
    pairs = []
    for band in sketches.view(np.uint64).T:
        first = _first_match(band)
        later = np.flatnonzero(first != np.arange(len(first)))
        ours, theirs = sketches[later], sketches[first[later]]
        shared, either = ((ours == theirs) & (ours > 0)).sum(axis=1), ((ours | theirs) > 0).sum(axis=1)
        later = later[shared >= _LEAST_SHARE * either]
        pairs.append(np.stack([later, first[later]]))
    return np.concatenate(pairs, axis=1)


@once_for_each
def _copies(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each document, the position of its first exact copy and the number of its group."""
    positions = np.arange(len(corpus))
    if len(corpus) < 2 or not corpus.size:
        return positions, positions
    data, offsets = corpus.utf8
    if corpus.view and len(corpus) == len(whole := corpus.view.whole) and np.may_share_memory(data, whole.utf8[0]):
        return _copies(whole)

    def fingerprint(block: slice) -> tuple[Ints, Ints, NDArray[np.uint16], Ints]:
        bounds = offsets[block.start : block.stop + 1]
        text, bounds = data[bounds[0] : bounds[-1]], bounds - bounds[0]
        letters, letter_bounds = _letters(text, bounds)
        rows, sketches = _sketches(letters, letter_bounds)
        hashes = _hashes(letters, letter_bounds, np.diff(letter_bounds) >= _LEAST_FOR_SAME_LETTERS)
        return hashes, rows + block.start, sketches, _thirds(letters, letter_bounds)

    parts = thread_map(fingerprint, group_blocks(offsets, _PIECE))
    hashes, rows, sketches, thirds = (np.concatenate(column) for column in zip(*parts, strict=True))
    same_letters = _first_match(hashes)
    may_be_exact = (hashes == 0) | (np.bincount(same_letters)[same_letters] > 1)
    exact = _first_match(_hashes(data, offsets, may_be_exact & (np.diff(offsets) > 0)))
    thirds[same_letters != positions] = 0
    near = rows[_similar_pairs(sketches)], _variants(thirds, corpus)
    links = np.hstack([[positions, exact], [positions, same_letters], *near])
    graph = sparse.coo_array((np.ones(links.shape[1], bool), tuple(links)), shape=(len(corpus),) * 2)
    return exact, sparse.csgraph.connected_components(graph, directed=False)[1].astype(np.int64)


def duplicate_groups(corpus: Corpus) -> Ints:
    """A group number for each document, from 0 in order of first appearance. Copies share one."""
    return _copies(corpus)[1].copy()


@once_for_each
def brief_twins(corpus: Corpus) -> Mask:
    """Which documents have the text of another, but so few words that they may just happen to."""
    groups = _copies(corpus)[1]
    found = (np.bincount(groups)[groups] > 1) & (corpus.sizes <= _MOST_IN_BRIEF)
    found[found] = corpus.documents["text"][found].str.count(_A_WORD).to_numpy() <= BRIEF
    return found


def stock_phrases(corpus: Corpus) -> Mask:
    """Which documents are a few words that many have, such as “thanks”. New texts would have them too."""
    groups = _copies(corpus)[1]
    return brief_twins(corpus) & (np.bincount(groups)[groups] >= _MANY_ALIKE)


def copy_groups(corpus: Corpus) -> Ints:
    """As `duplicate_groups`, but each use of a stock phrase has a number of its own."""
    groups, is_stock = _copies(corpus)[1], stock_phrases(corpus)
    return pd.factorize(np.where(is_stock, -1 - np.arange(len(groups)), groups))[0] if is_stock.any() else groups.copy()


def first_copies(corpus: Corpus) -> Mask:
    """Which documents copy no earlier one."""
    return first_with_same(_copies(corpus)[1]) == np.arange(len(corpus))


def find_duplicates(corpus: Corpus) -> pd.DataFrame:
    """A row for each document that copies an earlier one: id, name, duplicate_of (an id) and kind (exact or near)."""
    exact, groups = _copies(corpus)
    positions = np.arange(len(corpus))
    originals = np.where(exact != positions, exact, first_with_same(groups))
    rows = np.flatnonzero(originals != positions)
    copies = corpus.documents[["id", "name"]].iloc[rows].reset_index(drop=True)
    return copies.assign(
        duplicate_of=corpus.documents["id"].to_numpy()[originals[rows]],
        kind=pd.array(["near", "exact"], "str")[(exact[rows] != rows).astype(np.int64)],
    )
