"""Word 97 to 2003. Tracked changes count as accepted, and footnotes follow the text."""

import io
from collections.abc import Iterator
from typing import Any

import office_oxide
import olefile

from lm import memory, progress
from lm.corpus.content import Job, Text
from lm.corpus.failures import LOCKED
from lm.errors import InputError

_TREE_BYTES_PER_BYTE = 30
_WORD_97 = b"\xec\xa5"
_Node = dict[str, Any]


def _paragraphs(node: _Node) -> Iterator[_Node]:
    """Those of the text, with its lists, tables, boxes and notes. Running heads and comments are not among them."""
    if node.get("type") in ("paragraph", "heading"):
        yield node
    elif node.get("marker") != "comment":
        for key in ("sections", "elements", "content", "items", "rows", "cells"):
            for child in node.get(key) or ():
                yield from _paragraphs(child)
        if node.get("nested"):
            yield from _paragraphs(node["nested"])


def _text(paragraph: _Node) -> str:
    pieces = ("\n" if each["type"] == "line_break" else each.get("text", "") for each in paragraph["content"])
    return "".join(pieces).replace("\u2011", "-").replace("\t", " ").strip()


def read_doc(data: bytes, job: Job) -> list[Text]:
    with memory.reserve(_TREE_BYTES_PER_BYTE * len(data), "Reading it", "Save it as .docx or .txt."):
        try:
            tree = office_oxide.Document.from_bytes(data, "doc").to_ir()
        except office_oxide.OfficeOxideError as error:
            if "encrypt" in str(error).lower():
                raise InputError(LOCKED) from error
            raise InputError("It is damaged, or very old. Open it in Word and save it as .docx.") from error
        paragraphs = [(each, _text(each)) for each in progress.tiny_steps(list(_paragraphs(tree)))]
    with olefile.OleFileIO(io.BytesIO(data)) as streams:
        if streams.openstream("WordDocument").read(2) != _WORD_97:
            job.cautions.append(
                "A file older than Word 97 may give wrong accents, running heads or deleted text. Check it, or save it "
                "as .docx"
            )
    text = "\n\n".join(text for _, text in paragraphs if text)
    job.budget.take(len(text) - len(data))
    return [Text(text, tuple(text for each, text in paragraphs if each.get("level") in (1, 2)))]
