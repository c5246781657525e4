"""Long work shows how far it has come, and ends when nobody waits for it."""

import re
import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import download, visit

# Minutes of work, if it is not stopped.
ENDLESS = "lab?corpus=state-of-the-union&order=8&folds=10&unit=characters"


def comes_to_rest(server):
    process = psutil.Process(server.process.pid)
    return any(process.cpu_percent(0.25) < 10 for _ in range(20))


@pytest.mark.parametrize("ending", ["Stop", "a closed tab"])
def test_a_page_stops_working(page, server, ending):
    page.goto(f"{server.url}/{ENDLESS}")
    working = page.get_by_text(re.compile(r"Working.*: \d+%"))
    expect(working).to_be_visible()
    if ending == "Stop":
        page.get_by_role("button", name="Stop").click()
        expect(working).to_be_hidden()
    else:
        page.close()
    assert comes_to_rest(server)


def test_a_table_too_large_for_excel_is_offered_as_csv(page, server):
    visit(page, f"{server.url}/context?q=*")
    expect(page.locator("body")).to_contain_text("too large for an Excel file. Take the CSV.")
    expect(page.locator("a.download")).to_have_text(["CSV"])
    visit(page, f"{server.url}/context?q={'*+' * 700}")
    expect(page.get_by_test_id("stAlert")).to_contain_text("100 words")


def test_a_download_shows_progress_is_made_once_and_can_be_stopped(page, server):
    visit(page, f"{server.url}/context?corpus=state-of-the-union&q=and")
    requests = []
    page.on("request", lambda request: re.search(r"download/[\w-]+$", request.url) and requests.append(request))
    page.get_by_role("link", name="Excel").click()
    notice = page.locator(".notices div")
    expect(notice).to_contain_text(re.compile(r"Making how-is-and-used.xlsx: \d+%"))
    time.sleep(0.3)
    page.get_by_role("link", name="Excel").click()
    notice.get_by_role("button", name="Stop").click()
    expect(notice).to_have_count(0)
    assert (len(requests), requests[0].response(), comes_to_rest(server)) == (1, None, True)
    assert download(page, "CSV").count(b"\n") > 60_000
