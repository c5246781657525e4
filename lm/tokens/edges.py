"""Where tokens start and end. Edges alternate: start, end, start, end."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from icu4py.breakers import WordBreaker

from lm.arrays import Ints, Mask, run_starts, spread
from lm.strings import utf8_strings
from lm.tokens.chunks import Chunk, Kind
from lm.tokens.settings import Tokenizer

# French and Italian words that lose their vowel before another word. "aujourd" and "o" (o'clock) are not among them.
_ELIDED = (
    "c d j l m n s t v qu jusqu lorsqu puisqu quoiqu un all dall dell nell sull coll quell quest nessun anch com cos "
    "dov senz sant tutt"
)


def slices(chunk: Chunk, edges: Ints) -> pa.LargeStringArray:
    """The text between each start and end, without a copy. The gaps are there too, at the odd positions."""
    if not len(edges):
        return pa.array([], pa.large_string())
    return utf8_strings(chunk.data, edges)


def find_edges(chunk: Chunk, tokenizer: Tokenizer) -> Ints:
    """Token edges in a chunk. For `characters` they are the edges of the runs between spaces."""
    data = chunk.data
    cuts, bridged = [chunk.document_starts], None
    if tokenizer.name == "whitespace":
        inside = ~chunk.mask((data - np.uint8(9) < 5) | (data - np.uint8(28) < 5), Kind.SPACE)
        inside[-1] = False
    elif tokenizer.punctuation:
        inside = chunk.mask((data - np.uint8(33) < 94) & (data - np.uint8(48) >= 10), Kind.LETTER | Kind.SIGN)
        _bridge(inside, chunk.wide(Kind.JOINER), chunk)
    else:
        inside = chunk.mask((data | 32) - np.uint8(97) < 26, Kind.LETTER)
        _bridge(inside, chunk.wide(Kind.JOINER), chunk)
        if tokenizer.name != "letters":
            apostrophes = np.sort(np.concatenate([np.flatnonzero(data == ord("'")), chunk.wide(Kind.APOSTROPHE)]))
            bridged = _bridge(inside, apostrophes, chunk, single=not tokenizer.by_character)
        if not tokenizer.by_character and len(chunk.wide(Kind.UNSPACED)):
            cuts.append(_dictionary_cuts(chunk))
    edges = _edges(inside)
    if bridged and tokenizer.elisions and not tokenizer.by_character:
        cuts.append(bridged[1][_is_elided(chunk, edges, bridged[0])])
    within = np.unique(np.concatenate(cuts))
    within = np.repeat(within[inside[within - 1] & inside[within]], 2)
    return np.insert(edges, np.searchsorted(edges, within), within) if len(within) else edges


def _edges(inside: Mask) -> Ints:
    changes = run_starts(inside)
    changes[0] = inside[0]
    return np.flatnonzero(changes)


def _bridge(inside: Mask, positions: Ints, chunk: Chunk, single: bool = False) -> tuple[Ints, Ints]:
    """Make the runs of `positions` that stand between two letters part of the word. Returns those runs."""
    first = run_starts(positions - np.arange(len(positions)))
    starts, stops = positions[first], positions[np.roll(first, -1)] + 1
    documents = chunk.document_starts
    joins = inside[starts - 1] & inside[stops]
    joins &= np.searchsorted(documents, starts) == np.searchsorted(documents, stops, "right")
    if single:
        lead = chunk.data[starts]
        joins &= stops - starts == 1 + (lead >= 0xC0) + (lead >= 0xE0)
    inside[spread(starts[joins], stops[joins])] = True
    return starts[joins], stops[joins]


def _is_elided(chunk: Chunk, edges: Ints, apostrophes: Ints) -> Mask:
    """Whether the letters before each apostrophe, back to the word's start, are an elided word."""
    documents = np.append(0, chunk.document_starts)
    word_starts = np.maximum(
        edges[np.searchsorted(edges, apostrophes) - 1], documents[np.searchsorted(documents, apostrophes) - 1]
    )
    previous = np.append(-1, apostrophes[:-1])
    follows_another = previous > word_starts  # j'l'ai
    lead = chunk.data[previous]
    word_starts = np.where(follows_another, previous + 1 + (lead >= 0xC0) + (lead >= 0xE0), word_starts)
    heads = slices(chunk, np.column_stack([word_starts, apostrophes]).ravel()).take(2 * np.arange(len(apostrophes)))
    return pc.is_in(pc.ascii_lower(heads), pa.array(_ELIDED.split(), pa.large_string())).to_numpy(zero_copy_only=False)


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
