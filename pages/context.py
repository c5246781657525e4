"""A word or phrase in context."""

import math

import streamlit as st

from lm.findings import context, defaults, passages, searches
from lm.findings.wording import counted
from lm.search.concordance import sorted_by
from lm.search.matches import find_or_nearest
from lm.ui.state import address, selection
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls, search_box
from lm.ui.widgets.display import Click, show

_ORDERS = {"": "place in the text", "left": "the words before", "right": "the words after", "match": "the match"}


def reading(position: str) -> address.Settings:
    return {"view": ["read"], "at": [position], "leaf": []}


def open_reader(position: str) -> None:
    for name, values in reading(position).items():
        address.write(name, values)


with controls.tabs(lines="Lines", where="Where it falls", read="Read") as view:
    with controls.row():
        search_place, more = st.container(width=280), controls.row()
    tokens = selection.tokens()
    with search_place:
        query = search_box.ask("Word or phrase", "q", cached(defaults.word, tokens), resets=["page", "at", "leaf"])
    search_box.examples("q", ["page", "at", "leaf"])
    hits = cached(find_or_nearest, tokens, query)
    if not len(hits):
        where = f"the {counted(len(tokens.corpus), 'selected document')}" if selection.is_filtered() else "this corpus"
        raise searches.not_found(hits, where)

    click = Click(open_reader, "Click one to read the passage.", by_index=True, link=address.links_here(reading))
    if view == "lines":
        with more:
            side = controls.choice("Sort by", "sort", _ORDERS, resets=["page"])
            pages = math.ceil(len(hits) / context.LINES_PER_PAGE)
            page = controls.number(f"Page, of {pages:,}", "page", 1, 1, pages)
        show(cached(context.lines, cached(sorted_by, hits, side) if side else hits, page), click)
    elif view == "where":
        show(cached(context.by_document, hits), click)
        if len(tokens.corpus.labels) > 1:
            show(cached(context.by_label, hits))
    else:
        asked = next((int(each) for each in address.read("at") if each.isdecimal()), None)
        row, first = cached(context.opening, hits, asked)
        pages = passages.page_count(tokens, row)
        with more:
            page = controls.number(f"Page, of {pages:,}", "leaf", first, 1, pages)
        show(cached(context.reader, hits, row, page), choices.word_click())
