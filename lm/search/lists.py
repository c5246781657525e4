"""Named word lists. A search calls for one as {virtue}, or has it written out: {virtue: honest|true*|good faith}."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from lm import limits
from lm.errors import InputError

QUOTATION = '["“„«]([^"“”„«»]+)["”“»]'
# Not that of 1,000 or 3,5, but that of 1914,1918.
COMMA = r"[，、،]|(?<!\d),|,(?!\d)|(?<=\d{4}),(?=\d{4})"
_NAME = r'\w[^{}:|,，、،"“”„«»\\\n]*'
LIST = re.compile(rf"\{{\s*(?P<name>{_NAME})(?::(?P<entries>(?:[^{{}}\\]|\\.)*+))?\}}")
# Braces in quotation marks are just braces.
_LIST_OR_QUOTATION = re.compile(f"{LIST.pattern}|{QUOTATION}")
_ENTRY = re.compile(rf"(?:{QUOTATION}|(?!{COMMA}|(?<=[\w*]) *[;；|]).)+")
_SCORED = re.compile(r"([^\t,;]*[^\W\d][^\t,;]*)(?:[\t,;]+ *[-+]?[\d.]+)+\s*")
_LONGEST_LONE_PHRASE = 4


def word_list(name: str, entries: Iterable[str] | str) -> str:
    """A search for any of these words, patterns and phrases, under one name. It can be a part of a longer search.

    A string of `entries` is read as a pasted list is.
    """
    name = checked_name(name)
    entries = entries_in(entries) if isinstance(entries, str) else _checked(entries)
    return "{" + f"{name}: " + "|".join(re.sub(r"[{}|,\\]", r"\\\g<0>", entry) for entry in entries) + "}"


def checked_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).strip("{} ").split())
    if not re.fullmatch(_NAME, name) or len(name) > limits.LIST_NAME:
        raise InputError(
            f"Give the list a name of up to {limits.LIST_NAME} characters. It must begin with a letter or a digit, and "
            "have no comma, colon, bar, brace, backslash or quotation mark."
        )
    return name


def key_of(name: str) -> str:
    """Capitals and spaces do not tell two lists apart."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def entries_in(text: str) -> tuple[str, ...]:
    """Lines, commas, semicolons or tabs separate them. Numbers that follow nearly every one are scores, and go."""
    lines = [line for line in text.replace("\ufeff", "").splitlines() if line.strip()]
    scored = [found[1] for line in lines if len(line) < 200 and (found := _SCORED.fullmatch(line))]
    if len(scored) > 1 and len(scored) >= len(lines) - 1:
        lines = scored
    cells = (cell for line in lines for cell in line.split("\t"))
    entries = [found[0] for cell in cells for found in _ENTRY.finditer(cell)]
    if len(entries) == 1 and len(entries[0].split()) > _LONGEST_LONE_PHRASE and not re.search(QUOTATION, entries[0]):
        entries = entries[0].split()
    return _checked(entries)


def _checked(entries: Iterable[str]) -> tuple[str, ...]:
    kept = tuple(dict.fromkeys(filter(None, (" ".join(entry.split()) for entry in entries))))
    if not kept:
        raise InputError("A word list needs at least one word.")
    if len(kept) > limits.LIST_ENTRIES:
        raise InputError(f"A word list can have at most {limits.LIST_ENTRIES:,} entries, and this has {len(kept):,}.")
    if len(longest := max(kept, key=len)) > limits.SEARCH_WORDS:
        raise InputError(f"“{longest[:30]}…” is too long for a word list. Put each word or phrase on its own line.")
    return kept


def entries_of(found: re.Match[str]) -> tuple[str, ...]:
    """Those of a list in a search."""
    if found["entries"] is None:
        name = found["name"].strip()
        raise InputError(
            f"There is no word list called “{name}”. Make one under “Word lists”, or write it out as "
            f"{{{name}: one|another}}. To find the braces themselves, put them in quotation marks."
        )
    return _checked(re.sub(r"\\(.)", r"\1", each) for each in re.findall(r"(?:[^|,\\]|\\.)+", found["entries"]))


def lists_in(typed: str) -> list[re.Match[str]]:
    return [found for found in _LIST_OR_QUOTATION.finditer(typed) if found["name"]]


def written_out(typed: str, lists: Mapping[str, str]) -> str:
    """With each list that it calls for in full. `lists` has those, by `key_of` their names."""

    def whole(found: re.Match[str]) -> str:
        return lists.get(key_of(found["name"]), found[0]) if found["name"] and found["entries"] is None else found[0]

    return _LIST_OR_QUOTATION.sub(whole, typed)


def renamed(typed: str, old: str, new: str) -> str:
    return written_out(typed, {key_of(old): f"{{{new}}}"})


def name_of(typed: str) -> str:
    """A search as readers see it, with only the name of each list."""
    return _LIST_OR_QUOTATION.sub(lambda found: f"{{{found['name'].strip()}}}" if found["name"] else found[0], typed)


def hidden(typed: str) -> str:
    """As many characters, with letters in place of lists and quotations, in which nothing is an operator."""
    return _LIST_OR_QUOTATION.sub(lambda found: "x" * len(found[0]), typed)
