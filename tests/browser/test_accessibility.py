"""axe-core finds nothing serious in the report, or in what we put on the pages."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import lm
from lm.export.report import to_html
from lm.findings.overview import overview
from tests.browser.driving import visit


def serious_faults(page, context=None):
    found = Axe().run(page, context).response["violations"]
    return [
        (fault["id"], node["html"][:200])
        for fault in found
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


def test_the_full_report(page, tmp_path):
    report = to_html("Plays", overview(lm.sample("shakespeare")))
    assert len(report) < 3e6
    (tmp_path / "report.html").write_bytes(report)
    page.goto((tmp_path / "report.html").as_uri())
    page.wait_for_selector(".chart svg.marks")
    assert serious_faults(page) == []


@pytest.mark.parametrize(
    ("view", "theme"), [("", "dark"), ("overview", "light"), ("predictions?view=why", "dark"), ("game", "light")]
)
def test_pages(new_visitor, server, view, theme):
    page = new_visitor(color_scheme=theme)
    visit(page, f"{server.url}/{view}")
    assert serious_faults(page, {"include": ["[data-testid=stMain]", "[data-testid=stSidebarUserContent]"]}) == []
