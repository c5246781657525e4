"""The preview of a survey: its rows of headings and its questions."""

from playwright.sync_api import expect

from tests.browser.driving import click_cell, settle, visit


def drop(page, server, content):
    visit(page, server.url)
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": content.encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    return page.get_by_test_id("stMain")


def tick(page, row):
    settle(page)
    click_cell(page, row, 105)


def test_headings_can_be_ticked_even_after_a_failure(page, server):
    main = drop(page, server, "Comment\n")
    expect(main).to_contain_text("no rows of data")
    tick(page, 0)
    expect(main).to_contain_text("Found 1 document, 1 word")


def test_all_questions_are_offered(page, server):
    main = drop(page, server, "No,Likes?,Wishes?\n1,the garden,more desks by the door\n2,kind staff,a warmer room\n")
    expect(main).to_contain_text("Found 2 documents, 8 words")
    page.get_by_role("button", name="Read both questions").click()
    expect(main).to_contain_text("Found 4 documents, 12 words")
    page.get_by_role("button", name="Read one question only").click()
    expect(main).to_contain_text("Found 2 documents, 8 words")
