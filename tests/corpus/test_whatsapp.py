import datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.messageformat import MessageFormat

from lm.errors import InputError

ANSWERS = [
    "The reading room is too cold in winter",
    "I like the long opening hours",
    "More desks near the windows would help",
    "Staff always find the book I need",
    "The printers jam every week",
    "Quiet floors are never quiet",
]
SENDERS = ["Ada Finch", "Bo Marsh"] * 3
CHAT = "".join(
    f"3/{day}/26, 9:1{day - 1} PM - {sender}: {text}\n3/{day}/26, 9:2{day - 1} PM - Ada Finch: <Media omitted>\n"
    for day, (sender, text) in enumerate(zip(SENDERS, ANSWERS, strict=True), 1)
)


@pytest.fixture(scope="module")
def messages(read):
    return lambda chat, **options: read({"chat.txt": chat}, **options).corpus.documents


def android(*texts):
    return "".join(f"15/03/2026, 21:10 - Ada: {text}\n" for text in ("first", *texts, "last"))


def test_each_message_is_a_document_with_its_sender_and_date(read, messages):
    reading = read({"whatsapp.txt": CHAT})
    documents = reading.corpus.documents
    assert documents["text"].tolist() == ANSWERS and len(" ".join(ANSWERS).split()) == 38
    assert documents["sender"].tolist() == SENDERS
    assert documents["label"].isna().all() and documents["name"][0] == "whatsapp 1"
    assert reading.undecided_dates == {"date": "3/1/2026"}
    assert any("marks for media" in note for note in reading.notes)
    assert messages(CHAT, dates="month-first")["date"][1] == pd.Timestamp("2026-03-02 21:11")
    assert messages(CHAT, dates="day-first")["date"][1] == pd.Timestamp("2026-02-03 21:11")
    assert messages(CHAT, keep_layout=True)["text"].tolist() == [CHAT]


@pytest.mark.parametrize(
    "stamp",
    [
        "3/15/26, 9:10\u202fPM - ",
        "15/3/2026, 9:10 p.\xa0m. - ",
        "15/3/26 21:10 - ",
        "15/3/26,\xa021:10\xa0-\xa0",
        "15.03.26, 9:10 nachm. - ",
        "15.03.26, 9:10 abends - ",
        "15.03.26 um 21:10 - ",
        "15/03/2026 à 21:10 - ",
        "15-03-2026 21:10 - ",
        "15/03/26 21.10 - ",
        "15.3.2026 klo 21.10 - ",
        "2026-03-15, 9:10 p.m. - ",
        "2026/3/15 晚上9:10 - ",
        "2026년 3월 15일 오후 9:10 - ",
        "26. 3. 15. 오후 9:10 - ",
        "15.03.2026 ÖS 9:10 - ",
        "15/3/69 21:10 - ",
        "١٥\u200f/٣\u200f/٢٠٢٦، ٩:١٠ م - ",
        "15 Mar 2026 21:10 - ",
        "Mar 15, 2026, 9:10 PM - ",
        "[15.03.26, 21:10:00] ",
        "\u200e[3/15/26, 9:10:00\u202fPM] ",
        "[21:10, 15/03/2026] ",
        "15/03/2026 21:10:00: ",
    ],
)
def test_ways_of_writing_the_moment(messages, stamp):
    documents = messages(f"{stamp}Ada: At 9:30 - or later: fine\n{stamp}\u202a+44 7700 900123\u202c: Yes\n")
    assert documents["text"].tolist() == ["At 9:30 - or later: fine", "Yes"]
    assert documents["sender"].tolist() == ["Ada", "+44 7700 900123"]
    assert documents["date"].tolist() == [pd.Timestamp("2026-03-15 21:10")] * 2


LOCALES = (
    "en en_GB en_IN en_CA en_ZA en_AU de fr fr_CA es es_MX es_CO pt pt_PT it nl sv da nb fi pl cs sk hu ro bg hr sr ru "
    "uk el tr ar ar_EG he hi bn mr ta ur th vi id ms sw zh zh_TW zh_HK ja ko"
)


@pytest.mark.parametrize("locale", LOCALES.split())
def test_stamps_as_icu_writes_them(messages, locale):
    moments = [datetime.datetime(2025, 12, 14, 0, 5) + datetime.timedelta(hours=7 * n) for n in range(80)]
    for layout in ("{d,date,short}, {d,time,short} - ", "[{d,date,short} {d,time,medium}] "):
        stamp, plain = MessageFormat(layout, locale), MessageFormat("{d,date,yyyy-MM-dd HH:mm}", "en")
        documents = messages("".join(f"{stamp.format({'d': moment})}Ada: Hello\n" for moment in moments))
        assert documents["date"].tolist() == [pd.Timestamp(plain.format({"d": moment})) for moment in moments]


def test_the_order_of_day_and_month_is_settled_for_each_chat(read):
    def chat(*days):
        return "".join(f"{day}, 10:00 - Ada: Hello\n" for day in days)

    reading = read({"a.txt": chat("1/2/26", "1/14/26"), "b.txt": chat("11/01/26", "01/02/26")})
    days = reading.corpus.documents["date"].dt.strftime("%d %b").tolist()
    assert days == ["02 Jan", "14 Jan", "11 Jan", "01 Feb"]


