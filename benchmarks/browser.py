"""From action to painted result in Chromium: python -m benchmarks.browser [samples | novels | messages].

Every tab of every page is opened, and each of its menus, numbers and switches is changed once, to a value that the
server has not seen. The clock stops at the last change to the page.
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Locator, Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from benchmarks.measuring import against, heading, reference
from benchmarks.scale import rows_of_text
from tests.browser.driving import PAGES, Server, download, launch, settle, upload, visit

_STOPWATCH = """
for (const kind of ["pointerup", "keydown"]) addEventListener(kind, () => window.acted = performance.now(), true);
new MutationObserver(changes => {
    if (changes.some(change => change.target.closest?.("[data-testid=stMain]")))
        requestAnimationFrame(() => window.painted = performance.now());
}).observe(document, {childList: true, subtree: true});
"""
_ANALYSES = [title for title in PAGES if title not in ("Library", "Report")]
Times = dict[str, float]


def painted(page: Page, act: Callable[[], object]) -> float:
    page.evaluate("window.painted = 0")
    act()
    page.wait_for_function("painted > acted && performance.now() > painted + 150", polling=200, timeout=120_000)
    settle(page)
    return float(page.evaluate("(window.painted - window.acted) / 1000"))


def _next_option(page: Page, box: Locator) -> None:
    box.click()
    page.locator('[role=option]:not([aria-selected="true"])').filter(has_not_text="Select all").first.click()


def _step(box: Locator) -> None:
    box.fill(f"{float(box.input_value() or 999) + 1:g}" if box.input_value() != box.get_attribute("max") else "1")
    box.press("Enter")


def _changes(page: Page, area: Locator) -> Iterator[tuple[str, Callable[[], object]]]:
    for box in area.get_by_test_id("stSelectbox").get_by_role("combobox").all():
        yield box.get_attribute("aria-label") or "", partial(_next_option, page, box)
    for box in area.get_by_role("spinbutton").all():
        yield box.get_attribute("aria-label") or "", partial(_step, box)


def tour(page: Page) -> tuple[Times, Times, Times]:
    """The time of each first visit to a page, each change of tab, and each changed control."""
    visits, tabs, controls, main = {}, {}, {}, page.get_by_test_id("stMain")
    for title in _ANALYSES:
        link = page.get_by_test_id("stSidebar").get_by_role("link", name=title, exact=True)
        visits[title] = painted(page, link.click)
        for place, tab in enumerate(main.get_by_role("tab").all_inner_texts() or [""]):
            if place:
                tabs[f"{title}, {tab}"] = painted(page, main.get_by_role("tab").nth(place).click)
            view = page.url
            for label, change in list(_changes(page, main)):
                try:
                    page.set_default_timeout(3000)
                    controls[f"{title}, {tab}: {label}"] = painted(page, change)
                except PlaywrightTimeout:  # A menu with nothing else to choose.
                    pass
                page.set_default_timeout(120_000)
                visit(page, view)
    return visits, tabs, controls


def report(title: str, times: Times, target: float | None) -> None:
    seconds = pd.Series(times).sort_values()
    against(f"{title}: median of {len(seconds)}", seconds.median())
    against(f"{title}: 95th percentile", np.percentile(seconds, 95), target)
    for name, slow in seconds.tail(5).items():
        against(f"Among the slowest: {name}", slow)


def stopwatch(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def samples(page: Page, server: Server) -> None:
    visits, tabs, controls = tour(page)
    report("First visit to a page", visits, 1.5)
    report("First visit to a tab", tabs, 1.5)
    report("A changed control", controls, 0.3)
    visit(page, f"{server.url}/zipf")
    for kind in ("CSV", "Excel", "SVG", "PNG"):
        against(f"Download of Zipf's law as {kind}", stopwatch(partial(download, page, kind)))


def own_corpus(page: Page, server: Server, file: Path) -> None:
    against(f"{file.name}, from upload to Zipf chart", stopwatch(partial(upload, page, file)), 6)
    chart = page.url
    page.get_by_test_id("stSidebar").get_by_role("link", name="Library").click()
    visits, tabs, controls = tour(page)
    report("First visit to a page or tab, which may build a model", visits | tabs, None)
    report("A changed control, which may build a model", controls, 1)
    server.stop()
    server.start()
    time.sleep(3)
    page.goto(chart)
    settle(page)
    against("The chart again, after a restart", page.evaluate("window.painted / 1000"), 2)


def main(*wanted: str) -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        browser, messages = launch(playwright), Path(name, "messages.csv")
        pd.DataFrame({"text": rows_of_text(100_000, 0), "label": np.resize(["a", "b", "c"], 100_000)}).to_csv(
            messages, index=False
        )
        files = {"samples": None, "novels": reference() / "novels.zip", "messages": messages}
        for part in [part for part in files if part in wanted] or files:
            heading(f"On the {part}", "Time", "Target")
            page = browser.new_context(viewport={"width": 1366, "height": 900}).new_page()
            page.add_init_script(_STOPWATCH)
            start = time.time()
            with Server(Path(name, part)) as server:
                visit(page, server.url)
                if file := files[part]:
                    time.sleep(10)
                    own_corpus(page, server, file)
                else:
                    against(
                        "Launch to first page", page.evaluate("(performance.timeOrigin + painted) / 1000") - start, 3
                    )
                    time.sleep(10)  # A person reads the first page.
                    samples(page, server)
            page.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
