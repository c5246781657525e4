"""New texts: their score, their rows, their reasons, and the corpora that could label them."""

import csv
import io
import re
from html import unescape
from urllib.parse import parse_qs

import pytest

import lm
from lm.corpus.reading import read_sources
from lm.corpus.samples import SAMPLES
from lm.corpus.sources import Source
from lm.corpus.typed_in import pasted
from lm.export.tables import to_bare_csv, to_xlsx
from lm.findings import defaults, other_texts, text_lists
from lm.findings.disclosure import for_readers
from lm.genres import outcomes
from lm.genres.folds import make_folds
from lm.genres.leave_one_out import with_new_texts
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store
from tests.ui.test_pages import open_view, shown

GOOD, BAD = "it is good and we love the sound", "it is bad and we hate the sound"
KNOWN = [f"{text} {number}" for number in "abcdef" for text in (f"{GOOD} so very much", f"{BAD} so very much")]
KNOWN = [text + "x" * place for place, text in enumerate(KNOWN)]
SHEET = (
    f"Our reviews\n\ntext,label,Predicted,row,email,date\n{GOOD},GLAD ,p,r1,a@example.org,2020-01-31\n\n,sad\n"
    f"{GOOD} too,Sad,q,r2,b@example.org,2020-02-01\n{BAD},sad,r,r3,c@example.org,2020-02-02\n"
    f"{BAD} too,angry,s,r4,d@example.org,2020-02-03\nzzz,sad,t,r5,e@example.org,\n{KNOWN[0]},,u,r6,,\n"
)


@pytest.fixture(autouse=True)
def strangers(monkeypatch):
    """Names of the texts to turn away."""
    names = []
    monkeypatch.setattr(
        outcomes, "attribute", lambda result: lm.attribute(result).assign(is_stranger=result.others["name"].isin(names))
    )
    return names


@pytest.fixture
def visitor(library_home):
    return Visitor(Store(library_home), new_key())


def known(**metadata):
    return lm.Corpus.from_texts(KNOWN, None if metadata else ["glad", "sad"] * 6, name="Known", metadata=metadata)


def sheet():
    return read_sources([Source("new.csv", SHEET.encode())]).corpus


def of_new_texts(result, texts):
    return outcomes.Outcomes(result, with_new_texts(result, texts), texts)


def of_sheet(method="bayes"):
    return of_new_texts(lm.leave_one_out(known(), method=method), sheet())


def findings(app):
    shown(app)
    return app.session_state["visit"].findings


@pytest.mark.parametrize(("method", "name"), [("bayes", "Naive Bayes"), ("linear", "The linear classifier")])
def test_a_labelled_corpus_is_scored_against_its_labels(method, name):
    finding = other_texts.answered(of_sheet(method))
    assert f"{name} gives 2 of 4 texts the right label (50%), counting as wrong 1 with no evidence" in finding.sentence
    assert "most common label would get 75%" in finding.sentence
    assert "Not scored: 1 with a label that the model lacks (“angry”) and 1 without a label." in finding.sentence
    assert finding.method.startswith("1 is a copy of a text that the model learnt from")
    assert finding.table["Row"].tolist() == [7, 10, 4, 8, 9, 11]


def test_copies_do_not_flatter_the_score():
    texts = lm.Corpus.from_texts([KNOWN[0], KNOWN[1], GOOD, BAD], ["glad", "sad", "sad", "sad"])
    sentence = other_texts.answered(of_new_texts(lm.leave_one_out(known()), texts)).sentence
    assert "gives 3 of 4 texts" in sentence
    assert "2 are copies of texts" in sentence
    assert "of the others, it gets 1 of 2 right" in sentence


def test_a_stranger_is_none_of_these_and_never_right(strangers):
    strangers.append("new 1")
    finding = other_texts.answered(of_sheet())
    assert "1 of 4 texts the right label (25%), counting as wrong 1 like none of these and 1 with" in finding.sentence
    assert finding.whole_table().loc[0, ["Predicted", "Least unlike", "Right?"]].tolist() == [
        "none of these",
        "glad",
        "no",
    ]


