"""Subtitles: the words on screen, one cue a line."""

import html
import re

import pysubs2

from lm.corpus.content import Job, Text
from lm.errors import InputError

_TIMING = re.compile(r"^[ \t]*\d[\d:.,]+[ \t]*-+>.*", re.M)
_CUE_HEAD = re.compile(r"^(?:[ \t]*\d+[ \t]*\n+|(?<=\n\n).+\n)?" + _TIMING.pattern, re.M)
_VTT_BLOCK = re.compile(r"(?<=\n\n)(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*")


def read_subtitles(data: bytes, job: Job) -> list[Text]:
    text = re.sub(r"[ \t]+\n", "\n", job.text(data))
    if "[Events]" in text:
        cues = pysubs2.SSAFile.from_string(text, "ass")
    else:
        if text.lstrip().startswith("WEBVTT"):
            text = re.sub(r"<\d[\d:.]+>", "", _VTT_BLOCK.sub("", text))
        # pysubs2 takes a cue's name, or a time that it cannot parse, for dialogue. Neither is needed here.
        text, found = _CUE_HEAD.subn("00:00:00,000 --> 00:00:01,000", text)
        if not found:
            raise InputError("It holds no subtitles. If it is plain text, give it the extension .txt.")
        cues = pysubs2.SSAFile.from_string(text, "srt")
    lines = (" ".join(html.unescape(cue.plaintext).split()) for cue in cues if not cue.is_comment)
    return [Text("\n".join(filter(None, lines)))]
