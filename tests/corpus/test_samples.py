import runpy
import subprocess

import pytest

import lm
from lm.corpus import samples
from lm.paths import APP_DIR, SAMPLES_DIR


def sample(name, split=None):
    if not (SAMPLES_DIR / name).exists():
        pytest.skip(f"the {name} sample was not downloaded")
    return lm.sample(name, split).documents


def word_counts(documents):
    return documents["text"].str.count("[A-Za-z']+")


def test_the_plays():
    plays = sample("shakespeare")
    assert plays["label"].value_counts().to_dict() == {"comedy": 12, "tragedy": 10, "history": 10, "romance": 4}
    assert word_counts(plays).between(14_000, 31_000).all()
    assert not plays["text"].str.contains(r"[\[\]_*#\\]|Exeunt|SCENE").any()


@pytest.mark.parametrize(
    ("split", "name"), [("act", "Othello, Act 3"), ("scene", "Othello 3.3"), ("speaker", "Iago (Othello)")]
)
def test_splitting_keeps_every_word(split, name):
    parts, plays = sample("shakespeare", split), sample("shakespeare")
    assert word_counts(parts).groupby(parts["play"], sort=False).sum().tolist() == word_counts(plays).tolist()
    assert parts["name"].is_unique
    assert parts.set_index("name").loc[name, "label"] == "tragedy"


@pytest.mark.parametrize("split", [None, "act", "scene", "speaker"])
def test_every_play_has_a_year(split):
    documents = sample("shakespeare", split)
    years = documents.groupby("play" if split else "name")["year"].unique().map(list)
    assert documents["year"].dtype == "int64"
    assert documents["year"].between(1589, 1614).all()
    assert (years["Hamlet"], years["Henry VIII"]) == ([1600], [1613])


def test_scenes_are_numbered_without_gaps():
    scenes = sample("shakespeare", "scene")
    for _, act in scenes[scenes["scene"].str.isdigit()].groupby(["play", "act"]):
        assert act["scene"].astype(int).tolist() == list(range(1, len(act) + 1))


def test_the_translations_are_parallel():
    languages = sample("languages")
    assert len(languages) == languages["label"].nunique() == 36
    assert not languages["text"].str.contains("1948|१९४८").any()


def test_the_addresses():
    addresses = sample("state-of-the-union")
    assert (len(addresses), list(addresses)[4:]) == (249, ["president", "party", "year"])
    assert addresses["name"].is_unique
    assert addresses.dtypes[4:].tolist() == ["str", "str", "int64"]


def test_what_cannot_be_had(monkeypatch, tmp_path):
    with pytest.raises(lm.InputError, match="The samples are shakespeare"):
        lm.sample("milton")
    monkeypatch.setattr(samples, "SAMPLES_DIR", tmp_path)
    with pytest.raises(lm.InputError, match=r"extract\.py"):
        lm.sample("languages")


def test_a_failed_download_warns_and_goes_on(monkeypatch, tmp_path):
    def offline(command, **_):
        raise subprocess.CalledProcessError(1, command, stderr="ERROR: no network")

    monkeypatch.setattr(subprocess, "run", offline)
    warnings = runpy.run_path(str(APP_DIR / "data" / "extract.py"))["extract"](tmp_path)
    assert len(warnings) == 4
    assert all("no network" in warning for warning in warnings)
