"""The names in an archive, and that each member is read or listed."""

import io
import struct
import tarfile
import zlib
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import pytest

import lm
from lm.corpus.archive import to_zip

AWKWARD = Path(__file__).with_name("awkward")


def names(reading):
    return sorted(map(tuple, reading.corpus.documents[["label", "name"]].fillna("-").to_numpy()))


def legacy_zip(*paths, extra=b""):
    """With names that are these very bytes."""
    sink, marks = io.BytesIO(), {chr(65 + n) * len(path): path for n, path in enumerate(paths)}
    with ZipFile(sink, "w") as archive:
        for mark in marks:
            info = ZipInfo(mark)
            info.extra = extra
            archive.writestr(info, "words")
    data = sink.getvalue()
    for mark, path in marks.items():
        data = data.replace(mark.encode(), path)
    return data


def tarred(*paths, encoding="utf-8"):
    sink = io.BytesIO()
    with tarfile.open(fileobj=sink, mode="w", format=tarfile.GNU_FORMAT, encoding=encoding) as archive:
        for path in paths:
            info = tarfile.TarInfo(path)
            info.size = 5
            archive.addfile(info, io.BytesIO(b"words"))
    return sink.getvalue()


@pytest.mark.parametrize(
    ("name", "expected", "is_doubtful"),
    [
        ("sjis", [("小説", "発表"), ("能", "羽衣")], False),
        ("cp866", [("Комедии", "Ревизор"), ("Трагедии", "Гроза")], False),
        ("cp866_unicodepath", [("Комедии", "Ревизор"), ("Трагедии", "Гроза")], False),
        ("cp850", [("Comédia", "São João"), ("Drøm", "Søren")], True),
    ],
)
def test_names_from_older_zip_programs(read, name, expected, is_doubtful):
    reading = read({"a.zip": (AWKWARD / f"zip_{name}.zip").read_bytes()})
    assert (names(reading), bool(reading.cautions), len(reading.corpus.skipped)) == (expected, is_doubtful, 0)


@pytest.mark.parametrize(
    ("encoding", "paths"),
    [
        ("cp850", ["Komödien/Der zerbrochne Krug", "Tragödien/Die Räuber"]),
        ("cp1252", ["Comédies/Les Précieuses ridicules", "Tragédies/Phèdre"]),
        ("cp852", ["Powieści/Chłopi", "Wiersze/Świteź"]),
        ("cp857", ["Romanlar/Çalıkuşu", "Şiirler/Kaldırımlar"]),
        ("cp737", ["Κωμωδίες/Όρνιθες", "Τραγωδίες/Αντιγόνη"]),
        ("cp1251", ["Повести/Шинель", "Романы/Обломов"]),
        ("gbk", ["小说/红楼梦", "诗歌/静夜思", "诗歌/一"]),
        ("big5", ["小說/紅樓夢", "詩歌/功夫"]),
        ("cp949", ["소설/운수 좋은 날", "시/진달래꽃"]),
    ],
)
def test_other_alphabets(read, encoding, paths):
    files = [f"{path}.txt" for path in paths]
    for data in legacy_zip(*(file.encode(encoding) for file in files)), tarred(*files, encoding=encoding):
        assert names(read({"a": data})) == sorted(tuple(path.split("/")) for path in paths)


def test_a_doubtful_name_can_be_chosen(read):
    files = {"a.zip": legacy_zip("Forlì.txt".encode("cp850"))}
    guessed, chosen = read(files), read(files, name_encoding="cp850")
    assert f"“{names(guessed)[0][1]}” is a guess" in guessed.cautions[0]
    assert (names(chosen), chosen.cautions) == ([("-", "Forlì")], ())


def test_a_second_name_counts_only_for_the_name_that_it_was_made_from(read):
    extra = b"up" + struct.pack("<HBI", 11, 1, zlib.crc32(b"____.txt")) + "ж.txt".encode()
    data = legacy_zip(b"____.txt", b"renamed.txt", extra=extra)
    assert names(read({"a.zip": data})) == [("-", "renamed"), ("-", "ж")]


def test_what_cannot_be_unpacked_here_can_be_elsewhere(read, zipped):
    locked = bytearray(zipped({"a.txt": "words"}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    for data, cause in ((AWKWARD / "zip_deflate64.zip").read_bytes(), "packed"), (bytes(locked), "locked"):
        with pytest.raises(lm.InputError, match=f"It is {cause}.* Unpack the zip on your computer, and add the folder"):
            read({"a.zip": data})


def test_a_readme_beside_the_folders():
    documents = lm.read(AWKWARD / "readme_beside_folders.zip").documents
    assert documents["label"].fillna("-").tolist() == ["-", "comedy", "comedy", "tragedy", "tragedy"]
    assert "subfolder" not in documents


def test_strays_at_several_depths(read):
    paths = ["LICENCE", "data/about", "data/texts/a/1", "data/texts/b/2"]
    expected = [("-", "LICENCE"), ("-", "about"), ("a", "1"), ("b", "2")]
    assert names(read({f"top/{path}.txt": "words" for path in paths})) == expected


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_of_one_name_are_all_read(read):
    for start in b"", to_zip(lm.Corpus.from_texts(["one"], names=["a"])):
        sink = io.BytesIO(start)
        with ZipFile(sink, "a") as archive:
            for text in ["two", "three"] if start else ["one", "two", "three"]:
                archive.writestr("a.txt", text)
        assert sorted(read({"a.zip": sink.getvalue()}).corpus.documents["text"]) == ["one", "three", "two"]


def test_hidden_files_are_listed_but_clutter_is_not(read, zipped, tmp_path):
    files = dict.fromkeys(["a.txt", ".45 Calibre.txt", ".git/HEAD", ".git/refs/main", ".DS_Store", "~$a.docx"], "words")
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    for corpus in read(files).corpus, read({"a.zip": zipped(files)}).corpus, lm.read(tmp_path):
        assert len(corpus) == 1
        assert sorted(name.rpartition("/")[2] for name in corpus.skipped["name"]) == [".45 Calibre.txt", ".git"]
        assert corpus.skipped["reason"].str.startswith("It is hidden").all()


def test_a_link_in_a_zip_is_not_text(read):
    sink, link = io.BytesIO(), ZipInfo("link.txt")
    link.external_attr = 0o120777 << 16
    with ZipFile(sink, "w") as archive:
        archive.writestr(link, "elsewhere.txt")
    with pytest.raises(lm.InputError, match="It is a link"):
        read({"a.zip": sink.getvalue()})


def test_members_lost_to_damage_are_reported(read, zipped):
    tar, swallowing = tarred("a.txt", "b.txt"), bytearray(zipped({"a.txt": "words", "b.txt": "words"}))
    swallowing[swallowing.index(b"PK\1\2") + 32] = 200  # the length of the first entry's comment
    for data in tar[:1024], tar.replace(b"b.txt", b"c.txt"), bytes(swallowing):
        corpus = read({"a": data}).corpus
        assert corpus.documents["name"].tolist() == ["a"]
        assert "files may be missing" in corpus.skipped["reason"].item()
