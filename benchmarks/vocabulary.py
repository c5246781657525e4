"""Precision and recall for foreign words and typos planted in real text: python -m benchmarks.vocabulary.

Words are counted once each. Whatever is flagged and was not planted counts as wrong, even if it is a real typo.
"""

import random
import string

import lm
from benchmarks.measuring import heading, reference, row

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


def slipped(text: list[str], known: set[str], draw: random.Random) -> dict[str, str]:
    """Words of the text with a letter added, dropped, changed or swapped, each with its correction."""
    planted: dict[str, str] = {}
    while len(planted) < _PLANTED:
        word, letter = draw.choice(text), draw.choice(string.ascii_lowercase)
        if len(word) >= 4 and word.isalpha():
            place = draw.randrange(len(word) - 1)
            head, (first, second), tail = word[:place], list(word[place : place + 2]), word[place + 2 :]
            typo = head + draw.choice([first + letter + second, first, letter + second, second + first]) + tail
            planted |= {} if typo in known else {typo: word}
    return planted


def main() -> None:
    addresses = lm.sample("state-of-the-union")
    hosts = {
        "Addresses since 1980": addresses.select(addresses.documents["year"] >= 1980),
        "Emma": lm.read(reference() / "formats" / "gutenberg-emma-utf8.txt"),
        "Macbeth, Folger edition": lm.read(reference() / "formats" / "macbeth-tei.xml"),
    }
    heading("Text", "Planted", "Precision", "Recall", "Right language or correction")
    for title, host in hosts.items():
        text, draw = lm.tokenize(host).terms(), random.Random(1)
        plants = {"foreign words": foreign(set(text), draw), "typos": slipped(text, set(text), draw)}
        for kind, planted in plants.items():
            words = lm.lexicon(lm.tokenize(lm.Corpus.from_texts([*host.documents["text"], " ".join(planted)])))
            table, column = (
                (lm.typos(words), "correction") if kind == "typos" else (lm.foreign_words(words), "language")
            )
            found = table[table["term"].isin(planted)]
            right = (found[column] == found["term"].map(planted)).mean()
            row(title, kind, *(f"{share:.0%}" for share in (len(found) / len(table), len(found) / len(planted), right)))


if __name__ == "__main__":
    main()
