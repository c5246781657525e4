"""A file is read as what it is, whatever its name."""

import bz2
import gzip
import io
import lzma
import tarfile
from pathlib import Path

import pytest
from PIL import Image

import lm
from lm.corpus.formats.kinds import kind_of
from lm.corpus.reading import typed_text
from lm.corpus.sources import Source
from tests.corpus.workbooks import column, ods, ods_cell, ods_row, xls, xlsx

AWKWARD = Path(__file__).with_name("awkward")
TEXT = "The mill turns."
NAMES = ["a", "a.txt", "a.csv", "a.doc", "a.docx", "a.xls", "a.pdf", "a.zip", "a.gz", "a.html", "a.png"]
MAIL = "Received: by b\n\tfor c\nFrom: a@b.example\nTo: c@b.example\nSubject: mill\n\nwords"


def ole(stream):
    """An old Office file with one stream, which starts as a workbook's does."""
    data, name = xls(column(TEXT)), f"{stream}\0".encode("utf-16-le")
    entry = data.index("Workbook".encode("utf-16-le"))
    return data[:entry] + name.ljust(64, b"\0") + bytes([len(name)]) + data[entry + 65 :]


def tarred(text):
    sink, info = io.BytesIO(), tarfile.TarInfo("a.txt")
    info.size = len(text)
    with tarfile.open(fileobj=sink, mode="w") as archive:
        archive.addfile(info, io.BytesIO(text))
    return sink.getvalue()


def test_a_page_named_xls_is_a_table():
    assert lm.read(AWKWARD / "really_html.xls").documents[["label", "text"]].to_numpy().tolist() == [
        ["a", "Some text here."]
    ]


def test_a_docx_named_doc():
    path = AWKWARD / "really_docx.doc"
    assert lm.read(path).documents["text"].item() == typed_text(Source("stop.txt", path.read_bytes())) == TEXT


@pytest.mark.parametrize("name", NAMES)
def test_documents_and_archives_under_any_name(text_of, zipped, pdf, tmp_path, name):
    book = '<a><item id="a" href="a.html" media-type="application/xhtml+xml"/><itemref idref="a"/></a>'
    for data in [
        (AWKWARD / "really_docx.doc").read_bytes(),
        zipped({"META-INF/container.xml": '<a><rootfile full-path="b"/></a>', "b": book, "a.html": TEXT}),
        xlsx(column(TEXT)),
        xls(column(TEXT)),
        ods(ods_row(ods_cell("text")) + ods_row(ods_cell(TEXT))),
        pdf([TEXT]),
        rb"{\rtf1 The mill turns.}",
        zipped({"a.txt": TEXT}),
        gzip.compress(tarred(TEXT.encode())),
    ]:
        (tmp_path / name).write_bytes(data)
        assert text_of(name, data) == text_of("b.zip", zipped({name: data})) == TEXT
        assert lm.read(tmp_path).documents["text"].item() == TEXT


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, tarred, bytes])
@pytest.mark.parametrize("name", ["a.txt", "a.txt.gz"])
def test_packed_or_not(text_of, name, pack):
    assert text_of(name, pack(TEXT.encode())) == TEXT


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xls", f"label\ttext\r\na\t{TEXT}\r\n"),
        ("a.xls", f"label\ttext\r\na\t{TEXT}\r\n".encode("utf-16")),
        ("a.xlsx", f"label,text\na,{TEXT}\n"),
        ("a.txt", f'"label";"text"\na;{TEXT}\n'),
        ("a.csv.gz", f"label,text\na,{TEXT}\n"),
        ("a.csv", f'[\n  {{"text": "{TEXT}"}}\n]\n'),
        ("a.txt", f"<!-- saved -->\n<!DOCTYPE html><p>{TEXT}"),
        ("a.txt", f"1\r\n00:00:01,000 --> 00:00:02,000\r\n{TEXT}\r\n"),
        ("a.txt", f"<TEI><teiHeader>Record</teiHeader><text>{TEXT}</text></TEI>"),
        ("a.doc", TEXT),
        ("a.rtf", TEXT),
        ("a.doc", f"<p>{TEXT}</p>"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_text_formats_under_other_names(text_of, name, content):
    assert text_of(name, content) == TEXT


def test_single_file_web_pages(text_of):
    def archive(*pages):
        start = "--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        parts = "".join(f"{start}{page}\n" for page in pages)
        return f'MIME-Version: 1.0\nContent-Type: multipart/related;\n boundary="b"\n\n{parts}--b--\n'

    assert text_of("a.doc", archive("<p>caf=C3=A9 op=\nen", "<p>footer")) == "café open"
    frames = (
        '<html xmlns:x=3D"urn:schemas-microsoft-com:office:excel"><frameset><frame name=3D"frSheet"></frameset></html>'
    )
    tabs = '<html><table><tr><td><a target="frSheet">Sheet1</a></table></html>'
    sheet = f"<html><body><table x:str><tr><td>text<tr><td>{TEXT}</table></body></html>"
    assert text_of("a.xls", archive(frames, sheet, tabs)) == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "BMW made it.",
        "MZ was here.",
        "PK and the rest\x0c",
        "GIF89a is a format.",
        "ID3 tags\n",
        "From the start: at 10:30 we left.\nNote: it rained.",
        "From: the editor\nDate: today\n\nDear all",
        "<laughs> Well, yes.",
        '{"Sing": she said} and left.',
        "[Enter MILLER]",
        "Name, title, year: all were lost.\nSo it goes.",
        "1\nIt was 00:00:01,000 or so.",
    ],
)
def test_prose_stays_prose(text_of, text):
    assert text_of("a.txt", text) == text_of("a", text) == text


