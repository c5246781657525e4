"""A Finding's tinted passage as HTML, for the page and the report alike."""

from collections.abc import Callable
from html import escape

from lm.findings.finding import Finding, Piece

_DEEPEST = 0.6


def _tint(colour: str, strength: float) -> str:
    return f"background:{escape(colour)}{round(255 * _DEEPEST * strength):02x}"


def passage_html(finding: Finding, link: Callable[[str], str] | None = None) -> str:
    """`link` gives the address that a click on a word opens."""

    def draw(piece: Piece) -> str:
        tag, attributes = "span", f' style="{_tint(piece.colour, piece.strength)}"' if piece.strength else ""
        attributes += f' title="{escape(piece.note)}"' if piece.note else ""
        if link and piece.term:
            tag, attributes = "a", f'{attributes} href="{escape(link(piece.term))}" tabindex="-1"'
        return f"<{tag}{attributes}>{escape(piece.text)}</{tag}>" if attributes else escape(piece.text)

    legend = " ".join(f'<span style="{_tint(colour, 1)}">{escape(name)}</span>' for name, colour in finding.legend)
    text = "".join(map(draw, finding.passage))
    passage = f'<div class="passage" dir="auto">{text}</div>'
    return (f'<p class="legend">{legend}</p>' if legend else "") + passage
