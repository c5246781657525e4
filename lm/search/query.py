"""What was typed, as words to find among the tokens and punctuation to find between them.

A search is cut by the tokenizer of the text, with its wildcards disguised as letters. So “L’homm*, self-*” is the words
l', homm*, self and *, with “, ” before the third and “-” before the fourth. “:)” is no words, and then “:)”.
"""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm import limits
from lm.errors import InputError
from lm.memo import once_for_each
from lm.strings import as_strings, matching
from lm.tokens.chunks import FILLERS, INVISIBLES, UNSPACED_LETTER, Chunk
from lm.tokens.edges import find_edges
from lm.tokens.settings import Tokenizer
from lm.tokens.terms import normalise, stems
from lm.tokens.tokens import Tokens

_WILDCARD = re.compile(r"[*?]")
# With a mark that belongs to the word: 3.*, *@*
_DISGUISED = re.compile(r"(?:(?<=\d)[.,:]|@)?[*?]")
_QUESTION = re.compile(r"(?<![*?])\?+[^\w\s*?]*(?!\S)")
_STARRED = re.compile(r"\*\*|\w\*\w\*\w")
_QUOTED = re.compile('["“„«]([^"“”„«»]+)["”“»]')
# Lower case cannot tell how a word goes on after a wildcard: ΚΟΣ* has no final sigma.
_ATOMS = {"*": "[^ ]*", "?": "[^ ]", "σ": "[σς]", "ς": "[σς]"}
_MARK = r"[^\pL\pM\pN ]"


@dataclass(frozen=True)
class Word:
    """A term, or with `is_wild` a pattern of terms. `before` is the punctuation that was typed before it."""

    text: str
    is_wild: bool = False
    is_run: bool = False
    """Characters of a script without spaces. The text may have cut them into words in any way."""
    before: str = ""
    or_tag: bool = False
    """Whether its hashtag counts too: U2 is also written in #U2."""
    or_within: bool = False
    """Whether longer terms count too, where a mark or a number sets it off: Caesar's, @nasa, 10:30pm."""

    @property
    def atoms(self) -> list[str]:
        """A regular expression for each character."""
        text = self.text.strip("*") if self.is_run else self.text
        return [_ATOMS[each] if self.is_wild and each in _ATOMS else escaped(each) for each in text]

    @property
    def pattern(self) -> str:
        """A regular expression for the terms that it matches, written with spaces between them."""
        if self.or_within:
            text = "".join(self.atoms)
            lead = f"(?:[^ ]*{_MARK})?" if self.text[0].isalnum() else "[^ ]*"
            trail = f"(?:{_MARK}[^ ]*)?" if re.search(r"\w\W?$", self.text) else "[^ ]*"
            glued = rf"#?{text}\pL+" if self.text[-1].isdigit() else rf"#?{text}\pN+|\pN+{text}"
            return f"(?:{lead}{text}{trail}|{glued})"
        if not self.is_run:
            return ("#?" if self.or_tag else "") + "".join(self.atoms)
        return self.lead + " ?".join(self.atoms) + (_ATOMS["*"] if self.text.endswith("*") else "")

    @property
    def lead(self) -> str:
        return _ATOMS["*"] if self.text.startswith("*") else ""


