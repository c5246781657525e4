import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from lm import limits
from lm.corpus.reading import read_sources
from lm.corpus.sources import ReadOptions, Source


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "CORPUS_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 20)
    monkeypatch.setattr(limits, "TABLE_ROWS", 50)


@pytest.fixture(scope="session")
def read():
    """Read files, given as a dictionary of paths and contents, with options."""

    def read(files, **options):
        return read_sources([Source(path, _bytes(content)) for path, content in files.items()], ReadOptions(**options))

    return read


@pytest.fixture(scope="session")
def text_of(read):
    """The text of the one document in a file."""

    def text_of(path, content, **options):
        (text,) = read({path: content}, **options).corpus.documents["text"]
        return text

    return text_of


@pytest.fixture(scope="session")
def zipped():
    def zipped(files):
        sink = io.BytesIO()
        with ZipFile(sink, "w", ZIP_DEFLATED) as archive:
            for path, content in files.items():
                archive.writestr(path, _bytes(content))
        return sink.getvalue()

    return zipped


@pytest.fixture(scope="session")
def pdf():
    """A PDF with these pages, each a list of lines. The character ~ shows the ligature ﬁ."""

    def pdf(*pages):
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{4 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[126/fi]>>>>",
        ]
        for lines in pages:
            stream = "BT /F 12 Tf 14 TL 72 720 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
            page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            objects.append(f"<<{page}/Contents {len(objects) + 2} 0 R>>")
            objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()

    return pdf
