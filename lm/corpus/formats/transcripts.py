"""Interviews as people type them, and meetings as Zoom, Teams, Meet, Otter or YouTube write them down."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from lm import progress
from lm.corpus.content import Job, Text
from lm.corpus.formats.talk import TIME, Turn, is_field, is_person, is_role, may_be_name, talk_of, without_noises
from lm.corpus.people import is_given_name
from lm.corpus.plays import has_acts, has_staging
from lm.corpus.speeches import UNITS

Cues = list[re.Match[str]]

_HEAD = 8_000
_LONGEST_HEADING = 120  # words
_CLOCK = r"\d{1,2}:\d{1,2}:\d{1,2}\.\d{1,3}"
_STAMP = rf"[\[(#]?(?P<time>{_CLOCK}|{TIME})(?: ?(?:-->|[-–]) ?(?:{_CLOCK}|{TIME}))?[\])#]?"
_ANY_STAMP = _STAMP.replace("?P<time>", "?:")
_NAME = r"(?P<name>[^\W\d_](?:[^\n\t:：!?\[\]<>=]{0,88}?[^\s:：!?,\[\]])??)"
_BEFORE_WORDS = rf"(?=\n+(?!{_ANY_STAMP}$).)"

# Zoom's chat: 10:02:11 From Ada to Everyone: Hello
_CHAT = re.compile(
    rf"^(?:[\d/.-]{{8,10}} )?{_STAMP}\s{{1,3}}(?:From|Von|De|Da|Van|Od|Från|Fra|От) {{1,2}}(?P<name>[^\n:]{{1,80}}?)"
    r"(?: {1,2}(?:[Tt]o|an|à|[aA]|para|aan|do|till?|кому) [^\n:]{1,90})? {0,2}:",
    re.M,
)
# Ada: Hello, with a line's number or a time before the name, or a time after it.
_COLON = re.compile(
    rf"^(?:{_STAMP}[ \t-]{{1,4}}|\d{{1,4}}\.?[ \t]{{1,8}}|>> ?|- )?[*\[]{{0,2}}{_NAME}"
    rf"(?P<late>[ \t]{{1,3}}{_ANY_STAMP})?[*\]]{{0,2}}(?: ?:\**(?!\S)|：|:(?=[^\W\d_]))",
    re.M,
)
# The name beside the time, or above or below it, and then the words.
_TIMED = [
    re.compile(rf"^\[?{_NAME}\]?(?:[ \t]{{1,8}}| [-–|] ){_STAMP}:?(?:$|(?<=  \d:\d\d)|(?<=  \d\d:\d\d))", re.M),
    re.compile(rf"^{_STAMP}(?:[ \t]{{1,4}}|\n{{1,2}}){_NAME}${_BEFORE_WORDS}", re.M),
    re.compile(rf"^{_NAME}\n{{1,2}}{_STAMP}$", re.M),
]
# Q. and A. in a court, I - and R -, or the name on a line of its own, as the cells of a table in Word come out.
_BARE = re.compile(r"^(?:\d{1,2} {1,8})?(?P<name>[^\W\d_]\w{0,20}(?: \w{1,20})?)(?:$|\t| [-–—] |(?<=\b[QA])\. )", re.M)
# Hearings and press conferences: Mr. Jones. Thank you, or CHAIR POWELL. Good afternoon.
_PRESIDING = r"(?i:(?:the |vice )?chair(?:man|woman)?|senator)"
_HEARING = re.compile(
    rf"^(?P<name>(?=[A-Z])(?:{_PRESIDING}|(?i:mrs?|ms|dr)\.|Secretary|General|Judge)(?: [A-Z][\w'’-]{{1,30}}){{1,2}}|"
    r"The (?i:chairman)|[A-Z]{2,30}(?: [A-Z'’-]{2,30}){1,3})\. (?=[^a-z])",
    re.M,
)
_CAPITALS = re.compile(r"^(?P<name>(?:M[RS]S?\. )?[A-Z]{3,30}(?: [A-Z]{2,30}){0,3})\. (?=\S)", re.M)
# Pasted from YouTube, 1:05 is followed by itself in words, with or without a break: 1:051 minute, 5 seconds.
_SPELLED_TIME = (
    r"\d{1,2} (?i:hours?|stunden?|heures?|horas?|minut(?:es?|en|os?|i)|se[ck]ond(?:es|[seio])?|sekunden?|segundos?)"
)
_LINE_STAMP = re.compile(
    rf"^{_STAMP}(?:\n?{_SPELLED_TIME}(?:(?:,| \w{{1,3}}) {_SPELLED_TIME}){{0,2}}|"
    r"(?<=[\])]):|(?![\d:])(?: [-–])?)[ \t]*",
    re.M,
)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d(?:[-–]\d\d?:\d\d)?(?: ?[AP]M)?[ \t]*")
_SENTENCE_END = re.compile(r"(?:[.?!…。？！؟।][\"'”’»)]?$|\b[a-z]{3,30}[.?!] [A-Z]|^(?:[^\s,]+ ){15})", re.M)
_VIDEO_CHAPTER = re.compile(r"\n+(?:Chapter|Kapitel|Chapitre|Capítulo|Capitolo) \d+ ?: .*")
_CLOSING_STAMP = re.compile(r"(?<=[.?!] )\d\d:\d\d:\d\d(?:[.-]\d+)?$", re.M)
_OF_THE_PROGRAM = re.compile(
    r"^(?:Transcribed by https://otter\.ai|(?:Transcription|Meeting) ended after \d.*|This editable transcript was .*|"
    r".{1,60} (?:started|stopped) transcription|.{1,60} (?:joined|left) the meeting|"
    r"(?i:end of (?:the )?(?:interview|transcript|recording))\.?)$",
    re.M,
)
_OF_THE_CHAT = re.compile(
    r'\A(?:(?:Replying to|Antwort auf|Répondre à|Respondiendo a) ["“„](?:.*\n){0,3}?.*["”“]$|'
    r'(?:Reacted to|Removed an? \S+ (?:reaction )?from|A réagi à|Se reaccionó a) ["“](?s:.*))',
    re.M,
)


def _label(cue: re.Match[str]) -> str:
    """Without "(she/her)" or "(laughing)", and Q for Q12."""
    label = re.sub(r" ?\(.*|(?<=^Q)\d+$| [—–] [\d/.-]{8,10}$", "", cue["name"]).strip()
    name, _, post = label.partition(", ")  # ADA FINCH, CNN ANCHOR
    return name if post.isupper() and " " in name and not is_given_name(post) else label


def _in_full(labels: list[str]) -> list[str]:
    """Broadcasters bring in ADA FINCH, and go on with FINCH."""
    order = {label: place for place, label in enumerate(dict.fromkeys(labels))}
    bearers: dict[str, list[str]] = {}
    for label in order:
        if label.isupper() and " " in label and not is_role(label):
            bearers.setdefault(label.split()[-1], []).append(label)
    full = {short: names[0] for short, names in bearers.items() if len(names) == 1}
    return [full[label] if label in full and order[full[label]] < order[label] else label for label in labels]


def _recur(cues: Cues) -> bool:
    names = {_label(cue).casefold() for cue in cues}
    return len(cues) > 1 and (len(names) <= 0.7 * len(cues) or all(is_person(_label(cue)) for cue in cues))


def _run_like_a_clock(stamps: Cues) -> bool:
    """Not the verses of a psalm, which go up by one, nor the hours of a timetable, nor scores."""
    times = [[int(part) for part in re.findall(r"(?:^|:)(\d+)", stamp["time"])] for stamp in stamps]
    steps = [b - a for a, b in pairwise(sum(n * 60**i for i, n in enumerate(reversed(time))) for time in times)]
    if not steps or sum(step < 0 for step in steps) > len(steps) / 10:
        return False
    if times[0][0] == 0 or all(len(time) > 2 for time in times):
        return True
    return steps.count(1) < len(steps) / 2 and any(time[-1] % 5 for time in times)


def _timed_cues(manner: re.Pattern[str], text: str) -> Cues:
    """A sentence may end in a time too, but it does not come again."""
    cues = [cue for cue in manner.finditer(text) if not re.search(r"\w{3}[.。]$", cue["name"])]
    uses = Counter(cue["name"] for cue in cues)
    return [
        cue
        for cue in progress.tiny_steps(cues)
        if not is_field(cue["name"]) and (uses[cue["name"]] > 1 or may_be_name(cue["name"]) or "  " in cue[0])
    ]


def _are_names(cues: Cues, text: str) -> bool:
    """A line that is sung twice comes again as a name does, but it has no words of its own after it."""
    look_like_names = _share(may_be_name(label, 7) or " " not in label or is_role(label) for label in map(_label, cues))
    return look_like_names > 0.5 and _share(_LINE_STAMP.sub("", turn) for turn in _between(cues, text)) > 0.7


def _timed_manner(head: str) -> re.Pattern[str] | None:
    if _CHAT.match(head.lstrip()) and head.lstrip().index(" ") >= 8:
        return _CHAT
    if (
        (first := _TIMED[0].match(head))
        and is_role(first["name"])
        and ":" not in head[first.end() :].replace("://", "")
    ):
        return _TIMED[0]  # Otter's one turn of a lecture
    found = {
        manner: cues
        for manner in _TIMED
        if _recur(cues := _timed_cues(manner, head)) and (manner is _TIMED[0] or _are_names(cues, head))
    }
    if not found:
        return None
    manner = max(found, key=lambda manner: len(found[manner]) - len({cue["name"] for cue in found[manner]}) / 2)
    are_most = len(found[manner]) >= 0.7 * len(_LINE_STAMP.findall(head))
    # John 3:16 and John 4:24 are verses.
    if len({cue["name"] for cue in found[manner]}) == 1 and not re.match("0+:|.*:.*:", found[manner][0]["time"]):
        return None
    return manner if are_most and _run_like_a_clock(found[manner]) else None


def _is_timed(cue: re.Match[str]) -> bool:
    return cue.re is _COLON and bool(cue["time"] or cue["late"])


def _typed_cues(manner: re.Pattern[str], text: str) -> Cues:
    """Those that name somebody, unlike "Remember: ..." or "And she said: ..." within a speech."""
    cues = list(manner.finditer(text))
    labels = [_label(cue) for cue in progress.tiny_steps(cues)]
    uses = Counter(map(str.casefold, labels))
    often, fills_lines = max(2, len(cues) / 5), len(cues) > 0.8 * len(re.findall("(?m)^.", text))

    def is_speaker(label: str) -> bool:
        count = uses[label.casefold()]
        if manner is _BARE:
            return is_role(label) or (count > 1 and is_person(label)) or (count > often and may_be_name(label))
        if not may_be_name(label, 7 if count > 1 or label.isupper() else 4):
            return is_role(label) or (fills_lines and count >= often and not is_field(label))
        return count > 1 or (fills_lines and len(cues) > 20) or label.isupper() or is_person(label)

    speakers = set(filter(is_speaker, set(labels)))
    are_timed = _share(map(_is_timed, cues)) > 0.3
    in_capitals = _share(_opens_sentence(cue) for cue in cues) > 0.6

    def speaks_once(cue: re.Match[str], label: str) -> bool:
        if _is_timed(cue) and are_timed:
            return len(label.split()) < 5 and not is_field(label)
        return manner is not _BARE and " " in label and may_be_name(label) and (_opens_sentence(cue) or not in_capitals)

    return [cue for cue, label in zip(cues, labels, strict=True) if label in speakers or speaks_once(cue, label)]


def _opens_sentence(cue: re.Match[str]) -> bool:
    return not cue.string[cue.end() : cue.end() + 9].lstrip()[:1].islower()


def _with_strangers(cues: Cues, text: str, job: Job) -> Cues:
    """Once it is known that people take turns here, a name needs neither to come again nor to be a common one."""
    starts = {cue.start() for cue in cues}
    others = [
        cue
        for cue in _COLON.finditer(text, cues[0].start())
        if cue.start() not in starts and may_be_name(_label(cue), 7)
    ]
    if not others:
        return cues
    fills_lines = len(cues) + len(others) > 0.8 * len(re.findall("(?m)^.", text[cues[0].start() :]))
    in_capitals, words = _share(map(_opens_sentence, cues)) > 0.6, set(re.findall(r"\w+", text))
    strangers, doubtful = [], []
    for cue in progress.tiny_steps(others):
        if in_capitals and not _opens_sentence(cue):
            continue
        is_asked = text[max(0, cue.start() - 4) : cue.start()].rstrip().endswith("?")
        is_word = _label(cue).islower() or (_label(cue).istitle() and _label(cue).lower() in words)
        if (fills_lines or is_asked) and not is_word:
            strangers.append(cue)
        else:
            doubtful.append(_label(cue))
    if doubtful:
        job.cautions.append(f"“{doubtful[0]}:” may name a speaker, but was counted as part of the speech before it")
    return sorted(cues + strangers, key=re.Match.start)


def _share(found: Iterable[object]) -> float:
    marks = [*map(bool, found)]
    return sum(marks) / max(len(marks), 1)


def _is_log(head: str) -> bool:
    """Programs write times too, but before levels, numbers and paths."""
    lines = filter(None, re.sub(rf"{TIME}|https?://\S+", "", head).split("\n"))
    return (
        _share(
            re.search(r"\b(?:INFO|DEBUG|WARN|WARNING|ERROR)\b|\d\.\d+\.\d|\w[=/]\w+[/_.]\w|\[ ?\d+[/\]]", line)
            for line in lines
        )
        > 0.4
    )


def _is_conversation(cues: Cues, text: str) -> bool:
    """Whether people take turns here, where a glossary has its terms and a catalogue its fields."""
    if not _recur(cues) or cues[0].start() > max(1_000, len(text) / 2):
        return False
    if len(text) > (20_000 if len(cues) > 5 and _share(is_role(_label(cue)) for cue in cues) > 0.4 else 4_000) * len(
        cues
    ):
        return False
    if _share(map(_is_timed, cues)) > 0.5:
        return not _is_log(text[:_HEAD])
    labels = [_label(cue) for cue in cues]
    kinds, roles = set(labels), _share(map(is_role, labels))
    if has_acts(text) or (roles < 0.3 and has_staging(text)):
        return False
    if len(kinds) == 1:
        return cues[0].re is _COLON and roles > 0 and len(cues) > 2 and len(labels[0]) > 1
    if _share(a != b for a, b in pairwise(labels)) < (0.1 if roles > 0.8 else 0.4):
        return False
    in_rotation = len(kinds) > 2 and _share(a != b for a, b in zip(labels, labels[len(kinds) :], strict=False)) < 0.1
    if cues[0].re is _HEARING:
        return len(cues) > 3 and any(re.match(rf"{_PRESIDING}\b", kind) for kind in kinds)
    if cues[0].re is _BARE:
        # A table has a row for each of P1 to P9, and a poem may put "I" or "A" on a line.
        if in_rotation or len(kinds) > 0.6 * len(cues) or kinds <= {*"IAO"} or _share(_between(cues, text)) < 0.7:
            return False
        return len(cues) > 3 and roles >= 1 / 3 and sum(bool(re.fullmatch("[IVXLC]+", kind)) for kind in kinds) < 2
    if sum(is_field(_label(cue)) for cue in _COLON.finditer(text)) > len(cues) + 5:
        return False
    # Records give the same three or more fields, or the choices A to D, over and over in the same order.
    people = {label for label in kinds if is_person(label) and not re.fullmatch("[B-H]", label)}
    if in_rotation and len(people) < 0.7 * len(kinds):  # so does a debate, where one of them asks
        turns = _between(cues, text)
        askers = {label for label, turn in zip(labels, turns, strict=True) if turn.endswith("?")}
        return (
            all(map(str.isupper, kinds))
            and len(cues) >= 2 * len(kinds)
            and len(askers) == 1
            and _sound_like_talk(turns)
        )
    if len(kinds) == len(cues):  # a cast list or numbered items, unless it is an interview's first few turns
        return roles > 0 and len(cues) < 5 and len({label[0] for label in kinds}) > 1
    if roles > 0.1:
        return True
    if len(text) > 1_000 * len(cues):
        return _sound_like_talk(_between(cues, text))
    return _share(label in people for label in labels) > 1 / 3 or _sound_like_talk(_between(cues, text))


def _sound_like_talk(turns: list[str]) -> bool:
    """Sentences, and some of them questions; but English: and French: would ask theirs in pairs."""
    asks = [bool(re.search(r"[?？؟](?!\w)", turn)) for turn in turns]
    are_sentences = _share(turn.endswith((*".?!…。？！؟।)]",)) for turn in turns) > 0.6
    return len(turns) > 3 and are_sentences and _share(asks) >= 0.1 and asks[::2] != asks[1::2]


def _between(cues: Cues, text: str) -> list[str]:
    ends = [*(cue.start() for cue in cues[1:]), len(text)]
    return [text[cue.end() : end].strip() for cue, end in zip(cues, ends, strict=True)]


def _after_heading(cues: Cues, text: str) -> Cues:
    """Without the "Interviewer: Ada Finch" that says who took part."""
    fields = [cue.start() for cue in _COLON.finditer(text, 0, cues[:9][-1].start()) if is_field(_label(cue))]
    labels = {_label(cue) for cue in cues}
    for number, (cue, turn) in enumerate(zip(cues[:8], _between(cues[:9], text), strict=False)):
        first = turn.partition("\n")[0]
        is_name = may_be_name(first) and not re.search("[.?!,…。？！]$|[?!]|\\w{5}\\.", first)
        opens_with_name = " " in first and is_person(re.sub(r"(?<!\.) .*", "", first))
        is_listed = any(start > cue.start() for start in fields) or (fields and is_given_name(first))
        if not (
            is_name and is_role(_label(cue)) and (first in labels or is_role(first) or opens_with_name or is_listed)
        ):
            return cues[number:]
    return cues


def _tidy(text: str) -> str:
    return "\n".join(map(str.strip, text.replace("\xa0", " ").split("\n")))


def _cues(head: str, whole: str) -> tuple[Cues, str] | None:
    """Where each turn begins, in the tidied text. There are none if it gives only times."""
    if re.search(r"\d:\d", head) and (timed := _timed_manner(head)):
        text = _tidy(whole)
        return (list(timed.finditer(text)) if timed is _CHAT else _timed_cues(timed, text)), text
    for manner in (_COLON, _BARE, _HEARING):
        if _is_conversation(_typed_cues(manner, head), head):
            text = _tidy(whole)
            if _is_conversation(cues := _typed_cues(manner, text), text):
                return _after_heading(cues, text), text
    stamps = list(_LINE_STAMP.finditer(head))
    are_enough = len(stamps) > 2 or (len(stamps) == 2 and stamps[0].start() == 0)
    if are_enough and re.match("0+:|1:|.*:.*:", stamps[0]["time"]) and _run_like_a_clock(stamps):
        return None if _is_log(head) else ([], _tidy(whole))
    return None


def _is_before_words(stamp: re.Match[str]) -> bool:
    return stamp.string[stamp.end() : stamp.end() + 1] not in ("", "\n")


def _stamps_its_lines(text: str, has_speakers: bool) -> bool:
    """Whether a 6:30 before a line's words is the recording's time, and not one that somebody spoke of."""
    stamps = list(_LINE_STAMP.finditer(text))
    inline = [stamp for stamp in stamps if _is_before_words(stamp) and re.fullmatch(rf"{TIME}\s*", stamp[0])]
    return len(inline) > len(stamps) / 2 and (not has_speakers or (len(inline) > 2 and _run_like_a_clock(inline)))


def _said(turn: str, stamps_lines: bool) -> str:
    def unless_spoken(stamp: re.Match[str]) -> str:
        return stamp[0] if not stamps_lines and _is_before_words(stamp) and _TIME_OF_DAY.fullmatch(stamp[0]) else "\0"

    if ":" in turn:
        turn = _CLOSING_STAMP.sub("", re.sub(r"\n\0\n", "\n", _LINE_STAMP.sub(unless_spoken, turn)).replace("\0", ""))
    return re.sub(r"\n{3,}", "\n\n", turn).strip()


def _is_prose(opening: str) -> bool:
    """Whether there is more above the first speech than a title and a few particulars."""
    return len(opening.split()) > _LONGEST_HEADING or bool(_SENTENCE_END.search(_OF_THE_PROGRAM.sub("", opening)))


def _only_quotes(opening: str, turns: list[str]) -> bool:
    """An essay or a story has much of its text before the dialogue, after it, or in paragraphs between its parts."""
    later = [len(turn.partition("\n\n")[2]) for turn in turns]
    size = len(opening) + sum(map(len, turns))
    return len(opening) + later[-1] > size / 4 or len(opening) + sum(later) > size / 2


def _caution_of_names(head: str, whole: str, job: Job) -> None:
    """Where a text may be a transcript, and is left as it is."""
    if job.options.speakers != "automatic" or (job.options.split and job.options.split in UNITS):
        return
    middle = _tidy(whole[len(whole) // 2 : len(whole) // 2 + _HEAD])
    for manner in (_COLON, _CAPITALS):
        uses = Counter(_in_full([*filter(may_be_name, map(_label, manner.finditer(head)))]))
        names = [name for name, count in uses.most_common() if count > 1]
        if len(names) < 2 or uses.total() < 5:
            continue
        # A novel may open with a dialogue, but does not keep it up.
        goes_on = len(whole) < 2 * _HEAD or any(_label(cue) in names for cue in manner.finditer(middle))
        if goes_on and not has_acts(whole):
            job.cautions.append(
                f"Some lines start with what look like speakers' names, such as “{names[0]}”, and these count as "
                "words. To leave them out, set Speakers' names to Drop"
            )
            return


def as_transcript(content: Text, job: Job) -> list[Text] | None:
    head = _tidy(content.text[:_HEAD])
    # Project Gutenberg's dialogues are literature, and have a licence to be removed first.
    if "Gutenberg" in head[:300]:
        return None
    if (found := _cues(head, content.text)) and (talk := _transcript(*found, job)):
        return [talk]
    _caution_of_names(head, content.text, job)
    return None


def _transcript(cues: Cues, text: str, job: Job) -> Text | None:
    start = cues[0].start() if cues else next(_LINE_STAMP.finditer(text)).start()
    heading = text[:start].strip()
    if is_prose := _is_prose(heading):
        if job.options.split != "speaker" and _only_quotes(heading, _between(cues, text) if cues else [text[start:]]):
            return None
        job.cautions.append("A passage stands before the first speaker or time. It is counted, as nobody's")
    if cues and cues[0].re is _COLON:
        cues = _with_strangers(cues, text, job)
    spoken = _between(cues, text) if cues else [_VIDEO_CHAPTER.sub("", text[start:])]
    labels: list[str | None] = [*_in_full([*map(_label, cues)])] or [None]
    stamps_lines = _stamps_its_lines("\n".join(spoken), bool(cues))
    if "Q" in labels:
        labels = [label and re.sub(r"^A\d+$", "A", label) for label in labels]
    said = [_said(_OF_THE_PROGRAM.sub("", turn), stamps_lines) for turn in progress.tiny_steps(spoken)]
    if cues and cues[0].re is _TIMED[0]:  # Teams ends with who stopped the transcription, in the user's language
        rest, _, last = said[-1].rpartition("\n\n")
        if rest and last.startswith(tuple({f"{label} " for label in labels})) and last[-1].isalpha() and len(last) < 90:
            said[-1] = rest
    if cues and cues[0].re is _CHAT:
        said = [_OF_THE_CHAT.sub("", turn).strip() for turn in said]
    else:
        said = without_noises(said, job, are_captions=not cues)
    if cues and cues[0].re is _COLON and len(set(labels)) == 1 and job.options.split == "speaker":
        job.cautions.append("Only one speaker is named, so any answers that have no name count as that speaker's")
    job.notes.append("Read as a transcript, and kept only what was said")
    turns: list[Turn] = list(zip(labels, said, strict=True))
    if is_prose or job.options.directions == "keep":
        turns.insert(0, (None, heading))
    elif heading:
        job.notes.append("Left out the heading above the first speech")
    return talk_of(turns, job)
