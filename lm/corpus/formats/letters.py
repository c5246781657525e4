"""E-mails as rows, and those that were saved as a reader sees them: a few headings, then the text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lm import progress
from lm.corpus.content import Job, Roles, Table, Text
from lm.corpus.formats.replies import HEADINGS, Headings, announces_quote, headings_at, own_words
from lm.corpus.grids import columns_of, tidy_table
from lm.errors import InputError

_ANSWER = re.compile(r"(?i)(?:re|fwd?|aw|wg|tr|rv|sv|antw|res|enc|r|i) ?:")
_HEAD = 3_000


class Letter(NamedTuple):
    text: str
    sender: str
    date: str | None
    subject: str
    folders: str = ""
    """Gmail's labels, such as Sent and Spam."""


def letters_table(letters: Iterable[Letter], job: Job) -> Table:
    rows, notes = [], dict.fromkeys(["Read as e-mail, with each message's sender, date and subject as columns"])
    for letter in letters:
        progress.checkpoint()
        text, left_out = (letter.text, []) if job.options.keep_quotes else own_words(letter.text, letter.sender)
        notes |= dict.fromkeys(left_out)
        if text.strip():
            rows.append(letter._replace(text=text))
        else:
            notes["Left out messages with no words of the sender's own, and any that are encrypted"] = None
    if not rows:
        raise InputError(
            "It is e-mail with no words of the sender's own. Add an attachment as a file of its own, and to read what "
            "was forwarded, choose to keep quoted e-mail."
        )
    job.notes += notes
    width = None if any(row.folders for row in rows) else -1
    return replace(tidy_table(columns_of(rows)[:width], Letter._fields[:width]), roles=Roles("text", "", ""))


def _openings(lines: list[str], first: Headings) -> Iterator[Headings]:
    """The headings of each message. Those of a quoted one are passed over only where they are plainly that."""
    current, number = first, first.end
    yield first
    while number < len(lines):
        if not number % 4096:
            progress.checkpoint()
        if not (found := headings_at(lines, number)):
            number += 1
            continue
        if "\t" in lines[0]:  # Outlook puts a tab after the headings of a message, but not of what it quotes
            is_quoted = "\t" not in lines[number]
        else:
            subject = current.values.get("subject", "")
            is_thread = "sent" in found.values and bool(_ANSWER.match(subject)) and current is first
            is_quoted = any(map(announces_quote, lines[max(number - 2, 0) : number])) or (
                is_thread and subject.endswith(found.values.get("subject", "").rpartition(":")[2].strip())
            )
        if not is_quoted:
            yield (current := found)
        number = found.end


def _letter(headings: Headings, text: str) -> Letter:
    values = headings.values
    name = re.fullmatch(r"\S+@\S+ \((.+)\)|(.+?) ?[<\[].*", values["from"][:200])
    sender = (name[1] or name[2]) if name else values["from"]
    return Letter(text, sender.strip('"<>'), values.get("sent") or values.get("date"), values.get("subject", ""))


def as_letters(content: Text, job: Job) -> list[Text | Table] | None:
    head = content.text[:_HEAD].lstrip()
    if head.partition(":")[0].strip().casefold() not in HEADINGS:
        return None
    lines = content.text.lstrip().split("\n")
    first = headings_at(lines, 0)
    # A memo has the same headings, but no address and no time of sending.
    if not first or not ("sent" in first.values or any("@" in value for value in first.values.values())):
        return None
    openings = list(_openings(lines, first))
    ends = [*(each.start for each in openings[1:]), len(lines)]
    letters = (_letter(each, "\n".join(lines[each.end : end])) for each, end in zip(openings, ends, strict=True))
    return [letters_table(letters, job)]
