"""Downloads come from a route of our own, which checks access. Streamlit's would serve anyone who had the address."""

import re
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass
from html import escape
from urllib.parse import quote
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from lm.errors import InputError
from lm.library.keys import Visitor
from lm.ui import cookies, visit


@dataclass(frozen=True)
class _Ticket:
    visitor: Visitor
    cookie: str | None
    references: Collection[str]
    file_name: str
    make: Callable[[], bytes]


# A ticket lasts as long as the run of the page that offered it is remembered.
_tickets: WeakValueDictionary[str, _Ticket] = WeakValueDictionary()


def link(label: str, name: str, extension: str, make: Callable[[], bytes]) -> str:
    """The HTML of a download link. The file is made when it is asked for."""
    here, token = visit.current(), secrets.token_urlsafe(24)
    stem = re.sub(r"[\W_]+", "-", name.replace("'", "").lower())[:60].strip("-") or "corpuscope"
    _tickets[token] = ticket = _Ticket(here.visitor, here.cookie, here.opened, f"{stem}.{extension}", make)
    here.tickets.append(ticket)
    return f'<a class="download" href="download/{token}" download>{escape(label)}</a>'


def offer(*links: str) -> None:
    st.html(f'<div class="downloads">{" ".join(links)}</div>', width="content")


def serve(request: Request) -> Response:
    ticket = _tickets.get(request.path_params["ticket"])
    try:
        if ticket is None or ticket.cookie != request.cookies.get(cookies.KEY) or not ticket.visitor.is_valid:
            raise InputError(
                "This download has expired, or it belongs to another visitor. Reload the page and try again."
            )
        for reference in list(ticket.references):
            visit.stored_file(ticket.visitor, reference)
        content = ticket.make()
    except InputError as error:
        return PlainTextResponse(str(error), 404)
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(ticket.file_name)}",
        "Cache-Control": "private, no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(content, headers=headers, media_type="application/octet-stream")