def test_labels_that_all_differ_and_another_language_are_said():
    french = lm.Corpus.from_texts(["Le chat dort sur la table et nous sommes dans la maison avec eux. " * 4] * 2, "xy")
    sentence = other_texts.answered(of_new_texts(lm.leave_one_out(known()), french)).sentence
    assert "Nothing is scored, since the model lacks their labels (“x” and “y”)" in sentence
    assert "learnt from English, so its labels mean little for text in French" in sentence
    assert sentence.startswith("Naive Bayes finds “1” with no evidence")
    assert "In testing" not in sentence


def test_an_answer_has_three_sentences_at_most_and_the_method_has_the_other_cautions():
    french = ["Le chat dort sur la table et nous sommes dans la maison avec eux. " * 4] * 9
    texts = lm.Corpus.from_texts([*french, KNOWN[0], GOOD, BAD], [*"x" * 9, "glad", "sad", "glad"])
    finding = other_texts.answered(of_new_texts(lm.leave_one_out(known()), texts))
    _, language, chance = finding.sentence.split(". ")
    assert "mean little for text in French" in language
    assert chance.startswith("That could be chance")
    assert re.match(r"Not scored: 9 with .*\. 1 is a copy", finding.method)


def test_each_row_has_the_record_of_its_lead_unless_it_is_a_stranger(strangers):
    strangers.append("line 2")
    found = of_new_texts(lm.leave_one_out(known()), pasted(f"{KNOWN[0]} too\n{BAD}\nzzz", by_line=True))
    records = other_texts.answered(found).whole_table()[text_lists.RECORD]
    assert records.fillna("").tolist() == ["12 of 12 texts", "", ""]


def test_texts_that_agree_are_all_nearest_and_their_label_is_not_called_true():
    texts = lm.Corpus.from_texts([GOOD, GOOD + " too", GOOD + " now"], ["disputed"] * 3)
    finding = other_texts.answered(of_new_texts(lm.leave_one_out(known()), texts))
    assert finding.sentence.startswith("Of the 3 labelled disputed, naive Bayes finds all nearest to glad.")
    assert finding.table["Own label"].tolist() == ["disputed"] * 3


def test_an_opened_stranger_is_taken_for_nobody_and_its_source_is_the_model(visitor):
    text = "Le chat dort sur la table et nous sommes dans la maison avec eux depuis hier soir"
    app = open_view("predictions", visitor.key, corpus="shakespeare", view="others", source="pasted", text=text)
    fits, why, *_ = found = app.session_state["visit"].findings
    assert not app.exception
    assert fits.sentence.startswith("It is none of these")
    assert why.title.startswith("Why is your text nearest to")
    assert "In testing" not in why.sentence
    assert all(each.source.startswith("New text, by a model of Shakespeare's plays (22 of 37 ") for each in found)


def test_why_gives_an_unknown_document_the_same_candidates(visitor):
    corpus = corpora.add(visitor, lm.Corpus.from_texts([*KNOWN, GOOD], ["glad", "sad"] * 6 + ["disputed"]))
    in_why = findings(open_view("predictions", visitor.key, corpus=corpus, view="why", document="12"))
    opened = findings(open_view("predictions", visitor.key, corpus=corpus, view="others"))
    assert in_why[0].title.startswith("Which label fits")
    assert [each.sentence for each in in_why] == [each.sentence for each in opened]


def test_the_settings_show_the_words_that_delta_takes_and_keep_those_asked_for(visitor):
    corpus = corpora.add(visitor, known())
    for asked, words in [({}, 100), ({"most_frequent": "2000"}, 2000)]:
        app = open_view("predictions", visitor.key, corpus=corpus, model="delta", **asked)
        assert next(each.value for each in app.number_input if each.label == "Words for style") == words


