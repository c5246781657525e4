"""A document a page at a time, with the hits of any searches marked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lm.arrays import Ints, gather, spread
from lm.corpus.values import as_text
from lm.findings import charts, passages
from lm.findings.finding import Finding, Piece
from lm.findings.wording import counted, describe
from lm.search.concordance import anchors
from lm.search.matches import Hits
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

_TINTS = (charts.AMBER, charts.BLUE, *charts.PALETTE[2:])


class Leaf(NamedTuple):
    """A page of the document in a row, counting from 1."""

    row: int
    page: int


def search_colours(searches: Sequence[Hits]) -> dict[str, str]:
    return {hits.name: _TINTS[place % len(_TINTS)] for place, hits in enumerate(searches)}


def place_meant(hits: Hits, at: int) -> int:
    """The token that an address names. It is a hit, unless the address counts runs of letters, as older ones do."""
    tokens = hits.tokens
    if tokens.tokenizer.name != "words" or at in hits.positions:
        return at
    runs = pc.count_substring_regex(tokens.vocabulary, r"[\pL\pM][\pL\pM'·׳\x{200c}\x{200d}]*").to_numpy()
    place = gather(runs.astype(np.int32), tokens.ids).cumsum(dtype=np.int32).searchsorted(np.int32(at), "right")
    return int(hits.positions[np.abs(hits.positions - place).argmin()])


def opening(hits: Hits, at: int | None) -> Leaf:
    """The page that holds a place, or else the first hit."""
    tokens = hits.tokens
    at = int(hits.places[0]) if at is None or at >= hits.bounds[-1] else at
    if hits.signs is None:
        position = place_meant(hits, at)
        row = int(tokens.document_of(np.array([position]))[0])
    else:
        hit = hits.take(np.abs(hits.places - at).argmin(0, keepdims=True))
        position, row = int(anchors(hit)[0]), int(hit.rows()[0])
    return Leaf(row, int(position - tokens.document_offsets[row]) // passages.page_size(tokens) + 1)


def pages_of(hits: Hits) -> Ints:
    """The page of its document on which each hit begins."""
    return (anchors(hits) - hits.tokens.document_offsets[hits.rows()]) // passages.page_size(hits.tokens) + 1


def leaves_with(searches: Sequence[Hits]) -> Ints:
    """Each page on which a hit begins, in order, as its row above 32 bits of its number."""
    leaves = [pd.unique(hits.rows().astype(np.int64) << 32 | pages_of(hits)) for hits in searches]
    return np.unique(np.concatenate([np.zeros(0, np.int64), *leaves]))


def beside(leaves: Ints, leaf: Leaf) -> tuple[Leaf | None, Leaf | None]:
    """The last of `leaves_with` before this one, and the first after it."""
    key = leaf.row << 32 | leaf.page
    places = int(leaves.searchsorted(key)) - 1, int(leaves.searchsorted(key, "right"))
    before, after = (Leaf(*divmod(int(leaves[at]), 1 << 32)) if 0 <= at < len(leaves) else None for at in places)
    return before, after


def first_page(leaves: Ints, row: int) -> Leaf:
    """That of the document's first hit, if it has any."""
    following = beside(leaves, Leaf(row, 0))[1]
    return following if following and following.row == row else Leaf(row, 1)


def _on_page(hits: Hits, leaf: Leaf, shown: range) -> Hits:
    if hits.signs is not None:
        return hits.take(np.flatnonzero((hits.rows() == leaf.row) & (pages_of(hits) == leaf.page)))
    return hits.take(np.flatnonzero((hits.positions + hits.lengths > shown.start) & (hits.positions < shown.stop)))


def _with_signs(pieces: Sequence[Piece], colours: dict[str, str]) -> Iterator[Piece]:
    signs = "|".join(map(re.escape, sorted(colours, key=len, reverse=True)))
    for piece in pieces:
        if piece.term or not signs:
            yield piece
            continue
        for place, text in enumerate(re.split(f"({signs})", piece.text)):
            yield Piece(text, colours[text], 1) if place % 2 else Piece(text)


def _marked(tokens: Tokens, row: int, shown: range, searches: Sequence[Hits]) -> tuple[Piece, ...]:
    words: dict[int, str] = {}
    signs: dict[str, str] = {}
    colours = search_colours(searches)
    for hits in filter(None, searches):
        words |= dict.fromkeys(spread(hits.positions, hits.positions + hits.lengths).tolist(), colours[hits.name])
        if hits.signs is not None:
            signs |= dict.fromkeys(excerpts(tokens, *hits.signs[hits.lengths == 0].T).to_pylist(), colours[hits.name])
    if shown:
        pieces = passages.tinted(tokens, shown, lambda at: (words.get(at, charts.AMBER), float(at in words), ""))
    else:
        pieces = (Piece(tokens.corpus.documents["text"].iloc[row]),)
    return tuple(piece for piece in _with_signs(pieces, signs) if piece.text)


def reader(tokens: Tokens, leaf: Leaf, searches: Sequence[Hits] = ()) -> Finding:
    row, page = leaf
    shown, pages = passages.page_range(tokens, row, page), passages.page_count(tokens, row)
    near = [_on_page(hits, leaf, shown) for hits in searches]
    pieces = _marked(tokens, row, shown, near)
    sentence = f"Page {page:,} of {pages:,}" if pages > 1 else counted(len(shown), "word")
    if searches:
        in_all = sum(int(hits.by_document()[row]) for hits in searches)
        sentence += f", with {counted(sum(map(len, near)), 'hit')}"
        sentence += f" of the document's {in_all:,}" if pages > 1 and in_all else ""
    cells = tokens.corpus.documents.iloc[[row]][tokens.corpus.metadata_columns].dropna(axis=1)
    details = "".join(f" {heading}: {as_text(cell, padded=False).item()}." for heading, cell in cells.items())
    return Finding(
        passages.citation(tokens.corpus.documents.iloc[row]),
        f"{sentence if pieces else 'This document is empty'}.{details}",
        None,
        pd.DataFrame(),
        f"The text as it is counted, {passages.page_size(tokens)} words to a page.",
        describe(tokens),
        pieces,
        tuple(search_colours(searches).items()) if len(searches) > 1 else (),
        quotes=True,
    )
