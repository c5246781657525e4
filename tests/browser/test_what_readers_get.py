"""A reader gets what the Share dialog showed, and no more."""

import io
import zipfile

from playwright.sync_api import expect

from tests.browser.driving import download, follow, settle, share, upload, visit

NAMES = ["Maria Lopez", "John Smith", "Wei Chen", "Amara Okafor", "Anna Berg", "Omar Haddad"]
ENDINGS = ["but my manager shouts", "on most days", "and the food", "so far", "more than before", "in summer"]
ROWS = [
    f"{name},{name.split()[0].lower()}@example.org,{['north', 'south'][n % 2]},{n % 3},I like the team {ending}"
    for n, (name, ending) in enumerate(zip(NAMES, ENDINGS, strict=True))
]
SURVEY = "\n".join(["Name,Email,group,floor,answer", *ROWS])


def survey(page, server, text=SURVEY):
    """The address's part that names the corpus."""
    visit(page, server.url)
    upload(page, {"name": "survey.csv", "mimeType": "text/csv", "buffer": text.encode()})
    return page.url.partition("?")[2]


def received_by(page):
    """All that the server sends to a page, whether it is drawn or not."""
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    return frames


def test_a_whole_corpus_link_gives_only_the_ticked_columns(new_visitor, server):
    owner, reader = new_visitor(), new_visitor()
    corpus, frames = survey(owner, server), received_by(reader)
    visit(owner, f"{server.url}/languages?{corpus}&group=floor")
    owner.get_by_role("button", name="Share").click()
    owner.get_by_text("The whole corpus, to explore").click()
    expect(owner.get_by_role("dialog")).to_contain_text("the full text, document names, labels and “floor” of 6")
    expect(owner.get_by_role("dialog").locator("th")).to_have_text(["Document", "Label", "Text", "floor"])
    owner.get_by_role("dialog").get_by_role("button", name="Close").click()
    visit(reader, share(owner, "The whole corpus"))
    follow(reader, "Search and read")
    reader.get_by_role("tab", name="Read").click()
    expect(reader.locator(".answer:visible")).to_contain_text("floor: 1.")
    follow(reader, "Library")
    archive = zipfile.ZipFile(io.BytesIO(download(reader, "Download as a zip")))
    everything = b"".join([*frames, *map(archive.read, archive.namelist())])
    assert [word for word in (b"manager", b"Maria", b"example.org", b"Email") if word in everything] == [b"manager"]

    visit(reader, share(owner, "The whole corpus", "Email"))
    follow(reader, "Search and read")
    reader.get_by_role("tab", name="Read").click()
    expect(reader.locator(".answer:visible")).to_contain_text("Email: anna@example.org.")


def test_results_and_reports_hold_no_rare_phrase_and_no_respondents_name(new_visitor, server):
    owner, reader = new_visitor(), new_visitor()
    corpus, frames = survey(owner, server), received_by(reader)
    visit(owner, f"{server.url}/context?{corpus}&view=where&q=manager")
    expect(owner.locator(".answer").first).to_contain_text("in 1 document of 6: survey 1")
    visit(owner, f"{server.url}/words?{corpus}&n=3&fewest=1")
    assert b"my manager shouts" in download(owner, "CSV")
    owner.get_by_role("button", name="Add to report").click()
    expect(owner.get_by_test_id("stToast")).to_be_visible()
    owner.get_by_role("button", name="Share").click()
    previewed = owner.get_by_role("dialog").locator(".answer").inner_text()
    assert "leaves out" in previewed
    files = [download(owner, "Report of this view")]
    owner.get_by_role("dialog").get_by_role("button", name="Close").click()
    visit(reader, share(owner, "These results only"))
    expect(reader.locator(".answer")).to_have_text(previewed)
    files += [download(reader, "CSV"), download(reader, "SVG"), b"".join(frames)]
    follow(owner, "Report")
    owner.get_by_text("See what the reader gets").last.click()
    expect(owner.locator(".answer").last).to_have_text(previewed)
    files += [download(owner, "Download my report")]
    assert [(b"like the team" in each, b"my manager" in each) for each in files] == [(True, False)] * 5
    full = download(owner, "Download the full report")
    assert (b"like the" in full, b"my manager" in full, b"Maria" in full) == (True, False, False)


def test_chinese_split_at_spaces_is_not_shared_as_words(page, server):
    corpus = survey(page, server, "text\n我的经理每天都对我大喊大叫\n我们喜欢安静的图书馆\n")
    visit(page, f"{server.url}/words?{corpus}&name=whitespace")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("no results to share without it")
    settle(page)
    expect(page.get_by_role("button", name="Make a link")).to_have_count(0)


def test_the_column_that_tells_the_works_goes_along_unless_it_names_people(new_visitor, server):
    rows = [
        f"{name},{['north', 'south'][n % 2]},{ending} {end}"
        for n, (name, ending) in enumerate(zip(NAMES, ENDINGS, strict=True))
        for end in ("today", "again")
    ]
    for heading, titles, expected in [("author", NAMES, "Without “author”"), ("book", "uvwxyz", "labels and “book”")]:
        owner, text = new_visitor(), "\n".join([f"{heading},label,text", *rows])
        for name, title in zip(NAMES, titles, strict=True):
            text = text.replace(name, title)
        survey(owner, server, text)
        owner.get_by_role("button", name="Share").click()
        owner.get_by_text("The whole corpus, to explore").click()
        expect(owner.get_by_role("dialog")).to_contain_text(expected)
