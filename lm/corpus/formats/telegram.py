"""Telegram Desktop's exports: JSON of one chat or of the whole account, and the pages that it writes by default."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lm import progress
from lm.corpus.content import Job, Table
from lm.corpus.formats.json_values import at, holds_records
from lm.corpus.formats.markup import Element, Role, flatten
from lm.corpus.formats.social import chat_table

PAGE = re.compile(rb'<div class="page_body chat_page">\s*<div class="history">')
_DAY_FIRST = re.compile(r"^(\d\d)\.(\d\d)\.(\d{4}) (\d\d:\d\d(?::\d\d)?).*")
_ROLES = {"br": Role.LINE, "blockquote": Role.LINE, "pre": Role.LINE}


def _chats(value: Any) -> list[Any]:
    lists = [at(value, key, "list") for key in ("chats", "left_chats")]
    return [chat for chats in lists if holds_records(chats) for chat in chats] or [value]


def _is_chat(chat: dict[str, Any]) -> bool:
    return str(chat.get("type")).endswith(("_chat", "group", "_channel", "saved_messages", "replies", "_codes"))


def is_export(value: Any) -> bool:
    chats = [chat for chat in _chats(value) if isinstance(at(chat, "messages"), list) and _is_chat(chat)]
    first = (message for chat in chats for message in chat["messages"][:20] if isinstance(message, dict))
    return any(each.keys() >= {"id", "text"} and each.keys() & {"from", "from_id", "actor"} for each in first)


def _plain(text: Any) -> Any:
    """A message with bold type or a link in it is a list of pieces."""
    if isinstance(text, list):
        return "".join(piece if isinstance(piece, str) else at(piece, "text") or "" for piece in text)
    return text


def messages(values: Iterable[Any], job: Job) -> Table:
    rows = (
        (
            None if message.get("type") == "service" else _plain(message.get("text")),
            message.get("from"),
            message.get("date") or message.get("date_unixtime"),
            chat.get("name") or ("Saved Messages" if chat.get("type") == "saved_messages" else None),
            message.get("forwarded_from"),
        )
        for value in values
        for chat in _chats(value)
        for message in progress.tiny_steps(chat.get("messages", []))
    )
    return chat_table(rows, "Telegram", job, "forwarded from")


def _child(element: Element, kind: str) -> Element:
    children = () if element is None else element
    return next((child for child in children if kind in child.get("class", "").split()), None)


def _name(element: Element) -> str | None:
    """Without the date or "via @bot" that may follow it."""
    return None if element is None else " ".join((element.text or "").split()).partition(" via @")[0]


def _page_rows(root: Element) -> Iterator[tuple[str | None, ...]]:
    chat = _name(root.find(".//div[@class='page_header']//div[@class='text bold']"))
    sender = origin = None
    for message in progress.tiny_steps(root.findall(".//div[@class='history']/div")):
        if "service" in message.get("class", ""):
            if not message.get("id", "").startswith("message-"):  # those are the headings of days
                yield (None,) * 5
            continue
        body = _child(message, "body")
        forwarded = None if body is None else body.find("div[@class='forwarded body']")
        # A run of messages names its sender once.
        sender = _name(_child(body, "from_name")) or sender
        origin = None if forwarded is None else _name(_child(forwarded, "from_name")) or origin
        text, date = _child(body if forwarded is None else forwarded, "text"), _child(body, "date")
        said = None if text is None else flatten(text, lambda element: _ROLES.get(element.tag, Role.INLINE))
        yield (
            said,
            sender,
            None if date is None else _DAY_FIRST.sub(r"\3-\2-\1 \4", date.get("title", "")),
            chat,
            origin,
        )


def page_messages(root: Element, job: Job) -> Table:
    return chat_table(_page_rows(root), "Telegram", job, "forwarded from")
