"""Lines in context as HTML, for the page and the report alike. Each reads in its own direction, around its match."""

from collections.abc import Callable
from html import escape
from pathlib import Path

import pandas as pd

from lm.export.direction import can_part, direction
from lm.findings.rendering import cells

STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
_PARTS = ["Before", "Match", "After"]


def are_lines(table: pd.DataFrame) -> bool:
    """The headings say so, since a stored Finding keeps nothing else about its table."""
    return not table.empty and all(part in table and pd.api.types.is_string_dtype(table[part]) for part in _PARTS)


def _line(before: str, match: str, after: str, address: str | None, is_first: bool) -> str:
    way = direction(before + match + after)
    is_aligned = can_part(before, match + after, way) and can_part(before + match, after, way)
    tag, link = "div", ""
    if address is not None:
        # The Tab key stops at one line, and the arrow keys go on from there.
        tag, link = "a", f' href="{escape(address)}" tabindex="{0 if is_first else -1}"'
    text = f"<span>{escape(before)}</span><mark>{escape(match)}</mark><span>{escape(after)}</span>"
    return f'<{tag} class="line{" aligned" if is_aligned else ""}" dir="{way}"{link}>{text}</{tag}>'


def _detail(text: str) -> str:
    return f'<td><bdi title="{escape(text)}">{escape(text)}</bdi></td>'


def lines_html(table: pd.DataFrame, most: int, link: Callable[[str], str] | None = None) -> str:
    """Any other columns follow the line. `link` gives the address that a row opens, from its index."""
    headings = [heading for heading in table if heading not in _PARTS]
    rows: list[str] = []
    for index, row in zip(table.index[:most], cells(table[_PARTS + headings], most), strict=True):
        before, match, after, *details = (text for text, _ in row)
        line = _line(before, match, after, link(str(index)) if link else None, is_first=not rows)
        rows.append(f"<tr><td>{line}</td>{''.join(map(_detail, details))}</tr>")
    head = "".join(f'<th scope="col">{escape(str(heading))}</th>' for heading in ["Line", *headings])
    return (
        f'<div class="lines" role="group" aria-label="Lines in context" tabindex="{-1 if link else 0}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
