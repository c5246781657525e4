"""Two sides with all that is known of each word: what Telling words ranks, lists and draws."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lm.corpus.known import known_labels
from lm.corpus.makeup import languages_of_labels
from lm.findings import chance, charts
from lm.findings.wording import describe, describe_compared, joined, kept_together, listed, not_listed, together
from lm.genres import telling
from lm.genres.classifier import Classifier
from lm.strings import as_strings, look_up
from lm.tokens.holding_out import works_of
from lm.tokens.settings import Tokenizer
from lm.words.groups import OTHERS, Group, compare_groups
from lm.words.typical import FEWEST_LISTED, FEWEST_UNITS, LEAST_SCORE

SCORES = {"score": "Steadiness", "log_ratio": "Log ratio", "g2": "Log-likelihood", "z": "Weighted log-odds"}
_STEADINESS = (
    "Steadiness is Welch's t on the square roots of each work's rates, so every work counts once, however long it is "
    f"and however often it repeats a word. {chance.CAPS} A side with under {FEWEST_UNITS} works is compared by "
    f"documents, or else by stretches. Words are listed from t = {LEAST_SCORE} and {FEWEST_LISTED} uses, those beyond "
    "chance first."
)
_G2 = (
    "Log-likelihood is Dunning's G², with a minus where the second side uses a word more. It is no test, since words "
    "come in bursts. The log ratio is log₂ of the two relative frequencies, with a count of 0 taken as 0.5."
)
_UNLISTED = "A word that a counts file does not list is scored with the count, below its lowest, that differs least."


@dataclass(frozen=True, eq=False)
class Contrast:
    """The `table` of `compare_groups` or, with the textbook's `model`, of its vocabulary with log_ratio and z."""

    groups: tuple[Group, Group]
    table: pd.DataFrame
    source: str
    model: str = ""

    @property
    def sides(self) -> dict[str, str]:
        """Each side's name and colour."""
        own, other = (charts.label_colours(each.tokens.corpus.all_labels).get(each.name) for each in self.groups)
        own = own or next(each for each in charts.PALETTE if each != other)
        if other in (None, own):
            other = charts.BLUE if own == charts.GREY else charts.GREY
        first, second = (each.name for each in self.groups)
        return {first: own, f"{second} (another)" if second == first else second: other or charts.GREY}

    @property
    def has_documents(self) -> bool:
        return "documents" in self.table

    @property
    def has_text(self) -> bool:
        return not any(each.is_list for each in self.groups)

    @property
    def is_tested(self) -> bool:
        return self.has_documents and not chance.too_little(self.groups)

    def headings(self, first: int = 0) -> dict[str, str]:
        """Of the columns that each side has, with those of the `first` before the other's."""
        sides = list(zip(("", "other_"), self.sides, strict=True))
        measures = {"documents": "Documents"} if self.has_documents else {}
        if self.has_text and (units := {each.unit for each in self.groups if each.has_works}):
            unit = units.pop() if len(units) == 1 and self.groups[0].tokens is self.groups[1].tokens else "work"
            measures["works"] = f"{unit.partition(' of ')[0].capitalize()}s"
        return {
            prefix + column: f"{title} in {name}"
            for column, title in (measures | {"per_million": "Per million", "count": "Count"}).items()
            for prefix, name in (sides[first], sides[1 - first])
        }

    def measure(self, score: str) -> str:
        """For a caption."""
        in_full = {"score": "steadiness (a capped Welch's t)", "g2": "log-likelihood (G²)"}
        name = in_full.get(score, SCORES[score].lower())
        return f"by {name}. {self.model}" if self.model else f"by {name}."

    def method(self, score: str) -> str:
        first, second = self.sides
        ranking = _STEADINESS if score == "score" else _G2
        if self.model:
            ranking = (
                f"{self.model} The model is trained on all the documents. A word's log ratio is the log of its "
                f"probability in {first} over that in {second}. Weighted log-odds follow Monroe, Colaresi and Quinn "
                "(2008), with a prior worth a tenth of the text."
            )
        if any(each.most_unlisted(other) for each, other in (self.groups, self.groups[::-1])):
            ranking += f" {_UNLISTED}"
        names = "A name is a word with a capital at least nine times in ten."
        if not self.has_text:
            return ranking
        units = dict.fromkeys(works_of(each.tokens.corpus).unit or "work" for each in self.groups if each.has_works)
        as_one = f"All {listed(map(kept_together, units))} count as one." if units else ""
        return joined(ranking, names, chance.METHOD, as_one)

    @property
    def unlisted(self) -> str:
        """Which words a counts file has left out, and what that means here."""
        notes = []
        for group, other in (self.groups, self.groups[::-1]):
            if group.counted and group.counted.is_trimmed():
                note = not_listed(group.tokens.corpus, "words")
                if group.most_unlisted(other):
                    note += f" for {group.tokens.corpus.name}, and show as 0 there"
                notes.append(f"{note}.")
        return " ".join(dict.fromkeys(notes))

    @property
    def caveat(self) -> str:
        """What makes the comparison another than it seems."""
        first, second = map(_languages, self.groups)
        if first and second and first != second:
            return "The two sides differ in language, and their words mostly show that."
        first_way, second_way = (_way(each.tokens.tokenizer) for each in self.groups)
        if first_way != second_way and any(each.counted for each in self.groups):
            return "The two sides were split into words in different ways, and their words may just show that."
        for group in self.groups:
            is_label = group.labels == [group.name] and group.documents > 1
            if is_label and group.name not in known_labels(group.tokens.corpus):
                return f"The “{group.name}” texts need not be of one kind; Predictions says which group each is like."
        return ""


def _way(tokenizer: Tokenizer) -> tuple[object, ...]:
    return tokenizer.name, tokenizer.lowercase, tokenizer.stem, tokenizer.lemmas


def _languages(group: Group) -> set[str]:
    corpus = group.tokens.corpus
    if corpus.language:
        return {corpus.language}
    return {code for label, code in languages_of_labels(corpus).items() if label in group.labels}


def between(first: Group, second: Group) -> Contrast:
    if first.tokens is second.tokens:
        used = replace(first, chosen=first.chosen | second.chosen).size
        source = describe(first.tokens, used, [*first.labels, *second.labels])
    else:
        source = together(describe(each.tokens, each.size) for each in (first, second))
    return Contrast((first, second), compare_groups(first, second), source)


def contrast(classifier: Classifier, label: str, against: str | None = None) -> Contrast:
    """As the textbook has it. Features that are no single word, such as pairs, are not tested."""
    tokens, table = classifier.features.tokens, telling.telling_words(classifier, label, against)
    here, there = telling.sides_of(classifier.folds, label, against)
    first, second = Group(label, tokens, here), Group(against or OTHERS, tokens, there)
    words = compare_groups(first, second)
    places = look_up(table["term"], as_strings(words["term"]))
    table = table.assign(
        per_million=1e6 * table["count"] / first.words,
        other_per_million=1e6 * table["other_count"] / second.words,
        is_sure=np.append(words["is_sure"], False)[places],
        **{name: pd.array(words[name], "Int64").take(places, allow_fill=True) for name in ("works", "other_works")},
    )
    return Contrast((first, second), table, describe_compared(classifier), str(classifier))
