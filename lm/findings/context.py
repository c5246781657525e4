"""A word in context: its lines, where they fall, and the text around one of them."""

import re
from collections.abc import Iterator

import altair as alt
import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lm.arrays import Ints, gather, spread
from lm.corpus.grouping import distinct_names
from lm.corpus.values import as_text
from lm.findings import charts, passages
from lm.findings.finding import Finding, Piece, headed
from lm.findings.searches import given_away, method, occurrences, remarks
from lm.findings.wording import counted, describe, rounded
from lm.search.concordance import lines_of
from lm.search.matches import Hits
from lm.tokens.originals import excerpts

LINES_PER_PAGE = 50
_DOCUMENTS_DRAWN = 25
_STRETCHES = 100


def _per_document(hits: Hits) -> pd.DataFrame:
    tokens, found = hits.tokens, hits.by_document()
    return tokens.corpus.documents[["id", "name", "label"]].assign(hits=found, words=np.diff(tokens.document_offsets))


def _tally(hits: Hits, documents: pd.DataFrame, quoting: bool) -> str:
    found_in = counted((documents["hits"] > 0).sum(), "document")
    return f"{occurrences(hits)}, in {found_in} of {len(documents):,}.{remarks(hits, quoting)}"


def lines(hits: Hits, page: int = 1) -> Finding:
    """One page of the concordance. The table's index is each hit's place."""

    def table(which: slice = slice(None)) -> pd.DataFrame:
        return headed(
            lines_of(hits, which).set_index("position"), left="Before", match="Match", right="After", name="Document"
        )

    shown = table(slice((page - 1) * LINES_PER_PAGE, page * LINES_PER_PAGE)).replace(r"\s+", " ", regex=True)
    return Finding(
        f"How is “{hits.name}” used?",
        _tally(hits, _per_document(hits), quoting=True),
        None,
        shown,
        "The search is split into words as the corpus is. A word finds its hashtag too, * stands for any letters and ? "
        "for one, but none of this in quotation marks. A final ? is a question mark if the text has one there. "
        "Punctuation that is typed must be in the text. Where none is, any may stand between the words, but no "
        f"boundary between {hits.tokens.tokenizer.sequences}. A phrase that is not found so is looked for with any "
        "punctuation. Emoji and other signs are found between words, in any skin tone." + method(hits),
        describe(hits.tokens),
        quotes=True,
        clickable=("Match",),
        whole=table if len(hits) > LINES_PER_PAGE else None,
        whole_rows=len(hits),
    )


