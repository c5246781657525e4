"""Exports of surveys: their rows of headings, and their several questions."""

import csv
import io
import json

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import lm
from lm.cli import main
from lm.corpus.reading import NothingReadError
from lm.tokens.tokenize import count_words

ENGLISH = (
    "What is your role?",
    "Please tell us what the library should change.",
    ["Student", "Staff"] * 3,
    [
        "The reading room is too cold in winter",
        "I like the long opening hours",
        "More desks near the windows would help",
        "Staff always find the book I need",
        "The printers jam every week",
        "Quiet floors are never quiet",
    ],
)
GERMAN = (
    "Abteilung",
    "Bitte schildern Sie uns Ihre Erfahrungen",
    ["Verwaltung", "Lehre"] * 3,
    ["Gut", "Es ist zu kalt, leider", "Warum so laut?", "Mehr Tische wären schön.", "Nichts", "Der Drucker klemmt oft"],
)
CHINESE = (
    "您的身份",
    "请告诉我们图书馆应该改进什么。",
    ["学生", "职员"] * 3,
    [
        "冬天阅览室太冷了",
        "我喜欢很长的开放时间",
        "希望窗边多放几张桌子",
        "馆员总能找到我要的书",
        "打印机每周都卡纸",
        "安静楼层从来不安静",
    ],
)
DAYS = [f"2026-03-{day} 10:00:00" for day in range(11, 17)]


