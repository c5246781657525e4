"""Limits count unpacked size, and are named when they are met."""

import gzip
import io
import json
import re
import struct
import subprocess
import sys
import tracemalloc
from zipfile import ZipFile

import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import lm
from lm import limits, progress
from lm.corpus.budget import Budget
from lm.corpus.content import Job
from lm.corpus.formats import records, sheet_sizes, sheets
from lm.corpus.formats.docx import read_docx
from lm.corpus.formats.epub import read_epub
from lm.corpus.formats.opendocument import read_odt
from lm.corpus.sources import ReadOptions

LARGE = b"a " * 5_000_000
LONG = "word " * 5_999 + "words"


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "CORPUS_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 20)
    monkeypatch.setattr(limits, "TABLE_ROWS", 50)


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.odt", "a.epub", "a.xlsx", "a.txt.gz", "nested.zip"])
def test_what_expands_too_far_is_refused_unread(read, zipped, name):
    data = gzip.compress(LARGE, 1) if name.endswith("gz") else zipped({"word/document.xml": LARGE})
    if name == "nested.zip":
        data = zipped({f"{n}.zip": zipped({"a.txt": LARGE[:600_000]}) for n in range(15)})
    read({name: b"load the reader first", "b.txt": "words"})
    tracemalloc.start()
    corpus = read({name: data, "b.txt": "words"}).corpus
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(corpus) == 1
    assert "limit of 0.001 GB" in corpus.skipped["reason"].item()
    assert peak < len(LARGE) / 2


def test_a_zip_that_understates_its_size(read, zipped):
    data = zipped({"a.txt": LARGE}).replace(len(LARGE).to_bytes(4, "little"), (100).to_bytes(4, "little"))
    with pytest.raises(lm.InputError, match="damaged"):
        read({"a.zip": data})


def test_too_many_files(read, zipped):
    assert len(read({"a.zip": zipped({f"{n}.txt": "a" for n in range(20)})}).corpus) == 20
    with pytest.raises(lm.InputError, match="limit of 20"):
        read({"a.zip": zipped({f"{n}.txt": "a" for n in range(21)})})


@pytest.mark.parametrize(
    ("name", "head", "row", "options"),
    [("a.csv", "text\n", "a b\n", {}), ("a.jsonl", "", '{"text": "a"}\n', {}), ("a.txt", "", "a\n", {"split": "line"})],
)
def test_too_many_rows(read, name, head, row, options):
    assert len(read({name: head + row * 50}, **options).corpus) == 50
    with pytest.raises(lm.InputError, match="limit of 50"):
        read({name: head + row * 51}, **options)


def test_nesting(read, zipped):
    files = {"a.txt": "words"}
    for _ in range(limits.ARCHIVE_DEPTH):
        files = {"a.zip": zipped(files)}
    assert len(read(files).corpus) == 1
    with pytest.raises(lm.InputError, match=f"limit of {limits.ARCHIVE_DEPTH}"):
        read({"a.zip": zipped(files)})


