"""Frequency tables that are drawn on one chart."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lm.arrays import Ints
from lm.errors import InputError
from lm.findings.charts import GREY, PALETTE, label_colours
from lm.findings.finding import Terms
from lm.findings.wording import describe
from lm.tokens.tokens import Tokens
from lm.words.counts import at_size
from lm.words.frequencies import frequencies
from lm.words.zipf import log_spaced


@dataclass(frozen=True, eq=False)
class Series:
    """A frequency `table` of some `unit`. `colour` is that of its label, if it has one. `text` gives its tokens."""

    name: str
    unit: str
    table: pd.DataFrame
    source: str
    colour: str | None = None
    text: Callable[[], Tokens] | None = None

    def ranks_to_draw(self, points: int) -> Ints:
        """Every high rank, and ever fewer of the low ones."""
        return np.union1d(log_spaced(1, len(self.table), points), np.arange(1, min(len(self.table), 30) + 1))


def series_of(tokens: Tokens, n: int = 1, label: str | None = None) -> Series:
    """The n-grams of a corpus, or of one of its labels."""

    def text() -> Tokens:
        return tokens.of_label(label) if label else tokens

    counted = text()
    table = frequencies(counted, n, documents=False)
    unit = tokens.tokenizer.unit if n == 1 else f"{n}-{tokens.tokenizer.unit} phrase"
    name = label or tokens.corpus.name
    if table.empty:
        raise InputError(f"No {unit}s were found in “{name}”.")
    return Series(name, unit, table, describe(counted), label_colours(tokens.corpus.all_labels).get(label or ""), text)


def side_by_side(several: Sequence[Series], equal_size: bool = False) -> tuple[Series, ...]:
    """With distinct names and colours. With `equal_size`, each is cut to the smallest of its unit by a random draw."""
    spare = [colour for colour in PALETTE if colour not in {each.colour for each in several}]
    many_units = len({each.unit for each in several}) > 1
    done: list[Series] = []
    for each in several:
        name = f"{each.name}: {each.unit}s" if many_units else each.name
        while name in {other.name for other in done}:
            name += " (another)"
        colour = each.colour if each.colour not in {None, *(other.colour for other in done)} else spare.pop(0)
        size = min(int(other.table["count"].sum()) for other in several if other.unit == each.unit)
        table, source = at_size(each.table, size) if equal_size else each.table, each.source
        if table is not each.table:
            source += f" “{name}” is cut to {size:,} {each.unit}s, drawn at random."
        done.append(replace(each, name=name, table=table, source=source, colour=colour))
    return tuple(done)


def against(text: Series, reference: Series, subtract: bool = False) -> tuple[Series, ...]:
    """A text and what it is compared with. With `subtract`, that is what remains of the reference without the text."""
    if subtract:
        own = reference.table["term"].map(text.table.set_index("term")["count"]).fillna(0).astype("int64")
        rest = reference.table.assign(count=reference.table["count"] - own)
        reference = replace(reference, name="all the other documents", table=rest[rest["count"] > 0], colour=GREY)
    return side_by_side([text, reference])


def colours_of(several: Sequence[Series]) -> dict[str, str]:
    return {each.name: each.colour or PALETTE[0] for each in several}


def sources_of(several: Sequence[Series]) -> str:
    return " ".join(dict.fromkeys(each.source for each in several))


def terms_of(several: Sequence[Series], column: str) -> Terms:
    texts = (each.text() for each in several if each.text and each.unit != "character")
    return Terms(list(dict.fromkeys(texts)), [column])


def stacked(several: Sequence[Series], tables: Sequence[pd.DataFrame], column: str = "series") -> pd.DataFrame:
    """One table from a table for each series, with their names in a first column."""
    named = [table.assign(**{column: each.name})[[column, *table]] for each, table in zip(several, tables, strict=True)]
    return pd.concat(named, ignore_index=True)


def heading(unit: str) -> str:
    return "Phrase" if "phrase" in unit else unit.capitalize()
