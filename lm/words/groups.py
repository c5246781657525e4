"""Two groups of documents, of one corpus or of two, compared word by word."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd
import pyarrow as pa

from lm.arrays import Ints, Mask
from lm.corpus.counted import Counted
from lm.corpus.known import known_labels
from lm.corpus.works import WHOLES
from lm.documents.vectors import documents_with
from lm.errors import InputError
from lm.strings import as_series, as_strings
from lm.tokens.holding_out import works_of
from lm.tokens.inputs import Text, as_tokens, unwanted
from lm.tokens.terms import sorted_vocabulary
from lm.tokens.tokens import Tokens, highest_first
from lm.words.association import at_most, keyness
from lm.words.typical import FEWEST_UNITS, added_up, compare, different, side_of, weighty

OTHERS = "the other groups"


@dataclass(frozen=True, eq=False, repr=False)
class Group:
    """The `chosen` documents of some tokens, the chosen labels of a counts file, or a whole word-frequency list."""

    name: str
    tokens: Tokens
    chosen: Mask

    @property
    def is_list(self) -> bool:
        return self.tokens.listed is not None

    @cached_property
    def counted(self) -> Counted | None:
        whole = self.tokens.corpus.counted
        return whole and whole.only(compress(whole.labels, self.chosen))

    @property
    def text(self) -> Tokens:
        return self.tokens if self.chosen.all() else self.tokens.of_documents(self.chosen)

    @property
    def size(self) -> int:
        """Its documents, with any that have no word."""
        return self.counted.documents if self.counted else int(self.chosen.sum())

    def most_unlisted(self, other: "Group") -> int:
        """How often it may use a word of the other's that it does not list. A file lists a word for all its labels."""
        own = self.counted
        if not own or (other.counted and other.counted.file is own.file) or not own.is_trimmed():
            return 0
        return own.about.min_count - 1

    @cached_property
    def rows(self) -> Ints:
        """Those of its documents that have a word."""
        return np.flatnonzero(self.chosen & (np.diff(self.tokens.document_offsets) > 0))

    @property
    def documents(self) -> int:
        return self.size if self.counted else len(self.rows)

    @cached_property
    def words(self) -> int:
        if self.counted:
            return self.counted.total()
        listed = self.tokens.listed
        return int((np.diff(self.tokens.document_offsets)[self.rows] if listed is None else listed["count"]).sum())

    @cached_property
    def labels(self) -> list[str]:
        return self.tokens.corpus.selectable["label"][self.chosen].dropna().unique().tolist()

    @cached_property
    def works(self) -> Ints:
        """For each of the `rows`, a number from 0 for its work. Where there are no works, copies share one."""
        corpus = self.tokens.corpus
        found = works_of(corpus)
        labels = corpus.documents["label"].iloc[self.rows]
        lone = pd.Index(found.lone).get_indexer(labels if corpus.labels else labels.fillna(corpus.name))
        return pd.factorize(np.where(lone < 0, found.own[self.rows], -1 - lone))[0]

    @property
    def separate(self) -> int:
        """How many works it has."""
        return int(self.works.max(initial=-1)) + 1

    @cached_property
    def evidence(self) -> int:
        """How many of those are more than copies or scraps."""
        if not self.has_works:
            return self.separate
        firsts = different(self.tokens, self.rows)
        return int(weighty(self.tokens, self.rows[firsts], self.works[firsts]).sum())

    @property
    def has_works(self) -> bool:
        """Whether some documents belong together otherwise than as copies."""
        return not self.is_list and self.separate < self.documents and works_of(self.tokens.corpus).unit is not None

    @property
    def unit(self) -> str:
        """What one of its `separate` works is called."""
        if not self.has_works:
            return "document" if self.separate == self.documents else "different document"
        works = works_of(self.tokens.corpus)
        unit, documents = (works.unit or "").lower(), self.tokens.corpus.documents
        # A document with an empty cell stands alone, but is no author and no value of the column.
        if works.unit == works.column and documents[works.column].iloc[self.rows].isna().any():
            return "work" if unit in ("work", "play") else "source"
        if unit == "name":
            return "set of like-named documents"
        return unit if unit in WHOLES else f"set of documents with the same “{works.unit}”"

    @property
    def terms(self) -> pa.LargeStringArray:
        listed = self.tokens.listed
        return self.tokens.vocabulary if listed is None or self.counted else as_strings(listed["term"])

    def uses(self) -> dict[str, Ints]:
        """For each of the `terms`: its count and, where that is known, how many documents and works have it."""
        if self.counted:
            return dict(zip(("count", "documents"), self.counted.uses(), strict=True))
        if self.tokens.listed is not None:
            return {"count": self.tokens.listed["count"].to_numpy()}
        counts = self.tokens.by_document[self.rows]
        documents = works = documents_with(counts)
        if self.separate < self.documents:
            works = documents_with(added_up(counts, self.works))
        return {"count": counts.sum(axis=0, dtype=np.int64), "documents": documents, "works": works}


