"""Time reading and duplicate finding: python benchmarks/reading.py [rows of the large CSV, default 4000000].

REFERENCE_DATA, if set, names a folder with novels.zip and formats/emma.pdf. All else is generated.
"""

import io
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pypdfium2

import lm
from lm.corpus.duplicates import duplicate_groups

Result = TypeVar("Result")


def timed(title: str, work: Callable[[], Result]) -> Result:
    start = time.perf_counter()
    result = work()
    print(f"{title:<52}{time.perf_counter() - start:8.2f} s", flush=True)
    return result


def random_texts(count: int, words: int, seed: int = 0) -> pa.Array:
    random = np.random.default_rng(seed)
    letters = random.integers(97, 123, (20_000, 9), np.uint8)
    vocabulary = pa.array([row[: 2 + number % 7].tobytes().decode() for number, row in enumerate(letters)])
    drawn = vocabulary.take(random.integers(0, len(vocabulary), count * words))
    return pc.binary_join(pa.ListArray.from_arrays(np.arange(count + 1) * words, drawn), " ")


def write_csv(path: Path, rows: int) -> None:
    schema = pa.schema({"id": pa.int64(), "label": pa.string(), "text": pa.string()})
    with pyarrow.csv.CSVWriter(path, schema) as writer:
        for start in range(0, rows, 100_000):
            ids = np.arange(start, min(start + 100_000, rows))
            labels = pa.array(["comedy", "tragedy"]).take(ids % 2)
            writer.write(pa.table([ids, labels, random_texts(len(ids), 30, start)], schema=schema))


def time_reference(reference: Path, scratch: Path) -> None:
    novels = timed("novels.zip, 100 novels", lambda: lm.read(reference / "novels.zip"))
    timed("  duplicates", lambda: duplicate_groups(novels))
    book, long = pypdfium2.PdfDocument(reference / "formats" / "emma.pdf"), pypdfium2.PdfDocument.new()
    long.import_pages(book, [page % len(book) for page in range(300)])
    long.save(scratch / "long.pdf")
    timed("PDF of 300 pages", lambda: lm.read(scratch / "long.pdf"))


def time_refusal(scratch: Path) -> None:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a.txt", "w") as member:
        for _ in range(1_100):
            member.write(b"a" * 1_000_000)
    (scratch / "huge.zip").write_bytes(packed.getvalue())
    corpus = timed("refusing a zip of 1.1 GB", lambda: lm.read([scratch / "huge.zip", scratch / "small" / "0.txt"]))
    assert len(corpus.skipped) == 1


def main(rows: int, scratch: Path) -> None:
    (scratch / "small").mkdir()
    for number, text in enumerate(random_texts(2_000, 200).to_pylist()):
        (scratch / "small" / f"{number}.txt").write_text(text, "utf-8")
    duplicate_groups(timed("2,000 small files", lambda: lm.read(scratch / "small")))
    if reference := os.environ.get("REFERENCE_DATA"):
        time_reference(Path(reference), scratch)
    time_refusal(scratch)
    for count in (100_000, rows):
        path = scratch / "table.csv"
        write_csv(path, count)
        time_table(path, count)


def time_table(path: Path, rows: int) -> None:
    corpus = timed(f"CSV of {rows:,} rows, {path.stat().st_size / 1e6:,.0f} MB", lambda: lm.read(path))
    timed("  duplicates", lambda: duplicate_groups(corpus))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 4_000_000, Path(folder))
