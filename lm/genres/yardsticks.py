"""Known texts to judge an unknown one by. They must be of its length: a paragraph is unlike any whole novel."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from lm.arrays import Floats, Ints, offsets_of, spread, take_ranges
from lm.genres.classifier import Classifier
from lm.tokens.tokens import Tokens, count_by_group

_WHOLE, _STRETCHES, _MOST_WORDS = 100, 400, 1_000_000


def rounded_lengths(lengths: Ints) -> Ints:
    """To within a fifth, so that many texts share a yardstick."""
    return (2 ** (np.round(2 * np.log2(lengths.clip(1))) / 2)).round().astype(np.int64)


@dataclass(frozen=True, eq=False)
class Yardstick:
    """For texts of about `length` words: the known documents in `rows`, or stretches of them from the `starts`."""

    length: int
    rows: Ints
    starts: Ints | None = None

    @classmethod
    def of(cls, tokens: Tokens, known: Ints, length: int) -> "Yardstick":
        """Whole documents where enough are about as long, or where most are no longer."""
        sizes = np.diff(tokens.document_offsets)[known]
        apart = np.abs(np.log2(sizes / length))
        if (alike := np.count_nonzero(apart <= 0.5)) >= _WHOLE or 2 * length >= np.median(sizes):
            return cls(length, np.sort(known[np.argsort(apart, kind="stable")[: max(alike, _WHOLE)]]))
        # Documents give a stretch each in turn, and no two stretches overlap.
        luck, wanted = np.random.default_rng(0), int(np.clip(_MOST_WORDS // length, _WHOLE, _STRETCHES))
        room = sizes // length
        sources = luck.permutation(np.flatnonzero(room))[:wanted]
        taken = room[sources].clip(max=wanted // len(sources))
        places = [luck.choice(each, size, replace=False) for each, size in zip(room[sources], taken, strict=True)]
        rows = np.repeat(known[sources], taken)
        return cls(length, rows, tokens.document_offsets[rows] + length * np.concatenate(places))

    @property
    def positions(self) -> Ints:
        """The tokens of the stretches, end to end."""
        assert self.starts is not None
        return spread(self.starts, self.starts + self.length)

    def sample(self, most: int) -> "Yardstick":
        if len(self.rows) <= most:
            return self
        kept = np.sort(np.random.default_rng(0).choice(len(self.rows), most, replace=False))
        return replace(self, rows=self.rows[kept], starts=None if self.starts is None else self.starts[kept])

    def counts(self, tokens: Tokens, trimmed: bool = False) -> sparse.csr_array:
        """Of the words of each. Whole documents can be `trimmed` to the length."""
        if self.starts is None and not trimmed:
            return tokens.by_document[self.rows]
        starts = tokens.document_offsets[self.rows] if self.starts is None else self.starts
        stops = np.minimum(starts + self.length, tokens.document_offsets[self.rows + 1])
        return count_by_group(
            take_ranges(tokens.ids, starts, stops), offsets_of(stops - starts), len(tokens.vocabulary)
        )


def stretch_scores(classifier: Classifier, sticks: list[Yardstick]) -> list[tuple[Floats, Floats]]:
    """`left_out_scores` of each yardstick's stretches, each from a model without the work that it was cut from."""
    if not sticks:
        return []
    tokens, folds = classifier.features.tokens, classifier.folds
    sources = np.concatenate([stick.rows for stick in sticks])
    offsets = offsets_of(np.concatenate([np.full(len(stick.rows), stick.length) for stick in sticks]))
    positions, opens = np.concatenate([stick.positions for stick in sticks]), np.zeros(len(tokens) + 1, bool)
    opens[tokens.sequence_offsets] = True
    blank = pd.DataFrame({"id": np.arange(len(sources)), "name": "", "label": None, "text": ""})
    stretches = replace(
        tokens,
        corpus=replace(tokens.corpus, documents=blank, view=None),
        ids=tokens.ids[positions],
        document_offsets=offsets,
        sequence_offsets=np.union1d(offsets, np.flatnonzero(opens[positions])),
    )
    groups = np.append(folds.groups[folds.compared], folds.groups[sources])
    classes = np.append(folds.classes[folds.compared], np.full(len(sources), -1))
    features = classifier.features.recounted(tokens.extended(folds.compared, stretches), classes >= 0)
    folds = replace(folds, classes=classes, works=replace(folds.works, groups=groups))
    scores, known = classifier.refitted(features, folds).left_out_scores()
    bounds = len(classes) - len(sources) + offsets_of(np.array([len(stick.rows) for stick in sticks]))[:-1]
    return list(zip(np.split(scores, bounds)[1:], np.split(known, bounds)[1:], strict=True))
