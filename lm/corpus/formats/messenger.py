"""Messenger and Instagram: the JSON of Meta's "Download your information", and of Messenger's encrypted chats."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lm import progress
from lm.corpus.content import Job, Table
from lm.corpus.formats.json_values import at, holds_records
from lm.corpus.formats.social import chat_table

_NOT_SAID = ("is_unsent", "isUnsent", "call_duration", "users")
_ATTACHED = ("share", "photos", "videos", "audio_files", "files", "gifs", "sticker")
# Most notices are stored just like messages, in the language of the account, so only their wording tells them.
_NOTICES = re.compile(
    r"(?:liked a message|a aimé un message|gefällt eine nachricht|le gust(?:a|ó) un mensaje|curtiu uma mensagem"
    r'|ha messo "mi piace" a un messaggio|reacted \W+ to your message|a réagi (?:avec |par )?\W*à votre message'
    r"|hat mit \W+ auf deine nachricht reagiert|(?:ha reaccionado|reaccionó) con \W+ a tu mensaje"
    r"|reagiu com \W+ à sua mensagem|ha aggiunto la reazione \W+ al tuo messaggio"
    r"|you are now connected on messenger|say hi to your new facebook friend, .*|you can now (?:call|message) each .*"
    r"|the (?:video )?(?:chat|call) ended|(?:audio|video) (?:call|chat) ended|this poll is no longer available"
    r"|message unavailable)\.?",
    re.I,
)
# These follow the sender's name, or "You".
_DEEDS = re.compile(
    r"(?:sent (?:an attachment|a (?:photo|video|link|sticker|voice message|(?:live )?location|GIF(?: from \w+)?)"
    r"|\d+ (?:photos|videos|attachments))|shared a (?:story|post|reel)|unsent a message"
    r"|(?:set|cleared) (?:the|your|(?:his|her|their) own) nickname\b.*|named the group .+"
    r"|set the (?:emoji|quick reaction) to .+|changed the (?:group photo|(?:chat )?(?:theme|colou?rs))(?: to .+)?"
    r"|(?:created|left|joined) the group|(?:added .+ to|removed .+ from) the group|created a poll: .+"
    r"|(?:voted for|removed (?:his|her|their|your) vote for|changed (?:his|her|their|your) vote to) .+ in the poll\b.*"
    r"|(?:started|joined|missed) (?:an?|the|your) (?:audio |video )?(?:call|chat)"
    r"(?: (?:from|with)(?: [^\sa-z]\S*){1,4})?"
    r"|(?:un)?pinned a message|waved (?:at .+|hello to the group)|started sharing video"
    r"|a(?:vez)? (?:envoyé une pièce jointe|quitté le groupe|nommé le groupe .+|ajouté .+ au groupe)"
    r"|ha(?:s?t) (?:einen Anhang gesendet|die Gruppe verlassen|.+ zur Gruppe hinzugefügt)"
    r"|(?:envió|ha enviado) un archivo adjunto|(?:abandonó|ha abandonado) el grupo"
    r"|enviou um anexo|saiu do grupo|ha(?:i)? (?:inviato un allegato|abbandonato il gruppo))\."
)
_YOU = ("You", "Vous", "Du", "Você")
_LONGEST_NOTICE = 300


def _repaired(text: Any) -> str:
    """Meta writes each byte of UTF-8 as a character of its own: café is cafÃ©. What is right already stays so."""
    if not isinstance(text, str):
        return ""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _is_notice(message: dict[str, Any], text: str, sender: str) -> bool:
    if any(map(message.get, _NOT_SAID)) or message.get("type") in ("Call", "Subscribe", "Unsubscribe", "placeholder"):
        return True
    if len(text) > _LONGEST_NOTICE:
        return False
    names = [name for name in (sender, sender.partition(" ")[0]) if name and text.startswith(f"{name} ")]
    # "Ada sent an attachment.", in any language.
    if names and text.endswith((".", "。")) and len(text.split()) <= 8 and any(map(message.get, _ATTACHED)):
        return True
    deeds = [text[len(name) + 1 :] for name in (*names, *_YOU) if text.startswith(f"{name} ")]
    return any(map(_DEEDS.fullmatch, deeds)) or any(map(_NOTICES.fullmatch, [text, *deeds[: len(names)]]))


def is_export(value: Any) -> bool:
    messages = at(value, "messages")
    if not holds_records(messages):
        return messages == [] and "participants" in value
    keys = {key for message in messages[:20] for key in message}
    if "message" in keys:  # Some other program's chat.
        return False
    return keys >= {"sender_name", "timestamp_ms"} or (
        "participants" in value and "timestamp" in keys and bool(keys & {"sender_name", "senderName"})
    )


def _rows(chat: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    title = _repaired(chat.get("title")) or re.sub(r"_\d+$", "", _repaired(chat.get("threadName")))
    rows = []
    for message in progress.tiny_steps(chat["messages"]):
        text = _repaired(message.get("content") or message.get("text")).strip()
        sender = _repaired(message.get("sender_name") or message.get("senderName"))
        said = None if _is_notice(message, text, sender) else text.removesuffix(" (edited)")
        rows.append((said, sender, str(message.get("timestamp_ms") or message.get("timestamp") or ""), title))
    # The newest comes first in the file.
    return reversed(rows) if rows and rows[0][2].zfill(20) > rows[-1][2].zfill(20) else iter(rows)


def messages(chats: Iterable[Any], job: Job) -> Table:
    return chat_table((row for chat in chats for row in _rows(chat)), "Messenger or Instagram", job)
