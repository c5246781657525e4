"""Loading that is done ahead of need, so that no first visit to a page has to wait for it."""

import gc
import importlib
import json
import pkgutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import scipy.optimize  # noqa: F401  The first chart needs it, and would have to wait for it.
import streamlit as st

import lm.findings
from lm import parallel
from lm.errors import InputError
from lm.export.images import to_svg
from lm.findings.series import series_of
from lm.findings.zipf import zipf
from lm.ngrams.wordlists import LANGUAGES, LATIN, word_list
from lm.ui import idle, rehearsal

_BROWSER_MODULES = ("ArrowVegaLiteChart", "DataFrame")


def browser_script() -> str:
    """Streamlit fetches its code for charts and tables when the first one arrives. This fetches it while waiting."""
    folder = Path(st.__file__).with_name("static")
    files = [file for name in _BROWSER_MODULES for file in folder.glob(f"static/js/{name}.*.js")]
    paths = json.dumps([f"./{file.relative_to(folder).as_posix()}" for file in files])
    return f"setTimeout(() => {paths}.forEach(path => import(path)), 200);"


def _first_chart() -> None:
    to_svg(zipf([series_of(lm.tokenize(lm.Corpus.from_texts(["a a a b b c"])))]))


def _steps() -> Iterator[Callable[[], object]]:
    modules = [module.name for module in pkgutil.iter_modules(lm.findings.__path__, "lm.findings.")]
    for module in [*modules, "scipy.sparse.csgraph", "scipy.cluster.hierarchy", "xlsxwriter"]:
        yield partial(importlib.import_module, module)
    yield _first_chart
    yield from (partial(word_list, code, "small") for code in LANGUAGES)
    yield lambda: lm.merges(lm.lexicon(lm.tokenize(lm.Corpus.from_texts(["word"])), "en"), ["typos", "synonyms"])
    yield from (partial(lm.identify_language, "word", [code, "en"]) for code in LATIN.languages)


def work_in_background() -> None:
    """Load what pages will need, and from then on prepare their next views."""
    # What is loaded now lives as long as the server, so the collector need never look at it.
    gc.freeze()
    for step in _steps():
        idle.wait(0.4)  # These steps cannot be interrupted, so they wait for more than a gap between clicks.
        with suppress(InputError):  # A sample that was not downloaded.
            step()
    gc.collect()
    gc.freeze()
    parallel.give_way()
    rehearsal.keep_looking_ahead()
