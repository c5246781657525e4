from zipfile import ZipFile

import pandas as pd
import pytest

from lm.corpus.budget import Budget
from lm.corpus.content import Job, Text
from lm.corpus.dates import opening_date
from lm.corpus.formats.factiva import as_factiva
from lm.corpus.formats.letters import as_letters
from lm.corpus.formats.mail import is_mail
from lm.corpus.formats.nexis import as_nexis
from lm.corpus.formats.whatsapp import as_whatsapp
from lm.corpus.sources import ReadOptions
from lm.errors import InputError

TEXTS = [
    "The reading room is too cold in winter.",
    "I like the long opening hours.",
    "More desks near the windows would help.",
]
NEXIS = "".join(
    f"{n} of 3 DOCUMENTS\n\nThe Harbour Post\n\nMarch {n}, 2026\n\nBYLINE: A. Writer\n\nSECTION: NEWS\n\n"
    f"LENGTH: 8 words\n\n{text}\n\nLOAD-DATE: March {n + 1}, 2026\n\nLANGUAGE: ENGLISH\n\n"
    "PUBLICATION-TYPE: Newspaper\n\nCopyright 2026 Harbour Post\nAll Rights Reserved\n\n"
    for n, text in enumerate(TEXTS, 1)
)
# Lines that could pass for fields.
BODY = ["LONDON: The boats are in.", "TD Bank paid.", "IN THE END it rained.", "Copyright law is dull.", "We left."]
HEADLINE = "Boats come home to the harbour"


@pytest.fixture(scope="module", params=["txt", "docx", "rtf", "html", "pdf"])
def saved(request, read, zipped, pdf):
    """Read paragraphs as each kind of file."""

    def saved(lines):
        if request.param == "docx":
            body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
            space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
            page = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
            content = zipped({"word/document.xml": page})
        elif request.param == "rtf":
            body = "\\par\n".join(lines)
            content = "{\\rtf1\\ansi " + "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in body) + "}"
        elif request.param == "pdf":
            content = pdf(*(lines[start : start + 40] for start in range(0, len(lines), 40)))
        else:
            content = "<p>".join(["<html>", *lines]) if request.param == "html" else "\r\n\r\n".join(lines)
        return read({f"news.{request.param}": content}).corpus.documents

    return saved


def assert_articles(documents, count=2):
    assert [text.split() for text in documents["text"]] == [" ".join(BODY).split()] * count
    assert documents["name"].tolist() == [HEADLINE] * count
    assert documents["source"].tolist() == ["The Harbour Post"] * count
    assert documents["date"].tolist() == [pd.Timestamp("2026-03-01")] * count


def test_each_article_is_a_document_with_its_source_and_date(read, text_of):
    reading = read({"nexis.txt": NEXIS})
    documents = reading.corpus.documents
    assert documents["text"].tolist() == TEXTS and len(" ".join(TEXTS).split()) == 21
    assert documents["source"].tolist() == ["The Harbour Post"] * 3
    assert documents["date"].tolist() == list(pd.date_range("2026-03-01", periods=3))
    assert documents["name"].tolist() == ["nexis 1", "nexis 2", "nexis 3"] and documents["label"].isna().all()
    assert reading.notes[0].startswith("Read as a download from Nexis")
    assert text_of("nexis.txt", NEXIS, keep_layout=True) == NEXIS


@pytest.mark.parametrize(
    ("start", "date", "above", "below"),
    [
        ("1 of 2 DOCUMENTS", "March 1, 2026 Sunday 6:00 AM GMT", "LENGTH: 1,020 words", "LOAD-DATE: March 2, 2026"),
        ("Dokument 1 von 2", "Sonntag 1. März 2026", "LÄNGE: 20 Wörter", "UPDATE: 2. März 2026"),
        ("Document 1 de 2", "Dimanche 1er Mars 2026", "LONGUEUR: 20 mots", "DATE-CHARGEMENT: 2 mars 2026"),
        ("1 van 2 DOCUMENTEN", "1 maart 2026 zondag", "LENGTH: 20 woorden", "LANGUAGE: DUTCH"),
    ],
)
def test_classic_nexis(read, start, date, above, below):
    paragraphs = [
        f"       {start}",
        "       The Harbour Post",
        f"       {date}\n       Edition 1;\n       Scotland",
        HEADLINE.replace("home ", "home\n"),
        "BYLINE: A. Writer",
        above,
        "HIGHLIGHT: A summary of the article, which is so long that it runs on and on\nto a second line.",
        *BODY,
        "SUBJECT: BOATS (90%); HARBOURS (78%);\nRAIN (50%)",
        below,
        "       Copyright 2026 Harbour Newspapers\n       Limited\n       All Rights Reserved\n",
    ]
    cover = "Download Request: Selected Items: 1-2\nTime Of Request: Friday, March 20, 2026\n\nSource: All\n\n"
    documents = read({"a.TXT": cover + "\n\n".join(paragraphs * 2)}).corpus.documents
    assert_articles(documents)
    assert documents["author"].tolist() == ["A. Writer"] * 2