def test_the_download_has_the_text_the_rows_and_the_users_columns_but_a_report_has_no_column():
    finding = other_texts.answered(of_sheet())
    table = finding.whole_table()
    assert table["Row"].tolist() == [4, 7, 8, 9, 10, 11]
    assert table["Text"].tolist() == sheet().documents["text"].tolist()
    assert table["Predicted"].tolist() == ["glad", "glad", "sad", "sad", "no evidence", "glad"]
    own = table.loc[0, ["Predicted (yours)", "row (yours)", "email", "date"]]
    assert own.tolist() == ["p", "r1", "a@example.org", "2020-01-31"]
    assert to_xlsx(finding).startswith(b"PK")
    copy = for_readers(finding)
    assert copy.quotes
    assert "example.org" not in copy.whole_table().to_csv()


def test_a_download_lines_up_with_the_users_sheet():
    lines = list(csv.reader(io.StringIO(to_bare_csv(text_lists.beside(of_sheet())).decode("utf-8-sig"))))
    assert [line[0] for line in lines] == [
        "",
        "",
        "Predicted",
        "glad",
        "",
        "",
        "glad",
        "sad",
        "sad",
        "no evidence",
        "glad",
    ]
    for line, theirs in list(zip(lines, csv.reader(io.StringIO(SHEET)), strict=True))[3:]:
        assert line[-1] == "".join(theirs[:1])


def test_the_rest_of_a_filtered_corpus_keeps_its_rows():
    corpus = lm.corpus.editing.extended(known(), sheet()).where(label=["glad", "sad", "angry"])
    table = other_texts.others(lm.leave_one_out(corpus, ["glad", "sad"])).whole_table()
    assert table[["Row", "Predicted", "email"]].to_numpy().tolist() == [[9, "sad", "d@example.org"]]


def test_pasted_lines_keep_their_numbers():
    corpus = pasted(f"\n{GOOD}\r\n \n{BAD}\u2028too\n", by_line=True)
    table = other_texts.answered(of_new_texts(lm.leave_one_out(known()), corpus)).table
    assert table[["Row", "Document", "Predicted"]].to_numpy().tolist() == [[2, "line 2", "glad"], [4, "line 4", "sad"]]


@pytest.mark.parametrize("own", [{"metadata": {"Rating": [4, 2, 3, 1]}}, {"labels": "4231"}])
def test_new_texts_are_grouped_as_the_model_is(visitor, own):
    model = corpora.add(visitor, known(rating=[5, 1, 4, 2] * 3))
    new = corpora.add(visitor, lm.Corpus.from_texts([GOOD, BAD, BAD + " too", GOOD + " too"], **own))
    settings = {"group": "rating", "step": "ranges", "bins": "1-2, 4-5"}
    [finding] = findings(open_view("predictions", visitor.key, corpus=model, view="others", source=new, **settings))
    assert "gives 2 of 3 texts the right label" in finding.sentence
    assert "Not scored: 1 without a label." in finding.sentence
    assert finding.whole_table().iloc[:, -1].astype("str").tolist() == list("4231")


def test_new_texts_take_the_steps_of_the_model(visitor):
    model = corpora.add(visitor, known(date=["1901-03-20", "1992-03-20"] * 6))
    new = corpora.add(
        visitor, lm.Corpus.from_texts([GOOD, GOOD + " too"], metadata={"date": ["1903-01-20", "1904-01-20"]})
    )
    [finding] = findings(open_view("predictions", visitor.key, corpus=model, view="others", source=new, group="date"))
    assert "gives 2 of 2 texts the right label" in finding.sentence


