import re
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.driving import choose, follow, settle, upload, visit


def test_from_the_map_to_a_plays_neighbours_and_on_to_its_text(page, server):
    visit(page, f"{server.url}/similar")
    names, main = page.locator(".mark-text.role-mark text"), page.get_by_test_id("stMain")
    expect(names).to_have_count(37)
    # A line's box is higher than its letters.
    for first, second in combinations(names.evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())"), 2):
        apart = first["right"] <= second["left"] or second["right"] <= first["left"]
        assert apart or abs(first["top"] - second["top"]) >= 11
    names.get_by_text("Hamlet").click()
    expect(main).to_contain_text("“Hamlet” (tragedy) is nearest to “Othello”")
    page.get_by_role("button", name="Read Othello").hover()
    settle(page)
    choose(page, "Explain its likeness to", "Macbeth")
    expect(main).to_contain_text("What brings “Hamlet” and “Macbeth” together?")
    page.get_by_role("button", name="Read Hamlet").click()
    expect(page).to_have_url(re.compile(r"context\?.*document=6"))


def test_a_document_beyond_the_menu_is_found_by_name(page, server, tmp_path):
    (tmp_path / "notes.csv").write_text("text\n" + "".join(f"the cat saw w{at}x today\n" for at in range(1200)))
    visit(page, server.url)
    upload(page, tmp_path / "notes.csv")
    follow(page, "Similar documents")
    page.get_by_role("tab", name="Nearest").click()
    page.get_by_role("textbox", name="Find by name").fill("1150")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stMain")).to_contain_text("Which documents are nearest to “notes 1150”?")
