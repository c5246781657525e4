"""The Share dialog."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

from lm.export.report import to_html
from lm.library import shares
from lm.library.shares import Share
from lm.ui import address, deployment, downloads, visit
from lm.ui.text import attempt, hint, say

_RESULTS, _CORPUS = "These results only", "The whole corpus, to explore"


def url_of(share: Share) -> str:
    if share.file is None:
        return f"{visit.base_url()}/shared?link={share.token}"
    return f"{visit.base_url()}/{share.page}?corpus={visit.SHARED}{share.token}&{share.query}".removesuffix("&")


def warn_if_local() -> bool:
    local = urlsplit(visit.base_url()).hostname in deployment.LOOPBACK
    if local:
        say("Corpuscope is running on your own computer, so a link works on this computer only.", "caution")
    return local


@st.dialog("Share this view")
def dialog() -> None:
    here = visit.current()
    results = [finding for finding in here.findings if not finding.quotes]
    if warn_if_local() and results:
        say("To send these results to someone, download them as a report: one file that opens anywhere.")
        downloads.offer(
            downloads.link("Report of this view", results[0].title, "html", lambda: to_html(results[0].title, results))
        )
    kind = st.radio(
        "What the reader gets",
        [_RESULTS, _CORPUS],
        captions=[
            "The charts and tables as they are now. No source text: passages and lines in context are left out.",
            "Every page, and the full text of every document as it is now. They can read and download it, but not "
            "change it.",
        ],
    )
    if not st.button("Make a link", type="primary"):
        return
    with attempt():
        query = urlencode(
            {name: values for name, values in address.query().items() if name not in ("corpus", "tour")}, doseq=True
        )
        if kind == _CORPUS and here.reference in visit.SAMPLE_TITLES:
            st.code(
                f"{visit.base_url()}/{here.page}?corpus={here.reference}&{query}".removesuffix("&"),
                None,
                wrap_lines=True,
            )
            return
        if kind == _CORPUS:
            share = shares.share_corpus(here.visitor, here.reference, here.page, query)
        else:
            share = shares.share_results(here.visitor, here.findings, here.reference, visit.corpus().name, here.page)
        st.code(url_of(share), None, wrap_lines=True)
        hint("Anyone with this link can open it. You can revoke it on the Library page.")
