"""One methods section for all the Findings of a report, in prose for a paper. Results are numbered from 1."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from importlib.metadata import version
from itertools import groupby
from typing import NamedTuple, TypeVar

from lm.findings.finding import Finding
from lm.findings.statements import Statement, rules, statements
from lm.findings.wording import TOKENIZERS, capitalised, joined, listed

Item = TypeVar("Item", bound=Hashable)

_COUNTING = re.compile(rf" Counted as ((?:{'|'.join(TOKENIZERS.values())}); (?:lower-cased|capitals kept)[^.]*)\.")
_CUT = re.compile(r"((?:“[^“]*”(?:, | and ))*“[^“]*” (?:is|are each) cut to \d[^.]*\.)")
_SHOWN = re.compile(r" The (?:chart shows|table lists) only .*")
_TESTED, _UNNAMED = "Tested on: ", ("A pasted ", "New text, ")
_UNITS = {
    TOKENIZERS["words"]: "split into words, with apostrophes kept inside them",
    TOKENIZERS["letters"]: "split into runs of letters, so that an apostrophe ends a word",
    TOKENIZERS["whitespace"]: "split at spaces",
    TOKENIZERS["characters"]: "split into characters",
}
_OPTIONS = {
    "split by a dictionary": "The text has no spaces, so its words are found with the dictionaries of ICU, which "
    "sometimes split a compound.",
    "without vowel points": "Vowel points and tatweel are dropped.",
    "punctuation kept": "Punctuation is kept.",
    "elisions split": "Elisions, as in l'argent, are split off.",
    "traditional characters counted as simplified": "Traditional Chinese characters count as their simplified forms, "
    "where they have just one.",
    "stemmed as (.+)": "Words are reduced to stems by the Snowball stemmer for {0}.",
    "as lemmas": "Words are counted under their lemmas, from the dictionaries of simplemma, which for English are "
    "checked against WordNet. A form has one lemma whatever its context, and names stay apart.",
    r"read in (\w+).*": "No sequence of tokens crosses the boundary between {0}.",
    r"read in \w+, as (.+)": "The rules for abbreviations and elisions are those of {0}.",
}


class Paragraph(NamedTuple):
    heading: str
    text: str


def paragraphs(findings: Sequence[Finding]) -> list[Paragraph]:
    """The texts, their selection and counting, each method once, and the software."""
    found = [
        Paragraph("Texts", joined(*_users(findings, lambda finding: finding.editions))),
        Paragraph("Selection", _selection(findings)),
        Paragraph("Counting", _counting(findings)),
        *_methods(findings),
        Paragraph("Software", f"All results were computed with Corpuscope, version {version('corpuscope')}."),
    ]
    return [each for each in found if each.text]


def references(findings: Sequence[Finding]) -> list[str]:
    """Those that `paragraphs` cites, in alphabetical order."""
    return sorted({str(work) for finding in findings for each in statements(finding) for work in each.references})


def texts_of(finding: Finding) -> str:
    """Its source, without how that was counted."""
    return _COUNTING.sub("", finding.source)


def are_counted_alike(findings: Sequence[Finding]) -> bool:
    return len({way for finding in findings for way in _COUNTING.findall(finding.source)}) < 2


def _users(findings: Sequence[Finding], items_of: Callable[[Finding], Iterable[Item]]) -> dict[Item, list[int]]:
    """Each item once, with the numbers of the results that have it."""
    users: dict[Item, list[int]] = {}
    for number, finding in enumerate(findings, 1):
        for item in dict.fromkeys(items_of(finding)):
            users.setdefault(item, []).append(number)
    return users


def _results(numbers: Sequence[int]) -> str:
    """result 2; results 1–4, 6 and 7."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return f"result{'s' if len(numbers) > 1 else ''} {listed(parts)}"


def _only_in(text: str, numbers: Sequence[int]) -> str:
    return f"{text[:-1]}; {_results(numbers)})" if re.search(r", \d{4}\)$", text) else f"{text} ({_results(numbers)})"


def _selection(findings: Sequence[Finding]) -> str:
    def parts(finding: Finding) -> list[str]:
        """All the texts that it is based on as one part, and then what was tested or cut."""
        uncounted = _COUNTING.split(_SHOWN.sub("", finding.source))[::2]
        pieces = [part.strip() for each in uncounted for part in _CUT.split(each) if part.strip()]
        others = [each for each in pieces if _CUT.fullmatch(each) or each.startswith(_TESTED)]
        texts = [each.removesuffix(".") for each in pieces if each not in others]
        return [f"{listed(texts)}.", *others] if texts else others

    sentences = []
    for part, numbers in _users(findings, parts).items():
        who, are = capitalised(_results(numbers)), "are" if len(numbers) > 1 else "is"
        if _CUT.fullmatch(part):
            sentences.append(f"For {_results(numbers)}, {part}")
        elif part.startswith(_TESTED):
            sentences.append(f"{who} {are} tested on {part.removeprefix(_TESTED)}")
        else:
            who = "All results" if len(numbers) == len(findings) > 1 else who
            sentences.append(
                f"{who} {are} based on {part[0].lower() + part[1:] if part.startswith(_UNNAMED) else part}"
            )
    return joined(*sentences)


def _counting(findings: Sequence[Finding]) -> str:
    def steps(finding: Finding) -> Iterator[Statement]:
        for way in _COUNTING.findall(finding.source):
            unit, case, *options = way.split("; ")
            lowered = "lower-cased" if case == "lower-cased" else "left with its capitals"
            yield Statement("", "The text is normalised (Unicode NFC), {0} and {1}.", (lowered, _UNITS[unit]))
            for pattern, wording in _OPTIONS.items():
                found = (re.fullmatch(pattern, option) for option in options)
                yield from (Statement("", wording, each.groups()) for each in found if each)

    return _merged(_users(findings, steps), list(range(1, len(findings) + 1)))


def _methods(findings: Sequence[Finding]) -> list[Paragraph]:
    users = _users(findings, statements)
    found = []
    for topic in [*dict.fromkeys(rule.topic for rule in rules()), ""]:
        if own := {each: numbers for each, numbers in users.items() if each.topic == topic}:
            everyone = _all_of(own.values())
            heading = topic or "Other methods"
            found.append(Paragraph(f"{heading} ({_results(everyone)})", _merged(own, everyone)))
    return found


def _merged(users: dict[Statement, list[int]], everyone: list[int]) -> str:
    """Each wording once. The first of those that hold for only some of the results names them."""
    sentences, last = [], everyone
    for wording in dict.fromkeys(each.wording for each in users):
        variants = {each.settings: numbers for each, numbers in users.items() if each.wording == wording}
        numbers = _all_of(variants.values())
        settings = [_setting(values, variants.values()) for values in zip(*variants, strict=True)]
        if len(variants) == 1 and numbers not in (everyone, last):
            first, stop, rest = wording.removesuffix(".").partition(". ")
            wording = f"{_only_in(first, numbers)}{stop}{rest}."
        sentences.append(wording.format(*settings))
        last = numbers
    return joined(*sentences)


def _setting(values: Sequence[str], users: Collection[list[int]]) -> str:
    """3, or where results differ: 3 (results 1 and 2) or 5 (result 4)."""
    if len(set(values)) == 1:
        return values[0]
    pairs = list(zip(values, users, strict=True))
    return " or ".join(
        _only_in(value, _all_of(numbers for own, numbers in pairs if own == value))
        for value in dict.fromkeys(values)
        if value
    )


def _all_of(users: Iterable[list[int]]) -> list[int]:
    return sorted({number for numbers in users for number in numbers})