def group_of(tokens: Tokens, name: str, labels: Collection[str] | None = None, without: bool = False) -> Group:
    """All the documents, or those with one of these labels, or all `without` them."""
    column = tokens.corpus.selectable["label"]
    return Group(
        name, tokens, np.ones(len(column), bool) if labels is None else column.isin(labels).to_numpy() ^ without
    )


def _apart(first: Group, second: Group) -> tuple[Group, Group]:
    """A word marks a part against the whole just if it marks it against the rest, and only that can be tested."""
    if first.tokens is not second.tokens or not (first.chosen & second.chosen).any():
        return first, second
    if first.documents == second.documents:
        raise InputError("Both sides are the same documents. Choose something else under Against.")
    if first.documents < second.documents:
        return first, Group(second.name, second.tokens, second.chosen & ~first.chosen)
    return Group(first.name, first.tokens, first.chosen & ~second.chosen), second


def compare_groups(first: Group, second: Group) -> pd.DataFrame:
    """Every word of either group, from most typical of the first to most typical of the second.

    term, score and is_sure are those of `typical.compare`, though nothing is sure where a side has too few works.
    g2 and log2_ratio are those of `keyness`. Each side has its count, per_million, documents and works as a search
    would find them, and its `units`. Beside a word-frequency list there are only the counts, the rates and `keyness`,
    and beside a counts file the documents too.
    """
    for group in (first, second):
        if not group.words:
            raise InputError(f"No words were found in “{group.name}”.")
    vocabulary, ids = first.terms, [np.arange(len(first.terms), dtype=np.int32)] * 2
    if first.tokens is not second.tokens:
        vocabulary, merged = sorted_vocabulary(pa.concat_arrays([first.terms, second.terms]))
        ids = np.split(merged, [len(first.terms)])
    columns, has_list = {}, first.is_list or second.is_list
    uses = first.uses(), second.uses()
    for prefix, group, own, found in zip(("", "other_"), (first, second), ids, uses, strict=True):
        for name, values in found.items():
            if all(name in each for each in uses):
                columns[prefix + name] = np.bincount(own, values, len(vocabulary)).astype(np.int64)
        columns[f"{prefix}per_million"] = 1e6 * columns[f"{prefix}count"] / group.words
    table = pd.DataFrame({"term": as_series(vocabulary), **columns})
    table = table[table["count"] + table["other_count"] > 0]
    counts, others = table["count"].to_numpy(), table["other_count"].to_numpy()
    table["g2"], table["log2_ratio"] = keyness(
        at_most(counts, first.most_unlisted(second), others * (first.words / second.words)),
        at_most(others, second.most_unlisted(first), counts * (second.words / first.words)),
        first.words,
        second.words,
    )
    tested = _apart(first, second)
    if has_list:
        return highest_first(table, table["g2"])
    here, there = (
        side_of(group.tokens, group.chosen, works_of(group.tokens.corpus).own).renumbered(own, len(vocabulary))
        for group, own in zip(tested, ids, strict=True)
    )
    # A word that only near-copies have was not compared.
    scores = compare(vocabulary, here, there)[["score", "is_sure", "units", "other_units"]]
    table = table.join(scores.astype({"is_sure": int}).reindex(table.index, fill_value=0))
    table["is_sure"] = (table["is_sure"] > 0) & all(group.evidence >= FEWEST_UNITS for group in tested)
    return highest_first(table, table["score"].round(10))


def telling_words(tokens: Text, label: str, against: str | None = None) -> pd.DataFrame:
    """Every word, from most typical of `label` to most typical of `against`, or of the other labels together.

    term, score, is_sure, and for each side the count, per_million, and how many documents and works have the word.
    The score is a capped Welch's t between works, so one work cannot make a word typical. Stop words are not hidden.
    A label such as "disputed" says nothing of its texts, and takes part only if it is named.
    A counts file does not say how its documents vary, so its score is the log-likelihood G², without is_sure or works.
    """
    tokens = as_tokens(tokens)
    if not tokens.corpus.counted:
        tokens.require_text()
    labels = tokens.corpus.labels
    if len(labels) < 2:
        raise InputError("This needs documents with two labels or more. Give labels, or use grouped_by with a column.")
    for each in (label,) if against is None else (label, against):
        if not isinstance(each, str):
            raise unwanted(each, f"a label such as “{labels[0]}”, as a string")
        if each not in labels:
            more = ", …" if len(labels) > 10 else ""
            raise InputError(f"This corpus has no label “{each}”. Choose from: {', '.join(labels[:10])}{more}.")
    if label == against:
        raise InputError(f"“{label}” cannot be compared with itself. Choose two different labels.")
    others = [each for each in known_labels(tokens.corpus) if each != label] if against is None else [against]
    table = compare_groups(group_of(tokens, label, [label]), group_of(tokens, against or OTHERS, others))
    sizes = [prefix + name for name in ("count", "per_million", "documents", "works") for prefix in ("", "other_")]
    table = table.rename(columns={"g2": "score"}) if tokens.corpus.counted else table
    return table.filter(["term", "score", "is_sure", *sizes]).reset_index(drop=True)
