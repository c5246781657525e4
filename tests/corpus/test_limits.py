"""Limits count unpacked size, and are named when they are met."""

import gzip
import tracemalloc

import pytest

import lm
from lm import limits

pytestmark = pytest.mark.usefixtures("small_limits")
LARGE = b"a " * 5_000_000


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