def test_another_calendar_is_pointed_out(read):
    reading = read({"a.txt": "۱۴۰۴/۱۲/۲۴، ۲۱:۱۰ - سارا: سلام\n" * 2})
    assert "calendar" in reading.cautions[0]


@pytest.mark.parametrize(
    "notice",
    [
        "<Medien ausgeschlossen>",
        "<Без медиафайлов>",
        "<省略影音内容>",
        "null",
        "This message was deleted",
        "Ce message a été supprimé.",
        "Mensagem apagada",
        "Missed voice call",
        "IMG-20260315-WA0001.jpg (tiedosto liitetty)",
        "Rota.pdf (file attached)\nRota",
        "location: https://maps.google.com/?q=51.5,-0.1",
        "image omitted",
    ],
)
def test_what_nobody_wrote_is_left_out(messages, notice):
    assert messages(android(notice))["text"].tolist() == ["first", "last"]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("See you <This message was edited>", "See you"),
        ("\u200eIMG-20260315-WA0001.jpg (Datei angehängt)\nUnser Hafen", "Unser Hafen"),
        ("<Media omitted>\nOur harbour", "Our harbour"),
        ("POLL:\nWhere?\nOPTION: Quay (2 votes)\nOPTION: Park (1 vote)", "Where?\nQuay\nPark"),
        ("Ask @\u2068Bo\u2069", "Ask @Bo"),
        ("Plan:\n\nBo: maps\n16.3.2026 10:00 - boats\nthen tea", None),
        ("<sigh>", None),
        ("I <3 it -> a lot", None),
        ("Try example.com (very good)", None),
        ("I think this message was deleted", None),
        ("می\u200cروم", None),
    ],
)
def test_what_was_written_stays(messages, written, said):
    assert messages(android(written))["text"].tolist() == ["first", said or written, "last"]


def test_system_lines_are_no_messages(messages):
    lines = [
        "Messages and calls are end-to-end encrypted. Tap to learn more.",
        'Ada created group "Rome: May"',
        "Ada a modifié le sujet en « Rome : juin »",
        *["+44 7700 900123 joined using this group's invite link"] * 5,
        'Bo "Boats" Marsh: Hello',
    ]
    documents = messages("".join(f"15/03/2026, 21:10 - {line}\n" for line in lines))
    assert documents[["sender", "text"]].to_numpy().tolist() == [['Bo "Boats" Marsh', "Hello"]]


def test_an_iphone_zip_gives_messages_and_no_attachments(read, zipped, pdf):
    lines = [
        "@ Rome: ^Viestit ja puhelut ovat täysin salattuja.",
        "@ Ada: ^Ada lisäsi henkilön Bo",
        "@ ~\u202fBo: Hei\nkaikki ^<Tätä viestiä muokattiin>",
        "^@ Ada: ^kuva jätetty pois",
        "^@ Ada: Satama ^kuva jätetty pois",
        "^@ Ada: Laiva ^<liite: 00000003-PHOTO-2026.jpg>",
        "^@ Ada: Rota.pdf • ^2 sivua ^<liite: 00000004-Rota.pdf>",
        "^@ Ada: Rota.pdf • ^2 sivua ^dokumentti jätetty pois",
        "^@ Ada: ^<liite: 00000005-Cy.vcf>",
    ]
    chat = "\r\n".join(lines).replace("@", "[15.3.2026, 21.10.05]").replace("^", "\u200e")
    media = {"00000003-PHOTO-2026.jpg": b"\xff\xd8", "00000004-Rota.pdf": pdf(["Duties"]), "00000005-Cy.vcf": "BEGIN"}
    corpus = read({"Rome.zip": zipped({"_chat.txt": chat, **media})}).corpus
    assert corpus.documents["text"].tolist() == ["Hei\nkaikki", "Satama", "Laiva"]
    assert corpus.documents["sender"].tolist() == ["Bo", "Ada", "Ada"]
    assert corpus.skipped["reason"].str.contains("attachment of a chat").tolist() == [True] * 3


def test_a_chat_of_media_alone_is_refused(messages):
    with pytest.raises(InputError, match="no written messages"):
        messages("15/03/2026, 21:10 - Ada: <Media omitted>\n")


@pytest.mark.parametrize(
    "text",
    [
        "3/1/26, 9:10 PM - Walked to the quay.\n3/2/26, 9:10 PM - Note: buy bread.\n3/3/26, 9:10 PM - Rain.\n",
        "2026-03-01 21:10:05 - INFO: started\n2026-03-01 21:10:06 - INFO: stopped\n",
        "1/3/2026, 10:00 - Keynote: Boats\n1/3/2026, 11:00 - Panel: Nets\n2/3/2026, 9:00 - Talk: Tides\n"
        "2/3/2026, 12:00 - Lunch: Hall\n",
        "[00:01:05] Ada: Hello\n[00:01:09] Bo: Hello\n",
        "1.1 10:00 - Ada: Hello\n1.2 10:05 - Ada: Again\n",
    ],
)
def test_other_stamped_texts_are_no_chats(read, text):
    assert not any("WhatsApp" in note for note in read({"a.txt": text}).notes)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.from_regex(r"[a-mé我][a-m:,\- \n\[\]]{0,30}[a-m]", fullmatch=True), max_size=5))
def test_any_message_comes_back(messages, texts):
    assert messages(android(*texts))["text"].tolist() == ["first", *texts, "last"]
