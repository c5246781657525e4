"""From a word that rose to its chart, from a point to its lines, and from a line to the reader."""

from playwright.sync_api import expect

from tests.browser.driving import settle, visit


def test_a_word_leads_to_its_chart_its_lines_and_the_text(page, server):
    main = page.get_by_test_id("stMain")
    visit(page, f"{server.url}/trends?view=movers")
    page.locator('.mark-rect path[aria-label*="treasury"]').click()
    expect(main).to_contain_text("“treasury” fell from")
    settle(page)
    point = page.locator('.mark-symbol path[aria-label*="1930s"]')
    hits = int(point.get_attribute("aria-label").split("Hits: ")[1].split(";")[0])
    point.click()
    expect(main).to_contain_text(f"“treasury” occurs {hits} times in the 1930s")
    expect(page.locator("a.line")).to_have_count(min(hits, 50))
    page.locator("a.line").first.click()
    expect(main).to_contain_text("Hoover 1930")
    expect(page.get_by_role("heading", level=1)).to_have_text("Search and read")
    page.go_back()
    page.get_by_role("button", name="Back to the chart").click()
    expect(main).to_contain_text("“treasury” fell from")


def test_a_word_list_that_came_with_a_link_goes_on_to_the_reader(page, server):
    visit(page, f"{server.url}/trends?q=peace,{{arms}}&q.lists=0{{arms: sword|musket*}}&per=100&point=2_18")
    address = page.locator("a.line").first.get_attribute("href")
    visit(page, f"{server.url}/{address}")
    expect(page.get_by_test_id("stMain")).to_contain_text("when the sword was drawn")
