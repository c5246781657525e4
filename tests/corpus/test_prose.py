import base64
import inspect

import pytest

import lm
from lm.corpus import prose
from lm.corpus.reading import read_sources
from lm.corpus.sources import Source


def cautions(text, name="file.txt"):
    return read_sources([Source(name, text.encode())]).cautions


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("".join(f"2024-03-{day:02} 10:15:02 INFO worker started job\n" for day in range(1, 29)), "a date or a time"),
        ("TY  - JOUR\nAU  - Roth, A.\nTI  - On the naming of harbours\nPY  - 1990\nER  - \n\n" * 9, "field codes"),
        ("".join(f'  <entry key="k{n}">value</entry>\n' for n in range(30)), "a program or markup"),
        (inspect.getsource(prose), "a program or markup"),
        ("".join(f"north|w{n}|open|grey harbour\n" for n in range(30)), "divided into columns"),
        (" ".join(f"x {n * 37.5}" for n in range(200)), "largely numbers"),
        (base64.encodebytes(bytes(range(256)) * 9).decode(), "encoded data"),
    ],
    ids=lambda each: each[:12],
)
def test_what_is_plainly_not_prose_is_called_so(text, reason, tmp_path):
    (caution,) = cautions(text)
    assert reason in caution
    (tmp_path / "file.txt").write_text(text)
    with pytest.warns(UserWarning, match="not ordinary prose"):
        lm.read(tmp_path / "file.txt")


def test_a_column_of_codes_is_called_so():
    rows = "".join(f"a{n * 7919:09}-{n * 104729:012}\n" for n in range(40))
    assert "largely numbers" in cautions(f"text\n{rows}", "file.csv")[0]


def test_prose_verse_and_plays_in_any_script_are_not():
    texts = [*lm.sample("languages").documents["text"], *lm.sample("shakespeare", "act").documents["text"]]
    assert not any(prose.why_not_prose(prose.sample_of(text)) for text in texts)