def by_document(hits: Hits) -> Finding:
    tokens, documents = hits.tokens, _per_document(hits)
    table = (
        documents[documents["hits"] > 0]
        .assign(rate=lambda rows: rows["hits"] * 1e6 / rows["words"].clip(lower=1))
        .sort_values("hits", ascending=False, kind="stable")
    )
    top = table.head(_DOCUMENTS_DRAWN)
    names, positions, parts = distinct_names(top), np.sort(hits.places), []
    for row, name in names.items():
        first, last = hits.bounds[row : row + 2]
        own = positions[slice(*np.searchsorted(positions, [first, last]))]
        stretch, places, found = np.unique((own - first) * _STRETCHES // (last - first), True, return_counts=True)
        parts.append(pd.DataFrame({"name": name, "at": stretch + 0.5, "hits": found, "pick": own[places].astype(str)}))
    rows = pd.concat(part.assign(place=place) for place, part in enumerate(parts))
    ticks = (
        charts.layer()
        .mark_tick(color=charts.BLUE, thickness=4, cursor="pointer")
        .encode(
            x=charts.axis(alt.X, "at", "Position in the document (%)", domain=[0, 100]),
            y=charts.NAMES,
            opacity={"field": "hits", "type": "quantitative", "scale": {"range": [0.45, 1]}, "legend": None},
            tooltip=charts.tips(rows, name="Document", hits="Hits here"),
        )
    )
    first_hits = positions[np.searchsorted(positions, hits.bounds[table.index])]
    return Finding(
        f"Where does “{hits.name}” fall?",
        f"{_tally(hits, documents, quoting=False)} {names.iloc[0]} has the most, with {top['hits'].iloc[0]:,}.",
        charts.finish(charts.pickable(ticks), height=22 * len(top) + 70, rows=rows),
        headed(table.set_index(first_hits), name="Document", label="Label", hits="Hits", rate="Per million"),
        f"Each document is cut into {_STRETCHES} equal stretches, and a mark is darker where a stretch has more hits. "
        f"The chart shows up to {_DOCUMENTS_DRAWN} documents, those with the most.",
        describe(tokens),
        clickable=("Document",),
        terms=lambda: given_away(hits),
    )


def by_label(hits: Hits) -> Finding:
    totals = _per_document(hits).groupby("label", as_index=False)[["hits", "words"]].sum()
    table = totals.assign(rate=totals["hits"] * 1e6 / totals["words"].clip(lower=1)).sort_values(
        "rate", ascending=False
    )
    rows = table.head(_DOCUMENTS_DRAWN).rename(columns={"label": "name", "rate": "value"}).eval("series = name")
    chart = charts.bars(
        rows, "Hits per million words", charts.label_colours(hits.tokens.corpus.all_labels), legend=False
    )
    return Finding(
        f"Which label uses “{hits.name}” most?",
        f"{rows['name'].iloc[0]} does, with {rounded(rows['value'].iloc[0])} hits per million words."
        + remarks(hits, quoting=False),
        chart,
        headed(table, label="Label", hits="Hits", words="Words", rate="Per million"),
        "Hits are divided by all the words of the documents with that label, so that large and small labels compare.",
        describe(hits.tokens),
        terms=lambda: given_away(hits),
    )


def place_meant(hits: Hits, at: int) -> int:
    """The token that an address names. It is a hit, unless the address counts runs of letters, as older ones do."""
    tokens = hits.tokens
    if tokens.tokenizer.name != "words" or at in hits.positions:
        return at
    runs = pc.count_substring_regex(tokens.vocabulary, r"[\pL\pM][\pL\pM'·׳\x{200c}\x{200d}]*").to_numpy()
    place = gather(runs.astype(np.int32), tokens.ids).cumsum(dtype=np.int32).searchsorted(np.int32(at), "right")
    return int(hits.positions[np.abs(hits.positions - place).argmin()])


def opening(hits: Hits, at: int | None) -> tuple[int, int]:
    """The document and the page that hold a place, or else the first hit."""
    tokens = hits.tokens
    at = int(hits.places[0]) if at is None or at >= hits.bounds[-1] else at
    if hits.signs is None:
        position = place_meant(hits, at)
        row = int(tokens.document_of(np.array([position]))[0])
    else:
        hit = hits.take(np.abs(hits.places - at).argmin(0, keepdims=True))
        position, row = int(_word_before(hit)[0]), int(hit.rows()[0])
    return row, int(position - tokens.document_offsets[row]) // passages.page_size(tokens) + 1


def _word_before(hits: Hits) -> Ints:
    """Signs are on the page of the word before them, or of their document's first."""
    return np.maximum(hits.positions - 1, hits.tokens.document_offsets[hits.rows()])


def _page_of_words(hits: Hits, shown: range) -> tuple[int, tuple[Piece, ...]]:
    """How many hits it has, and its text."""
    stops = hits.positions + hits.lengths
    near = np.flatnonzero((stops > shown.start) & (hits.positions < shown.stop))
    marked = set(spread(hits.positions[near], stops[near]).tolist())
    return len(near), passages.tinted(hits.tokens, shown, lambda at: (charts.AMBER, float(at in marked), ""))


def _page_of_signs(hits: Hits, row: int, shown: range) -> tuple[int, tuple[Piece, ...]]:
    tokens, at = hits.tokens, _word_before(hits)
    near = hits.take(
        np.flatnonzero((hits.rows() == row) & (at >= shown.start) & (at < shown.start + max(len(shown), 1)))
    )
    if shown:
        pieces = passages.tinted(tokens, shown, lambda _: (charts.AMBER, 0, ""))
    else:
        pieces = (Piece(tokens.corpus.documents["text"].iloc[row]),)
    written = set(excerpts(tokens, *near.edges(slice(None), 1)[1:3]).to_pylist())
    signs = "|".join(map(re.escape, sorted(written, key=len, reverse=True)))

    def marked(piece: Piece) -> Iterator[Piece]:
        if piece.term or not signs:
            yield piece
            return
        for place, text in enumerate(re.split(f"({signs})", piece.text)):
            yield Piece(text, charts.AMBER, 1) if place % 2 else Piece(text)

    return len(near), tuple(part for piece in pieces for part in marked(piece) if part.text)


def reader(hits: Hits, row: int, page: int) -> Finding:
    tokens = hits.tokens
    shown, document = passages.page_range(tokens, row, page), tokens.corpus.documents.iloc[row]
    found, pieces = _page_of_words(hits, shown) if hits.signs is None else _page_of_signs(hits, row, shown)
    cells = tokens.corpus.documents.iloc[[row]][tokens.corpus.metadata_columns].dropna(axis=1)
    details = "".join(f" {heading}: {as_text(cell, padded=False).item()}." for heading, cell in cells.items())
    return Finding(
        passages.citation(document),
        f"Page {page:,} of {passages.page_count(tokens, row):,}, with {counted(found, 'hit')}.{details}",
        None,
        pd.DataFrame(),
        f"The text as it is counted, {passages.page_size(tokens)} words to a page.",
        describe(tokens),
        pieces,
        quotes=True,
    )