def saved(grid, kind="csv"):
    if kind == "xlsx":
        with xlsxwriter.Workbook(sink := io.BytesIO(), {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(grid):
                sheet.write_row(number, 0, row)
        return {"a.xlsx": sink.getvalue()}
    csv.writer(text := io.StringIO(), delimiter={"csv": ",", "semicolons": ";", "tsv": "\t"}[kind]).writerows(grid)
    return {"a.tsv": text.getvalue().encode("utf-16")} if kind == "tsv" else {"a.csv": text.getvalue()}


def google(role, asked, roles, answers):
    days = [f"2026/03/{day} 9:05:00 AM GMT+1" for day in range(11, 17)]
    return [["Zeitstempel", role, asked], *zip(days, roles, answers, strict=True)]


def microsoft(role, asked, roles, answers):
    rows = [[n + 1, DAYS[n], DAYS[n], "anonymous", "", roles[n], answers[n]] for n in range(6)]
    return [["ID", "Heure de début", "Heure de fin", "Adresse de messagerie", "Nom", role, asked], *rows]


def qualtrics_excel(role, asked, roles, answers):
    """The first response is a preview, and two were not finished."""
    kinds, ends = ["Survey Preview", *["IP Address"] * 5], ["True", "True", "False"] * 2
    return [
        ["StartDate", "Status", "Finished", "ResponseId", "Q1", "Q2", "wave"],
        ["Start Date", "Response Type", "Finished", "Response ID", role, asked, "wave"],
        *([DAYS[n], kinds[n], ends[n], f"R_{n}aBc", roles[n], answers[n], 1] for n in range(6)),
    ]


def qualtrics(*survey):
    codes, wording, *rows = qualtrics_excel(*survey)
    return [codes, wording, [json.dumps({"ImportId": code}) for code in codes], *rows]


def surveymonkey(role, asked, roles, answers):
    return [
        ["Respondent ID", "Collector ID", "Start Date", "IP Address", role, asked],
        ["", "", "", "", "Response", "Open-Ended Response"],
        *([1000 + n, 77, DAYS[n], "", roles[n], answers[n]] for n in range(6)),
    ]


def titled(*survey):
    return [["Campus survey, spring 2026"], ["Exported", "2026-04-01"], [], *google(*survey)]


@pytest.mark.parametrize("kind", ["csv", "semicolons", "tsv", "xlsx"])
@pytest.mark.parametrize("survey", [ENGLISH, GERMAN, CHINESE], ids=["en", "de", "zh"])
@pytest.mark.parametrize("export", [google, microsoft, qualtrics, qualtrics_excel, surveymonkey, titled])
def test_exports(read, export, survey, kind):
    reading = read(saved(export(*survey), kind))
    (columns,), documents = reading.tables.values(), reading.corpus.documents
    assert (columns.label, columns.text, documents["label"].tolist(), documents["text"].tolist()) == survey
    assert not reading.cautions


@pytest.mark.parametrize("name", ["form_statement_heading.csv", "qualtrics.csv", "surveymonkey.csv"])
def test_awkward_exports(read, reference, name):
    reading = read({name: (reference / "awkward" / name).read_bytes()})
    assert (len(reading.corpus), count_words(reading.corpus), reading.corpus.labels) == (6, 38, ["Staff", "Student"])
    assert reading.tables[name].label == "What is your role?"
    assert "library" in reading.tables[name].text


def test_a_title_over_a_statement(read, reference):
    reading = read({"a.xlsx": (reference / "awkward" / "survey_title_row.xlsx").read_bytes()})
    assert (len(reading.corpus), reading.corpus.labels) == (23, ["Staff", "Students", "Visitors"])
    headings = ("Respondent", "Department", "Submitted", "Please tell us about your experience")
    assert reading.tables["a.xlsx"].available == headings


@pytest.mark.parametrize("export", [google, microsoft, qualtrics, qualtrics_excel, surveymonkey])
def test_a_survey_with_two_responses(read, export):
    assert read(saved(export(*ENGLISH)[:-4])).corpus.documents["text"].tolist() == ENGLISH[3][:2]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_question_names_each_of_its_choices(read, kind):
    choices = ["Books", "Desks", "Wifi", "Printers", "Maps", "Films"]
    grid = [
        ["Respondent ID", "Collector ID", "Start Date", "What do you use?", *[""] * 5, "Why?"],
        ["", "", "", *choices, "Open-Ended Response"],
        *(
            [1000 + n, 77, DAYS[n], *(choice if (n + k) % 3 else "" for k, choice in enumerate(choices)), ENGLISH[3][n]]
            for n in range(6)
        ),
    ]
    reading = read(saved(grid, kind))
    assert reading.corpus.documents["text"].tolist() == ENGLISH[3]
    assert reading.tables[f"a.{kind}"].available[3:] == (*(f"What do you use? - {each}" for each in choices), "Why?")


def test_a_question_may_look_like_its_answers(read):
    grid = qualtrics(*ENGLISH)
    grid[1][0] = "2026"
    assert read(saved(grid)).corpus.documents["text"].tolist() == ENGLISH[3]


def test_columns_can_be_chosen_by_code_or_place(read):
    assert read(saved(qualtrics(*ENGLISH)), text_column="Q1").corpus.documents["text"].tolist() == ENGLISH[2]
    assert read(saved(google(*ENGLISH)), text_column="column 2").corpus.documents["text"].tolist() == ENGLISH[2]


@pytest.mark.parametrize(
    "grid",
    [
        [[answer] for answer in ENGLISH[3]],
        [[answer] for answer in GERMAN[3]],
        [["How are you?"], ["Fine, thanks"], ["And you?"], ["Not bad at all, really"]],
        list(zip(*GERMAN[2:], strict=True)),
        list(zip(DAYS, *CHINESE[2:], strict=True)),
        list(zip(["unknown", 1999, 2001, 2003, 1950, 1960], ENGLISH[3], strict=True)),
        list(zip(["Visitor", "Staff", "Staff", "Guest", "Student", "Student"], ENGLISH[3], strict=True)),
        [["", "", ENGLISH[3][0]], *zip(DAYS[1:], ENGLISH[2][1:], ENGLISH[3][1:], strict=True)],
    ],
)
@pytest.mark.parametrize("kind", ["tsv", "xlsx"])
def test_a_table_without_headings_loses_no_row(read, grid, kind):
    assert read(saved(grid, kind)).corpus.documents["text"].tolist() == [row[-1] for row in grid]


@given(st.lists(st.sampled_from(ENGLISH[3] + GERMAN[3]), min_size=2, max_size=12), st.booleans())
def test_numbered_rows_are_never_headings(read, answers, has_headings):
    grid = [["Nr", "Tell us more."]][:has_headings] + list(enumerate(answers, 1))
    assert read(saved(grid, "tsv"), word_list="no").corpus.documents["text"].tolist() == answers


def test_a_first_row_with_gaps_is_no_second_row_of_headings(read):
    rows = [
        ["", "", "", "A first text whose details were all lost"],
        *([n, 1900 + n, "a", "Some text."] for n in range(9)),
    ]
    assert len(read(saved([["id", "year", "label", "text"], *rows])).corpus) == 10


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_user_can_say_which_rows_are_headings(read, kind):
    files = saved([["Our survey"], [], [ENGLISH[1]], *([answer] for answer in ENGLISH[3])], kind)
    assert read(files).corpus.documents["text"][0] == ENGLISH[1]
    for rows in (3, "3", "2-3"):
        reading = read(files, heading_rows=rows)
        assert reading.corpus.documents["text"].tolist() == ENGLISH[3]
        assert reading.grids[f"a.{kind}"].headings == (3,)
    with pytest.raises(lm.InputError, match="no headings in row 2"):
        read(files, heading_rows=2)
    with pytest.raises(lm.InputError, match="like 2 or 1-3"):
        read(files, heading_rows="3-1")


def test_a_failed_reading_still_has_its_grid(read):
    with pytest.raises(NothingReadError) as caught:
        read({"a.csv": "label,text\n\na,\n"})
    assert caught.value.grids["a.csv"].rows == {1: ["label", "text"], 3: ["a", ""]}


LIKED = ["the quiet garden", "", "kind staff", "late hours on Friday", "", "new maps"]
SEVERAL = [
    ["Time", "Your name", "Role", "It is easy to find a desk", "What do you use?", "What do you like?", "What else?"],
    *zip(
        DAYS,
        ["Ann Lee", "Tom Ford", "Mary Shaw", "John Hill", "Eva Berg", "Paul Wood"],
        ENGLISH[2],
        ["I neither agree nor disagree with this statement", "I agree with this statement very strongly"] * 3,
        ["Rare books;Group rooms;", "Group rooms;", "Rare books;", "Old maps;Rare books;", "Old maps;", "Old maps;"],
        LIKED,
        ENGLISH[3],
        strict=True,
    ),
]


def test_other_questions_are_not_dropped_in_silence(read, tmp_path):
    columns = read(saved(SEVERAL)).tables["a.csv"]
    assert (columns.text, columns.free_text) == ("What else?", ("What do you like?", "What else?"))
    (tmp_path / "a.csv").write_text(saved(SEVERAL)["a.csv"], newline="")
    with pytest.warns(UserWarning, match=r"not the free text under “What do you like\?”"):
        lm.read(tmp_path / "a.csv")


def test_all_questions(read):
    reading = read(saved(SEVERAL), questions="all")
    expected = [
        [text, heading, number, row[2]]
        for number, row in enumerate(SEVERAL[1:], 1)
        for heading, text in zip(SEVERAL[0][5:], row[5:], strict=True)
        if text
    ]
    assert reading.corpus.documents[["text", "question", "respondent", "label"]].to_numpy().tolist() == expected
    assert reading.corpus.documents["name"].is_unique
    assert not reading.cautions


def test_chosen_questions_can_be_the_labels(read):
    corpus = read(saved(SEVERAL), questions="What do you like?\nRole", label_column="question").corpus
    assert corpus.documents["label"].value_counts().to_dict() == {"Role": 6, "What do you like?": 4}


def test_the_command_line_has_both_options(tmp_path, capsys):
    (tmp_path / "a.csv").write_text(saved([["Our survey"], *SEVERAL])["a.csv"], newline="")
    main(["report", str(tmp_path / "a.csv"), "-o", str(tmp_path / "a.html"), "--heading-rows=2", "--questions=all"])
    assert "Read each answer to 2 of the questions" in capsys.readouterr().err


def test_a_survey_saved_as_unicode_text_is_a_table(read):
    rows = [["Zeit", "Rolle", "Was lief gut?"]]
    rows += [[f"2024-03-0{n}", ["Gast", "Team"][n % 2], f"Der Tag Nummer {n} war recht schön."] for n in range(1, 7)]
    corpus = read({"umfrage.txt": "\r\n".join(map("\t".join, rows)).encode("utf-16")}).corpus
    assert (corpus.documents["text"].tolist(), corpus.labels) == ([row[2] for row in rows[1:]], ["Gast", "Team"])


SAID = [f"Visit number {n} went {way}." for n, way in enumerate(["well", "badly", "as planned"] * 8)]


def beside(*cycles):
    return [[*(cycle[n % len(cycle)] for cycle in cycles), said] for n, said in enumerate(SAID)]


@pytest.mark.parametrize(
    "grid",
    [
        [["spam", "text"], *beside(["spam", "ham"])],
        [["Praise", "Complaint", "Idea", "comment"], *beside(["Praise", ""], ["", "Complaint"], ["Idea", "", ""])],
        [["1", "2", "3", "comment"], *beside("12345", "4521", "33")],
        [["Pupil", "2022", "2023", "Essay"], *beside(["Ann", "Bo", "Cy"], ["61", "75"], ["58", "90"])],
        [["Please tell us about your experience"], *beside()],
    ],
    ids=lambda grid: grid[0][0],
)
def test_headings_that_are_numbers_prompts_or_stand_again_beneath(read, grid):
    reading = read(saved(grid))
    assert reading.corpus.documents["text"].tolist() == SAID
    assert list(*(table.available for table in reading.tables.values())) == grid[0]


@pytest.mark.parametrize(
    "top",
    [[["act", "scene", "speaker", "text"], ["Prologue", "Prologue", "Chorus"]], [["1", "1", "Narrator"]]],
    ids=["headed", "bare"],
)
def test_an_odd_first_row_is_data(read, top):
    grid = [*top[:-1], [*top[-1], "Two houses stood there."], *beside("12", "123", ["Ann", "Bo"])]
    assert read(saved(grid)).corpus.documents["text"].tolist() == ["Two houses stood there.", *SAID]


def test_a_row_that_could_be_either_is_kept_and_pointed_out(read):
    reading = read(saved([["neutral", "The day went by."], *beside(["good", "bad"])]))
    assert len(reading.corpus) == len(SAID) + 1
    assert "Row 1 could be headings or data" in reading.cautions[0]


def test_two_exports_pasted_together_and_the_row_numbers_of_r(read):
    grid = [["label", "text"], *beside(["good", "bad"])]
    assert read(saved(grid + grid)).corpus.documents["text"].tolist() == SAID + SAID
    numbered = [grid[0], *([str(n), *row] for n, row in enumerate(grid[1:], 1))]
    assert read(saved(numbered)).corpus.documents["text"].tolist() == SAID


def test_one_word_answers_are_among_the_questions(read):
    words = [f"{first}{second}ish" for first in "bcdfgh" for second in ("al", "ol", "in", "ur")]
    grid = [["Describe the school in one word", "Which year are you in?", "Why?"], *beside(words, ["first", "second"])]
    assert sorted(read(saved(grid), questions="all").corpus.documents["text"]) == sorted(words + SAID)
