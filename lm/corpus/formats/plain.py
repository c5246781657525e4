"""Plain text, which may turn out to be a table or a word-frequency list."""

from lm.corpus.columns import is_known_heading
from lm.corpus.content import Job, Table, Text
from lm.corpus.formats.delimited import delimited_tables
from lm.corpus.formats.mail import is_mail, read_mail
from lm.corpus.frequency_lists import listed_lines
from lm.corpus.stray_markup import clean_text
from lm.errors import InputError


def read_text(data: bytes, job: Job) -> list[Text | Table]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("It is in an old Office format. Save it as .docx or .txt.")
    if is_mail(data):
        return read_mail(data, job)
    data = job.utf8(data)
    headings = data[:1_000].decode(errors="ignore").partition("\n")[0].split("\t")
    if job.options.text_column in headings or sum(map(is_known_heading, headings)) > 1:  # Excel's "Save as text"
        return [*delimited_tables(data, job)]
    text = data.decode()
    table = listed_lines(text, job)
    return [clean_text(Text(text), job) if table is None else table]
