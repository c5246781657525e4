"""The built-in corpora. data/extract.py writes their files when the package is built."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow.json

from lm.corpus.corpus import Corpus
from lm.corpus.speeches import UNITS, gather_speeches
from lm.errors import InputError
from lm.paths import APP_DIR, SAMPLES_DIR


@dataclass(frozen=True)
class Sample:
    """A sample's entry in the catalogue."""

    title: str
    description: str
    credit: str


SAMPLES = {
    name: Sample(**entry)
    for name, entry in tomllib.loads((APP_DIR / "data" / "catalogue.toml").read_text("utf-8"))["samples"].items()
}


def sample_file(folder: str, name: str, title: str) -> Path:
    if not (path := SAMPLES_DIR / folder / name).exists():
        raise InputError(
            f"{title} was not downloaded when Corpuscope was installed. "
            f'Go online, then install it again or run: python "{APP_DIR / "data" / "extract.py"}"'
        )
    return path


def sample(name: str, split: str | None = None) -> Corpus:
    """A built-in corpus. Shakespeare's plays can be split by "act", "scene" or "speaker"."""
    if name not in SAMPLES:
        raise InputError(f"There is no sample called {name!r}. The samples are {', '.join(SAMPLES)}.")
    rows = pyarrow.json.read_json(sample_file(name, "rows.jsonl", f"The sample “{SAMPLES[name].title}”")).to_pandas()
    if "play" in rows:
        years = pd.read_csv(APP_DIR / "data" / "plays.csv", index_col="title")["year"]
        rows["year"] = rows["play"].map(years)
    if "speaker" in rows and split in UNITS:
        rows = gather_speeches(rows, split)
    elif split is not None:
        raise InputError("Of the samples, only Shakespeare's plays can be split: by act, scene or speaker.")
    return Corpus(rows.assign(id=range(len(rows))), SAMPLES[name].title)
