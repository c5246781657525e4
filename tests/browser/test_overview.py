from itertools import combinations

from playwright.sync_api import expect

from tests.browser.driving import download, settle, unfold, upload, visit


def test_from_an_upload_to_a_tidy_selection_and_on_to_a_result(page, server):
    main = page.get_by_test_id("stMain")
    rows = [
        f"The kettle number {n} boils the water {'very ' * (n % 7)}fast and well for all of us at home"
        for n in range(30)
    ]
    text = "\n".join(["text,stars", *(f"{row},{n % 2}" for n, row in enumerate([*rows, rows[0], "Fine"]))])
    visit(page, server.url)
    upload(page, {"name": "kettles.csv", "mimeType": "text/csv", "buffer": text.encode()})
    for button, source in [("duplicates", "31 of 32"), ("very short ones", "30 of 32")]:
        page.get_by_role("button", name=f"Leave out {button}").click()
        expect(main).to_contain_text(f"Source: kettles ({source} documents")
        settle(page)
    unfold(page, "Filter")
    expect(page.get_by_role("spinbutton", name="Fewest words in a document")).to_have_value("2")
    page.get_by_role("button", name="More").nth(1).click()
    assert b'"kettle",30,' in download(page, "CSV")
    page.keyboard.press("Escape")
    page.locator(".st-key-opens-coverage .stVegaLiteChart").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Coverage")
    expect(main).to_contain_text("kettles (30 of 32 documents")


def test_the_picture_on_home_opens_a_cloud_whose_words_stand_apart_and_open_their_lines(page, server):
    visit(page, server.url)
    page.get_by_role("img", name="Word cloud").click()
    words = page.locator(".stVegaLiteChart").first.locator(".role-mark text")
    expect(words.first).to_have_text("good")
    settle(page)
    boxes = words.evaluate_all("all => all.map(word => word.getBoundingClientRect().toJSON())")
    for one, other in combinations(boxes, 2):
        gaps = [
            a[low] - b[high] for a, b in [(one, other), (other, one)] for low, high in [("x", "right"), ("y", "bottom")]
        ]
        assert max(gaps) > -1
    words.get_by_text("lord", exact=True).click()
    expect(page.get_by_test_id("stMain")).to_contain_text("“lord” occurs 2,769 times")
    page.go_back()
    page.get_by_role("link", name="king", exact=True).click()
    expect(page.get_by_test_id("stMain")).to_contain_text("“king” occurs")