def test_a_click_on_the_chart_of_many_lists_those_texts():
    many = lm.Corpus.from_texts([GOOD] * 70 + [BAD] * 5, ["glad"] * 67 + ["sad"] * 8)
    found = of_new_texts(lm.leave_one_out(known()), many)
    cells = other_texts.answered(found).chart["datasets"]["rows"]
    [cell] = [each for each in cells if (each["row"], each["column"]) == ("sad", "glad")]
    assert (cell["value"], other_texts.answered(found, cell["pick"]).table.index.tolist()) == (3, [67, 68, 69])


def test_a_result_opens_why_and_its_words_lead_to_its_own_corpus(visitor):
    model, new = corpora.add(visitor, known()), corpora.add(visitor, sheet())
    app = open_view("predictions", visitor.key, corpus=model, view="others", source=new, item="2")
    assert "Why is new 4 nearest to sad?" in [each.title for each in findings(app)]
    assert set(re.findall(r"context\?corpus=(\w+)", " ".join(each.proto.body for each in app.main.get("html")))) == {
        new
    }
    next(button for button in app.button if button.label == "All 6 texts").click().run()
    assert "item" not in app.query_params


def test_one_pasted_text_opens_why_without_links_and_outlasts_other_labels(visitor):
    app = open_view("predictions", visitor.key, corpus=corpora.add(visitor, known()), view="others", text=GOOD)
    assert any(each.title.startswith("Why is your text") for each in findings(app))
    assert "context?" not in " ".join(each.proto.body for each in app.main.get("html"))
    assert app.query_params["source"] in ("pasted", ["pasted"])


def offers(page, visitor, corpus):
    app = open_view(page, visitor.key, corpus=corpus)
    shown(app)
    links = re.findall(
        r'href="predictions\?([^"]*source=[^"]*)"', " ".join(each.proto.body for each in app.get("html"))
    )
    return [parse_qs(unescape(link)) for link in links]


@pytest.mark.parametrize("page", ["predictions", "overview"])
def test_unlabelled_texts_are_offered_the_corpora_that_could_label_them(visitor, page):
    french = [f"Le chat dort sur la table et nous sommes dans la maison avec {name}." for name in "abcd"]
    labelled, rated = corpora.add(visitor, known()), corpora.add(visitor, known(rating=[5, 1] * 6).grouped_by(None))
    in_french = corpora.add(visitor, lm.Corpus.from_texts(french, "xyxy"))
    corpora.add(visitor, lm.Corpus.from_texts(KNOWN[:4], ["a", "b", "unknown", "unknown"]))
    damaged = corpora.entry(visitor, corpora.add(visitor, known()))
    visitor.store.path(damaged.file).write_bytes(b"torn")
    new = corpora.add(
        visitor, lm.Corpus.from_texts([f"{text} {word}" for text in (GOOD, BAD) for word in ("too", "now")])
    )
    found = offers(page, visitor, new)
    assert [each["corpus"][0] for each in found] == [rated, labelled, "shakespeare", "state-of-the-union"]
    [finding] = findings(open_view("predictions", visitor.key, **found[0]))
    assert finding.table["Predicted"].tolist() == ["rating 5", "rating 5", "rating 1", "rating 1"]
    assert [each["corpus"] for each in offers(page, visitor, corpora.add(visitor, lm.Corpus.from_texts(french)))] == [
        [in_french]
    ]
    assert not offers(page, visitor, labelled)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_catalogue_is_true_of_the_samples(name):
    corpus, entry = lm.sample(name), SAMPLES[name]
    has_pairs = corpus.documents["label"].duplicated().any()
    labels = make_folds(corpus, defaults.compared_labels(corpus)).labels if has_pairs else []
    assert (corpus.language, labels) == (entry.language, list(entry.labels))


def test_where_outsiders_cannot_be_noticed_the_answer_says_so():
    texts = lm.Corpus.from_texts([f"{GOOD} too", f"{BAD} too"])
    sentence = other_texts.answered(of_new_texts(lm.leave_one_out(known()), texts)).sentence
    assert sentence.endswith("A text that belongs to none of the labels may still be given one.")