def test_markup_in_a_txt_file_can_be_kept(text_of):
    assert text_of("a.txt", "<html>a</html>", keep_layout=True) == "<html>a</html>"


def test_kinds_that_are_told_by_their_content(zipped):
    for kind, data in {
        "pptx": zipped({"ppt/presentation.xml": "<a/>", "ppt/embeddings/xl/workbook.xml": ""}),
        "odt": zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
        "doc": ole("WordDocument").replace(b"\0\6\5\0\xbb\x0d\xcc\x07", b"\0\6\5\0\0\0\0\0"),
        "parquet": b"PAR1\x15\4\x15\0" + bytes(50) + b"PAR1",
        "eml": MAIL.encode(),
        "mbox": f"From a@b.example Mon Jan  1 10:00:00 2024\n{MAIL}".encode(),
        "json": b"window.YTD.tweets.part0 = []",
        "txt": b'<?xml version="1.0"?>\n<text>\nmills\tNNS\tmill\n</text>',
    }.items():
        assert kind_of("a.txt", data) == kind


@pytest.mark.parametrize("form", ["png", "jpeg", "gif", "bmp", "tiff", "webp"])
def test_a_picture_is_called_a_picture(read, form):
    sink = io.BytesIO()
    Image.new("RGB", (8, 8)).save(sink, form)
    with pytest.raises(lm.InputError, match="It is a picture"):
        read({"a.txt": sink.getvalue()})


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx", "a.txt"])
def test_what_is_locked_is_called_so(read, zipped, name):
    manifest = "<manifest><file-entry><encryption-data/></file-entry></manifest>"
    # The byte of a Word file that has the mark for a password is odd in this one.
    for data in ole("EncryptedPackage"), ole("WordDocument"), zipped({"META-INF/manifest.xml": manifest}):
        with pytest.raises(lm.InputError, match="locked with a password"):
            read({name: data})


@pytest.mark.parametrize("name", ["a.pdf", "a.xlsx"])
def test_a_failed_download_is_a_caution(read, name):
    assert "download may have failed" in read({name: "<!DOCTYPE html><p>Please sign in"}).cautions[0]


def test_the_parts_of_an_unknown_document_are_not_documents(read, zipped):
    with pytest.raises(lm.InputError, match="does not read"):
        read({"a.vsdx": zipped({"[Content_Types].xml": "<a/>", "visio/page.xml": "<a>words</a>"})})
