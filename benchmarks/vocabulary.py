"""Precision and recall for foreign words and typos planted in real text: python -m benchmarks.vocabulary.

Words are counted once each. Whatever is flagged and was not planted counts as wrong, even if it is a real typo.
"""

import random
import string
from dataclasses import replace

import numpy as np
import pandas as pd

import lm
from benchmarks.measuring import heading, reference, row
from lm.strings import as_strings
from lm.tokens.originals import rewritten
from lm.tokens.tokens import Tokens

_PLANTED = 300
_LANGUAGES = {"Spanish": "es", "French": "fr", "German": "de", "Italian": "it", "Dutch": "nl", "Finnish": "fi"}


def foreign(known: set[str], draw: random.Random) -> dict[str, str]:
    """Words of three letters or more from six translations of the Declaration, each with its language."""
    translations = lm.tokenize(lm.sample("languages"), "letters")
    planted: dict[str, str] = {}
    for name, code in _LANGUAGES.items():
        words = sorted({word for word in translations.of_label(name).terms() if len(word) > 2} - known)
        planted |= dict.fromkeys(draw.sample(words, _PLANTED // len(_LANGUAGES)), code)
    return planted


def scattered(tokens: Tokens, words: dict[str, str], draw: random.Random) -> lm.Corpus:
    """The text with each of these words in the place of one of its own, so that no neighbour gives it away."""
    return planted_in(tokens, dict(zip(words, draw.sample(range(len(tokens)), len(words)), strict=True)))


def slipped(tokens: Tokens, draw: random.Random) -> tuple[lm.Corpus, dict[str, str]]:
    """The text with a letter added, dropped, changed or swapped here and there, and the correction of each typo."""
    text, known = tokens.terms(), set(tokens.vocabulary.to_pylist())
    typos: dict[str, int] = {}
    while len(typos) < _PLANTED:
        at, letter = draw.randrange(len(text)), draw.choice(string.ascii_lowercase)
        word = text[at]
        if len(word) >= 4 and word.isalpha() and at not in typos.values():
            place = draw.randrange(len(word) - 1)
            head, (first, second), tail = word[:place], list(word[place : place + 2]), word[place + 2 :]
            typo = head + draw.choice([first + letter + second, first, letter + second, second + first]) + tail
            typos |= {} if typo in known else {typo: at}
    return planted_in(tokens, typos), {typo: text[at] for typo, at in typos.items()}


def planted_in(tokens: Tokens, typos: dict[str, int]) -> lm.Corpus:
    """Each typo takes the place of one word, so that it has that word's neighbours and capitals."""
    ids, places = tokens.ids.copy(), list(typos.values())
    ids[places] = len(tokens.vocabulary) + np.arange(len(typos))
    terms = tokens.vocabulary.to_pylist()
    marked = replace(tokens, ids=ids, vocabulary=as_strings(terms + tokens.terms(tokens.ids[places])))
    return rewritten(marked, as_strings([*terms, *typos]))


def _shares(table: pd.DataFrame, column: str, planted: dict[str, str]) -> list[str]:
    found = table[table["term"].isin(planted)]
    right = (found[column] == found["term"].map(planted)).mean()
    return [f"{share:.0%}" for share in (len(found) / len(table), len(found) / len(planted), right)]


def main() -> None:
    addresses = lm.sample("state-of-the-union")
    hosts = {
        "Addresses since 1980": addresses.select(addresses.documents["year"] >= 1980),
        "Emma": lm.read(reference() / "formats" / "gutenberg-emma-utf8.txt"),
        "Macbeth, Folger edition": lm.read(reference() / "formats" / "macbeth-tei.xml"),
    }
    heading("Text", "Planted", "Precision", "Recall", "Right language or correction")
    for title, host in hosts.items():
        tokens, draw = lm.tokenize(host), random.Random(1)
        planted = foreign(set(tokens.terms()), draw)
        mixed = lm.Corpus.from_texts([*host.documents["text"], " ".join(planted)])
        row(title, "foreign words, together", *_shares(lm.foreign_words(mixed), "language", planted))
        mixed = scattered(tokens, planted, random.Random(1))
        row(title, "foreign words, each alone", *_shares(lm.foreign_words(mixed), "language", planted))
        mistyped, planted = slipped(tokens, draw)
        row(title, "typos", *_shares(lm.typos(mistyped), "correction", planted))


if __name__ == "__main__":
    main()
