"""Formats that are told by how their text is laid out, whether that came from a text file, Word or a PDF."""

from collections.abc import Callable, Sequence

from lm.corpus.content import Job, Table, Text
from lm.corpus.formats.factiva import factiva_download
from lm.corpus.formats.letters import saved_letters
from lm.corpus.formats.nexis import nexis_download
from lm.corpus.formats.whatsapp import whatsapp_chat

# Each returns None for a text that is not of its kind, and must see that from the first few thousand characters.
Layout = Callable[[Text, Job], Sequence[Text | Table] | None]

_LAYOUTS: list[Layout] = [whatsapp_chat, saved_letters, nexis_download, factiva_download]


def by_layout(content: Text | Table, job: Job) -> Sequence[Text | Table]:
    """What the first layout that knows a text makes of it."""
    if isinstance(content, Table) or content.speeches or job.options.keep_layout:
        return [content]
    return next((found for layout in _LAYOUTS if (found := layout(content, job)) is not None), [content])
