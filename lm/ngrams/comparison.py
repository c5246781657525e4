"""A character model for each label, compared fairly: one alphabet, equal training text, no test text in training."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy

from lm import limits, progress
from lm.arrays import Floats
from lm.corpus.duplicates import duplicate_groups
from lm.errors import InputError
from lm.ngrams.counts import NgramCounts, count
from lm.ngrams.evaluation import bits_for_each
from lm.ngrams.model import LanguageModel, smooth
from lm.ngrams.smoothing import KneserNey, Smoothing
from lm.ngrams.symbols import Symbols
from lm.tokens.inputs import Text, corpus_of
from lm.tokens.tokenize import tokenize, tokenize_with
from lm.tokens.tokens import Tokens

_SHORTEST = 5


@dataclass(frozen=True, eq=False, repr=False)
class LanguageCounts:
    """Each label's training and test n-grams. `sizes` has label, characters, training and testing."""

    training: list[NgramCounts]
    testing: list[NgramCounts]
    sizes: pd.DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class LanguageComparison:
    """A model for each label, and the n-grams of the text that was held out from it."""

    models: dict[str, LanguageModel]
    testing: list[NgramCounts]
    sizes: pd.DataFrame

    @cached_property
    def bits(self) -> Floats:
        """`bits[i, j]` is the bits per character of model i on the held-out text of label j."""
        return bits_for_each(list(self.models.values()), self.testing)

    @property
    def own_bits(self) -> list[float]:
        """The diagonal of `bits`, for far less work."""
        pairs = zip(progress.steps(self.models.values()), self.testing, strict=True)
        return [model.evaluate(text).bits_per_token for model, text in pairs]

    @property
    def labels(self) -> list[str]:
        return list(self.models)

    @cached_property
    def table(self) -> pd.DataFrame:
        """trained_on, tested_on, perplexity, bits_per_token."""
        pairs = pd.MultiIndex.from_product([self.labels] * 2, names=["trained_on", "tested_on"]).to_frame(index=False)
        return pairs.assign(perplexity=2 ** self.bits.ravel(), bits_per_token=self.bits.ravel())

    @property
    def distances(self) -> Floats:
        """The extra bits per character that two labels cost under each other's model, averaged over both ways."""
        extra = self.bits - np.diag(self.bits)
        return np.maximum((extra + extra.T) / 2, 0)

    def in_families(self) -> list[str]:
        """The labels in an order that puts similar ones side by side."""
        if len(self.models) < 3:
            return self.labels
        hierarchy = scipy.cluster.hierarchy
        tree = hierarchy.linkage(self.distances[np.triu_indices(len(self.models), 1)], "average", optimal_ordering=True)
        return [self.labels[leaf] for leaf in hierarchy.leaves_list(tree)]

    def score(self, passage: str) -> pd.DataFrame:
        """trained_on, perplexity, bits_per_token, unknown for a passage under each model, the best first."""
        first = next(iter(self.models.values()))
        counts = count(tokenize_with(passage, first.symbols.tokenizer), first.order, first.symbols)
        results = [model.evaluate(counts) for model in self.models.values()]
        columns = {key: [getattr(each, key) for each in results] for key in ("perplexity", "bits_per_token", "unknown")}
        table = pd.DataFrame({"trained_on": self.labels, **columns})
        return table.sort_values("perplexity", kind="stable", ignore_index=True)


def language_texts(characters: Tokens, labels: Iterable[str] | None = None) -> dict[str, Tokens]:
    """Each label's text, as parts of one whole, so that all number their characters alike."""
    characters.require_text()
    corpus = characters.corpus
    chosen = corpus.labels if labels is None else list(dict.fromkeys(labels))
    if not 1 <= len(chosen) <= limits.LANGUAGES:
        raise InputError(f"Choose between 1 and {limits.LANGUAGES} labels to compare.")
    if missing := [label for label in chosen if label not in corpus.labels]:
        raise InputError(f"This corpus has no label “{missing[0]}”.")
    with progress.stages(3, 1) as next_stage:
        # A copy in the first four fifths would give away a document in the last.
        is_first = ~corpus.documents[["label"]].assign(group=duplicate_groups(corpus)).duplicated()
        next_stage()
        rows = [np.flatnonzero((corpus.documents["label"] == label) & is_first) for label in chosen]
        offsets = characters.document_offsets
        texts = [characters.part(offsets[each], offsets[each + 1]) for each in progress.steps(rows)]
    for label, text in zip(chosen, texts, strict=True):
        if len(text) < _SHORTEST:
            raise InputError(f"“{label}” has too few letters to train a model and test it. Try a longer text.")
    return dict(zip(chosen, texts, strict=True))


def count_languages(by_label: Mapping[str, Tokens], order: int = 3, equal_size: bool = True) -> LanguageCounts:
    """The part of `compare_languages` that does not depend on the smoothing."""
    chosen, texts = list(by_label), list(by_label.values())
    with progress.stages(1, 2 * order) as next_stage:
        training, testing = zip(*(text.hold_out() for text in texts), strict=True)
        if equal_size:
            shortest = min(map(len, training))
            training = tuple(text.part([0], [shortest]) for text in training)
        used = np.any([text.counts for text in training], axis=0)
        alphabet = Symbols(texts[0].vocabulary.filter(used), texts[0].tokenizer)
        parts = {"characters": texts, "training": training, "testing": testing}
        sizes = pd.DataFrame({"label": chosen, **{name: list(map(len, part)) for name, part in parts.items()}})
        next_stage()
        both = training + testing
        counted = [count(text, order, alphabet) for text in progress.steps(both, [len(text) for text in both])]
    return LanguageCounts(counted[: len(chosen)], counted[len(chosen) :], sizes)


def compare_counts(counts: LanguageCounts, smoothing: Smoothing) -> LanguageComparison:
    models = [smooth(training, smoothing) for training in progress.steps(counts.training)]
    return LanguageComparison(dict(zip(counts.sizes["label"], models, strict=True)), counts.testing, counts.sizes)


def compare_languages(
    corpus: Text,
    labels: Iterable[str] | None = None,
    order: int = 3,
    smoothing: Smoothing = KneserNey(),
    equal_size: bool = True,
) -> LanguageComparison:
    """Test each label's model on the last fifth of each label's text. A corpus without labels counts as one."""
    corpus = corpus_of(corpus)
    if not corpus.size:
        tokenize(corpus).require_text()
    corpus = corpus if corpus.labels else corpus.grouped_by(None)
    chosen = corpus.labels if labels is None else list(labels)
    wanted = corpus.documents["label"].isin(chosen)
    texts = language_texts(tokenize(corpus.select(wanted) if wanted.any() else corpus, "characters"), chosen)
    return compare_counts(count_languages(texts, order, equal_size), smoothing)
