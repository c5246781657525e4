"""No text of a user's leaves a chart blank, or changes what it shows."""

import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from lxml import etree
from PIL import Image, ImageColor

import lm
from lm.export import images
from lm.findings import charts, phrases
from tests.export.awkward import MARKS, NAMES, PLAIN, drawn, every_kind
from tests.export.test_exports import HOSTILE, two_corpora
from tests.helpers import tokens_of


def svg_of(finding):
    return etree.fromstring(images.to_svg(finding))


def pixels(finding):
    return np.array(Image.open(io.BytesIO(images.to_png(finding))).convert("RGB"))


@pytest.fixture(scope="module")
def plain():
    return [drawn(svg_of(finding)) for finding in every_kind(PLAIN)]


@pytest.fixture(scope="module")
def methods():
    tokens = tokens_of("constructor " * 4 + "toString " * 2 + "valueOf", lowercase=False)
    return phrases.frequent(tokens, lm.frequencies(tokens, dispersion=True), 1)


def test_words_that_javascript_knows_have_their_bars(methods):
    bars = svg_of(methods).xpath("//*[@aria-roledescription = 'bar']/@aria-label")
    assert [bar.split("; ")[:2] for bar in bars] == [
        [f"Count: {count}", f"name: {word}"] for word, count in [("constructor", 4), ("toString", 2), ("valueOf", 1)]
    ]
    widths = (pixels(methods) == ImageColor.getrgb(charts.BLUE)).all(axis=2).sum(axis=1)
    middles = np.array([np.median(run) for run in np.split(widths, np.flatnonzero(widths == 0)) if run.any()])
    assert middles / middles[-1] == pytest.approx([4, 2, 1], rel=0.03)


@pytest.mark.parametrize("text", NAMES + MARKS)
def test_every_kind_of_chart_is_drawn_as_with_a_plain_name(plain, text):
    assert [len(marks) for marks, _ in plain] == [3, 9, 9, 9]
    assert [drawn(svg_of(finding), text) for finding in every_kind(text)] == plain


def test_names_that_differ_in_a_control_character_keep_a_bar_each(methods):
    chart = charts.bars(pd.DataFrame({"name": ["a\x01", "a\x02"], "value": [2, 1]}), "Count", {"": charts.BLUE})
    assert {"a␁", "a␂"} <= set(svg_of(replace(methods, chart=chart)).itertext())


@pytest.mark.parametrize("export", [images.to_svg, images.to_png])
def test_a_chart_that_vega_cannot_draw_is_refused_and_not_left_blank(methods, export):
    stacked = {"x": {"field": "value", "type": "quantitative"}, "y": {"field": "name", "type": "nominal"}}
    chart = {"data": {"name": "rows"}, "datasets": methods.chart["datasets"], "mark": "bar", "encoding": stacked}
    with pytest.raises(lm.InputError, match="could not be drawn"):
        export(replace(methods, chart=chart))


@pytest.mark.parametrize("name", [HOSTILE, "a -- b www.example.org"])
def test_a_zipf_chart_of_two_corpora_keeps_its_title_legend_and_axis_titles(name):
    finding = two_corpora(name)
    svg = svg_of(finding)
    for role, texts in {
        "title-text": [finding.title],
        "legend-label": [name, "Other"],
        "axis-title": ["Rank: 1 is the most frequent (log scale)", "Count (log scale)"],
    }.items():
        assert svg.xpath(f"//*[contains(@class, 'role-{role}')]//text()") == texts
    assert svg.xpath("//*[local-name() = 'a']") == []

    # A letter changed in any of them changes the PNG, so it is drawn there.
    picture = pixels(finding)
    for text in (name, "Rank: 1", "Count (log"):
        chart = json.loads(json.dumps(finding.chart).replace(text, f"X{text[1:]}"))
        assert not np.array_equal(pixels(replace(finding, chart=chart)), picture)
    assert not np.array_equal(pixels(replace(finding, title=f"X{finding.title[1:]}")), picture)
