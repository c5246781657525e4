"""The same test again without names, without chosen words, or on function words only."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import lm
from lm.findings.reruns import before_and_after, taken_out
from lm.genres.accuracy import Accuracy
from lm.genres.leave_one_out import with_new_texts
from lm.genres.removal import Removal
from lm.genres.reruns import chance_of, rerun
from lm.words.cast import naming
from lm.words.names import names_in
from tests.helpers import tokens_of

WORDS = ["the", "of", "and", "was", "to", "with", "she", "they", "river", "house", "walked", "morning", "letter"]
METHODS = [{}, {"pairs": True}, {"counts": "presence"}, {"method": "linear"}, {"method": "delta"}]


def stories(first, second, size=20):
    """Texts that differ only in one phrase for each label."""
    random = np.random.default_rng(0)
    texts = [
        " ".join(f"{' '.join(random.choice(WORDS, 8)).capitalize()} {mark} came." for _ in range(5))
        for mark in [first] * size + [second] * size
    ]
    return tokens_of(texts, labels=["comedy"] * size + ["tragedy"] * size, language="en")


def names(text, **options):
    tokens = tokens_of([text], **options)
    return set(tokens.terms(np.flatnonzero(names_in(tokens))))


def counted(features, row=0):
    counts = features.matrix[[row]]
    return dict(zip(features.names(counts.indices).to_pylist(), counts.data.tolist(), strict=True))


def test_a_capital_at_the_start_of_a_sentence_or_a_line_makes_no_name():
    text = (
        "Great news for Emma, and for Emma's father. Great joy. So I went, and I'll say it was good\n"
        "Yet was it so, said Mr. Knightley to them\nYet more, said Mr. Knightley. We love it, we LOVE it, we love Bath."
    )
    assert names(text, language="en") == {"emma", "emma's", "mr", "knightley", "bath"}
    assert names(text, language="en", lowercase=False) == {"Emma", "Emma's", "Mr", "Knightley", "Bath"}


def test_an_exclamation_is_no_name_and_the_parts_of_a_work_know_the_same_names():
    text = "Alas, it was Mr. Knightley. Alas! They saw Emma with Mr. Knightley. " + "So we go on our way. " * 9
    words = tokens_of([text], language="en")
    assert names(text, language="en") == set(words.terms(words.ids[naming(words)])) == {"mr", "knightley", "emma"}


@pytest.mark.parametrize(("wrong", "how_much"), [(20, "part"), (30, "most")])
def test_the_answer_says_how_much_came_from_the_names(wrong, how_much):
    again = rerun(lm.leave_one_out(stories("Viola", "Romeo", 100)), Removal(names=True))
    assert again.before.score.share == 1
    answers = again.before.score.answers
    predicted = np.where(np.arange(200) % 100 < wrong, 1 - answers.classes, answers.classes)
    vars(again)["score"] = Accuracy(again.before.labels, answers._replace(predicted=predicted))
    assert f"but {how_much} of the result comes from the names" in before_and_after(again).sentence


def test_german_nouns_are_no_names():
    text = (
        "Dann ging Effi in den Garten und sah das alte Haus. Sie hatte Angst, weil Innstetten ohne Geld nach Berlin "
        "fuhr. Haben Sie die Gartenlaubentür gesehen, fragte Effi, und gab ihm ihre Hand."
    )
    assert names(text, language="de") == {"effi", "innstetten", "berlin"}


def test_names_in_cyrillic():
    assert names("Вчера мы видели Наташу в Москве. Вчера шёл снег.", language="ru") == {"наташу", "москве"}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("我们喜欢图书馆，李明 uses Windows 很安静。我们去北京看朋友。", "script has none"),
        ("THEN EMMA WENT HOME", "most words"),
    ],
)
def test_names_are_not_guessed_where_capitals_cannot_tell(text, why):
    with pytest.raises(lm.InputError, match=why):
        names(text)


@pytest.mark.parametrize("how", METHODS)
def test_the_result_is_that_of_a_text_without_the_words(how):
    tokens = stories("Viola", "Romeo", 6)
    texts = tokens.corpus.documents["text"].str.replace(r"(?i) ?\b(Viola|Romeo|river)\b", "\n", regex=True)
    # A line break keeps the neighbours from making a pair.
    cut = tokens_of(
        [text.replace(".", "\n") for text in texts], labels=tokens.corpus.documents["label"], sequences="lines"
    )
    expected = lm.leave_one_out(cut, **how)
    found = lm.leave_one_out(tokens, without_names=True, without_words="riv*", **how)
    # The linear classifier keeps the penalty of the whole text.
    close = 0.05 if how.get("method") == "linear" else 1e-9
    assert found.table["log_ratio"].tolist() == pytest.approx(expected.table["log_ratio"].tolist(), abs=close)
    assert counted(found.classifier.features) == counted(expected.classifier.features)


def test_a_phrase_goes_only_where_it_stands_and_takes_its_pairs():
    tokens = tokens_of(["good my lord come my way", "my lord", "lord knows", "no way"], labels=list("aabb"))
    search = ["my lord", lm.word_list("denials", ["no", "never"])]
    result = lm.leave_one_out(tokens, method="linear", without_words=search)
    assert [set(counted(result.classifier.features, row)) for row in range(4)] == [
        {"good", "come", "my", "way", "come my", "my way"},
        set(),
        {"lord", "knows", "lord knows"},
        {"way"},
    ]


def test_markov_loses_each_sequence_that_holds_the_word():
    tokens = tokens_of(["A b c d e f. So c. Do"] * 2 + ["so"] * 2, labels=list("xxyy"))
    features = lm.leave_one_out(tokens, markov_order=3, without_words="c").classifier.features
    kept = {term.replace("⟨start⟩", "^").replace("⟨end⟩", "$") for term in counted(features)}
    assert kept == {"^ a", "^ a b", "d e f", "e f $", "^ so", "^ do", "^ do $"}
    with pytest.raises(lm.InputError, match="counts characters"):
        lm.leave_one_out(lm.tokenize(tokens.corpus, "characters"), markov_order=3, without_names=True)


@pytest.mark.parametrize("how", [*METHODS, {"markov_order": 2}])
def test_explanations_and_new_texts_do_without_them_too(how):
    tokens = stories("Viola", "Romeo", 4)
    result = lm.leave_one_out(tokens, without_names=True, **how)
    why = result.explanation(0)
    assert why.pulls.sum() + why.baseline == pytest.approx(result.table["log_ratio"][0])
    assert not why.table["term"].str.contains("viola|romeo").any()
    new = lm.Corpus.from_texts([f"The river and {name} came." for name in ("Viola", "Romeo")])
    first, second = with_new_texts(result, new).others["log_ratio"]
    assert first == pytest.approx(second)


def test_function_words_only():
    features = lm.leave_one_out(stories("upon", "whilst"), only_function_words=True).classifier.features
    kept = features.names(np.flatnonzero(features.matrix.sum(axis=0))).to_pylist()
    assert set(kept) == {*WORDS[:8], "upon", "whilst"}


@pytest.mark.parametrize("how", [*METHODS, {"markov_order": 2}])
def test_labels_that_only_names_tell_apart(how):
    again = rerun(lm.leave_one_out(stories("Viola", "Romeo"), **how), Removal(names=True))
    finding, right = before_and_after(again), again.after.score.correct
    was = again.before.score.correct
    assert was > 35
    assert f"gets {right} of 40 right, against {was} with names: a fall that is more than chance." in finding.sentence
    assert "so the result may rest on the names" in finding.sentence
    old, new = (each.table["predicted"] == each.table["label"] for each in (again.before, again.after))
    changes = finding.table["Change"]
    assert changes.to_dict() == {row: "now wrong" if old[row] else "now right" for row in np.flatnonzero(old != new)}
    assert taken_out(again).table.to_numpy().tolist() == [["romeo", 100, 20], ["viola", 100, 20]]
    assert taken_out(again).sentence.startswith("10% of the text went, in 2 different words: “romeo” and “viola”.")


def test_labels_that_other_words_tell_apart_too():
    result = lm.leave_one_out(stories("Viola laughing", "Romeo weeping"))
    assert before_and_after(rerun(result, Removal(names=True))).sentence == (
        "Without names, naive Bayes gets 40 of 40 right, as many as with names. "
        "The other words still do better than chance, so it is not just the names."
    )
    assert "The text has no “julliet”." in taken_out(rerun(result, Removal(search="romeo, julliet"))).sentence
    with pytest.raises(lm.InputError, match="nothing to take out"):
        before_and_after(rerun(result, Removal(search="julliet")))
    with pytest.raises(lm.InputError, match="every word"):
        rerun(result, Removal(search="the, of, *e*, *a*, *o*, *i*"))


@pytest.mark.parametrize("method", ["bayes", "linear"])
def test_a_document_that_loses_every_word_still_counts(method):
    texts = ["love", "love love", "love it so", "it is so so", "so so it", "bad bad day", "bad day day", "day bad bad"]
    result = lm.leave_one_out(tokens_of(texts, labels=list("aaaaabbb")), method=method, group_by="id")
    again = rerun(result, Removal(search="love"))
    assert again.score.tested == result.score.tested == 8
    assert again.score.correct == 6


def test_a_change_in_one_work_is_one_toss():
    assert chance_of(np.array([-30, 0, 0])) == 1
    assert chance_of(np.array([-30, -1, 2])) == pytest.approx(0.75, abs=0.015)
    assert chance_of(np.zeros(3, int)) == 1


@given(st.integers(1, 40), st.integers(0, 40))
def test_single_documents_give_mcnemars_test(lost, won):
    assert chance_of(np.repeat([-1, 1], [lost, won])) == pytest.approx(binomtest(won, lost + won).pvalue, abs=0.015)


@pytest.mark.parametrize(("mark", "changes"), [("lantern", False), ("Zuleika", True)])
def test_other_texts_keep_a_candidate_that_cannot_be_tested(mark, changes):
    known = stories("Viola", "Romeo").corpus.documents
    own = [f"{text} We saw {mark} there, and {mark} again." * 4 for text in known["text"].str.replace("Viola ", "")[:4]]
    unknown = known["text"][5].replace("Viola ", "") + f" We saw {mark}." * 9
    texts, labels = [*known["text"], *own, unknown], [*known["label"], *["farce"] * 4, None]
    names = [*"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN", *(f"Fair, part {n}" for n in range(4)), "found"]
    if changes:
        texts[40:44] = [f"{text} We met {mark} there." * 4 for text in known["text"].str.replace("Viola ", "")[:4]]
        texts[44] = known["text"][5].replace("Viola ", "") + f" So {mark} was with {mark}." * 9
    result = lm.leave_one_out(lm.tokenize(lm.Corpus.from_texts(texts, labels, names), language="en"))
    again = rerun(result, Removal(names=True))
    assert result.classifier.folds.too_small == ("farce",)
    assert (again.answers[0].iloc[-1], again.changed[-1]) == ("farce", changes)
