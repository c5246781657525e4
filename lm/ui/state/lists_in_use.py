"""The word lists that a search calls for. The address has a copy of each, so that it means the same to anybody.

A copy is marked with the library that it was taken from. That library's owner gets the list as it is now, and
everybody else the copy, even if they have a list of the same name.
"""

import hashlib
from typing import NamedTuple

import streamlit as st

from lm.library import word_lists
from lm.search import lists
from lm.ui.state import address, visit


class Copy(NamedTuple):
    mark: str
    name: str
    text: str
    """The list written out."""


def _own_mark() -> str:
    """Through a link that they have made, owners see what its readers do."""
    here = visit.current()
    link = here.reference if here.reference.startswith(visit.SHARED) else ""
    return hashlib.sha256(f"lists {here.visitor.library} {link}".encode()).hexdigest()[:8]


def _setting(box: str) -> str:
    return f"{box}.lists"


def given() -> dict[str, Copy]:
    """The copies that addresses have brought for this corpus. They last from page to page."""
    every: dict[str, dict[str, Copy]] = st.session_state.setdefault("lists given", {})
    return every.setdefault(visit.current().reference, {})


def written_out(box: str, typed: str) -> str:
    """The search of a box, complete in itself. A name that is unknown stays as it is."""
    here, setting = visit.current(), _setting(box)
    wanted = [lists.key_of(found["name"]) for found in lists.lists_in(typed) if found["entries"] is None]
    if not wanted and setting not in st.query_params:
        return typed
    in_address, mark = "".join(address.read(setting)), _own_mark()
    for line in in_address.splitlines():
        if (found := lists.LIST.search(line)) and found["entries"]:
            given()[lists.key_of(found["name"])] = Copy(line[: found.start()], found["name"].strip(), found[0])
    for name in word_lists.names(here.visitor):
        copy = given().get(key := lists.key_of(name))
        if key in wanted and (not copy or copy.mark == mark) and (entries := word_lists.entries(here.visitor, name)):
            given()[key] = Copy(mark, name, lists.word_list(name, entries))
    used = {key: given()[key] for key in wanted if key in given()}
    copies = "\n".join(copy.mark + copy.text for copy in used.values())
    if copies:
        here.recalled[setting] = copies
    if copies != in_address:
        address.write(setting, [copies] if copies else [])
    return lists.written_out(typed, {key: copy.text for key, copy in used.items()})


def carried(box: str) -> address.Settings:
    """What a link needs beside the search of a box, since a new tab has none of the copies that were `given`."""
    return {name: values for name, values in address.query().items() if name == _setting(box)}


def borrowed(typed: str) -> list[Copy]:
    """Those of a search's lists that are not from the visitor's library."""
    keys = dict.fromkeys(lists.key_of(found["name"]) for found in lists.lists_in(typed))
    if not (copies := [given()[key] for key in keys if key in given()]):
        return []
    own, mark = word_lists.names(visit.current().visitor), _own_mark()
    return [copy for copy in copies if copy.mark != mark or copy.name not in own]


def forget(box: str, *names: str) -> None:
    """After a list was saved or deleted, no copy stands in for it."""
    for copies in st.session_state.get("lists given", {}).values():
        for name in names:
            copies.pop(lists.key_of(name), None)
    address.write(_setting(box), [])
