"""Annotated corpora and TEI give their words as running text."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lm.corpus.formats.running_text import running_text

AWKWARD = Path(__file__).with_name("awkward")
SENTENCES = [
    [("Herons", "NNS"), ("do", "VBP"), ("n't", "RB"), ("swim", "VB"), (".", ".")],
    [("They", "PRP"), ("wade", "VBP"), (",", ","), ("slowly", "RB"), (".", ".")],
]
PLAIN = "Herons don't swim.\n\nThey wade, slowly."


def annotated(token, sentence="{}\n"):
    return "".join(
        sentence.format("".join(token.format(n=n, word=w, tag=t, lemma=w.lower()) for n, (w, t) in enumerate(each, 1)))
        for each in SENTENCES
    )


def conllu(*rows):
    return "".join("\t".join([*row.split()[:2], *"_" * 7, *(row.split()[2:] or "_")]) + "\n" for row in rows) + "\n"


def tei(body, front="", header=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{front}<body>{body}</body></text></TEI>'


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("treebank.conllu", "Herons eat small fish.\n\nHerons eat small fish."),
        ("vertical.vrt", "Herons eat small fish."),
        ("tagged.txt", "The heron eats a small fish.\n\nThe river runs past the mill."),
        ("child.cha", "more apple.\n\nyou want more apple?"),
        ("app_rdg_only.xml", "The grey sea lay still"),
        ("tei_utterances.xml", "good morning\n\nhello there"),
        ("tei_back_matter.xml", "The soup is cold\n\nGood night"),
    ],
)
def test_the_words_alone(text_of, name, text):
    content = (AWKWARD / name).read_text()
    assert text_of(name, content) == text
    if not name.endswith(".xml"):
        assert text_of("a.txt", content) == text
        assert text_of(name, content, keep_layout=True) == content


@pytest.mark.parametrize(
    ("token", "sentence"),
    [
        ("{n}\t{word}\t{lemma}\t{tag}\t_\t_\t0\tdep\t_\t_\n", "{}\n"),
        ("{n}  {word}  {lemma}  {tag}  _  _  0  dep  _  _\n", "{}\n"),
        ("{n}\t{word}\t{tag}\n", "{}\n"),
        ("{word} {tag} B-NP O\n", "{}\n"),
        ("news/01 0 {n} {word} {tag} * - - - Ada * -\n", "{}\n"),
        ("{word}\t{tag}\t{lemma}\n", "{}\n"),
        ("{word}\t{tag}\t{lemma}\n", '<s n="1">\n{}</s>\n'),
        ("{word}\n", "<s>\n{}</s>\n"),
        ("{word}_{tag} ", "{}\n"),
        ("{word}/{tag} ", "\t{}\n\n"),
        ("{word}_{tag}_{lemma} ", "{}\n"),
        ("{word}|{lemma}|{tag} ", "<s> {}</s>\n"),
    ],
)
def test_manners_of_annotation(text_of, token, sentence):
    assert text_of("a.txt", annotated(token, sentence)) == PLAIN


def test_other_tag_sets_and_marks_within_words(text_of):
    assert text_of("a.txt", "He/pps ate/vbd 1/2/cd and\\/or/cc less/ap ./.") == "He ate 1/2 and/or less."
    assert text_of("a.txt", "我们/r 喜欢/v 图书馆/n 。/w") == "我们 喜欢 图书馆。"
    assert text_of("a.txt", "The_DT old_JJ\nmill_NN fell_VBD ._. It_PRP was_VBD\nold_JJ ._.") == (
        "The old mill fell. It was old."
    )
    tree_tagger = "L'\tDET:ART\tle\neau\tNOM\t<unknown>\nmonte\tVER:pres\tmonter\n.\tSENT\t.\n"
    assert text_of("a.txt", tree_tagger) == text_of("a.tsv", tree_tagger) == "L'eau monte."


def test_a_list_of_tagged_words_with_counts_is_not_running_text(read):
    rows = "word\tpos\tcount\nthe\tDT\t90\n.\tSENT\t70\nsea\tNN\t9\n?\tSENT\t4\nrose\tVVD\t2\n"
    assert read({"a.tsv": rows}).corpus.word_counts["count"].sum() == 175


def test_a_treebank_is_named_without_its_extension(read):
    assert read({"tides.conllu": conllu("1 Out")}).corpus.documents["name"].tolist() == ["tides"]


def test_conllu_words_as_written(text_of):
    rows = conllu("1 Il", "2 parle", "3-4 du", "3 de", "4 le", "5 sous SpaceAfter=No", "6 - SpaceAfter=No", "7 sol")
    rows += (
        conllu("1 Elle", "1.1 parle", "2 #aussi") + "# text = Ça  va ?\n# text_en = Well?\n" + conllu("1 Ça", "2 va")
    )
    assert text_of("a.conllu", rows) == "Il parle du sous-sol\n\nElle #aussi\n\nÇa  va ?"


def test_conllu_documents_and_speakers(read):
    content = "# newdoc id = ebb\n# meta::genre = talk\n# speaker = A\n" + conllu("1 Out") + "# speaker = B\n"
    content += conllu("1 Far") + "# newdoc id = flood\n# meta::genre = news\n" + conllu("1 In")
    documents = read({"a.conllu": content}).corpus.documents
    assert documents[["name", "label", "text"]].to_numpy().tolist() == [
        ["ebb", "talk", "Out\n\nFar"],
        ["flood", "news", "In"],
    ]
    assert read({"a.conllu": content}, split="speaker").corpus.documents["text"].tolist() == ["Out", "Far", "In"]


@pytest.mark.parametrize("path", ["a.vrt", "a.vert", "a.txt", "a.xml"])
def test_attributes_of_a_vertical_are_columns(read, path):
    body = "<p>\n<s>\nR\tN\n<g/>\n&amp;\tC\n<g/>\nD\tN\n<\tSYM\n#tide\tN\n</s>\n</p>\n"
    content = "".join(f'<text id="t{n}" year=\'195{n}\' place="A &amp; B">\n{body}</text>\n' for n in (1, 2))
    documents = read({path: f'<?xml version="1.0"?>\n<corpus>\n{content}</corpus>'}).corpus.documents
    assert documents[["name", "year", "place", "text"]].to_numpy().tolist() == [
        ["t1", 1951, "A & B", "R&D < #tide"],
        ["t2", 1952, "A & B", "R&D < #tide"],
    ]


def test_chat_codes(read):
    content = (
        "@Begin\n@Comment:\ta long\n\tremark\n"
        "*CHI:\t<I wan(t)> [/] I want &-um (..) ba:nana@c &=cries\n\tand ice+cream [: sorbet] [* s] +... \x151_9\x15\n"
        "%mor:\tpro|I v|want\n\tn|banana\n*CHI:\txxx .\n"
        "*MOT:\t+< oh ‡ 0do you [=! laughs] ? [+ RES]\n*CHI:\t0 .\n@End\n"
    )
    documents = read({"a.cha": content}, split="speaker").corpus.documents
    assert documents[["speaker", "text"]].to_numpy().tolist() == [
        ["CHI", "I want I want banana and ice cream."],
        ["MOT", "oh, you?"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "and/or he/she either/or his/her\n",
        "src/main.py docs/index.md tests/test_a.py\n",
        "MAX_SIZE MIN_SIZE read_file write_file\n",
        "The sea is wide / the night is long / and I am far from home.\n",
        "sea\nsky\nland\n.\nrain\n.\n",
        "cold grey sea\nlong dark night\nfar from home\n",
        "heron\tNOUN\nwade\tVERB\nslow\tADJ\n",
        "heron\théron\nsea\tmer\n\nsky\tciel\n",
        "<p>\nThe sea is wide.\n</p>\n",
        "*Note:\tthis is not CHAT.\n",
    ],
)
def test_other_texts_stay_as_they_are(text_of, text):
    assert text_of("a.txt", text) == text


@given(st.lists(st.sampled_from(["a", "l'", "n't", ",", "(", ")", "été", '"', "."])))
def test_running_text_changes_only_spaces(tokens):
    assert running_text(tokens).replace(" ", "") == "".join(tokens)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>a <app><rdg>x</rdg><lem>b</lem><wit>MS</wit></app> c</p>", "a b c"),
        ("<p>gr<app>\n<rdgGrp><rdg>e</rdg><rdg>a</rdg></rdgGrp>\n<rdg>o</rdg></app>y</p>", "grey"),
        ("<p>a <app><lem>b <app><rdg>c</rdg><rdg>x</rdg></app></lem><rdg>y</rdg></app></p>", "a b c"),
        ('<p>a b<app from="#x"><lem>b</lem><rdg>x</rdg></app></p>', "a b"),
        (
            "<p><choice><unclear>sea</unclear><unclear>tea</unclear></choice> <choice><sic>teh</sic></choice></p>",
            "sea teh",
        ),
        (
            "<p><s><w>I</w> <w>do</w> <w>n't</w> <pc>.</pc></s><s><w>Go</w><pc>,</pc><w>now</w></s></p>",
            "I don't. Go, now",
        ),
        ('<p><w join="right">can</w>\n<w>not</w><w part="I">har</w><w part="F">bour</w></p>', "cannot harbour"),
        (
            '<p>har-\n<pb break="no"/><fw>12</fw>\n<lb break="no"/>bour wa¬<lb/>ter deep<lb/>end</p>',
            "harbour water deep\nend",
        ),
        ("<p>The sea<note>Or lake.</note> was calm.</p><p>So.</p>", "The sea was calm.\n\nSo.\n\nOr lake."),
        ('<p>The <note type="editorial">Blotted.</note>sea<gap><desc>torn</desc></gap>rose</p>', "The sea rose"),
        ("<u>so<pause/>we<vocal><desc>laughs</desc></vocal>left</u><note>Tape ends</note>", "so we left"),
        ("<p>Sea</p><listPerson><person><persName>Cook</persName></person></listPerson>", "Sea"),
    ],
)
def test_tei(text_of, body, text):
    assert text_of("a.xml", tei(body)) == text


def test_tei_front_matter_of_a_play(text_of):
    front = "<front><div><p>To my lord</p></div><prologue><head>Prologue</head><l>Attend</l></prologue></front>"
    play = tei("<sp><speaker>COOK</speaker><l>Soup</l></sp>", front)
    assert text_of("a.xml", play) == "Attend\n\nSoup"
    assert "To my lord" in text_of("a.xml", play, directions="keep")


def test_tei_utterances_by_speaker(read):
    header = '<person xml:id="a"><persName><forename>Ada</forename><surname>Finch</surname></persName></person>'
    body = (
        '<u who="#a">one</u><annotationBlock who="#PS1"><u>two</u><spanGrp><span>NUM</span></spanGrp></annotationBlock>'
    )
    documents = read({"a.xml": tei(body + '<u who="#a">three</u>', header=header)}, split="speaker").corpus.documents
    assert documents[["speaker", "text"]].to_numpy().tolist() == [["Ada Finch", "one\n\nthree"], ["PS1", "two"]]
