"""A teacher sets a game, and a student plays it in another browser."""

import re
from urllib.parse import unquote_plus

import pytest
from playwright.sync_api import expect

from tests.browser.driving import settle, upload, visit
from tests.browser.test_what_readers_get import received_by

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
ANIMALS = ["quokka", "wombat", "numbat", "bilby", "dingo", "possum", "echidna", "wallaby", "galah", "dunnart"]
DIARY = " ".join(f"The {one} told the {other} a long secret." for one in ANIMALS for other in ANIMALS)
TYPED = "Harbour lights fade\nMidnight train"


def key(page, name):
    return page.get_by_role("button", name=name, exact=True)


def class_link(teacher):
    """The link, and the passages that the teacher was told it gives."""
    teacher.get_by_role("button", name="Link for a class").click()
    dialog = teacher.get_by_role("dialog", name="A link for your class")
    expect(dialog).to_contain_text("They get nothing else of the corpus")
    dialog.get_by_role("button", name="Make a link").click()
    link, passages = dialog.locator("code").inner_text(), re.findall(r"^\d+\. (.*)", dialog.inner_text(), re.M)
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_be_hidden()
    return link, passages


def play(page, passage):
    """The keys, the board and the score after a game without a wrong guess."""
    page.get_by_label("Type your guess").press_sequentially(passage)
    answer = page.locator(".answer", has_text=f"For {len(passage)} characters you needed {len(passage)} guesses")
    return answer.inner_text(), page.locator(".keys").text_content(), page.locator(".letters").text_content()


@pytest.mark.parametrize("typed", ["", TYPED], ids=["drawn", "typed"])
@pytest.mark.parametrize("corpus", ["upload", "languages"])
def test_a_class_plays_the_teachers_game_until_it_is_revoked(new_visitor, server, corpus, typed):
    teacher, student, addresses = new_visitor(), new_visitor(), []
    frames = received_by(student)
    if corpus == "upload":
        visit(teacher, server.url)
        upload(teacher, {"name": "diary.txt", "mimeType": "text/plain", "buffer": DIARY.encode()})
        corpus = teacher.url.partition("corpus=")[2]
    for page in (teacher, student):
        page.on("framenavigated", lambda frame: addresses.append(unquote_plus(frame.url).lower()))
    visit(teacher, f"{server.url}/game?corpus={corpus}&passage=3")
    if typed:
        teacher.get_by_role("button", name="Settings").click()
        teacher.get_by_label("Your own passages, one a line", exact=True).fill(typed)
        teacher.keyboard.press("Control+Enter")
        expect(teacher.locator("body")).to_contain_text("Passage, of 2")
        visit(teacher, teacher.url)
    link, passages = class_link(teacher)
    assert passages == typed.lower().splitlines() if typed else len(passages) == 5

    visit(student, link)
    assert play(student, passages[0]) == play(teacher, passages[0])
    student.get_by_test_id("stNumberInputStepUp").click()
    expect(student.locator(".letter")).to_have_count(len(passages[1]))
    expect(student.locator(".status")).to_contain_text("What is the first letter?")
    play(student, passages[1])
    assert len(addresses) > 2
    assert [each for each in passages if each[:12] in " ".join([link, *addresses])] == []
    of_the_diary = set(re.findall(r"the \w+ told the \w+ a long secret", str(frames).lower()))
    assert of_the_diary == {each for each in passages[:2] if "secret" in each}

    visit(teacher, f"{server.url}/library?view=links")
    expect(teacher.locator("body")).to_contain_text(f"a game with {len(passages)} passages")
    expect(teacher.locator("code").first).to_have_text(link)
    key(teacher, "Revoke").click()
    expect(key(teacher, "Undo")).to_be_visible()
    visit(student, link)
    expect(student.locator("body")).to_contain_text("no longer works")


def test_a_bookmark_that_spells_out_its_passages_plays_and_hides_them(page, server):
    visit(page, f"{server.url}/game?corpus=languages&passages=First+one%0AHarbour+lights&passage=2")
    assert "arbour" not in page.url
    visit(page, page.url)
    assert "For 14 characters" in play(page, "harbour lights")[0]


def test_typing_goes_on_after_any_click_on_the_board(page, server):
    visit(page, f"{server.url}/game?corpus=languages&passages=abcdefgh")
    key(page, "a").click()
    page.keyboard.type("b")
    key(page, "z").click()
    key(page, "z").click(force=True)
    page.keyboard.type("c")
    page.locator(".letter").first.click()
    page.keyboard.type("d")
    key(page, "e").press("Enter")
    page.keyboard.type("f")
    key(page, "Stop and score").click()
    expect(page.locator(".answer").last).to_contain_text("For 6 characters you needed 7 guesses")
    settle(page)
    page.keyboard.type("gh")
    expect(page.locator(".answer").last).to_contain_text("For 8 characters you needed 9 guesses")


def test_on_a_phone_the_letter_to_guess_is_always_in_view_with_the_keys(new_visitor, server):
    teacher, phone = new_visitor(), new_visitor(**PHONE)
    passage = "everyone has the right to take part in the government of his country directly or otherwise"
    visit(teacher, f"{server.url}/game?corpus=languages&passages={passage}")
    for address in (teacher.url, class_link(teacher)[0]):
        visit(phone, address)
        for done in (0, 40, 80):
            for part in (".letter.next", ".keys"):
                expect(phone.locator(part)).to_be_in_viewport(ratio=0.95)
            key(phone, passage[done].replace(" ", "space")).tap()
            expect(phone.get_by_label("Type your guess")).not_to_be_focused()  # Or a second keyboard would open.
            phone.keyboard.type(passage[done + 1 : done + 40])
        expect(phone.locator(".answer").last).to_contain_text(f"you needed {len(passage)} guesses")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_player_is_told_when_a_typed_passage_loses_its_numbers(page, server):
    visit(page, f"{server.url}/game?corpus=languages&passages=The+50s")
    expect(page.locator("body")).to_contain_text("the numbers and signs in this passage are left out")
