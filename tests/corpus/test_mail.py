import io
import mailbox
from email.message import EmailMessage

import pandas as pd
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from lm.errors import InputError

LETTER = """From: Ada <ada@example.org>
To: bo@example.org
Subject: Lunch
MIME-Version: 1.0
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: quoted-printable

The caf=C3=A9 by the har=
bour opens at noon.
"""
SAID = "The café by the harbour opens at noon."


def message(text=SAID, sender="Ada Finch <ada@example.org>", subject="Lunch", **content):
    made = EmailMessage()
    made["From"], made["Subject"], made["Date"] = sender, subject, "Mon, 02 Mar 2026 21:10:00 +0100"
    made.set_content(text, **content)
    return made


@pytest.fixture(scope="module")
def said(text_of):
    return lambda text, **content: text_of("a.eml", bytes(message(text, **content)))


@pytest.mark.parametrize("path", ["letter.eml", "letter.txt", "letter", "1.", "1700.M1P2.host:2,S"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_message_is_its_text_under_any_name(read, path, encoding):
    documents = read({path: LETTER.replace("\n", "\r\n").encode(encoding)}).corpus.documents
    assert documents[["text", "sender", "subject"]].to_numpy().tolist() == [[SAID, "Ada", "Lunch"]]
    assert documents["date"].isna().all() and documents["label"].isna().all()


def test_padded_lines_still_join(text_of):
    assert text_of("letter.eml", LETTER.replace("\n", "  \n")) == SAID


def test_it_can_be_read_as_written(text_of):
    assert text_of("letter.eml", LETTER, keep_layout=True) == LETTER


def test_headers_are_decoded_and_the_time_is_the_senders(read):
    made = message(sender='"Müller, Zoë" <z@example.org>', subject="Обед в гавани " * 6 + "!")
    row = read({"a.eml": bytes(made)}).corpus.documents.iloc[0]
    assert (row["sender"], row["subject"]) == ("Müller, Zoë", made["Subject"])
    assert row["date"] == pd.Timestamp("2026-03-02 21:10")
    raw = LETTER.replace("Ada <", "Zoë <").replace("Lunch", "Déjeuner")
    assert read({"a.eml": raw}).corpus.documents[["sender", "subject"]].to_numpy().tolist() == [["Zoë", "Déjeuner"]]


@pytest.mark.parametrize(
    ("text", "declared", "actual"),
    [
        ("It’s a café", "iso-8859-1", "cp1252"),
        ("Un café", "iso-8859-1", "utf-8"),
        ("Le garçon préfère le thé.", "us-ascii", "cp1252"),
        ("Le garçon préfère le thé.", "x-unknown", "cp1252"),
        ("Привет", "koi8-r", "koi8-r"),
        ("こんにちは", "iso-2022-jp", "iso-2022-jp"),
        ("朱镕基", "gb2312", "gbk"),
        ("안녕", "ks_c_5601-1987", "cp949"),
    ],
)
def test_charsets_as_programs_mean_them(text_of, text, declared, actual):
    head = f"From: a@example.org\nContent-Type: text/plain; charset={declared}\n\n"
    assert text_of("a.txt", head.encode() + text.encode(actual)) == text


def test_one_alternative_is_read_and_no_attachment(read, text_of):
    made = message(cte="base64")
    made.add_alternative(f"<p>{SAID}</p>", subtype="html")
    made.add_attachment("Minutes", filename="minutes.txt")
    made.add_attachment(message("An older letter"))
    reading = read({"a.eml": bytes(made)})
    assert reading.corpus.documents["text"].tolist() == [SAID]
    assert "Left out attachments: a.eml." in reading.notes
    assert text_of("a.eml", bytes(made), keep_quotes=True) == f"{SAID}\n\n\nAn older letter"
    stub = message("Please view this message in HTML.")
    stub.add_alternative(f"<p>{SAID}</p>", subtype="html")
    assert text_of("a.eml", bytes(stub)) == SAID


def test_text_on_both_sides_of_a_picture_is_read(text_of):
    made = message("Before[cid:image001.png@01D]")
    made.add_attachment(b"x", "image", "png", disposition="inline")
    made.add_attachment("After<https://example.org/>", disposition="inline")
    assert text_of("a.eml", bytes(made)) == "Before\n\nAfter"


def test_a_body_may_have_a_file_name_and_an_endless_header(said, text_of):
    assert said(SAID, disposition="inline", filename="msg.txt") == SAID
    assert text_of("a.eml", LETTER.replace("utf-8", f'utf-8; x="{";" * 1_000_000}')) == SAID


def test_flowed_lines_are_joined(said):
    assert said("图书 \n馆 and  \nmore", params={"format": "flowed", "delsp": "yes"}) == "图书馆 and more"


@pytest.mark.parametrize(
    "rest",
    [
        "On Mon, 2 Mar 2026 at 09:10, Bo <bo@example.org> wrote:\n> Lunch?\n>\n>> Earlier",
        "On Mon, Mar 2, 2026 at 9:10 AM Bo Marsh <\nbo@example.org> wrote:\n\n> Lunch?",
        "On Mon, Mar 2, 2026 at 9:10 AM Bo Marsh <bo@example.org\n> wrote:\n\n> Lunch?",
        "Le lun. 2 mars 2026 à 09:10, Bo <bo@example.org> a\nécrit :\n\n> Midi ?",
        "Am 02.03.26 um 09:10 schrieb Bo Marsh:\n> Mittag?",
        "пн, 2 мар. 2026 г. в 09:10, Bo <bo@example.org>:\n\n> Обед?",
        "2026年3月2日(月) 9:10 Bo <bo@example.org>:\n> 昼?",
        "Bo Marsh wrote:\n> Lunch?",
        "Sent from my iPhone\n\n> On 2 Mar 2026, at 09:10, Bo wrote:\n> \n> Lunch?",
        "On Monday, 2 March 2026 at 09:10:00 GMT, Bo <bo@example.org> wrote:\n\nLunch?",
        "-----Original Message-----\nFrom: Bo\nSent: Monday\nSubject: Lunch\n\nLunch?",
        "________________________________\nVon: Bo\nGesendet: Montag\nAn: Ada\nBetreff: Mittag\n\nMittag?",
        "*De :* Bo <bo@example.org>\n*Envoyé :* lundi\n*À :* Ada\n*Objet :* Midi\n\nMidi ?",
        "---------- Forwarded message ---------\nFrom: Bo <bo@example.org>\nSubject: Lunch\n\nLunch?",
        "--- Alkuperäinen viesti ---\nFrom: Cy [mailto:cy@example.org] On\nBehalf Of Bo\nSent: Monday\n\nLunch?",
        "Begin forwarded message:\n\n> From: Bo\n> Lunch?",
        "-- \nAda Finch\nWe are such stuff as dreams are made on.",
        "--\nAda Finch, Harbour Library\n\nBo wrote:\n> Lunch?",
        "Dr Ada Finch\nHarbour Library\nTel. +44 20 7946 0958",
        "This e-mail is confidential. If you are not the intended recipient, delete it.",
        "_______________\nBoats mailing list\nhttps://example.org/boats",
    ],
)
def test_only_what_the_sender_said_is_text(read, text_of, rest):
    source = bytes(message(f"{SAID}\n\n{rest}"))
    reading = read({"a.eml": source})
    assert reading.corpus.documents["text"].tolist() == [SAID]
    assert any(note.startswith(("Left out quoted", "Left out signatures")) for note in reading.notes)
    assert text_of("a.eml", source, keep_quotes=True) == f"{SAID}\n\n{rest}"


def test_answers_between_and_below_quotations_stay(said):
    assert said("Bo wrote:\n> When?\nAt noon:\n> Where?\n\nThe quay.") == "At noon:\n\nThe quay."
    assert said("3 May 2026 at 10:00\nBo wrote:\n> When?") == "3 May 2026 at 10:00"


@pytest.mark.parametrize(
    "text",
    [
        "On 3 March 1950, Orwell wrote:\n\nThe clocks were striking.",
        "Our train:\nFrom: York\nTo: Leeds\nDate: Monday\n\nDo come.",
        "One point.\n--\nAnd here is another point to make.",
        "We had\n>50 people\n\nBest wishes,\nAda Finch",
        "Thanks,\nAda\n\nPS You can ring me on 020 7946 0958 tonight.",
        "Sent from my desk, the parcel came back.",
        "The original message was lost.\nKeep this confidential.",
    ],
)
def test_what_only_looks_quoted_stays(said, text):
    assert said(text) == text


@pytest.mark.parametrize(
    "rest",
    [
        '<div class="gmail_quote"><div class="gmail_attr">On 2 Mar 2026 at 09:10, Bo &lt;bo@example.org&gt; wrote:<br>'
        '</div><blockquote class="gmail_quote">Lunch?</blockquote></div>',
        '<div class="moz-cite-prefix">Bo schrieb:</div><blockquote type="cite">Mittag?</blockquote>',
        '<hr><div id="divRplyFwdMsg"><b>From:</b> Bo<br><b>Sent:</b> Monday<br><b>Subject:</b> Lunch</div><p>Lunch?',
        '<span>-- </span><br><div class="gmail_signature">Ada reads a great many books.</div>',
        '<div id="Signature">Harbour Library</div><div style="display: none">Preview</div>',
    ],
)
def test_html_alone(said, text_of, rest):
    page = f"<style>p {{}}</style><div>The caf&eacute; by the <b>har</b>bour opens at noon.</div>{rest}"
    assert said(page, subtype="html") == SAID
    assert len(text_of("a.eml", bytes(message(page, subtype="html")), keep_quotes=True)) > len(SAID)


def test_html_that_the_sender_set_off_stays(said):
    assert said('<div id="Signature">Hello</div><blockquote>A verse</blockquote>', subtype="html") == "Hello\n\nA verse"


@pytest.mark.parametrize("path", ["All mail.mbox", "Inbox", "Inbox.mbox/mbox", "2026-March.txt"])
def test_a_mailbox_has_a_document_for_each_message(read, tmp_path, path):
    texts = ["One\n\nFrom here we walk.", "Привет", "Un café"]
    box = mailbox.mbox(tmp_path / "box")
    for text, charset in zip(texts, ["utf-8", "koi8-r", "latin-1"], strict=True):
        box.add(message(text, charset=charset, cte="8bit"))
    deleted, forwarded = message("Gone"), message("> Only a quotation")
    deleted["X-Mozilla-Status"] = "0009"
    box.add(deleted), box.add(forwarded), box.close()
    indexes = {"Inbox.msf": "// <!-- <mdb:mork", "Inbox.mbox/table_of_contents": "abc"}
    reading = read({path: (tmp_path / "box").read_bytes(), **indexes})
    assert reading.corpus.documents["text"].tolist() == texts
    assert sum("deleted in Thunderbird" in note or "no words of the" in note for note in reading.notes) == 2


def test_gmails_labels_are_a_column(read):
    box = "".join(
        f"From 17@xxx Mon Mar 02 20:10:00 +0000 2026\nX-Gmail-Labels: {label}\n{LETTER}\n" for label in ("Sent", "Spam")
    )
    assert read({"a.mbox": box.replace("\n", "\r\n")}).corpus.documents["folders"].tolist() == ["Sent", "Spam"]


def test_apples_emlx_ends_before_its_properties(text_of):
    assert text_of("1.emlx", f"{len(LETTER)}      \n{LETTER}<?xml?><plist><key>flags</key></plist>") == SAID


def test_messages_that_outlook_saved_as_text(read):
    head = "From:\t{}\nSent:\tMonday, March 2, 2026 9:10 PM\nTo:\tCy\nSubject:\tRE: Lunch\nAttachments:\ta.png\n\n"
    quoted = "From: Cy\nSent: Sunday, March 1, 2026 8:00 AM\nTo: Ada\nSubject: Lunch\n\nLunch?\n\n"
    saved = f"{head.format('Ada <ada@example.org>')}{SAID}\n\n{quoted}{head.format('Marsh, Bo')}Good.\n"
    documents = read({"a.txt": saved.encode("cp1252")}).corpus.documents
    assert documents[["sender", "text"]].to_numpy().tolist() == [["Ada", SAID], ["Marsh, Bo", "Good."]]
    assert documents["date"].tolist() == [pd.Timestamp("2026-03-02 21:10")] * 2
    assert read({"a.txt": saved.replace("\t", " ").partition("From: Marsh")[0]}).corpus.documents["text"][0] == SAID


def test_a_message_that_thunderbird_saved_as_text(text_of):
    assert text_of("a.txt", f"Betreff:\nMittag\nVon:\nAda <a@example.org>\nDatum:\n15.03.26, 09:10\n\n{SAID}") == SAID


def test_a_story_in_letters_loses_none(read):
    story = "".join(f"From: {name}@example.org\nTo: Cy\nSubject: Re: Tea\n\nI am {name}.\n\n" for name in "abc")
    assert read({"a.txt": story}).corpus.documents["text"].tolist() == ["I am a.", "I am b.", "I am c."]


@pytest.mark.parametrize(
    "text", ["From: the Head\nTo: all staff\nSubject: Bells\n\nRing them.", "From dawn at 5:30\nNote: we walked."]
)
def test_a_memo_is_no_mail(read, text):
    assert not any("e-mail" in note for note in read({"a.txt": text}).notes)


def test_outlooks_own_files_are_refused_with_a_way_out(read):
    # An old workbook has the same container as a message, with another name for its stream.
    book, sink = xlwt.Workbook(), io.BytesIO()
    book.add_sheet("a"), book.save(sink)
    old, new = (
        name.encode("utf-16-le").ljust(64, b"\0") + bytes([2 * len(name) + 2])
        for name in ("Workbook", "__properties_version1.0")
    )
    for path, content in {"a.msg": sink.getvalue().replace(old, new), "a.pst": b"!BDN" + bytes(600)}.items():
        with pytest.raises(InputError, match="Save As, Text Only"):
            read({path: content})


def test_one_bad_message_does_not_lose_the_mailbox(read):
    nested = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(1_100))
    box = "".join(f"From - Mon Mar 02 20:10:00 2026\n{each}\n" for each in (f"From: a\n{nested}", LETTER))
    reading = read({"Inbox": box})
    assert reading.corpus.documents["text"].tolist() == [SAID] and "nested" in reading.cautions[0]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.from_regex(r"[a-zéж我][a-zéж我 ,.=\n]{0,200}[a-z]", fullmatch=True),
    st.sampled_from(["8bit", "base64", "quoted-printable"]),
)
def test_any_words_come_back(said, text, cte):
    assert said(text, cte=cte).split() == text.split()
