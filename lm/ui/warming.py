"""Loading that is done while nobody is clicking, so that no first visit to a page has to wait for it."""

import gc
import importlib
import pkgutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import lm.findings
from lm.errors import InputError
from lm.ngrams.wordlists import LANGUAGES, LATIN, word_list

_PAUSE = 0.7
_running: set[int] = set()
_last_click = [time.monotonic() + 1]


@contextmanager
def held_back() -> Iterator[None]:
    """Around each run of a page."""
    _running.add(threading.get_ident())
    try:
        yield
    finally:
        _last_click[0] = time.monotonic()
        _running.discard(threading.get_ident())


def _first_chart() -> None:
    from lm.export.images import to_svg
    from lm.findings.series import series_of
    from lm.findings.zipf import zipf

    to_svg(zipf([series_of(lm.tokenize(lm.Corpus.from_texts(["a a a b b c"])))]))


def _steps() -> Iterator[Callable[[], object]]:
    modules = [module.name for module in pkgutil.iter_modules(lm.findings.__path__, "lm.findings.")]
    for module in [*modules, "scipy.optimize", "scipy.sparse.csgraph", "scipy.cluster.hierarchy", "xlsxwriter"]:
        yield partial(importlib.import_module, module)
    yield _first_chart
    yield from (partial(word_list, code, "small") for code in LANGUAGES)
    yield lambda: lm.merges(lm.lexicon(lm.tokenize(lm.Corpus.from_texts(["word"])), "en"), ["typos", "synonyms"])
    yield from (partial(lm.identify_language, "word", [code, "en"]) for code in LATIN.languages)


def warm_up() -> None:
    for step in _steps():
        while _running or time.monotonic() < _last_click[0] + _PAUSE:
            time.sleep(0.1)
        with suppress(InputError):  # A sample that was not downloaded.
            step()
    # What is loaded by now lives as long as the server, so the collector need never look at it again.
    gc.collect()
    gc.freeze()
