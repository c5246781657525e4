"""Any two quick changes both take effect, however the second falls on the first one's run."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import choose, click_cell, follow, settle, type_in_cell, upload, visit
from tests.browser.test_keeping import button, cells, open_tab

# Holds back what the page sends, or what it is sent, as a busy computer or a slow network does.
_GATE = """
const gate = window.gate = { shut: null, held: [], sent: 0, open() {
    gate.shut = null;
    gate.held.splice(0).forEach(pass => pass());
} };
const through = (way, pass) => gate.shut === way ? gate.held.push(pass) : pass();
const { send, addEventListener: listen } = WebSocket.prototype;
WebSocket.prototype.send = function (data) {
    const copy = data.slice();
    gate.sent++;
    through("sending", () => send.call(this, copy));
};
WebSocket.prototype.addEventListener = function (kind, hear) {
    listen.call(this, kind, event => kind === "message" ? through("hearing", () => hear(event)) : hear(event));
};
"""


@pytest.fixture(params=["sending", "hearing"])
def in_a_row(request, page):
    """Either the requests reach the server at one moment, or it answers each in full and the browser hears too late."""
    page.add_init_script(_GATE)

    def make(*changes):
        page.evaluate("way => gate.shut = way", request.param)
        for change in changes:
            sent = page.evaluate("gate.sent")
            change()
            page.wait_for_function("sent => gate.sent > sent", arg=sent)
            page.wait_for_timeout(500)
        assert page.evaluate("gate.held.length") >= len(changes)
        page.evaluate("gate.open()")

    return make


def enter(page, label, text):
    box = page.get_by_label(label).and_(page.locator("input"))
    box.fill(text)
    box.press("Enter")


def address(page):
    settle(page)
    return dict(parse_qsl(urlsplit(page.url).query))


def test_a_search_an_order_and_a_tab(page, server, in_a_row):
    visit(page, f"{server.url}/context?q=love&page=3")
    in_a_row(
        lambda: enter(page, "Word or phrase", "death"),
        lambda: choose(page, "Sort by", "the words after"),
        page.get_by_role("tab", name="Where it falls").click,
    )
    expect(page.locator("body")).to_contain_text("Where does “death” fall?")
    assert address(page) == {"q": "death", "sort": "right", "view": "where"}


def test_a_click_in_a_table_that_opens_another_tab_and_then_one_in_the_sidebar(page, server, in_a_row):
    visit(page, f"{server.url}/context?q=love&view=where")
    in_a_row(lambda: click_cell(page, 0, 40), page.get_by_text("Counting", exact=True).click)
    expect(page.locator(".passage")).to_contain_text("love")
    expect(page.get_by_role("tab", name="Read")).to_have_attribute("aria-selected", "true")
    expect(page.get_by_text("What counts as a word")).to_be_visible()
    assert address(page).keys() == {"q", "document", "view"}


def test_a_second_click_on_a_word_does_not_come_back_from_its_lines(page, server, in_a_row):
    visit(page, f"{server.url}/telling")
    in_a_row(*[lambda: click_cell(page, 0, 30)] * 2)
    expect(page.locator("h2").first).to_contain_text("How is")
    assert list(address(page)) == ["corpus", "q"]
    assert urlsplit(page.url).path == "/context"


def test_an_edit_and_then_a_search_a_tab_or_a_button(page, server, jests, in_a_row):
    def edit(text):
        type_in_cell(page, 0, 2, text)
        page.keyboard.press("Enter")

    visit(page, server.url)
    upload(page, jests)
    follow(page, "Library")
    open_tab(page, "Labels")
    in_a_row(lambda: edit("farce"), lambda: enter(page, "Find documents", "tomb"))
    expect(page.locator("body")).to_contain_text("1 document of 4")
    in_a_row(lambda: edit("dirge"), page.get_by_role("tab", name="Corpora").click)
    expect(page.locator("body")).to_contain_text("Your library is private")
    open_tab(page, "Labels")
    in_a_row(button(page, "Save 2 changes").click, lambda: enter(page, "Find documents", ""))
    expect(page.locator("body")).to_contain_text("Last change: Changed 2 cells.")
    expect(cells(page, 2)).to_have_text(["farce", "comedy", "tragedy", "dirge"])


def test_a_change_just_before_a_link_stays_out_of_the_next_address(page, server, in_a_row):
    visit(page, f"{server.url}/context?corpus=shakespeare")
    in_a_row(lambda: enter(page, "Word or phrase", "death"), page.get_by_role("link", name="Coverage").click)
    expect(page.get_by_role("heading", level=1)).to_have_text("Coverage")
    assert address(page) == {"corpus": "shakespeare"}


def test_a_tab_that_a_run_has_disabled_takes_its_click_afterwards(page, server):
    page.add_init_script(_GATE)
    visit(page, f"{server.url}/context")
    tab = page.get_by_role("tab", name="Read")
    page.evaluate("gate.shut = 'hearing'")
    enter(page, "Word or phrase", "death")
    page.wait_for_function(
        """() => {
            if (document.querySelector("[role=tab][aria-disabled=true]")) return true;
            gate.held.shift()?.();
        }""",
        polling=100,
    )
    tab.click(force=True)
    page.evaluate("gate.open()")
    expect(page.locator(".passage")).to_contain_text("death")
