import re
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.driving import choose, settle, visit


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
