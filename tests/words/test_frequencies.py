from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
from scipy.stats import chi2_contingency

import lm
from lm.languages.stop_lists import stop_words
from lm.search.concordance import lines_of, sorted_by
from lm.search.matches import find
from lm.words.frequencies import hide
from lm.words.richness import spectrum, summarise, vocabulary_growth
from tests.helpers import sequences_of, texts, tokens_of


@given(st.lists(texts, min_size=1, max_size=3), st.integers(1, 4))
def test_tables_equal_a_plain_count_and_the_concordance(documents, n):
    def phrases(text):
        sequences = sequences_of(tokens_of(text))
        return [" ".join(each[k : k + n]) for each in sequences for k in range(len(each) - n + 1)]

    found = list(map(phrases, documents))
    counts, tokens = Counter(phrase for each in found for phrase in each), tokens_of(documents)
    table = lm.frequencies(tokens, n)
    assert list(table["term"]) == sorted(counts, key=lambda term: (-counts[term], term))
    assert list(table["count"]) == [counts[term] for term in table["term"]]
    assert list(table["documents"]) == [sum(term in each for each in found) for term in table["term"]]
    spread, sizes = lm.frequencies(tokens, n, dispersion=True), [len(each) for each in found]
    assert spread.drop(columns="dispersion").equals(table)
    for row in spread.itertuples():
        gaps = [each.count(row.term) / row.count - size / sum(sizes) for each, size in zip(found, sizes, strict=True)]
        assert row.dispersion == pytest.approx(1 - sum(map(abs, gaps)) / 2)
    for row in table.head(3).itertuples():
        assert len(lm.concordance(tokens, row.term)) == row.count


def test_stop_words_hide_rows_and_never_join_neighbours():
    tokens = tokens_of("The lamp went out. Rain fell on the roof.")
    shown = hide(lm.frequencies(tokens, 2), stop_words(tokens, "", "\ufeffThe\r\non\r\n"))
    assert set(shown["term"]) == {"lamp went", "went out", "rain fell"}
    assert shown["per_million"].iloc[0] == pytest.approx(1e6 / 7)
    assert not {"good", "world"} & set(stop_words(tokens, "English"))


def test_dispersion():
    table = lm.frequencies(tokens_of(["even lone lone pad", "even pad pad pad"]), dispersion=True).set_index("term")
    assert table["dispersion"].to_dict() == {"pad": 0.75, "even": 1.0, "lone": 0.5}


def test_concordance_keeps_the_original_spelling_within_its_document():
    tokens = tokens_of(["“The SILVER moon\nrises,” she said.", "silver moon rises", "So silver, moon rises!"])
    lines = lm.concordance(tokens, "Silver Moon Rises")
    assert lines[["left", "match", "right"]].to_numpy().tolist() == [
        ["“The ", "SILVER moon rises", ",” she said."],
        ["", "silver moon rises", ""],
        ["So ", "silver, moon rises", "!"],
    ]
    assert len(lm.concordance(tokens, "s* mo?n")) == 3
    assert lm.concordance(tokens, "said silver").empty
    assert list(lines_of(sorted_by(find(tokens, "silver"), "left"))["id"]) == [1, 2, 0]
    assert len(lm.concordance(tokens_of("what? whats 100% a_b", "whitespace"), "what?")) == 1


def test_collocations_equal_nltk(emma):
    tokens = lm.tokenize(emma[1], "whitespace")
    finder = BigramCollocationFinder.from_documents(sequences_of(tokens))
    table = lm.collocations(tokens)
    for column, measure in {
        "pmi": BigramAssocMeasures.pmi,
        "log_likelihood": BigramAssocMeasures.likelihood_ratio,
    }.items():
        scores = {" ".join(pair): score for pair, score in finder.score_ngrams(measure)}
        assert len(table) > 500
        assert list(table[column]) == pytest.approx([scores[term] for term in table["term"]], abs=1e-6)


def test_keywords_equal_scipy():
    first, second = (lm.frequencies(tokens_of(text)) for text in ("a a a a a a b c c", "a b b b b c c d d d"))
    table = lm.keywords(first, second)
    assert (table["term"].iloc[0], table["term"].iloc[-1]) == ("a", "d")
    for row in table.itertuples():
        cells = [[row.count, row.reference_count], [9 - row.count, 10 - row.reference_count]]
        assert row.log_likelihood == pytest.approx(chi2_contingency(cells, False, "log-likelihood").statistic)
    assert 2 ** table["log_ratio"].iloc[0] == pytest.approx((6 / 9) / (1 / 10))


def test_growth_of_a_long_text_equals_a_plain_count():
    words = [str(number) for number in np.random.default_rng(0).zipf(1.3, 300_000)]
    met, so_far = set(), []
    for word in words:
        met.add(word)
        so_far.append(len(met))
    grown = vocabulary_growth(tokens_of(" ".join(words), "whitespace"))
    assert grown.types.tolist() == [so_far[read - 1] for read in grown.tokens]


def test_summary_spectrum_and_growth():
    tokens = tokens_of(["a " * 150 + "\n\nb " * 3 + "c", "d d", ""])
    whole, documents = summarise(tokens)
    assert whole[["lines", "tokens", "types", "once"]].tolist() == [5, 156, 4, 1]
    assert documents["lines"].tolist() == [4, 1, 0]
    assert documents["diversity"].iloc[0] == 1
    assert documents["diversity"].iloc[1:].isna().all()
    assert spectrum([3, 1, 1, 2, 1]).to_numpy().tolist() == [[1, 3], [2, 1], [3, 1]]
    all_new = vocabulary_growth(tokens_of(" ".join(map(str, range(500))), "whitespace"))
    assert (all_new.constant, all_new.exponent) == pytest.approx((1, 1))
