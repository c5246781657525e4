"""A chart as SVG or PNG, with its title, axes and legend."""

import re
import textwrap
import unicodedata
from functools import cache
from typing import Any

import vl_convert

from lm.findings.finding import Finding, Spec

_WIDTH = 680
_PRINT_PPI = 300
# vl-convert aborts the whole process on a character that XML forbids.
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BEYOND_BUNDLED_FONT = re.compile("[\u0530-\u1dff\u2e80-\U0003ffff]")
STYLE: dict[str, Any] = {
    "view": {"stroke": None},
    "axis": {"labelFontSize": 12, "titleFontSize": 13, "titleFontWeight": "normal", "gridColor": "#e8e8e8"},
    "legend": {"labelFontSize": 12},
    "title": {"anchor": "start", "fontSize": 16, "subtitleColor": "#555", "offset": 12},
}


def _legal(value: Any) -> Any:
    if isinstance(value, dict):
        return {_legal(key): _legal(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_legal, value))
    return _ILLEGAL.sub("\ufffd", value) if isinstance(value, str) else value


def _figure(finding: Finding) -> Spec:
    title = {"text": textwrap.wrap(finding.title, 80), "subtitle": textwrap.wrap(finding.source, 115)}
    frame = {"title": title, "width": _WIDTH, "padding": 16, "background": "white", "config": STYLE}
    return dict(_legal((finding.chart or {}) | frame))


def to_svg(finding: Finding) -> bytes:
    return vl_convert.vegalite_to_svg(_figure(finding), allowed_base_urls=[]).encode()


def to_png(finding: Finding) -> bytes:
    return vl_convert.vegalite_to_png(_figure(finding), ppi=_PRINT_PPI, allowed_base_urls=[])


def scripts_without_font(finding: Finding) -> list[str]:
    """The scripts in a Finding's chart or title that a PNG made on this computer would show as boxes."""
    characters = set(_BEYOND_BUNDLED_FONT.findall(f"{finding.title}{finding.source}{finding.chart}"))
    samples = {
        unicodedata.name(each).split()[0].title(): each
        for each in sorted(characters)
        if each.isalpha() and unicodedata.name(each, "")
    }
    return [script for script, character in samples.items() if _drawn(character) == _drawn("\U0010fffd")]


@cache
def _drawn(character: str) -> bytes:
    text = f'<text x="2" y="20" font-size="20" font-family="sans-serif">{character}</text>'
    return vl_convert.svg_to_png(f'<svg xmlns="http://www.w3.org/2000/svg" width="28" height="28">{text}</svg>')
