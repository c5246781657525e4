"""What a file holds once, or leaves out, counts each time that it is written out."""

import json

import pytest

import lm
from lm import limits
from lm.corpus.budget import Budget
from lm.corpus.content import Job
from lm.corpus.formats.docx import read_docx
from lm.corpus.formats.epub import read_epub
from lm.corpus.formats.opendocument import read_odt
from lm.corpus.sources import ReadOptions
from tests.corpus.workbooks import LONG, column, xls, xlsx

pytestmark = pytest.mark.usefixtures("small_limits")


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("xlsx", xlsx(column(*[LONG] * 20))),
        ("xls", xls(column(*[LONG] * 20))),
        ("json", json.dumps({LONG: ["a b"] * 19, "b": ["c d"]})),
        ("json", json.dumps({LONG: [{"text": "a b"}] * 19, "b": [{"text": "c d"}]})),
    ],
    ids=["xlsx", "xls", "labels", "groups"],
)
def test_files_that_each_repeat_less_than_the_limit_add_up(read, kind, content):
    corpus = read({f"a.{kind}": content, f"b.{kind}": content}).corpus
    assert len(corpus) == 20
    assert "repeated counts each time" in corpus.skipped["reason"].item()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "a.csv",
            "text," + ",".join(f"c{n}" for n in range(4_000)) + "\n" + "a," * 4_000 + "\na b" * 40,
            "Empty cells",
        ),
        ("a.json", json.dumps([["text", *range(4_000)], list(range(4_001)), *[["a b"]] * 40]), "Empty cells"),
        ("a.json", json.dumps([{"text": "a", LONG: {"a": 1}}]), "longer than 10,000"),
    ],
    ids=["csv", "json", "names"],
)
def test_tables_that_grow_as_they_are_filled_out(read, name, content, cause):
    with pytest.raises(lm.InputError, match=cause):
        read({name: content})


@pytest.mark.parametrize("heading", ["name", "label", "about"])
@pytest.mark.parametrize("split", ["line", "parts"])
def test_splitting_counts_what_each_piece_repeats(read, heading, split):
    def pieces(count):
        table = f'text,{heading}\n"' + "word\n" * count + f'",{LONG}\n'
        return len(read({"a.csv": table}, split=split, parts=count, text_column="text").corpus)

    assert pieces(15) == 15
    with pytest.raises(lm.InputError, match=r"limit of 0\.001 GB.* repeats its document's name"):
        pieces(40)


def test_blank_lines_are_counted_before_they_are_split(read):
    assert len(read({"a.txt": "a\n\n\n" * 50}, split="line").corpus) == 50
    with pytest.raises(lm.InputError, match="limit of 50"):
        read({"a.txt": "a" + "\n" * 1_000 + "b"}, split="line")


def test_documents_repeat_nothing(zipped):
    styles = '<pStyle val="Heading1"/>' * 50
    docx = zipped({"word/document.xml": f"<a><p><pPr>{styles}</pPr><t>one</t></p></a>"})
    odt = zipped({"content.xml": f'<a><body>{"<h>" * 50}one<s c="2000000000"/>{"</h>" * 50}</body></a>'})
    items = "".join(
        f'<item id="{n}" href="{"./" * n}a.html" media-type="html"/><itemref idref="{n}"/>' for n in range(9)
    )
    index = '<a><rootfile full-path="book"/></a>'
    epub = zipped({"META-INF/container.xml": index, "book": f"<a>{items}</a>", "a.html": "<h1>one</h1>"})
    for reader, data in (read_docx, docx), (read_odt, odt), (read_epub, epub):
        (text,) = reader(data, Job(ReadOptions(), Budget()))
        assert (text.text, text.headings) == ("one", ("one",))


@pytest.mark.parametrize("path", [f"{LONG}.csv", f"{LONG}/a.csv"], ids=["file", "folder"])
def test_a_name_counts_for_each_row(read, path):
    assert len(read({path: "text\n" + "a b\n" * 30}).corpus) == 30
    with pytest.raises(lm.InputError, match="Names of files"):
        read({path: "text\n" + "a b\n" * 40})


def test_a_name_counts_for_each_speech_and_each_member(read, zipped):
    with pytest.raises(lm.InputError, match="Names of files"):
        read({f"{LONG}.xml": f"<TEI>{'<sp><speaker>A</speaker><l>a b</l></sp>' * 40}</TEI>"}, split="speaker")
    with pytest.raises(lm.InputError, match="Names of files"):
        read({f"{LONG * 2}.zip": zipped({f"{n}.txt": "a" for n in range(19)})})


def ragged(width, mark="c"):
    return "text," + ",".join(f"{mark}{n}" for n in range(width)) + "\na b" + ",1" * width + "\na b,1" * 19


def test_the_empty_cells_of_ragged_tables_add_up(read):
    options = {"text_column": "text", "label_column": ""}
    corpus = read({"a.csv": ragged(3_500), "b.csv": ragged(3_500)}, **options).corpus
    assert len(corpus) == 20
    assert "Empty cells" in corpus.skipped["reason"].item()


def test_tables_with_different_columns_fill_each_other_out(read, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 1_000)
    with pytest.raises(lm.InputError, match="different columns"):
        read({f"{mark}.csv": ragged(40, mark) for mark in "abcdefghijklmnop"})
