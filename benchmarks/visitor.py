"""A visitor without a browser. It speaks the protocol of Streamlit, so that thirty fit beside the server."""

from typing import Any
from urllib.parse import parse_qs, urlencode

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect


class Visitor:
    """`received` and `elements` are those of the last run of a page."""

    def __init__(self, url: str) -> None:
        self.url, self.web, self.session, self.corpus = url, requests.Session(), "", ""
        self.received = b""
        self.elements: list[Any] = []
        self.web.trust_env = False
        for path in ("/", "/_stcore/health"):
            self.web.get(url + path).raise_for_status()
        self.socket = connect(
            url.replace("http", "ws", 1) + "/_stcore/stream",
            additional_headers={"Cookie": "; ".join(f"{each.name}={each.value}" for each in self.web.cookies)},
            max_size=None,
            proxy=None,
        )

    def _until(self, kind: str) -> ForwardMsg:
        while True:
            data = bytes(self.socket.recv(600, decode=False))
            self.received += data
            message = ForwardMsg.FromString(data)
            self.session = message.new_session.initialize.session_id or self.session
            self.corpus = parse_qs(message.page_info_changed.query_string).get("corpus", [self.corpus])[0]
            if message.delta.HasField("new_element"):
                self.elements.append(message.delta.new_element)
            if message.HasField(kind) and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return message

    def open(self, page: str, *widgets: WidgetState, **settings: object) -> None:
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = page, urlencode(settings)
        request.rerun_script.widget_states.widgets.extend(widgets)
        self.received, self.elements = b"", []
        self.socket.send(request.SerializeToString())
        self._until("script_finished")

    def upload(self, name: str, content: bytes) -> None:
        """Drop a file on the Home page, and save it."""
        self.open("")
        files = WidgetState(id=next(each.file_uploader.id for each in self.elements if each.file_uploader.id))
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        self.socket.send(request.SerializeToString())
        urls = self._until("file_urls_response").file_urls_response.file_urls[0]
        token = {"X-Xsrftoken": str(self.web.cookies["_streamlit_xsrf"])}
        self.web.put(self.url + urls.upload_url, files={"file": (name, content)}, headers=token).raise_for_status()
        files.file_uploader_state_value.uploaded_file_info.add(name=name, file_id=urls.file_id, file_urls=urls)
        self.open("", files)
        save = next(each.button.id for each in self.elements if each.button.label == "Save and explore")
        self.open("", files, WidgetState(id=save, trigger_value=True))
