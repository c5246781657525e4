"""Markup, office files, PDF and subtitles, and what is cleaned from them."""

import re

import pytest

import lm

TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Catalogue</title></teiHeader>'
    "<text><body>{}</body></text></TEI>"
)
SPEECH = "<sp><speaker>MILLER</speaker><stage>Exit</stage><l>Bring the lantern</l></sp>"


def words(text):
    return re.findall(r"[^\W\d_]+", text)


def test_html(text_of):
    page = """<html><head><title>Tab</title><style>p {}</style><script/></head><body><nav>Menu</nav><h1>Caf&eacute;</h1>
    <p>One <b>bo</b>ld<!-- no -->
    word<br>next<table><tr><td>a<td>b</table><pre>x\ny</pre></body></html><p>late"""
    assert text_of("a.HTML", page) == "Café\n\nOne bold word\nnext\n\na b\n\nx\ny\n\nlate"


def test_markdown(text_of):
    source = "---\ntitle: Hidden\n---\n# Top\n\nA *b*old [link](http://a.example)\nline\n\n- one\n- two"
    assert text_of("a.md", source) == "Top\n\nA bold link\nline\n\none\ntwo"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_xml(text_of, encoding):
    body = "<a><to>Zoé</to><from>Al</from><body>un<i>ti</i>l &amp; caf&eacute; &me;<![CDATA[ <b>]]></body></a>"
    source = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE a [<!ENTITY me "I">]>{body}'
    assert text_of("a.xml", source.encode(encoding)) == "Zoé\nAl\nuntil & café I <b>"


def test_tei_drama(text_of):
    assert text_of("a.xml", TEI.format(SPEECH)) == "Bring the lantern"
    kept = text_of("a.xml", TEI.format(SPEECH), speakers="keep", directions="keep", keep_tei_header=True)
    assert words(kept) == ["Catalogue", "MILLER", "Exit", "Bring", "the", "lantern"]


def test_tei_editorial_markup(text_of):
    body = """<p>The <choice><sic>teh</sic><corr>old</corr></choice> har-
    <lb break="no"/>bour <del>not</del><fw>12</fw><w>lies</w><w>still</w></p>"""
    assert words(text_of("a.xml", TEI.format(body))) == ["The", "old", "harbour", "lies", "still"]


def test_a_tei_corpus_is_many_documents(read):
    edition = "<TEI><teiHeader><titleStmt><title>{0}</title></titleStmt></teiHeader><text><p>by {0}</p></text></TEI>"
    documents = read({"a.xml": f"<teiCorpus>{edition.format('A')}{edition.format('B')}</teiCorpus>"}).corpus.documents
    assert documents[["name", "text"]].to_numpy().tolist() == [["A", "by A"], ["B", "by B"]]


def test_docx(text_of, zipped):
    body = """<p><r><t>Har</t></r>\n<r><t>bour</t><tab/><t>lights</t></r><del><r><delText>gone</delText></r></del>
    <ins><r><t> shine</t></r></ins><r><instrText>PAGE</instrText></r></p>
    <tbl><tc><p><r><t>cell</t></r></p></tc></tbl>"""
    parts = {"word/document.xml": f"<document>{body}</document>", "word/footnotes.xml": "<f><p><t>note</t></p></f>"}
    assert text_of("a.docx", zipped(parts)) == "Harbour lights shine\n\ncell\n\nnote"


def test_odt(text_of, zipped):
    note = "<note><note-citation>1</note-citation><note-body><p>note</p></note-body></note>"
    content = f"<d><body><h>Top</h><p>a<s/>b{note} c<annotation><p>remark</p></annotation></p></body></d>"
    assert text_of("a.odt", zipped({"content.xml": content})) == "Top\n\na b c\n\nnote"


@pytest.mark.parametrize("name", ["a.rtf", "a.txt"])
def test_rtf(text_of, name):
    source = r"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0 Arial;}}\'ec\'e8\'f0\par \u-10179?\u-8704?}"
    assert text_of(name, source) == "мир\n😀"


def test_epub_follows_its_spine(text_of, zipped):
    item = '<item id="{0}" href="{0}%201.html" media-type="application/xhtml+xml"/>'
    book = {
        "META-INF/container.xml": '<c><rootfile full-path="b/i.opf"/></c>',
        "b/i.opf": f'<p>{item.format("a")}{item.format("z")}<itemref idref="z"/><itemref idref="a"/></p>',
        "b/a 1.html": "<p>last</p>",
        "b/z 1.html": "<html><head><title/></head><body><p>first</p></body></html>",
    }
    assert text_of("a.epub", zipped(book)) == "first\n\nlast"


