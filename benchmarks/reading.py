"""Time reading and duplicate finding: python -m benchmarks.reading."""

import io
import json
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
import pypdfium2
import xlsxwriter

import lm
from benchmarks.measuring import Work, against, heading, measure, reference
from benchmarks.scale import rows_of_text
from lm.corpus.duplicates import duplicate_groups

Result = TypeVar("Result")


def timed(title: str, work: Callable[[], Result], target: float | None = None) -> Result:
    start = time.perf_counter()
    result = work()
    against(title, time.perf_counter() - start, target)
    return result


def time_reference(scratch: Path) -> None:
    novels = timed("novels.zip, 100 novels", lambda: lm.read(reference() / "novels.zip"))
    timed("Finding its duplicates", lambda: duplicate_groups(novels))
    book, long = pypdfium2.PdfDocument(reference() / "formats" / "emma.pdf"), pypdfium2.PdfDocument.new()
    long.import_pages(book, [page % len(book) for page in range(300)])
    long.save(scratch / "long.pdf")
    timed("PDF of 300 pages", lambda: lm.read(scratch / "long.pdf"), 5)


def time_refusal(scratch: Path) -> None:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a.txt", "w") as member:
        for _ in range(1_100):
            member.write(b"a" * 1_000_000)
    (scratch / "huge.zip").write_bytes(packed.getvalue())
    corpus = timed("Refusing a zip of 1.1 GB", lambda: lm.read([scratch / "huge.zip", scratch / "small" / "0.txt"]))
    assert len(corpus.skipped) == 1


def refusing(path: Path) -> Work:
    return lambda: lm.read([path, path.parent / "small" / "0.txt"]).skipped["reason"].item()


def time_workbooks(scratch: Path) -> None:
    columns = {"plain.xlsx": rows_of_text(100_000, 0).to_pylist(), "repeats.xlsx": ["word " * 6_000] * 50_000}
    for name, texts in columns.items():
        with xlsxwriter.Workbook(scratch / name) as book:
            book.add_worksheet().write_column(0, 0, ["text", *texts])
    timed("XLSX of 100,000 rows", lambda: lm.read(scratch / "plain.xlsx"))
    refusal = measure(refusing, scratch / "repeats.xlsx")
    assert "limit of 1 GB" in refusal.answer
    against(f"Refusing an XLSX whose shared string makes 1.5 GB, in {refusal.megabytes:,.0f} MB", refusal.seconds, 5)


def wide_csv(columns: int, size: int) -> str:
    """Sentences, choices, whole numbers and decimals in turn, as in a survey, after two columns of dates."""
    random = Random(0)
    words = [word for text in rows_of_text(200, 0).to_pylist() for word in text.split() if word.isalpha()]
    makers = [
        lambda: " ".join(random.choices(words, k=5)),
        lambda: random.choice(["Agree", "Disagree", "Neutral"]),
        lambda: str(random.randint(1, 5)),
        lambda: f"{random.uniform(0, 100):.2f}",
    ]
    text = ",".join(["Start", "End", *(f"Q{number}" for number in range(columns - 2))]) + "\n"
    while len(text) < size:
        day = f"{random.randint(1, 28)}/{random.randint(1, 12)}/2024"
        text += ",".join([day, day, *(makers[number % 4]() for number in range(columns - 2))]) + "\n"
    return text


def time_tables(scratch: Path) -> None:
    path = scratch / "table.csv"
    for columns, size, target in (200, 1_100_000, 0.5), (2_000, 10_000_000, 2):
        path.write_text(wide_csv(columns, size), "utf-8")
        with warnings.catch_warnings(action="ignore"):  # of the other questions
            timed(f"CSV of {columns:,} columns, {size / 1e6:g} MB", lambda: lm.read(path), target)
    path.write_bytes(b"id,text\n" + b"1,a few words\n" * 5_000_001)
    assert "limit of 5,000,000" in str(timed("Refusing a CSV of 5,000,001 rows", refusing(path), 3))


def time_json_lines(scratch: Path) -> None:
    """Each against twice the time of the same rows as CSV."""
    texts = rows_of_text(200_000, 0).to_pylist()
    shapes: dict[str, Callable[[int, str], dict[str, Any]]] = {
        "text and a label": lambda n, text: {"label": "abc"[n % 3], "text": text},
        "short texts": lambda n, text: {"text": text[:20]},
        "numbers, mixed types and nested fields": lambda n, text: {
            "id": n,
            "score": n % 977 / 10,
            "edited": n % 9 == 0 and n,
            "user": {"age": n % 70, "town": "abc"[n % 3]},
            "tags": ["x", "y"][: n % 3],
            "text": text,
        },
    }
    for title, shape in shapes.items():
        rows = [shape(number, text) for number, text in enumerate(texts)]
        (scratch / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
        pd.json_normalize(rows).to_csv(scratch / "rows.csv", index=False)
        as_csv, as_lines = (measure(reading, scratch / name).seconds for name in ("rows.csv", "rows.jsonl"))
        against(f"JSON Lines, 200,000 rows of {title}", as_lines, round(2 * as_csv, 2))
    (scratch / "long.jsonl").write_bytes(b'{"text": "a few words"}\n' * 5_000_001)
    refusal = measure(refusing, scratch / "long.jsonl")
    assert "limit of 5,000,000" in refusal.answer
    against("Refusing JSON Lines of 5,000,001 rows", refusal.seconds, 3)


def reading(path: Path) -> Work:
    return lambda: len(lm.read(path))


def main() -> None:
    heading("Reading", "Time", "Target")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "small").mkdir()
        for number, text in enumerate(rows_of_text(2_000, 0).to_pylist()):
            (scratch / "small" / f"{number}.txt").write_text(text * 6, "utf-8")
        timed("2,000 small files", lambda: lm.read(scratch / "small"), 2)
        time_reference(scratch)
        time_refusal(scratch)
        time_workbooks(scratch)
        time_tables(scratch)
        time_json_lines(scratch)


if __name__ == "__main__":
    main()
