"""Find the acts, scenes, speakers and directions of a play or film script in plain text."""

import re
from collections import Counter
from itertools import groupby

from lm import progress
from lm.corpus.content import Speech

_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_SPELLED = {
    word: str(number)
    for words in (
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "primus secundus tertius quartus quintus",
        "prima secunda tertia quarta quinta",
        "premier deuxième troisième quatrième cinquième",
        "première",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMBER = rf"(?:\d+|[IVXL]+|{'|'.join(_SPELLED)})\b"
_HEADING = re.compile(
    rf"[\W_]*(?:(?:act(?:e|o|us)?|atto|akt)\s+(?:the\s+)?(?P<act>{_NUMBER})|(?P<early>{_NUMBER})\s+act\b)?[\W_]*?"
    rf"(?:(?:sc[eè]n[ea]|scoena|escena|szene)\s+(?:the\s+)?(?P<scene>{_NUMBER}))?(?:\s*[.:*\])(—–-].*|\s*)",
    re.I,
)
_FRAME = re.compile(r"[\W_]*(PROLOGUE|EPILOGUE|INDUCTION)[\W_]*")
_SLUGLINE = re.compile(r"(?:\d+\s+)?(?:INT|EXT|I/E)[./ ]")
_DIRECTION = re.compile(
    r"_?(?:(?:Re-e|E)nter (?:[A-Z]|an? |two |three |the [A-Z]).*|(?:Exit|Exeunt)(?: [A-Za-z].*|\W*)|Flourish\b.*)"
    r"|\([^()]*\)\.?|[A-Z ]+ TO:|FADE (?:IN|OUT).?"
)
_BRACKETS = re.compile(r"_?\[[^\[\]]{0,600}\]_?")
_WORD = r"[^\W\d_][\w'’-]*"
_NAME = rf"(?P<name>(?:(?i:mrs?|ms|dr|st|mme)\. )?{_WORD}(?: (?:{_WORD}|&|#?\d)){{0,4}})(?: ?\([^()]*\))*"
_CUE_ALONE = re.compile(rf"{_NAME}[.:]?(?P<rest>)")
_CUE_BEFORE = re.compile(rf"_?{_NAME}(?P<mark>[.:]_?\s+|\.?\s*[—–]\s*|\t+| {{2,}})(?P<rest>\S.*)")
_NOT_NAMES = re.compile(r"(?:CHAPTER|VOLUME|BOOK|PART|THE END|FINIS|CONTENTS|DRAMATIS|SONG|[IVX]+$|O$|OH$|A$|NO$)")
# What a play or a film script has, and the transcript of an interview has not.
_DIVISION = re.compile(
    r"^[^\w\n]{0,9}(?=[A-ZДЯ])(?i:(?:act(?:e|o|us)?|atto|akt|sc[eè]n[ea]|escena|szene|действие|явление) +(?:the )?"
    rf"(?:{_NUMBER}|перв\w+)(?! (?-i:[a-z]))|\w+ (?:act|akt|aufzug|auftritt|szene)[^\w\n]*$)",
    re.M,
)
_STAGING = re.compile(
    r"^[^\w\n]{0,9}(?:(?i:(?:scene|setting|at rise) ?[:.]|dramatis|(?:(?:cast of |the )?characters|cast|persons|"
    r"personnages|personen|personajes|personaggi|действующие лица|curtain|rideau|vorhang|telón|blackout|prologue|"
    r"epilogue)[^\w\n]*$)|(?:Re-e|E)nter [A-Z]|Exeunt|Exit(?: [A-Z]|[^\w\n]*$)|(?:INT|EXT)\. [A-Z]{2}|FADE IN)"
    r"|[\[(]_?(?:[Aa]side|Exit|Exeunt|Enter)\b",
    re.M,
)

Cues = dict[int, re.Match[str]]


def number_of(written: str) -> str | None:
    """3, from 3, III or third."""
    if written.isdecimal():
        return str(int(written))
    if written and set(written.upper()) <= _ROMAN.keys():
        values = [_ROMAN[letter] for letter in written.upper()]
        return str(sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True)))
    return _SPELLED.get(written.lower())


def speaker_name(cue: str) -> str:
    """King Henry IV, from "KING HENRY IV."."""
    words = cue.strip().rstrip(".:,").split()
    return " ".join(word if re.fullmatch("[IVX]+", word) else word.capitalize() for word in words)


def has_acts(text: str) -> bool:
    return bool(_DIVISION.search(text))


def has_staging(text: str) -> bool:
    """Whether it has a setting, a cast, entrances or exits."""
    return bool(_STAGING.search(text))


def scene_starts(text: str) -> list[tuple[int, str | None, str | None]]:
    """The character at which each heading stands, with the act and the scene that it opens."""
    starts, at, act, sluglines = [], 0, None, 0
    for written in text.split("\n") if has_acts(text) or has_staging(text) else []:
        line = written.strip()
        if heading := _heading(line):
            act = number_of(heading["act"] or heading["early"] or "") or act
            starts.append((at, act, number_of(heading["scene"] or "")))
        elif frame := _FRAME.fullmatch(line):
            act, scene = _framed(act, frame[1].title())
            starts.append((at, act, scene))
        elif _SLUGLINE.match(line):
            sluglines += 1
            starts.append((at, act, str(sluglines)))
        at += len(written) + 1
    return starts


