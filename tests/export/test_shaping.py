"""Words in a PNG are as wide as the shaper of Pillow makes them, and stand where they should."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageFont, features

from lm.export import images, shaping
from lm.findings import charts
from lm.findings.finding import Finding

WORDS = {"Devanagari": "स्थिति", "Bengali": "কোনো", "Tamil": "போனோம்", "Thai": "น้ำทำงาน", "Khmer": "ភាសាខ្មែរ"}


def true_width(script, text):
    if not features.check("raqm"):
        pytest.skip("Pillow cannot shape text here.")
    try:
        font = ImageFont.truetype(f"NotoSans{script}-Regular.ttf", 120)
    except OSError:
        pytest.skip("The Noto fonts are not installed.")
    return font.getmask(text).getbbox()[2] - font.getmask(text).getbbox()[0]


def red_columns(png):
    pixels = np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)
    return np.flatnonzero((pixels[..., 0] - pixels[..., 1] > 100).any(axis=0))


@pytest.mark.parametrize(("script", "word"), WORDS.items())
def test_a_label_has_room_for_its_vowel_signs_and_is_not_cut_off(script, word):
    label = f"{word} {word} {word}"
    width, rows = true_width(script, label), pd.DataFrame({"name": [label], "value": [1]})
    chart = charts.bars(rows, "Count", {"": charts.BLUE})
    for layer in chart.get("layer", [chart]):
        layer["encoding"]["y"].setdefault("axis", {})["labelColor"] = "red"
    ink = red_columns(images.to_png(Finding("Words", "", chart, rows, "", "")))
    assert np.ptp(ink) * 72 / 300 == pytest.approx(width / 10, rel=0.03)


@pytest.mark.parametrize(("anchor", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_a_word_after_latin_letters_is_shaped_and_the_line_keeps_its_anchor(anchor, share):
    def ink(text):
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" width="600" height="40"><rect width="600" height="2"/>'
            f'<text transform="translate(300,25)" text-anchor="{anchor}" font-size="12" fill="red">{text}</text></svg>'
        )
        return red_columns(shaping.to_png(svg.encode(), 144)) / 2 - 16

    width = true_width("Devanagari", "क्षत्रिय") / 10
    one, two = ink("in क्षत्रिय"), ink("in क्षत्रियक्षत्रिय")
    assert np.ptp(two) - np.ptp(one) == pytest.approx(width, abs=1.5)
    assert two[0] + share * np.ptp(two) == pytest.approx(300, abs=2)


def test_without_a_font_for_the_rest_the_chart_is_left_to_vl_convert(monkeypatch):
    monkeypatch.setattr(shaping, "_widths", lambda lines: [0])
    assert shaping.to_png('<svg xmlns="http://www.w3.org/2000/svg"><text>नाम</text></svg>'.encode(), 72) is None
