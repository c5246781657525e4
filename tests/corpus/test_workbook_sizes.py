"""A workbook is measured as Calamine would read it, and refused before that."""

import io
import re
import struct
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

import lm
from lm import limits
from lm.corpus.budget import Budget
from lm.corpus.content import Job
from lm.corpus.formats import sheet_sizes, sheets
from lm.corpus.sources import ReadOptions
from tests.corpus.workbooks import LONG, column, ods, ods_cell, ods_row, rewritten, xls, xlsx

pytestmark = pytest.mark.usefixtures("small_limits")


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
        assert sheets._measure(data, Job(ReadOptions(), Budget()))[1] == written_out(data)


ODS_CELLS = st.builds(ods_cell, st.sampled_from(["", "a", "ж語", 'a<text:s text:c="40"/>']), st.integers(1, 4))
ODS_ROWS = st.builds(
    lambda cells, repeats: ods_row(*cells, repeats=repeats), st.lists(ODS_CELLS, max_size=5), st.integers(1, 4)
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(ODS_ROWS, max_size=4).map("".join), min_size=1, max_size=3))
def test_ods_repeats_are_measured_as_calamine_reads_them(tables):
    data = ods(*tables)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sheet_sizes, "_BLOCK", 50)
        (_, measured), (text, cells) = sheets._measure(data, Job(ReadOptions(), Budget())), written_out(data)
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
def test_a_shared_string_counts_for_each_cell_however_it_is_written(read, unopened, pattern, replacement):
    under, over = (rewritten(xlsx(column(*[LONG] * rows)), pattern, replacement) for rows in (32, 34))
    assert read({"a.xlsx": under}).corpus.documents["text"].tolist() == [LONG] * 32
    unopened()
    with pytest.raises(lm.InputError, match=r"limit of 0\.001 GB.* repeated counts each time"):
        read({"a.xlsx": over})


def test_what_is_not_measured_is_not_read_either(read):
    """Calamine finds shared strings by the name of their part, and ODS tables by the usual prefix."""
    with pytest.raises(lm.InputError, match="damaged"):
        read({"a.xlsx": rewritten(xlsx(column("a b")), "sharedStrings.xml", "words.xml")})
    with pytest.raises(lm.InputError, match="empty"):
        read({"a.ods": rewritten(ods(ods_row(ods_cell("a b"))), r"\btable:", "t:")})
    with pytest.raises(lm.InputError, match="xlsb"):
        read({"a.xlsx": rewritten(xlsx(column("a b")), "workbook.xml", "workbook.bin")})


def test_other_ways_in_which_a_workbook_multiplies(read, unopened):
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


def test_sheets_that_share_their_cells_or_have_long_titles(read):
    twice = rewritten(
        xlsx(column(*[LONG] * 17), column("a b")), 'Target="worksheets/sheet2', 'Target="worksheets/sheet1'
    )
    for data in twice, rewritten(xlsx(column(*["a b"] * 40), column("a b")), "Sheet1", LONG):
        with pytest.raises(lm.InputError, match="repeated"):
            read({"a.xlsx": data})


@pytest.mark.skipif(sys.platform != "linux", reason="The peak is read from /proc")
def test_the_real_limit_is_met_in_little_memory(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(xlsx(column(*[LONG] * 50_000)))
    script = "import lm, sys\ntry: lm.read(sys.argv[1])\nfinally: print(open('/proc/self/status').read())"
    result = subprocess.run([sys.executable, "-c", script, tmp_path / "a.xlsx"], capture_output=True, text=True)
    assert "limit of 1 GB" in result.stderr
    assert int(re.search(r"VmHWM:\s*(\d+) kB", result.stdout)[1]) * 1024 < 500e6


@pytest.mark.parametrize("save", [xlsx, xls])
def test_a_table_far_from_the_corner_keeps_its_last_row(read, save):
    cells = {(row + 30, 5): text for (row, _), text in column("a b", "c d").items()}
    assert read({f"a.{save.__name__}": save(cells)}).corpus.documents["text"].tolist() == ["a b", "c d"]