@dataclass(frozen=True)
class Query:
    """Words in a row, and the punctuation `after` the last."""

    typed: str
    words: tuple[Word, ...]
    after: str = ""
    is_loose: bool = False
    """Whether any punctuation may stand between the words, even the end of a sentence."""

    @property
    def marks(self) -> str:
        return "".join(word.before for word in self.words) + self.after

    @property
    def has_wildcard(self) -> bool:
        return any(word.is_wild and (not word.is_run or _WILDCARD.search(self.typed)) for word in self.words)

    @property
    def can_loosen(self) -> bool:
        """Whether it is the same phrase without its marks. C++, self-*, "f**k" and war|peace are not."""
        sizes = (len(word.text.strip("*?")) // 2 if word.is_run else bool(word.text.strip("*?")) for word in self.words)
        return sum(sizes) > 1 and not re.search(r"[\d|*]", self.marks)

    def loose(self) -> "Query":
        return replace(self.without_marks(), typed=self.typed, is_loose=True)

    def within_words(self) -> "Query":
        if not self.words:
            return Query(self.typed, (Word(self.after, or_within=True),))
        if any(word.is_run for word in self.words):
            return self
        return replace(self, words=tuple(replace(word, or_within=not word.is_wild) for word in self.words))

    def without_marks(self) -> "Query":
        words = tuple(replace(word, before="") for word in self.words)
        return Query(" ".join(word.text.strip("*") if word.is_run else word.text for word in words), words)


def escaped(text: str) -> str:
    """For Arrow's regular expressions, which refuse some of the escapes that Python's make."""
    return "".join(each if each.isalnum() else f"\\x{{{ord(each):x}}}" for each in text)


def readings(tokens: Tokens, typed: str) -> list[Query]:
    """What may be meant, the likeliest first.

    A ? at the end of a word is a question mark, or else any one letter. A * is any letters, or else itself. In f***
    and M*A*S*H it is the other way round, since nobody writes wildcards so.
    """
    _check_length(len(typed), limits.SEARCH_CHARACTERS, "characters")
    _check_length(len(typed.split()), limits.SEARCH_WORDS, "words")
    tokenizer, terms = tokens.tokenizer, tokens.vocabulary
    if tokenizer.by_character:
        return [Query(typed, (_word(f"*{typed.strip()}*", tokenizer, terms),))]
    if tokens.listed is not None:  # Its entries keep their punctuation, and are not stemmed.
        typed = _normal(" ".join(typed.split()), tokenizer)
        tokenizer, terms = replace(tokenizer, name="whitespace", stem=None), as_strings(tokens.listed["term"])
    is_question = _QUESTION.search(typed) and typed.strip("? ")
    found = [_parse(typed, tokenizer, terms, asks) for asks in ([True, False] if is_question else [False])]
    if found[0].has_wildcard and "*" in typed and (literal := literal_reading(tokens, typed)):
        found.insert(0 if _STARRED.search(typed) else len(found), literal)
    if not (found[0].words or found[0].after):
        raise InputError("Type a word or a phrase to look for.")
    if tokenizer.name == "letters" and not found[0].words and re.search(r"\d", typed):
        raise InputError(f"Only letters are counted, so “{typed}” cannot be found. Choose other words under Counting.")
    return list(dict.fromkeys(found))


def literal_reading(tokens: Tokens, typed: str) -> Query | None:
    """With * and ? as themselves, if the text has them. A lone * is always any word."""
    if (
        typed.strip() == "*"
        or len(typed) > limits.SEARCH_WORDS
        or not set(_WILDCARD.findall(typed)) <= _wildcards_in(tokens)
    ):
        return None
    return _parse(typed, tokens.tokenizer, tokens.vocabulary, asks=True, literal=True)


@once_for_each
def _wildcards_in(tokens: Tokens) -> set[str]:
    return {mark for mark in "*?" if re.search(re.escape(mark.encode()), tokens.corpus.utf8[0].data)}


def tagged_words(tokens: Tokens) -> frozenset[str]:
    """The words whose hashtags a search finds too."""
    return frozenset(tag[1:] for tag in _tags(tokens.vocabulary).to_pylist() if tokens.tokenizer.name == "words")


def exact_search(term: str, tagged: frozenset[str]) -> str:
    """What to type to find just what a table counts as this word or phrase."""
    return term if tagged.isdisjoint(term.split(" ")) else f'"{term}"'


def _tags(terms: pa.LargeStringArray) -> pa.LargeStringArray:
    return terms.filter(pc.starts_with(terms, "#"))


def _check_length(length: int, most: int, unit: str) -> None:
    if length > most:
        raise InputError(f"A search can have at most {most:,} {unit}, and this has {length:,}. Look for a part of it.")


def _parse(typed: str, tokenizer: Tokenizer, terms: pa.LargeStringArray, asks: bool, literal: bool = False) -> Query:
    """With `asks`, a ? at the end of a word is a question mark. If `literal` or quoted, nothing is wild."""
    unseen = {"words": INVISIBLES + FILLERS, "letters": INVISIBLES}.get(tokenizer.name, "")
    text = unicodedata.normalize("NFC", typed.translate(str.maketrans("", "", unseen))).strip()
    if (quoted := _QUOTED.fullmatch(text)) and not all(_term(each, tokenizer, terms) for each in text.split()):
        text, literal = quoted[1], True
    pieces = text.split()
    if tokenizer.name == "whitespace":
        whole = (_word(each, tokenizer, terms, literal) for each in pieces)
        return Query(typed, tuple(Word(each.text) if asks and "*" not in each.text else each for each in whole))

    written = " ".join(pieces).encode()
    shapes = b" ".join(_disguised(each, tokenizer, terms, asks, literal) for each in pieces)
    edges = find_edges(Chunk(np.frombuffer(shapes + b" ", np.uint8), 0, np.zeros(1, np.int64)), tokenizer).tolist()
    _check_length(len(edges) // 2, limits.SEARCH_WORDS, "words")
    *parts, after = (written[start:stop].decode() for start, stop in zip([0, *edges], [*edges, None], strict=True))
    _check_length(max(map(len, [*parts[::2], after])), limits.SEARCH_WORDS, "signs in a row")
    groups: list[tuple[str, list[str]]] = []
    for gap, part in zip(parts[::2], parts[1::2], strict=True):
        if groups and not gap and UNSPACED_LETTER.search(groups[-1][1][-1][-1] + part[0]):
            groups[-1][1].append(part)
        else:
            groups.append((gap if gap.strip() else "", [part]))

    words = []
    for place, (gap, group) in enumerate(groups):
        word = _word("".join(group), tokenizer, terms, literal)
        if UNSPACED_LETTER.search(word.text) and not _is_one_word(word, group, terms):
            word = _run(word, opens=place == 0 and not gap, closes=place == len(groups) - 1 and not after)
        words.append(replace(word, before=gap))
    if not quoted and len(tags := _tags(terms)):
        words = [replace(word, or_tag=_has_tag(word, tags)) for word in words]
    return Query(typed, tuple(words), after)


def _has_tag(word: Word, tags: pa.LargeStringArray) -> bool:
    return not (word.is_run or word.text.startswith("*")) and bool(matching(tags, f"^#{word.pattern}$").any())


def _disguised(piece: str, tokenizer: Tokenizer, terms: pa.LargeStringArray, asks: bool, literal: bool) -> bytes:
    """As many bytes, for the tokenizer to cut. A vowel stands in, since l'* is an elision."""
    if _term(piece, tokenizer, terms) or (not literal and _is_wild_compound(piece, tokenizer, terms)):
        return b"a" * len(piece.encode())
    if literal:
        return piece.encode()
    end = question.start() if asks and (question := _QUESTION.search(piece)) else len(piece)
    return (_DISGUISED.sub(lambda found: "a" * len(found[0]), piece[:end]) + piece[end:]).encode()


def _is_wild_compound(piece: str, tokenizer: Tokenizer, terms: pa.LargeStringArray) -> bool:
    """Whether it matches terms with marks inside. The tokenizer would not know bbc.co.uk* for an address."""
    if "*" not in piece or not re.search(r"\w[./&]\w|://", piece):
        return False
    return bool(matching(terms, f"^{_word(piece, tokenizer, terms).pattern}$").any())


def _normal(text: str, tokenizer: Tokenizer) -> str:
    return str(normalise(as_strings([text]), tokenizer)[0])


def _term(text: str, tokenizer: Tokenizer, terms: pa.LargeStringArray) -> str | None:
    """The term that this is, if any. It is never cut or stemmed again, so a click finds just what was counted."""
    spellings = [text]
    if not (text.startswith("[") and text.endswith("]") and tokenizer.name == "words"):
        spellings += [_normal(each, tokenizer) for each in dict.fromkeys([text, text.replace("I", "ı")])]
    return next((each for each in dict.fromkeys(spellings) if terms.index(each).as_py() >= 0), None)


def _word(text: str, tokenizer: Tokenizer, terms: pa.LargeStringArray, literal: bool = False) -> Word:
    if term := _term(text, tokenizer, terms):
        return Word(term)
    text = _normal(text.replace("I", "ı") if tokenizer.language == "tr" and tokenizer.lowercase else text, tokenizer)
    if _WILDCARD.search(text) and not literal:
        # However long the pattern is, it needs only one * for each run of them.
        return Word(re.sub(r"[*?]+", lambda run: "?" * run[0].count("?") + ("*" if "*" in run[0] else ""), text), True)
    return Word(str(stems(as_strings([text]), tokenizer.stem)[0]) if tokenizer.stem else text)


def _is_one_word(word: Word, parts: list[str], terms: pa.LargeStringArray) -> bool:
    """中国 and 中国* ask for a word. 中国经济* and *中国* ask for these characters, however they were cut."""
    if not word.is_wild:
        return terms.index(word.text).as_py() >= 0
    is_single = sum(bool(part.strip("*?")) for part in parts) == 1
    is_open = word.text[0] == word.text[-1] == "*"
    return is_single and not is_open and bool(matching(terms, f"^{word.pattern}$").any())


def _run(word: Word, opens: bool, closes: bool) -> Word:
    """Where it opens or closes the search, it may do so within a word: 江泽民 in 江 泽 民主 席."""
    _check_length(len(word.text), 2 * limits.SEARCH_WORDS, "characters in a row")
    lead = "*" if opens and UNSPACED_LETTER.match(word.text[0]) else ""
    trail = "*" if closes and UNSPACED_LETTER.match(word.text[-1]) else ""
    return Word(lead + word.text + trail, is_wild=True, is_run=True)
