"""Each stated rate and spread, where the truth is known: python -m benchmarks.chance.

Separate draws come from an exact law, or from a real text with its words shuffled. Real documents keep their bursts.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

import lm
from benchmarks.measuring import heading, reference, row
from lm.arrays import Ints
from lm.findings import zipf
from lm.findings.contrast import between, contrast
from lm.findings.series import series_of, side_by_side
from lm.findings.telling import top_words
from lm.genres.folds import without_testing
from lm.genres.leave_one_out import count_features, fit
from lm.genres.settings import Method
from lm.genres.telling import telling_words
from lm.tokens.holding_out import works_of
from lm.tokens.tokens import Tokens
from lm.words.chance import collocation_bar
from lm.words.content import hidden_in
from lm.words.counts import at_size
from lm.words.groups import Group, compare_groups, group_of
from lm.words.richness import summarise, vocabulary_growth

_RUNS = 200
_random = np.random.default_rng(0)


def share(outcomes: Iterable[object]) -> str:
    return f"{np.mean([bool(each) for each in outcomes]):.1%}"


def exact_law(size: int) -> Ints:
    """Exponent 1, with 20,000 types."""
    chances = 1 / np.arange(1, 20_001)
    return _random.multinomial(size, chances / chances.sum())


def shuffled(tokens: Tokens) -> Tokens:
    return replace(tokens, ids=_random.permutation(tokens.ids))


def stretch(tokens: Tokens, size: int) -> Tokens:
    start = _random.integers(len(tokens) - size + 1)
    return tokens.part([start], [start + size])


def exponents() -> None:
    heading("Tokens from an exact law with exponent 1", "Mean fitted exponent", "Lowest to highest")
    for size in (1000, 5000, 50_000, 500_000):
        found = [lm.fit_zipf(exact_law(size)).exponent for _ in range(_RUNS)]
        row(f"{size:,}", f"{np.mean(found):.3f}", f"{min(found):.3f} to {max(found):.3f}")


def equal_size(texts: dict[str, Tokens]) -> None:
    heading(
        "A text beside 5,000 words of itself",
        "Called different",
        "Words for 80%: the 5,000",
        "A typical stretch",
        "A random draw",
    )
    for title, tokens in texts.items():
        whole = series_of(tokens)
        pairs = [side_by_side([whole, series_of(stretch(tokens, 5000))], True) for _ in range(_RUNS // 2)]
        own = np.mean([lm.coverage(part.table).words_for(0.8) for _, part in pairs])
        cuts = (lm.coverage(table).words_for(0.8) for table in (pairs[0][0].table, at_size(whole.table, 5000)))
        row(title, share("is steeper" in zipf.zipf(pair).sentence for pair in pairs), f"{own:.0f}", *cuts)


def power_laws() -> None:
    sources: dict[str, Callable[[], Ints]] = {
        "5,000 counts from a power law, alpha 2 (should be 10%)": lambda: _random.zipf(2, 5000),
        "500 counts from a power law, alpha 1.7 (should be 10%)": lambda: _random.zipf(1.7, 500),
        "5,000 tokens from an exact Zipf's law": lambda: exact_law(5000),
        "50,000 tokens from an exact Zipf's law": lambda: exact_law(50_000),
        "500,000 tokens from an exact Zipf's law": lambda: exact_law(500_000),
    }
    heading("Strict test", "p under 0.1")
    for title, draw in sources.items():
        row(title, share((lm.fit_power_law(draw(), 100, seed).p_value or 0) < 0.1 for seed in range(_RUNS)))


def growth_and_diversity(texts: dict[str, Tokens]) -> None:
    heading("Text", "Heaps' forecast for 10,000 words doubled", "Real growth", "Diversity of 200 words", "Of 20,000")
    for title, tokens in texts.items():
        long = [stretch(tokens, 20_000) for _ in range(_RUNS // 2)]
        forecast = np.mean([2 ** vocabulary_growth(each.part([0], [10_000])).exponent for each in long])
        real = np.mean([(grown := vocabulary_growth(each)).types[-1] / grown.halfway for each in long])
        short = [stretch(each, 200) for each in long]
        diversities = (np.mean([summarise(each)[0]["diversity"] for each in parts]) for parts in (short, long))
        row(title, f"{forecast - 1:.0%}", f"{real - 1:.0%}", *(f"{each:.1f}" for each in diversities))


def dealt(tokens: Tokens, first: int) -> tuple[int, int]:
    """So many works, drawn at random, against the rest: the words with a G² over 15, and those beyond chance."""
    works = works_of(tokens.corpus).groups
    chosen = _random.permutation(works.max() + 1)[works] < first
    table = compare_groups(Group("a", tokens, chosen), Group("b", tokens, ~chosen))
    return (table["g2"].abs() > 15).sum(), table["is_sure"].sum()


def false_discoveries(collections: dict[str, Tokens]) -> None:
    """Where no word differs, the false discovery rate is the share of deals with any discovery."""

    def high_z(tokens: Tokens) -> float:
        labels = np.where(_random.permutation(len(tokens.corpus)) % 2, "a", "b").tolist()
        relabelled = tokens.within(replace(tokens.corpus, documents=tokens.corpus.documents.assign(label=labels)))
        return (telling_words(lm.leave_one_out(relabelled).classifier, "a")["z"].abs() > 1.96).mean()

    heading(
        "Works dealt into two groups at random",
        "Words with G² over 15",
        "Weighted log-odds over 1.96",
        "Deals with any word beyond chance (at most 5%): halves",
        "Five works against the rest",
    )
    for title, tokens in collections.items():
        half = (works_of(tokens.corpus).groups.max() + 1) // 2
        halves, few = (np.array([dealt(tokens, first) for _ in range(_RUNS)]) for first in (half, 5))
        z = np.mean([high_z(tokens) for _ in range(5)])
        row(title, f"{halves[:, 0].mean():.1f}", f"{z:.1%}", share(halves[:, 1]), share(few[:, 1]))


def split_halves(pairs: dict[str, tuple[Tokens, str, str]]) -> None:
    """The top 20 a side in half of each label's works. A word that the other half lacks does not lean the same way."""

    def agreeing(tokens: Tokens, *labels: str) -> list[float]:
        works, column = works_of(tokens.corpus).groups, tokens.corpus.documents["label"]
        drawn = [_random.permutation(np.unique(works[column == label])) for label in labels]
        chosen = np.isin(works, np.concatenate([each[::2] for each in drawn]))
        half, other = tokens.of_documents(chosen), tokens.of_documents(~chosen)
        rates = lm.telling_words(other, *labels).set_index("term")
        leans = np.sign(rates["per_million"] - rates["other_per_million"])
        folds = without_testing(half.corpus, labels)
        textbook = contrast(fit(count_features(half, folds), folds, Method(min_documents=2)), *labels)
        both = between(*(group_of(half, label, [label]) for label in labels))
        by = [(both, "score", ()), (both, "score", hidden_in(tokens).words), (textbook, "log_ratio", ())]
        found = []
        for each, score, stop_words in [*by, (both, "g2", ()), (textbook, "z", ())]:
            tops = [top_words(each, side, 20, score, True, stop_words).table["Word"] for side in (0, 1)]
            found.append(np.mean([*(leans.reindex(tops[0]) > 0), *(leans.reindex(tops[1]) < 0)]))
        return found

    rankings = "Across documents", "The same without stop words", "Textbook ratio", "G²", "Weighted log-odds"
    heading("Top words that lean the same way in the other half", *rankings)
    for title, pair in pairs.items():
        row(title, *(f"{each:.0%}" for each in np.mean([agreeing(*pair) for _ in range(_RUNS // 10)], axis=0)))


def labelled_pairs(collections: dict[str, Tokens]) -> dict[str, tuple[Tokens, str, str]]:
    return {
        "Reviews, 1 and 5 stars": (collections["Reviews"].grouped_by("rating"), "1", "5"),
        "Comedies and tragedies": (collections["Plays"], "comedy", "tragedy"),
        "Hamilton and Madison": (collections["Federalist"], "hamilton", "madison"),
        "Democrats and Republicans": (collections["Addresses"], "Democratic", "Republican"),
    }


def collocations(texts: dict[str, Tokens]) -> None:
    heading("Words shuffled", "Pairs with G² over 15", "Shuffles with any pair beyond chance (at most 5%)")
    for title, tokens in texts.items():
        scores = [lm.collocations(shuffled(tokens))["log_likelihood"] for _ in range(_RUNS)]
        passes = (each.max() >= collocation_bar(tokens) for each in scores)
        row(title, f"{np.mean([(each > 15).sum() for each in scores]):.1f}", share(passes))


def main() -> None:
    lines = (reference() / "tweets.txt").read_text(encoding="utf-8").splitlines()
    emma = lm.tokenize(lm.read(reference() / "formats" / "gutenberg-emma-utf8.txt"))
    collections = {
        "Plays": lm.tokenize(lm.sample("shakespeare")),
        "Addresses": lm.tokenize(lm.sample("state-of-the-union")),
        "Federalist": lm.tokenize(lm.read(reference() / "federalist.zip")),
        "Reviews": lm.tokenize(lm.read(reference() / "reviews.tsv")),
        "Tweets": lm.tokenize(lm.Corpus.from_texts(lines)),
    }
    texts = {"Emma": emma} | {title: collections[title] for title in ("Plays", "Reviews", "Tweets")}
    exponents()
    equal_size({"Emma, shuffled": shuffled(emma)} | texts)
    power_laws()
    growth_and_diversity(texts)
    false_discoveries({"Federalist, shuffled": shuffled(collections["Federalist"])} | collections)
    split_halves(labelled_pairs(collections))
    collocations(texts | {"2,000 words of Emma": stretch(emma, 2000)})


if __name__ == "__main__":
    main()
