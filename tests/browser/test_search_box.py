"""The examples under a search box, and a word list from its making to its deletion."""

from playwright.sync_api import expect

import lm
from tests.browser.driving import settle, visit


def save(page, name, words=None):
    page.get_by_role("button", name="Word lists").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Name").fill(name)
    if words:
        dialog.get_by_role("textbox", name="Words and phrases").fill(words)
    dialog.get_by_role("button", name="Save and search").click()
    expect(dialog).to_be_hidden()
    settle(page)


def test_an_example_and_a_list_are_searched_for(page, new_visitor, server):
    plays = lm.tokenize(lm.sample("shakespeare"))
    times = {word: f" {len(lm.concordance(plays, word)):,} times" for word in ("war|battle", "sword")}
    answer = page.locator(".answer").first
    visit(page, f"{server.url}/context?corpus=shakespeare")
    page.get_by_text("good NEAR lord").click()
    expect(answer).to_contain_text("“good” and “lord” stand within 5 words")

    save(page, "strife", "war\nbattle")
    expect(answer).to_contain_text(f"“strife” matches{times['war|battle']}")
    reader = new_visitor()
    visit(reader, page.url)
    expect(reader.locator(".answer").first).to_contain_text(times["war|battle"])

    save(page, "weapons", "sword")
    expect(page.get_by_text("{strife}")).to_have_count(1)
    save(page, "arms")
    expect(answer).to_contain_text(f"“arms” matches{times['sword']}")
    expect(page.get_by_text("{weapons}")).to_have_count(0)
    page.get_by_role("button", name="Word lists").click()
    page.get_by_role("button", name="Delete…").click()
    page.get_by_role("button", name="Delete “arms”").click()
    expect(page.get_by_text("{arms}")).to_have_count(0)