def test_pdf_hyphens_and_ligatures(text_of, pdf):
    data = pdf(["in the har-", "bour a ~sh, well-", "known and well-known, Anglo-", "Saxon"])
    assert text_of("a.pdf", data) == "in the harbour a fish, well-known and well-known, Anglo-Saxon"
    assert "har-\nbour" in text_of("a.pdf", data, keep_hyphens=True)


def test_pdf_running_heads_and_blank_pages(read, text_of, pdf):
    data = pdf(*[["My Book", f"on {word}", "and " + word, str(n)] for n, word in enumerate("abcde")], [])
    reading = read({"a.pdf": data})
    assert reading.corpus.documents["text"].item().split("\n")[:3] == ["on a", "and a", "on b"]
    assert "no text on 1 of 6 pages" in reading.notes[0]
    assert text_of("a.pdf", data, keep_page_numbers=True).count("My Book") == 5


def test_subtitles(text_of):
    srt = "1\n00:00:01,000 --> 00:00:02,000\n<i>Good</i>\nnight\n\n2\n0:00:03.5 --> 0:00:04.5\n{\\an8}1984\n"
    vtt = "WEBVTT\n\none\n00:01.000 --> 00:02.000 line:0\n<v Al>Good <00:01.500>night\n\nNOTE x\ny\n\ntwo\n"
    assert text_of("a.srt", srt) == text_of("a.vtt", vtt + "00:03.000 --> 00:04.000\n1984") == "Good night\n1984"


@pytest.mark.parametrize(
    ("header", "footer"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***", "*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***"),
        ("***START OF THIS PROJECT GUTENBERG EBOOK A\nB***\n\nProduced by Al", "End of Project Gutenberg's Tides"),
        ("*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*", "End of the Project Gutenberg Etext"),
    ],
)
def test_gutenberg_header_and_licence(text_of, header, footer):
    book = f"Project Gutenberg's Tides\n\n{header}\n\nThe tide rose.\n\n{footer}\n\nLicence"
    assert text_of("a.txt", book) == "The tide rose."
    assert text_of("a.txt", book, keep_gutenberg=True) == book


def test_a_mention_of_gutenberg_is_left_alone(text_of):
    essay = "Project Gutenberg began in 1971.\nThe start of the Project Gutenberg story.\nEnd of Project Gutenberg? No."
    assert text_of("a.txt", essay) == essay


def test_addresses_mentions_and_digits_on_request(read, text_of):
    tweet = "@zoé @al see https://a.example/x?y=1, www.b.example or al@c.example ४2"
    assert text_of("a.txt", tweet) == tweet
    reading = read({"a.txt": tweet}, drop_urls=True, drop_mentions=True, drop_digits=True)
    assert reading.corpus.documents["text"].item().split() == ["see", ",", "or", "al@c.example"]
    assert len(reading.notes) == 3


def read_words(path):
    return words(lm.read(path).documents["text"].item())


@pytest.mark.parametrize("name", ["emma.html", "emma.pdf"])
def test_emma_three_ways(reference, name):
    plain = read_words(reference / "formats" / "gutenberg-emma-utf8.txt")
    other = read_words(reference / "formats" / name)
    assert len(other) == pytest.approx(len(plain), rel=0.02)
    assert "Gutenberg" not in plain + other


def test_macbeths_spoken_words(reference):
    path = reference / "formats" / "macbeth-tei.xml"
    assert len(read_words(path)) == pytest.approx(16_850, rel=0.01)
    scenes = lm.read(path, split="scene").documents
    assert (len(scenes), scenes["name"][0]) == (28, "macbeth-tei 1.1")


@pytest.mark.parametrize("kind", ["docx", "epub", "odt", "pdf", "rtf"])
def test_agreement_with_textract(reference, kind):
    theirs = words((reference / "formats" / f"textract-{kind}.expected.txt").read_text("utf-8"))
    assert "".join(read_words(reference / "formats" / f"textract-{kind}.{kind}")) == "".join(theirs)


@pytest.mark.parametrize(
    "pair", [("french-utf8.txt", "french-windows-1252.txt"), ("subtitles-utf-8.srt", "subtitles-windows-1252.srt")]
)
def test_real_files_in_two_encodings(reference, pair):
    assert read_words(reference / "formats" / pair[0]) == read_words(reference / "formats" / pair[1])


def test_only_the_scan_is_skipped(reference):
    assert lm.read(reference / "formats").skipped["name"].tolist() == ["formats/scanned.pdf"]
