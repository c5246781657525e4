"""Two quick changes both take effect, because the second waits until the first has been heard.

The browser asks for a run at each change, and sends its address and the values of all its widgets. Left to itself,
Streamlit loses the first of two such requests in three ways:

- It stops the first run at once, perhaps before it has begun, though a click on a table is sent only once.
- It stops a callback at its next look at `st.session_state`. The second run then finds that widget unchanged.
- It takes the address from the second request, which left before the browser learned what the callback wrote there.

So a request is held back until the run before it is past its callbacks, and is then given the address that they wrote.
The rest of that run is cut short as usual.
"""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from google.protobuf.message import DecodeError
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

# In seconds. Streamlit never answers a request from a dialog that is gone.
_PATIENCE = 5


class _Place(NamedTuple):
    page: str
    query: str


def _plain(query: str) -> str:
    """The browser and the server escape different characters."""
    return urlencode(parse_qsl(query, keep_blank_values=True))


class _Conversation:
    """With one tab. The `trail` runs from where its last request came from to where it was last told to go."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self.trail, self.path = [_Place("", "")], ""
        self.heard, self.deadline = asyncio.Event(), 0.0
        self.begun = self.leaving = self.misled = False

    async def receive(self) -> Message:
        message = await self._receive()
        try:
            asked = BackMsg.FromString(message.get("bytes") or b"")
        except DecodeError:
            return message
        if not asked.HasField("rerun_script"):
            return message
        request = asked.rerun_script
        self.leaving = request.is_history_navigation
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self.deadline):
                await self.heard.wait()
        self.heard.clear()
        self.begun = self.leaving = False
        self.deadline = asyncio.get_running_loop().time() + _PATIENCE
        self._bring_up_to_date(request)
        return {**message, "bytes": asked.SerializeToString()}

    def _bring_up_to_date(self, request: ClientState) -> None:
        place, latest = _Place(request.page_script_hash, _plain(request.query_string)), self.trail[-1]
        links_back = place.page != latest.page and urlsplit(request.context_info.url).path.strip("/") == self.path
        # An address that was on its way during Back or a link has replaced the one that they chose.
        self.misled = request.is_history_navigation and len(self.trail) > 1
        if request.is_history_navigation or links_back or place not in self.trail:
            self.trail = [place]
            return
        del self.trail[: self.trail.index(place)]
        request.page_script_hash, request.query_string = latest
        if place.page != latest.page:
            request.ClearField("widget_states")  # As after a double click on a word: they are of the page that is left.

    async def send(self, message: Message) -> None:
        told = ForwardMsg.FromString(message.get("bytes") or b"")
        kind = told.WhichOneof("type")
        if kind == "new_session":
            self.begun = True
        elif kind in ("page_info_changed", "navigation"):
            if self.leaving or not self.begun:
                return  # The address is a newer request's to decide.
            self._follow(told)
        await self._send(message)
        if self.begun and self.misled:
            self.misled = False
            again = ForwardMsg()
            again.page_info_changed.query_string = self.trail[-1].query
            again.metadata.SetInParent()
            await self._send({**message, "bytes": again.SerializeToString()})
        # Callbacks come before all that a run draws.
        if self.begun and kind in ("delta", "ref_hash"):
            self.heard.set()

    def _follow(self, told: ForwardMsg) -> None:
        page, query = self.trail[-1]
        if told.HasField("navigation"):
            page = told.navigation.page_script_hash
            self.path = next(each.url_pathname for each in told.navigation.app_pages if each.page_script_hash == page)
        else:
            query = _plain(told.page_info_changed.query_string)
        if (page, query) != self.trail[-1]:
            self.trail.append(_Place(page, query))


class InTurn:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self.app(scope, receive, send)
        conversation = _Conversation(receive, send)
        return await self.app(scope, conversation.receive, conversation.send)