def test_xml_never_loads_a_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    with pytest.raises(lm.InputError, match="needs another file"):
        read({"a.xml": f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><a>&e;</a>'})


def test_xml_entities_cannot_multiply(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(lm.InputError, match="XML"):
        read({"a.xml": f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'})


@pytest.mark.parametrize(("name", "opener"), [("a.html", "<p>lost</p><div>"), ("a.json", "[")])
def test_deep_nesting_is_refused_not_cut_short(read, name, opener):
    with pytest.raises(lm.InputError, match="nested"):
        read({name: opener * 20_000})


def new_job():
    return Job(ReadOptions(), Budget())


def column(*texts):
    return {(row, 0): text for row, text in enumerate(["text", *texts])}


def xlsx(*pages):
    sink = io.BytesIO()
    with xlsxwriter.Workbook(sink, {"in_memory": True}) as book:
        for cells in pages:
            sheet = book.add_worksheet()
            for place, value in sorted(cells.items()):
                sheet.write(*place, value)
            sheet.write_blank(2_000, 99, None, book.add_format({"bold": True}))
    return sink.getvalue()


def xls(*pages):
    book, sink = xlwt.Workbook(), io.BytesIO()
    for number, cells in enumerate(pages):
        sheet = book.add_sheet(str(number))
        for place, value in cells.items():
            if isinstance(value, str) and value.startswith("é"):
                sheet.write_rich_text(*place, [value[:1], (value[1:], xlwt.Font())])
            else:
                sheet.write(*place, value)
    book.save(sink)
    return sink.getvalue()


def ods_cell(text="", repeats=1):
    value = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
    return f'<table:table-cell table:number-columns-repeated="{repeats}"{value}'


def ods_row(*cells, repeats=1):
    return f"<table:table-row table:number-rows-repeated='{repeats}'>{''.join(cells)}</table:table-row>"


@pytest.fixture(scope="session")
def ods(zipped):
    def ods(*tables):
        padding = ods_row(ods_cell(repeats=1024), repeats=10_000)
        body = "".join(f'<table:table table:name="{n}">{rows}{padding}</table:table>' for n, rows in enumerate(tables))
        kind = "application/vnd.oasis.opendocument.spreadsheet"
        return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": f"<a>{body}</a>"})

    return ods


@pytest.fixture
def rewritten(zipped):
    """An XLSX file with a pattern replaced in its parts and their names."""

    def rewritten(data, pattern, replacement):
        package, parts = ZipFile(io.BytesIO(data)), {}
        for name in package.namelist():
            parts[re.sub(pattern, replacement, name)] = re.sub(pattern, replacement, package.read(name).decode())
        return zipped(parts)

    return rewritten


def written_out(data):
    """The text and the cells that Calamine makes of a workbook."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    grids = [book.get_sheet_by_name(name, load_merged_cells=False).to_python(False) for name in book.sheet_names]
    cells = [cell for grid in grids for row in grid for cell in row]
    return sum(len(cell.encode()) for cell in cells if isinstance(cell, str)), len(cells)


@pytest.fixture
def unopened(monkeypatch):
    """Call it, and from then on a workbook must be refused before Calamine sees it."""
    return lambda: monkeypatch.delattr(sheets, "CalamineWorkbook")


VALUES = st.integers(0, 9) | st.builds(
    lambda start, unit, count: start + unit * count,
    st.sampled_from(["a", "é"]),
    st.sampled_from("bñж語"),
    st.sampled_from([1, 2, 4_105, 8_211, 20_000]),
)


@pytest.mark.parametrize("save", [xlsx, xls])
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 30)), VALUES), min_size=1, max_size=3))
def test_a_workbook_is_measured_as_calamine_reads_it(save, pages):
    data = save(*pages, {(0, 0): 1, (0, 1): 2, (0, 2): 3})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sheet_sizes, "_BLOCK", 50)
        patch.setattr(limits, "CORPUS_BYTES", 10**9)
        assert sheets._measure(data, new_job())[1] == written_out(data)


ODS_CELLS = st.builds(ods_cell, st.sampled_from(["", "a", "ж語", 'a<text:s text:c="40"/>']), st.integers(1, 4))
ODS_ROWS = st.builds(
    lambda cells, repeats: ods_row(*cells, repeats=repeats), st.lists(ODS_CELLS, max_size=5), st.integers(1, 4)
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(ODS_ROWS, max_size=4).map("".join), min_size=1, max_size=3))
def test_ods_repeats_are_measured_as_calamine_reads_them(ods, tables):
    data = ods(*tables)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sheet_sizes, "_BLOCK", 50)
        (_, measured), (text, cells) = sheets._measure(data, new_job()), written_out(data)
    held_once = len("ж語".encode()) * "".join(tables).count('repeated="1" office')
    assert text - held_once <= measured.text <= text
    assert measured.cells == cells


def test_xls_strings_with_phonetic_notes():
    first = struct.pack("<8xHBHI", 2, 12, 1, 5) + b"ab" + b"runs" + b"no"
    assert sheet_sizes._xls_string_sizes([first, b"tes" + struct.pack("<HB", 3, 0) + b"cde"]) == [2, 3]


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        ("^$", ""),
        (r"<(/?)(worksheet|sheetData|row|c|v|sst|si|t)\b", r"<\1x:\2"),
        (r'<c r="(\w+)" t="s">', "<c\n t = 's' s='0' r='\\1' >\n"),
        (r' r="\w+"', ""),
        (r"<v>(\d+)", r"<f>A1</f><v>000\1"),
        ("<v>", "<f/><!-- <v>0</v> --><v>"),
        ("<si><t>(.*?)</t>", r"<!-- <si/> --><si><r><t><![CDATA[\1]]></t></r>"),
        ("sharedStrings.xml", "SharedStrings.XML"),
        ("worksheets/sheet1.xml", "pages/first.dat"),
    ],
)
def test_a_shared_string_counts_for_each_cell_however_it_is_written(read, rewritten, unopened, pattern, replacement):
    under, over = (rewritten(xlsx(column(*[LONG] * rows)), pattern, replacement) for rows in (32, 34))
    assert read({"a.xlsx": under}).corpus.documents["text"].tolist() == [LONG] * 32
    unopened()
    with pytest.raises(lm.InputError, match=r"limit of 0\.001 GB.* repeated counts each time"):
        read({"a.xlsx": over})


def test_what_is_not_measured_is_not_read_either(read, rewritten, ods):
    """Calamine finds shared strings by the name of their part, and ODS tables by the usual prefix."""
    with pytest.raises(lm.InputError, match="damaged"):
        read({"a.xlsx": rewritten(xlsx(column("a b")), "sharedStrings.xml", "words.xml")})
    with pytest.raises(lm.InputError, match="empty"):
        read({"a.ods": rewritten(ods(ods_row(ods_cell("a b"))), r"\btable:", "t:")})
    with pytest.raises(lm.InputError, match="xlsb"):
        read({"a.xlsx": rewritten(xlsx(column("a b")), "workbook.xml", "workbook.bin")})


def test_other_ways_in_which_a_workbook_multiplies(read, ods, rewritten, unopened):
    unopened()
    formula = f'<table:table-cell table:formula="{LONG}"/>'
    wide_then_long = xlsx({(0, n): 1 for n in range(400)} | column(*[1] * 400))
    for name, data, cause in [
        ("a.xls", xls(column(*[LONG] * 34)), "repeated"),
        ("a.xls", xls(*[column(*[LONG] * 17)] * 2), "repeated"),
        ("a.xlsx", xlsx(*[column(*[LONG] * 17)] * 2), "repeated"),
        ("a.ods", ods(ods_row(ods_cell(LONG), repeats=34)), "repeated"),
        ("a.ods", ods(*[ods_row(ods_cell(LONG, 6), repeats=3)] * 2), "repeated"),
        ("a.ods", ods(ods_row(formula, repeats=34)), "repeated"),
        ("a.ods", ods(ods_row(ods_cell('a<text:s text:c="2000000"/>b'))), "repeated"),
        ("a.ods", ods(ods_row(ods_cell(repeats=999), ods_cell("a")) + ods_row(ods_cell("a"), repeats=200)), "stray"),
        ("a.xls", xls({(0, 0): "text", (999, 200): "a"}), "stray"),
        ("a.xlsx", xlsx(*[{(0, 0): "text", (999, 70): "a"}] * 2), "stray"),
        ("a.xlsx", rewritten(wide_then_long, r' r="\w+"', ""), "stray"),
    ]:
        with pytest.raises(lm.InputError, match=rf"limit of 0\.001 GB.*{cause}"):
            read({name: data})


def test_sheets_that_share_their_cells_or_have_long_titles(read, rewritten):
    twice = rewritten(
        xlsx(column(*[LONG] * 17), column("a b")), 'Target="worksheets/sheet2', 'Target="worksheets/sheet1'
    )
    for data in twice, rewritten(xlsx(column(*["a b"] * 40), column("a b")), "Sheet1", LONG):
        with pytest.raises(lm.InputError, match="repeated"):
            read({"a.xlsx": data})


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


@pytest.mark.skipif(sys.platform != "linux", reason="The peak is read from /proc")
def test_the_real_limit_is_met_in_little_memory(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(column(*[LONG] * 50_000)))
    script = "import lm, sys\ntry: lm.read(sys.argv[1])\nfinally: print(open('/proc/self/status').read())"
    result = subprocess.run([sys.executable, "-c", script, tmp_path / "a.xlsx"], capture_output=True, text=True)
    assert "limit of 1 GB" in result.stderr
    assert int(re.search(r"VmHWM:\s*(\d+) kB", result.stdout)[1]) * 1024 < 500e6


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
        (text,) = reader(data, new_job())
        assert (text.text, text.headings) == ("one", ("one",))


@pytest.mark.parametrize(
    ("module", "reader", "data"),
    [
        (sheets, sheets.read_workbook, xlsx(column(*["a b"] * 40))),
        (records, records.read_json, json.dumps([{"text": "a b"}] * 40).encode()),
        (records, records.read_json, b'{"text": "a b"}\n' * 40),
    ],
    ids=["xlsx", "json", "jsonl"],
)
def test_reading_stops_between_rows(monkeypatch, module, reader, data):
    shares = []

    def stop_at_the_tenth(text):
        shares.append((task := progress._task.get()).share)
        if len(shares) == 10:
            task.stop()
        return text

    monkeypatch.setattr(module, "plain_lines", stop_at_the_tenth)
    assert isinstance(progress.Task(lambda: reader(data, new_job())).outcome.exception(), progress.Stopped)
    assert len(shares) == 10
    assert None not in shares
    assert shares == sorted(shares)


@pytest.mark.parametrize("save", [xlsx, xls])
def test_a_table_far_from_the_corner_keeps_its_last_row(read, save):
    cells = {(row + 30, 5): text for (row, _), text in column("a b", "c d").items()}
    assert read({f"a.{save.__name__}": save(cells)}).corpus.documents["text"].tolist() == ["a b", "c d"]