def _heading(line: str) -> re.Match[str] | None:
    found = _HEADING.fullmatch(line[:120])
    return found if found and any(found.groups()) and not line[0].islower() else None


def _framed(act: str | None, part: str) -> tuple[str | None, str | None]:
    """The act and scene of a prologue, epilogue or induction."""
    return (act, part) if act and part == "Prologue" else (part, None)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _cues(lines: list[str], skipped: set[int]) -> Cues:
    """The lines that name a speaker, in whichever manner this text uses most."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    alone: Cues = {}
    capitals: Cues = {}
    colons: Cues = {}
    outdented: Cues = {}
    for number, following in zip(progress.tiny_steps(filled), [*filled[1:], None], strict=False):
        line = lines[number].strip()
        if number in skipped or _NOT_NAMES.match(line):
            continue
        if (cue := _CUE_BEFORE.fullmatch(line)) and not _NOT_NAMES.match(cue["name"]):
            if cue["name"].isupper():
                capitals[number] = cue
            if cue["mark"].startswith(":") and all(not word[0].islower() for word in cue["name"].split()):
                colons[number] = cue
        if following is not None and (cue := _CUE_ALONE.fullmatch(line)):
            if cue["name"].isupper() or (line.endswith(":") and cue["name"].istitle() and not _indent(lines[number])):
                alone[number] = cue
            if not _indent(lines[number]) and _indent(lines[following]):
                outdented[number] = cue
    cues = max(outdented | alone, capitals, colons, key=len)
    if cues is not colons:  # editions mix the two manners in capitals
        cues = capitals | alone | cues if len(capitals) > len(alone) / 10 and len(alone) > len(capitals) / 10 else cues
    names = Counter(cue["name"] for cue in cues.values())
    recur = len(filled) < 40 or len(names) < 0.7 * len(cues)
    return cues if len(cues) >= max(2, len(filled) / 50) and recur else {}


def parse_play(text: str, keep_speakers: bool, keep_directions: bool) -> tuple[Speech, ...]:
    """The text as speeches, or nothing if it has no speakers. Headings and front matter count as directions."""
    lines = (text if keep_directions else _BRACKETS.sub("", text)).split("\n")
    stripped = [line.strip() for line in lines]
    headings = {number: found for number, line in enumerate(progress.tiny_steps(stripped)) if (found := _heading(line))}
    frames = {
        number: found for number, line in enumerate(progress.tiny_steps(stripped)) if (found := _FRAME.fullmatch(line))
    }
    sluglines = {number for number, line in enumerate(progress.tiny_steps(stripped)) if _SLUGLINE.match(line)}
    directions = {number for number, line in enumerate(progress.tiny_steps(stripped)) if _DIRECTION.fullmatch(line)}
    unspoken = {*headings, *frames, *sluglines, *directions}
    cues = _cues(lines, unspoken)
    if not cues:
        return ()
    # A title or a list of characters, above the first heading, looks just like a run of cues.
    opening = min([*headings, *frames, *sluglines], default=0)
    if sum(number < opening for number in cues) < len(cues) / 5:
        cues = {number: cue for number, cue in cues.items() if number >= opening}
    # On the very first line, a name that has no words beside it and never speaks again is the title.
    if (first := cues.get(0)) and not first["rest"] and sum(cue["name"] == first["name"] for cue in cues.values()) == 1:
        del cues[0]

    act = scene = speaker = None
    scenes, has_spoken = 0, False
    kept: list[tuple[tuple[str | None, str | None, str | None], str]] = []
    for number, line in enumerate(progress.tiny_steps(stripped)):
        if heading := headings.get(number):
            act = number_of(heading["act"] or heading["early"] or "") or act
            scene, speaker = number_of(heading["scene"] or ""), None
        elif frame := frames.get(number):
            speaker = frame[1].title()
            act, scene = _framed(act, speaker)
        elif number in sluglines:
            scenes += 1
            scene, speaker = str(scenes), None
        elif cue := cues.get(number):
            speaker, has_spoken = speaker_name(cue["name"]), bool(cue["rest"])
            kept.append(((act, scene, speaker), line if keep_speakers else cue["rest"]))
            continue
        elif sluglines and not line and has_spoken:
            speaker = None  # in a film script, an empty line ends a speech and the action resumes
        is_spoken = speaker is not None and number not in unspoken
        has_spoken |= is_spoken and bool(line)
        if is_spoken or keep_directions:
            kept.append(((act, scene, speaker if is_spoken else None), line))
    speeches = (
        Speech(act, scene, speaker, "\n".join(line for _, line in group).strip())
        for (act, scene, speaker), group in groupby(kept, lambda entry: entry[0])
    )
    return tuple(speech for speech in speeches if speech.text)
