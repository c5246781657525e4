"""Where tokens start and end. Edges alternate: start, end, start, end."""

import numpy as np
import pyarrow as pa
from icu4py.breakers import WordBreaker

from lm.arrays import Ints, Mask, run_starts, spread
from lm.languages.elisions import Elisions, elisions_of
from lm.strings import matching, utf8_strings
from lm.tokens.chunks import Chunk, Kind
from lm.tokens.settings import WORDS, Tokenizer
from lm.tokens.terms import normalise


def slices(chunk: Chunk, edges: Ints) -> pa.LargeStringArray:
    """The text between each start and end, without a copy. The gaps are there too, at the odd positions."""
    if not len(edges):
        return pa.array([], pa.large_string())
    return utf8_strings(chunk.data, edges)


def find_edges(chunk: Chunk, tokenizer: Tokenizer) -> Ints:
    """Token edges in a chunk. For `characters` they are the edges of the runs between spaces."""
    data = chunk.data
    cuts = [chunk.document_starts]
    if tokenizer.name == "whitespace":
        inside = ~chunk.mask((data - np.uint8(9) < 5) | (data - np.uint8(28) < 5), Kind.SPACE)
        inside[-1] = False
    elif tokenizer.punctuation:
        inside = chunk.mask((data - np.uint8(33) < 94) & (data - np.uint8(48) >= 10), Kind.LETTER | Kind.SIGN)
        _bridge(inside, chunk.wide(Kind.JOINER), chunk)
    else:
        inside = chunk.mask((data | 32) - np.uint8(97) < 26, Kind.LETTER)
        _bridge(inside, chunk.wide(Kind.JOINER), chunk)
        if tokenizer.name == "words":
            _bridge(inside, _middle_dots(chunk), chunk)
        if tokenizer.name != "letters":
            apostrophes = np.sort(np.concatenate([np.flatnonzero(data == ord("'")), chunk.wide(Kind.APOSTROPHE)]))
            letters = inside.copy() if tokenizer.elisions and not tokenizer.by_character else None
            _bridge(inside, apostrophes, chunk, single=not tokenizer.by_character)
            if letters is not None:
                between, elided = _elisions(chunk, letters, apostrophes, elisions_of(tokenizer.language))
                inside[elided] = True
                cuts.append(between)
        if not tokenizer.by_character and len(chunk.wide(Kind.UNSPACED)):
            cuts.append(_dictionary_cuts(chunk))
    edges = _edges(inside)
    within = np.unique(np.concatenate(cuts))
    within = np.repeat(within[inside[within - 1] & inside[within]], 2)
    return np.insert(edges, np.searchsorted(edges, within), within) if len(within) else edges


def _edges(inside: Mask) -> Ints:
    changes = run_starts(inside)
    changes[0] = inside[0]
    return np.flatnonzero(changes)


def _bridge(inside: Mask, positions: Ints, chunk: Chunk, single: bool = False) -> None:
    """Make the runs of `positions` that stand between two letters part of the word."""
    if not len(positions):
        return
    first = run_starts(positions - np.arange(len(positions)))
    starts, stops = positions[first], positions[np.roll(first, -1)] + 1
    documents = chunk.document_starts
    joins = inside[starts - 1] & inside[stops]
    joins &= np.searchsorted(documents, starts) == np.searchsorted(documents, stops, "right")
    if single:
        joins &= stops - starts == _width(chunk.data[starts])
    inside[spread(starts[joins], stops[joins])] = True


def _elisions(chunk: Chunk, letters: Mask, apostrophes: Ints, rules: Elisions) -> tuple[Ints, Ints]:
    """Where apostrophes part two words, and the bytes of those that belong to the first, even if no letter follows."""
    data, documents = chunk.data, np.concatenate([[0], chunk.document_starts, [len(chunk.data)]])
    starts = apostrophes[(data[apostrophes] & 0xC0 != 0x80) & letters[apostrophes - 1]]
    starts = starts[~np.isin(starts, documents)]
    stops = starts + _width(data[starts])
    edges, rows = _edges(letters), np.searchsorted(documents, starts)
    first = np.maximum(edges[np.searchsorted(edges, starts) - 1], documents[rows - 1])
    last = np.minimum(edges.take(np.searchsorted(edges, stops, "right"), mode="clip"), documents[rows])
    pairs = slices(chunk, np.column_stack([first, np.where(letters[stops], last, stops)]).ravel())
    encoded = pairs.take(2 * np.arange(len(starts))).dictionary_encode()
    spellings, which = normalise(encoded.dictionary, WORDS), encoded.indices.to_numpy()
    after = matching(spellings, rules.after)[which]
    before = matching(spellings, rules.before)[which] & ~after if rules.before else np.zeros_like(after)
    return np.concatenate([stops[after], starts[before]]), spread(starts[after], stops[after])


def _width(lead: Ints) -> Ints:
    """The bytes that an apostrophe takes, by its first."""
    return 1 + (lead >= 0xC0) + (lead >= 0xE0)


def _middle_dots(chunk: Chunk) -> Ints:
    """The bytes of the dot in a Catalan double l: col·lecció."""
    signs = chunk.wide(Kind.SIGN)
    ends = signs[chunk.data[signs] == 0xB7]
    if not len(ends):
        return ends
    around = chunk.data.take(ends[:, None] + [-2, -1, 1], mode="clip")
    ends = ends[(around | np.array([32, 0, 32], np.uint8) == list(b"l\xc2l")).all(axis=1)]
    return spread(ends - 1, ends + 1)


def _dictionary_cuts(chunk: Chunk) -> Ints:
    """ICU's word breaks, wherever they touch a script that is written without spaces."""
    # A line break between documents keeps one from changing how the next is read.
    spaced = np.insert(chunk.data, chunk.document_starts, ord("\n"))
    position = np.insert(np.arange(len(chunk.data) + 1), chunk.document_starts, chunk.document_starts)
    # ICU counts in UTF-16, where a character of four bytes takes two units.
    units = np.repeat(position, np.append((spaced & 0xC0 != 0x80) * (1 + (spaced >= 0xF0)), 1))
    breaks = units[np.fromiter(WordBreaker(spaced.tobytes().decode(), "und").segments(), (np.int64, 2))[:, 1]]
    unspaced = chunk.mask(np.zeros(len(chunk.data), bool), Kind.UNSPACED)
    return breaks[unspaced[breaks - 1] | unspaced[breaks]]
