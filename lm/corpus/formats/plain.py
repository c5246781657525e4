"""Plain text, which may turn out to be a word-frequency list."""

from lm.corpus.content import Job, Table, Text
from lm.corpus.word_lists import listed_lines
from lm.errors import InputError


def read_text(data: bytes, job: Job) -> list[Text | Table]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("It is in an old Office format. Save it as .docx or .txt.")
    text = job.text(data)
    table = listed_lines(text, job)
    return [Text(text) if table is None else table]