def test_classic_nexis_in_other_files(saved):
    above = ["1 of 2 DOCUMENTS", "The Harbour Post", "March 1, 2026", HEADLINE, "LENGTH: 20 words"]
    assert_articles(saved([*above, *BODY, "LANGUAGE: ENGLISH", "LOAD-DATE: March 2, 2026", "Copyright 2026 Post"] * 2))


def uni(date="March 1, 2026 Sunday", length="Length: 20 words", body="Body", end="End of Document"):
    above = [HEADLINE, "The Harbour Post", date, "Edition 1", "Copyright 2026 Harbour Post All Rights Reserved"]
    fields = ["Section: NEWS; Pg. 3", length, "Byline: A. Writer", "Highlight: In short", body]
    below = ["Graphic", "A boat.", "Classification", "Subject: BOATS (90%)", "Load-Date: March 2, 2026", end]
    return [*above, *fields, *BODY, *below]


COVER = [
    *["User Name: A Reader", "Date and Time: Friday, March 20, 2026", "Job Number: 1234", "Documents (60)"],
    *(line for n in range(1, 61) for line in (f"{n}. {HEADLINE}", "Client/Matter: -None-", "Search Terms: boats " * 3)),
]


@pytest.mark.parametrize(("cover", "count"), [([], 1), ([], 2), (COVER, 2)])
def test_nexis_uni(saved, cover, count):
    assert_articles(saved(cover + uni() * count), count)


@pytest.mark.parametrize(
    "words",
    [
        ("Sonntag 1. März 2026", "Länge: 20 Wörter", "Text", "Ende des Dokuments"),
        ("1 mars 2026 dimanche", "Longueur : 20 mots", "Corps", "Fin du document"),
        ("1 de marzo de 2026", "Length:\xa020 words", "Body", "End\xa0of\xa0Document"),
    ],
)
def test_nexis_uni_in_other_languages(read, words):
    assert_articles(read({"a.txt": "\n".join(uni(*words) * 2)}).corpus.documents)


def test_the_heads_of_a_pdfs_pages_are_no_text(read, pdf):
    lines = ["Page 1 of 2", HEADLINE, *uni()]
    cut = lines.index(BODY[2])
    assert_articles(read({"a.pdf": pdf(lines[:cut], ["Page 2 of 2", HEADLINE, *lines[cut:]])}).corpus.documents, 1)


def test_the_list_beside_single_articles_is_skipped(read, zipped):
    files = {"Files_doclist.txt": "\n".join(COVER), "a.txt": "\n".join(uni()), "b.txt": "\n".join(uni())}
    corpus = read({"Files.zip": zipped(files)}).corpus
    assert_articles(corpus.documents)
    assert "list of results" in corpus.skipped["reason"][0]


def test_articles_without_text_are_counted(read):
    assert "Left out 1 of 3 articles" in " ".join(read({"a.txt": NEXIS.replace(TEXTS[1], "")}).notes)
    with pytest.raises(InputError, match="full documents"):
        read({"a.txt": "1 of 1 DOCUMENT\n\nThe Post\n\nMarch 1, 2026\n\nLENGTH: 8 words\n"})


NUMBER = "Document HRBPST0020260301em310001a"
CODED = [
    *["SE News", f"HD {HEADLINE}", "BY By A. Writer", "WC 20 words", "PD 1 March 2026", "SN The Harbour Post"],
    *["SC HRBPST", "LA English", "CY Harbour Post Ltd", f"LP {BODY[0]}", f"TD {BODY[1]}", *BODY[2:]],
    *["CO hrb : Harbour Ltd", "NS gcat : General News |", "gtrans : Transport", "PUB Harbour Ltd", f"AN {NUMBER}"],
]
PLAIN = [
    *["News", HEADLINE, "By A. Writer", "1,020 words", "1 March 2026", "09:10", "The Harbour Post", "HRBPST", "3"],
    *["English", "Copyright 2026 Harbour Post.", "All Rights Reserved.", *BODY, NUMBER],
]
SUMMARY = ["Search Summary", "Text boats", "Date In the last year", "Timestamp 20 March 2026 9:10"]


