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
from lm.findings.series import series_of, side_by_side
from lm.genres.telling import telling_words
from lm.tokens.tokens import Tokens
from lm.words.chance import beyond_chance, bursts, collocation_bar
from lm.words.counts import at_size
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


def keywords(collections: dict[str, Tokens]) -> None:
    def dealt(tokens: Tokens, first: int) -> tuple[int, int]:
        chosen = _random.permutation(len(tokens.corpus)) < first
        sides = tokens.of_documents(chosen), tokens.of_documents(~chosen)
        table, (here, there) = lm.keywords(*sides), map(bursts, sides)
        return (table["log_likelihood"] > 15).sum(), beyond_chance(table, here, there).sum() if here and there else 0

    def high_z(tokens: Tokens) -> float:
        labels = np.where(_random.permutation(len(tokens.corpus)) % 2, "a", "b").tolist()
        relabelled = tokens.within(replace(tokens.corpus, documents=tokens.corpus.documents.assign(label=labels)))
        return (telling_words(lm.leave_one_out(relabelled).classifier, "a")["z"].abs() > 1.96).mean()

    heading(
        "Documents dealt into two groups at random",
        "Words with G² over 15",
        "Weighted log-odds over 1.96",
        "Deals with any word beyond chance (at most 5%): halves",
        "Five documents against the rest",
    )
    for title, tokens in collections.items():
        halves, few = ([dealt(tokens, first) for _ in range(_RUNS)] for first in (len(tokens.corpus) // 2, 5))
        z = np.mean([high_z(tokens) for _ in range(5)])
        rates = (share(passed for _, passed in deals) for deals in (halves, few))
        row(title, f"{np.mean(halves, axis=0)[0]:.1f}", f"{z:.1%}", *rates)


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
    keywords({"Federalist, shuffled": shuffled(collections["Federalist"])} | collections)
    collocations(texts | {"2,000 words of Emma": stretch(emma, 2000)})


if __name__ == "__main__":
    main()
