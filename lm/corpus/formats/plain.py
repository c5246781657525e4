"""Plain text, which may turn out to be a table or a word-frequency list."""

import csv
import io
import re
from itertools import islice

from lm.corpus.columns import is_known_heading
from lm.corpus.content import Job, Table, Text
from lm.corpus.formats.delimited import delimited_tables
from lm.corpus.formats.hyphens import mend_wrapped
from lm.corpus.formats.vertical import is_vertical
from lm.corpus.frequency_lists import listed_lines
from lm.corpus.stray_markup import clean_text

_HEAD_BYTES = 50_000


def _has_headings(data: bytes, job: Job) -> bool:
    """As in Excel's "Save as text", or a CSV file under another name. In prose, a space follows a comma."""
    line = data[:1_000].decode(errors="ignore").partition("\n")[0]
    headings = line.split("\t") if "\t" in line else [cell.strip('"') for cell in re.split("[,;](?! )", line)]
    return job.options.text_column in headings or sum(map(is_known_heading, headings)) > 1


def _is_grid(data: bytes) -> bool:
    """Whether the first rows all have as many tabs as a first one of words, and are not a tagger's."""
    head = data[:_HEAD_BYTES].decode(errors="ignore")
    if head.partition("\n")[0].count("\t") < 2 or re.match(r"\W*\d", head) or is_vertical(head):
        return False
    rows = [row for row in islice(csv.reader(io.StringIO(head), "excel-tab"), 50) if row][
        : -1 if len(data) > _HEAD_BYTES else None
    ]
    return len(rows) > 2 and len(set(map(len, rows))) == 1 and sum(map(bool, rows[0])) > 2


def read_text(data: bytes, job: Job) -> list[Text | Table]:
    data = job.utf8(data)
    if _has_headings(data, job) or (not job.options.keep_layout and _is_grid(data)):
        return [*delimited_tables(data, job)]
    text = data.decode()
    table = listed_lines(text, job)
    return [clean_text(Text(mend_wrapped(text, job)), job) if table is None else table]
