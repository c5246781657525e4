"""A report: one HTML file that opens offline, reads on a phone and prints."""

import datetime
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2
import vl_convert

from lm.export import lines
from lm.export.passages import passage_html
from lm.findings.finding import Finding
from lm.findings.glossary import terms_of
from lm.findings.rendering import STYLE, cells

_ROWS = 100


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    bundle = vl_convert.javascript_bundle().replace("</script", r"<\/script")  # type: ignore[call-arg]
    helpers = {"cells": cells, "lines": lines, "passage_html": passage_html, "terms_of": terms_of}
    return environment.get_template(
        "report.html", globals={"bundle": bundle, "style": STYLE, "most_rows": _ROWS, **helpers}
    )


def to_html(title: str, findings: Sequence[Finding], notes: Sequence[str] = ()) -> bytes:
    """`notes`, if given, has the author's words for each Finding."""
    sections = list(zip(findings, notes or [""] * len(findings), strict=True))
    page = _template().render(title=title, sections=sections, version=version("corpuscope"), date=datetime.date.today())
    return page.encode("utf-8", "replace")


def is_report(content: bytes) -> bool:
    return b'<meta name="generator" content="Corpuscope">' in content[:1000]
