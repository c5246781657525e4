"""Simplified and traditional characters in one corpus."""

import numpy as np

import lm
from lm.findings.description import description
from lm.findings.matched import near_misses
from lm.findings.series import series_of
from lm.search.matches import find

SIMPLIFIED = "我们昨天在图书馆里看见了几个学生，他们说这个问题以后还会发生。乾隆皇帝没有来。"
TRADITIONAL = "我們昨天在圖書館裡看見了幾個學生，他們說這個問題以後還會發生。乾隆皇帝沒有來。"


def mixed():
    return lm.Corpus.from_texts([SIMPLIFIED] * 5 + [TRADITIONAL] * 3, np.repeat(["north", "south"], [5, 3]))


def test_one_sentence_has_the_same_words_in_either_script():
    tokens = lm.tokenize(mixed())
    assert tokens.terms() == lm.tokenize(SIMPLIFIED).terms() * 8
    assert "乾隆" in "".join(tokens.terms())
    assert "count as their simplified forms" in description(tokens, series_of(tokens)).sentence


def test_either_form_finds_both_and_lines_are_as_written():
    tokens = lm.tokenize(mixed())
    assert [len(find(tokens, each)) for each in ("学生", "學生", "圖書館裡", "这个问题", "問*")] == [8] * 5
    assert lm.concordance(tokens, "学生")["match"].value_counts().to_dict() == {"学生": 5, "學生": 3}


def test_a_part_is_counted_as_the_whole_is():
    assert lm.tokenize(mixed().where(label="south")).terms() == lm.tokenize(SIMPLIFIED).terms() * 3


def test_one_script_stays_as_it_is_despite_a_stray_character():
    assert "學生" in lm.tokenize([TRADITIONAL] * 5 + [TRADITIONAL + "无"]).terms()


def test_the_scripts_can_be_kept_apart_and_characters_always_are():
    assert {"學生", "学生"} <= set(lm.tokenize(mixed(), simplified=False).terms())
    assert {"學", "学"} <= set(lm.tokenize(mixed(), "characters").terms())


def test_a_search_names_the_other_spelling_of_a_character_that_has_two():
    tokens = lm.tokenize([SIMPLIFIED + "接着他了解了。"] * 5 + [TRADITIONAL + "接著他瞭解了，很乾淨。"] * 3)
    assert len(find(tokens, "了解")) == 8
    assert "leaves out 3 more, spelt “接著”" in near_misses(find(tokens, "接着"))
    assert "Spelt “乾净”, it occurs 3 times" in near_misses(find(tokens, "干净"))
