"""The visitor's corpora, shared links and key."""

import datetime

import streamlit as st

from lm.findings.wording import counted
from lm.library import corpora, shares
from lm.ui import address, controls, managing, sharing, visit
from lm.ui.text import hint, literal, say

here = visit.current()
visitor = here.visitor


def day(timestamp: float) -> str:
    return f"{datetime.date.fromtimestamp(timestamp):%d %b %Y}"


def list_corpora() -> None:
    entries = corpora.entries(visitor)
    limited = visitor.store.quota < float("inf") and not visitor.is_owner
    room = f"{visitor.bytes_used / 1e6:,.1f} MB{f' of your {visitor.store.quota / 1e6:,.0f}' * limited}"
    say(
        f"Your library is private, and takes {room}."
        if entries
        else "Your library is empty. Add texts on the Home page.",
        "answer",
    )
    for entry in entries:
        size = counted(entry.documents, "document") if entry.documents else "a word-frequency list"
        icon = ":material/radio_button_checked:" if entry.id == here.reference else ":material/radio_button_unchecked:"
        label = f"**{literal(entry.name)}** · {size} · {day(entry.created)}"
        st.button(
            label,
            f"open {entry.id}",
            icon=icon,
            type="tertiary",
            on_click=address.go,
            args=("library", {"corpus": entry.id}),
        )
    if "corpus" in st.query_params:
        st.divider()
        managing.basics()


def list_links() -> None:
    links = shares.shares(visitor)
    say(f"You have {counted(len(links), 'shared link')}. The Share button on any page makes one.", "answer")
    for share in links:
        with st.container(border=True):
            say(
                f"{share.name}: {'the whole corpus' if share.file else 'results only'}, from the {share.page} page, "
                f"{day(share.created)}"
            )
            st.code(sharing.url_of(share), None, wrap_lines=True)
            st.button("Revoke", share.token, on_click=shares.revoke, args=(visitor, share.token))


def show_key() -> None:
    say(
        "There are no accounts. This browser holds the key to your library, and a link carries it to another.", "answer"
    )
    hint(
        "Keep the link somewhere safe in case this browser forgets its cookies. Anyone who has it can read, change "
        "and delete your texts."
    )
    if st.button("Show my library's link"):
        visitor.establish()
        st.code(f"{visit.base_url()}/?key={visitor.key}", None, wrap_lines=True)
        sharing.warn_if_local()
    st.html('<p>Has someone else seen it? <a href="key/replace">Replace the key</a></p>')


CHANGES = {
    "labels": managing.labels,
    "add": managing.add_documents,
    "part": managing.take_part,
    "again": managing.read_again,
}
with controls.tabs(
    corpora="Corpora",
    labels="Labels",
    add="Add documents",
    part="Take a part",
    again="Read again",
    links="Shared links",
    key="Key",
) as view:
    if view in CHANGES:
        say(visit.corpus().name, "answer")
    ({"corpora": list_corpora, "links": list_links, "key": show_key} | CHANGES)[view]()
