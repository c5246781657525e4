import pytest

from lm.corpus.reading import read_sources
from lm.corpus.sources import ReadOptions, Source
from lm.library.keys import Visitor, new_key
from lm.library.store import Store


@pytest.fixture
def store(library_home):
    return Store(library_home)


@pytest.fixture
def ada(store):
    return Visitor(store, new_key())


@pytest.fixture
def bob(store):
    return Visitor(store, new_key())


@pytest.fixture
def corpus():
    table = "text;label;year\nthe quokka naps www.example.org;café;1999\nnull;nan;\n".encode()
    return read_sources([Source("notes.csv", table), Source("empty.txt", b"")], ReadOptions(drop_urls=True)).corpus
