"""The letters that the players of Shannon's game choose from: those of the passage's language."""

import string
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lm.strings import look_up
from lm.tokens.tokens import Tokens, count_by_group

_ONE_ALPHABET, _MOST_KEYS = 45, 100
_STRETCH, _MOST_STRETCHES = 3000, 500
_NEARLY_ALL = 0.98


class Keys(NamedTuple):
    """`are_few` if the language has many more, as Chinese has. Such keys give away much of the passage."""

    letters: str
    are_few: bool


@dataclass(frozen=True, eq=False)
class Keyboard:
    """`stretches` has the counts of the characters in each of some equal stretches of the corpus."""

    characters: Tokens
    stretches: sparse.csr_array

    @classmethod
    def of(cls, characters: Tokens) -> "Keyboard":
        size = min(len(characters), _STRETCH)
        number = min(2 * len(characters) // size, _MOST_STRETCHES)
        starts = np.linspace(0, len(characters) - size, number, dtype=np.int64)
        ids = characters.ids[np.add.outer(starts, np.arange(size)).ravel()]
        return cls(characters, count_by_group(ids, size * np.arange(number + 1), len(characters.vocabulary)))

    def keys_for(self, passage: str) -> Keys:
        """The corpus's letters in the passage's script.

        Where those are too many for one alphabet, only the letters of the stretch that is spelled most like the
        passage: a Swedish passage gets å, ä and ö, and none of the vowels of Vietnamese.
        """
        letters, scripts = self.characters.vocabulary.to_pylist(), set(map(_script, passage.replace(" ", "")))
        in_script = np.array([_script(letter) in scripts for letter in letters])
        counts = self.characters.counts * in_script
        if np.count_nonzero(counts) > _ONE_ALPHABET:
            ids = look_up(list(passage), self.characters.vocabulary)
            likeness = np.log(self.stretches[:, ids[ids >= 0]].toarray() + 0.1).sum(axis=1)
            counts = self.stretches[[likeness.argmax()]].toarray()[0] * in_script
        keys = {" ", *passage, *(string.ascii_lowercase if "LATIN" in scripts else "")}
        others = [letters[n] for n in np.argsort(-counts, kind="stable") if counts[n] and letters[n] not in keys]
        keys.update(others[: max(_MOST_KEYS - len(keys), 0)])
        covered = counts[[letter in keys for letter in letters]].sum()
        is_whole = covered > _NEARLY_ALL * counts.sum() or passage.isascii()
        return Keys("".join(sorted(keys)), not is_whole)


def _script(letter: str) -> str:
    """Unicode names a letter after its script: CYRILLIC SMALL LETTER A."""
    return unicodedata.name(letter, "").partition(" ")[0]