@pytest.mark.parametrize("article", [CODED, PLAIN])
def test_factiva(saved, article):
    documents = saved([f"{HEADLINE}..........2", *article, *article, *SUMMARY])
    assert_articles(documents)
    assert documents[["author", "section"]].to_numpy().tolist() == [["A. Writer", "News"]] * 2


def test_factivas_table_of_codes_in_rtf(read):
    rows = [line.split(" ", 1) for line in [*CODED[:11], *CODED[-5:-3], *CODED[-2:]]]
    rows[10][1] = "\\par ".join(BODY[1:])
    table = "".join(f"\\trowd\\cellx900\\cellx9000\\intbl {code}\\cell {value}\\cell\\row\n" for code, value in rows)
    assert_articles(read({"a.rtf": f"{{\\rtf1\\ansi {table * 2}}}"}).corpus.documents)


def test_factivas_table_of_codes(read):
    paragraphs = "".join(f"<p>{line}</p>" for line in BODY[:2]), "".join(f"<p>{line}</p>" for line in BODY[2:])
    fields = {"HD": HEADLINE, "WC": "20 mots", "PD": "1 mars 2026", "SN": "The Harbour Post", "CY": "(c) Post"}
    fields |= {"<p>LP</p>": paragraphs[0], "<p>TD</p>": paragraphs[1], "ART": "un bateau", "RE": "<br>fra : France"}
    rows = "".join(
        f"<tr><td>{code}&nbsp;</td><td>{value}</td></tr>" for code, value in (fields | {"AN": NUMBER}).items()
    )
    page = f"<h1>Factiva</h1>{f'<table>{rows}</table>' * 2}<p>&copy; 2026 Factiva, Inc. Tous droits réservés."
    assert_articles(read({"a.html": page}).corpus.documents)


@pytest.mark.parametrize(
    ("length", "date", "word"),
    [
        ("1.020 Wörter", "1 März 2026", "Dokument"),
        ("20 слов", "1 марта 2026", "Документ"),
        ("20 語", "2026 年 3 月 1 日", "文書"),
    ],
)
def test_factiva_in_other_languages_and_across_pages(read, length, date, word):
    text = "\n".join(PLAIN * 2).replace("1,020 words", length).replace("1 March 2026", date).replace("Document", word)
    text = text.replace(BODY[2], f"Seite 1 von 2 © 2026 Factiva, Inc. Alle Rechte vorbehalten.\n{BODY[2]}")
    assert_articles(read({"a.txt": text}).corpus.documents)


def test_an_article_of_unknown_layout_is_pointed_out(read):
    reading = read({"a.txt": "\n".join([*PLAIN, "Something else", NUMBER])})
    assert reading.cautions[0].startswith("Left out 1 of the articles")


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Tuesday, March 3, 2020, Late Edition", "2020-03-03"),
        ("Dienstag 10.Dezember 2019", "2019-12-10"),
        ("mars 2020", "2020-03"),
        ("30 February 2020", None),
        ("Boats return in March 2020", None),
    ],
)
def test_the_date_that_opens_a_line(line, date):
    assert opening_date(line) == date


def is_known(text):
    layouts = (as_whatsapp, as_letters, as_nexis, as_factiva)
    return is_mail(text.encode()) or any(layout(Text(text), Job(ReadOptions(), Budget())) for layout in layouts)


@pytest.mark.parametrize(
    "text",
    [
        "A report\n\nMarch 1, 2026\n\nAll is well.\n\nEnd of Document\n",
        "Bericht\n\nAda\n\n1. März 2026\n\nText\n\nAlles gut.\n\nEnde des Dokuments\n",
        "An essay\nAda Finch\nMarch 1, 2026\nLength: 900 words\nBody\nBoats are good.",
        "Document 1 de 2\n\nLisez le texte.\n\nDocument 2 de 2\n\nRépondez.",
    ],
)
def test_other_texts_are_no_downloads(text):
    assert not is_known(text)


@pytest.mark.parametrize("name", ["novels", "shakespeare", "federalist"])
def test_books_are_neither_chats_nor_mail_nor_news(reference, name):
    with ZipFile(reference / f"{name}.zip") as books:
        assert [path for path in books.namelist() if is_known(books.read(path).decode(errors="replace"))] == []
