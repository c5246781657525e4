"""Word lists in a library, and in the addresses that leave it."""

import pytest

import lm
from lm.library import word_lists
from lm.library.keys import Visitor, new_key
from lm.ui.server import deployment
from tests.ui.test_pages import open_view


@pytest.fixture
def ada():
    return Visitor(deployment.store(), new_key())


def rows(app):
    assert not app.exception
    return set(app.session_state["visit"].findings[0].table["Word"])


@pytest.mark.parametrize("filler", [0, 500])
def test_an_address_gives_others_the_list_as_it_was_and_its_owner_the_list_as_it_is(ada, filler):
    bo = Visitor(ada.store, new_key())
    word_lists.save(ada, "Strife", ["war", "battle", *(f"zz{n}" for n in range(filler))])
    word_lists.save(ada, "private", ["secret"])
    word_lists.save(bo, "strife", ["peace"])
    app = open_view("words", ada.key, corpus="shakespeare", search="{strife}")
    bookmark = dict(app.query_params)
    assert rows(app) == {"war", "battle"} and "secret" not in str(bookmark)

    word_lists.save(ada, "Strife", ["sword"], "Strife")
    assert rows(app.run()) == rows(open_view("words", ada.key, **bookmark)) == {"sword"}
    assert rows(open_view("words", bo.key, **bookmark)) == rows(open_view("words", **bookmark)) == {"war", "battle"}
    assert rows(open_view("words", bo.key, corpus="shakespeare", search="{strife}")) == {"peace"}


def test_an_unknown_list_is_named():
    assert "no word list called “virtue”" in open_view("words", search="{virtue}").info[0].value.replace("\\", "")


def test_lists_are_renamed_and_deleted_but_never_overwritten(ada):
    word_lists.save(ada, "a", ["x"])
    word_lists.save(ada, "b", ["y"])
    for name, message in [("B", "already"), ("a:b", "no comma"), (" ", "a name")]:
        with pytest.raises(lm.InputError, match=message):
            word_lists.save(ada, name, ["z"], "a")
    assert word_lists.entries(ada, "a") == ["x"]
    for _ in range(2):
        word_lists.save(ada, "c", ["x", "good faith"], "a")
    word_lists.delete(ada, "b")
    successor = ada.with_new_key()
    assert (word_lists.names(successor), word_lists.entries(successor, "c")) == (["c"], ["x", "good faith"])
    assert word_lists.names(ada) == []
