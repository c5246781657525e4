"""A number for each distinct spelling in a chunk.

Hashing strings is the slowest step of tokenising. But most words of a text are the same few short ones, and a word of
up to eight bytes is just an integer, which a table can look up several times faster.

If the sample is "the cat", the table numbers "the" 0 and "cat" 1, or the other way round. In the chunk "the elephants
saw the cat" it then finds three words. Only "elephants", which is too long, and "saw" are hashed, and become 2 and 3.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lm.arrays import Ints
from lm.hashing import MIXER
from lm.tokens.chunks import Chunk
from lm.tokens.edges import slices

_MOST_SLOT_BITS = 16
# By a word's length: the bytes after it are set to FF, which UTF-8 never uses. A long word loses all its bytes.
_LONG = (1 << 64) - 1
_FILL = np.array([*(_LONG << 8 * length & _LONG for length in range(9)), _LONG], np.uint64)
_NO_WORD = 0xFF


def _keys(chunk: Chunk, edges: Ints) -> NDArray[np.uint64]:
    padded, starts = np.append(chunk.data, np.zeros(8, np.uint8)), edges[::2]
    keys = np.ndarray(len(chunk.data), "<u8", padded, strides=(1,))[starts]
    keys |= _FILL.take(edges[1::2] - starts, mode="clip")
    return keys


def _slots(keys: NDArray[np.uint64], bits: int) -> Ints:
    slots = keys * MIXER
    slots >>= 64 - bits
    return slots.view(np.int64)


@dataclass(frozen=True, eq=False)
class CommonSpellings:
    """Short `spellings` from a sample of a text. For each slot of the table, the key and number of one of them."""

    spellings: pa.LargeStringArray
    bits: int
    keys: NDArray[np.uint64]
    numbers: Ints

    @classmethod
    def of(cls, sample: Chunk, edges: Ints) -> "CommonSpellings":
        keys = _keys(sample, edges)
        short = np.flatnonzero(keys != _LONG)
        bits = min(len(short).bit_length() + 1, _MOST_SLOT_BITS)
        # Where words contend for a slot the last one wins, which is likeliest to be the commonest.
        example = np.full(1 << bits, -1)
        example[_slots(keys[short], bits)] = short
        used = example >= 0
        table = np.where(used, np.append(keys, np.uint64(0))[example], np.uint64(_NO_WORD))
        return cls(slices(sample, edges).take(2 * example[used]), bits, table, np.cumsum(used, dtype=np.int32) - 1)

    def number(self, chunk: Chunk, edges: Ints, spellings: pa.LargeStringArray) -> tuple[Ints, pa.LargeStringArray]:
        """The number of each word, and the chunk's other spellings, whose numbers follow those of the common ones."""
        keys = _keys(chunk, edges)
        slots = _slots(keys, self.bits)
        numbers, rest = self.numbers.take(slots), np.flatnonzero(self.keys.take(slots) != keys)
        others = spellings.take(2 * rest).dictionary_encode()
        numbers[rest] = others.indices.to_numpy() + len(self.spellings)
        return numbers, others.dictionary
