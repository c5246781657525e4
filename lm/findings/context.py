"""A search in context: a line for each of its hits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from lm.arrays import Ints
from lm.errors import InputError
from lm.findings.details import details, sorted_rows, usual_columns
from lm.findings.finding import Finding, headed
from lm.findings.matched import within_runs
from lm.findings.searches import given_away, method, occurrences, remarks
from lm.findings.wording import counted, describe, in_quotes, listed, quoted
from lm.search.collocates import Window, with_collocate
from lm.search.concordance import CONTEXT_WORDS, lines_of, sorted_by
from lm.search.matches import Hits
from lm.strings import as_series
from lm.tokens.originals import excerpts

LINES_PER_PAGE = 50
ORDERS = {"": "place in the text", "left": "the words before", "right": "the words after", "match": "the match"}


def documents_with(hits: Hits) -> str:
    return counted(int(np.count_nonzero(hits.by_document())), "document")


def tally(hits: Hits, more: str = "") -> str:
    """The start of an answer: “war” occurs 3 times, in 2 documents of 5. Any `more` and its `remarks` follow."""
    documents = len(hits.tokens.corpus)
    spread = f", in {documents_with(hits)} of {documents:,}" if documents > 1 else ""
    return f"{occurrences(hits, has_remarks=True)}{spread}{more}."


def absent(searches: Sequence[Hits]) -> str:
    """A sentence after a space, if any of them was not found."""
    names = [hits.name for hits in searches if not len(hits)]
    return f" {quoted(names)} {'does' if len(names) == 1 else 'do'} not occur." if names else ""


def within(window: Window) -> str:
    """within 5 words of; just before."""
    if window.size == 1:
        return {"both": "next to", "left": "just before", "right": "just after"}[window.side]
    return f"within {window.size:,} words " + {"both": "of", "left": "before", "right": "after"}[window.side]


def in_order(hits: Hits, order: str) -> Hits:
    """By one of `ORDERS`, or of `details.orders`."""
    return sorted_by(hits, order) if order in ORDERS else hits.take(sorted_rows(hits.tokens.corpus, hits.rows(), order))


def lines(hits: Hits, page: int = 1, columns: Sequence[str] | None = None, others: Sequence[Hits] = ()) -> Finding:
    """One page of the concordance, with these `columns` or the usual ones. `others` were searched for with it."""
    also = [f"{in_quotes(each.name)} occurs {counted(len(each), 'time')}" for each in others if len(each)]
    compared = f" By comparison, {listed(also)}." if also else ""
    compared += "".join(within_runs(each) for each in others if len(each) and not each.combined)
    sentence = tally(hits) + remarks(hits, quoting=True) + compared + absent(others)
    shown = replace(_lines(hits, page, columns), sentence=sentence)

    def counts_alone() -> Finding:
        said = tally(hits) + remarks(hits, quoting=False) + compared + absent(others)
        title = f"How often is {in_quotes(hits.name)} used?"
        return Finding(
            title, said, None, pd.DataFrame(), shown.method, shown.source, terms=lambda: given_away(hits, *others)
        )

    return replace(shown, unquoted=counts_alone)


def of_label(hits: Hits, label: str) -> Hits:
    found = hits.take(np.flatnonzero((hits.tokens.corpus.documents["label"] == label).to_numpy()[hits.rows()]))
    if not len(found):
        raise InputError(f"{in_quotes(hits.name)} does not occur in the documents labelled {label}.")
    return found


def lines_of_label(hits: Hits, label: str, page: int = 1, columns: Sequence[str] | None = None) -> Finding:
    """For the hits `of_label`."""
    labelled = int((hits.tokens.corpus.documents["label"] == label).sum())
    return replace(
        _lines(hits, page, columns),
        title=f"How is {in_quotes(hits.name)} used in {label}?",
        sentence=f"{occurrences(hits)} there, in {documents_with(hits)} of {labelled:,}.",
    )


def near(hits: Hits, term: str, window: Window) -> Hits:
    found = hits.take(with_collocate(hits, term, window)[0])
    if not len(found):
        raise InputError(f"“{term}” is never {within(window)} {in_quotes(hits.name)}.")
    return found


def lines_near(
    hits: Hits, every: Hits, term: str, window: Window, page: int = 1, columns: Sequence[str] | None = None
) -> Finding:
    """For those of `every` hit that are `near` the term, in any order."""
    which, positions = with_collocate(every, term, window)
    collocates = positions[every.places[which].searchsorted(hits.places)]
    return replace(
        _lines(hits, page, columns, collocates, max(window.size + 3, CONTEXT_WORDS)),
        title=f"How is {in_quotes(hits.name)} used near “{term}”?",
        sentence=f"“{term}” is {within(window)} {in_quotes(hits.name)} in {len(hits):,} of its "
        f"{counted(len(every), 'line')}, in {documents_with(hits)}.",
    )


def _lines(
    hits: Hits, page: int, columns: Sequence[str] | None, collocates: Ints | None = None, reach: int = CONTEXT_WORDS
) -> Finding:
    """All but the answer. The table's index is each hit's place, and `collocates` holds a token for each."""
    tokens = hits.tokens

    def table(which: slice = slice(None), columns: Sequence[str] | None = None) -> pd.DataFrame:
        found = headed(lines_of(hits, which, reach), left="Before", match="Match", right="After")
        if collocates is not None:
            starts, lengths = tokens.starts[collocates[which]], tokens.lengths[collocates[which]]
            found = found.assign(Collocate=as_series(excerpts(tokens, starts, starts + lengths)))
        return found.join(details(tokens.corpus, hits.rows(which), columns, numbers=False)).set_axis(hits.places[which])

    columns = usual_columns(tokens.corpus) if columns is None else columns
    shown = table(slice((page - 1) * LINES_PER_PAGE, page * LINES_PER_PAGE), columns).replace(r"\s+", " ", regex=True)
    return Finding(
        f"How is {in_quotes(hits.name)} used?",
        "",
        None,
        shown,
        "The search is split into words as the corpus is. A word finds its hashtag too, * stands for any letters and ? "
        "for one, but none of this in quotation marks. A final ? is a question mark if the text has one there. "
        "Punctuation that is typed must be in the text. Where none is, any may stand between the words, but no "
        f"boundary between {hits.tokens.tokenizer.sequences}. A phrase that is not found so is looked for with any "
        "punctuation. Emoji and other signs are found between words, in any skin tone." + method(hits),
        describe(tokens),
        quotes=True,
        clickable=("Match",),
        whole=table,
        whole_rows=len(hits),
    )
