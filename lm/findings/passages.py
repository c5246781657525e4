"""Stretches of a document with some of their words tinted."""

from collections.abc import Callable

import pandas as pd

from lm.findings.finding import Piece
from lm.tokens.originals import passage
from lm.tokens.tokens import Tokens


def page_size(tokens: Tokens) -> int:
    """The tokens on a page of the reader."""
    return 1000 if tokens.tokenizer.by_character else 150


def page_count(tokens: Tokens, row: int) -> int:
    length = int(tokens.document_offsets[row + 1] - tokens.document_offsets[row])
    return max(-(-length // page_size(tokens)), 1)


def page_range(tokens: Tokens, row: int, page: int) -> range:
    """The positions of the tokens on a page of a document, counting pages from 1."""
    first, last = tokens.document_offsets[row : row + 2].tolist()
    start = first + (min(max(page, 1), page_count(tokens, row)) - 1) * page_size(tokens)
    return range(start, min(start + page_size(tokens), last))


def tinted(tokens: Tokens, positions: range, tint: Callable[[int], tuple[str, float, str]]) -> tuple[Piece, ...]:
    """The text as written. `tint` gives the colour, strength and note of the token at a position."""
    texts = passage(tokens, positions.start, positions.stop)
    terms = tokens.terms(tokens.ids[positions.start : positions.stop])
    pieces = [Piece(texts[0].lstrip())]
    for position, term, text, gap in zip(positions, terms, texts[1::2], texts[2::2], strict=True):
        pieces += [Piece(text, *tint(position), "" if tokens.tokenizer.by_character else term), Piece(gap)]
    return tuple(piece for piece in pieces if piece.text)


def citation(document: pd.Series) -> str:
    """A document's name, with its label."""
    return str(document["name"]) + (f" ({document['label']})" if pd.notna(document["label"]) else "")
