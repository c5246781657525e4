"""A chart as SVG or PNG, with its title, axes and legend."""

import re
import unicodedata
from functools import cache

import vl_convert

from lm.export import shaping
from lm.findings.finding import Finding
from lm.findings.rendering import figure, svg

_PRINT_PPI = 300
_BEYOND_BUNDLED_FONT = re.compile("[\u0530-\u1dff\u2e80-\U0003ffff]")


def to_svg(finding: Finding) -> bytes:
    return svg(figure(finding))


def to_png(finding: Finding) -> bytes:
    picture = to_svg(finding)
    shaped = shaping.to_png(picture, _PRINT_PPI)
    return shaped or vl_convert.svg_to_png(picture.decode(), ppi=_PRINT_PPI)


def scripts_without_font(finding: Finding) -> list[str]:
    """The scripts in a Finding's chart or title that a PNG made on this computer would show as boxes."""
    characters = set(_BEYOND_BUNDLED_FONT.findall(f"{finding.title}{finding.source}{finding.chart}"))
    samples = {
        unicodedata.name(each).split()[0].title().replace("Cjk", "Chinese characters"): each
        for each in sorted(characters)
        if each.isalpha() and unicodedata.name(each, "")
    }
    return [script for script, character in samples.items() if _drawn(character) == _drawn("\U0010fffd")]


@cache
def _drawn(character: str) -> bytes:
    text = f'<text x="2" y="20" font-size="20" font-family="sans-serif">{character}</text>'
    return vl_convert.svg_to_png(f'<svg xmlns="http://www.w3.org/2000/svg" width="28" height="28">{text}</svg>')
