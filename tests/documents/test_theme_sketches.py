"""A few short answers are sorted by the words that they share, and the result is called rough."""

import numpy as np
import pandas as pd
import pytest

import lm
from lm.documents.theme_sorting import Choice, ids_with, read_choice
from lm.findings import themes
from lm.findings.disclosure import for_readers
from tests.documents.planted import WORDS
from tests.documents.staff_survey import ANSWERS


@pytest.fixture(scope="module")
def found():
    rows = [(text, subject) for subject, texts in ANSWERS.items() for text in texts.splitlines()]
    return lm.themes(lm.Corpus.from_texts(*map(list, zip(*rows, strict=True))))


def test_sixty_answers_are_sorted_by_their_subjects(found):
    table = pd.crosstab(found.documents["theme"], found.tokens.corpus.documents["label"])
    assert set(table.idxmax(axis=1)) == set(ANSWERS)
    assert table.max(axis=1).sum() >= 40 and table.sum().sum() - table.max(axis=1).sum() <= 5
    assert any({"manager", "managers", "management"} <= set(words) for words in found.sorter.words)
    assert found.terms.groupby("theme")["weight"].agg(lambda own: own.is_monotonic_decreasing and own.max() == 1).all()


def test_they_are_called_rough_and_never_said_to_occur_together(found):
    names = themes.titles(found.sorter, {})
    overview = for_readers(themes.overview(found, names))
    assert "6 rough themes" in overview.sentence and "may be chance" in overview.sentence
    assert "not tested against chance" in overview.method
    assert not overview.quotes and "salaries" not in set(found.terms["term"])
    assert "together" not in overview.sentence + themes.words(found, names, 0).sentence


def test_a_filter_by_a_rough_theme_keeps_its_documents(found):
    for theme in range(len(found)):
        kept = ids_with(found.tokens, read_choice(Choice(found.sorter, theme).written()))
        assert kept.tolist() == found.documents["id"][found.of_documents.themes == theme].tolist()


def test_the_list_of_documents_has_the_answers(found):
    table = themes.document_list(found, themes.titles(found.sorter, {})).set_index("Text")
    assert table.loc["Cheaper parking", "Theme"].startswith("parking")
    assert table.loc["Salaries are lower than at other employers", "Theme"].startswith("salary")


@pytest.mark.parametrize(("size", "length"), [(9, 6), (12, 6), (24, 4), (36, 3)])
def test_a_small_planted_corpus_gives_all_its_themes(size, length):
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(words[:8], length)) for words in WORDS.values() for _ in range(size // 3)]
    numbers = lm.themes(lm.Corpus.from_texts(texts), k=3).documents["theme"].to_numpy(int).reshape(3, -1)
    assert sorted(map(set, numbers), key=min) == [{1}, {2}, {3}]
