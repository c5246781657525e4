"""Who is looking, and at which corpus. Access is checked here, on every rerun and again on every download."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from lm.corpus.corpus import Corpus
from lm.corpus.samples import SAMPLES, sample
from lm.errors import InputError
from lm.findings.finding import Finding
from lm.library import corpora, parquet, shares
from lm.library.keys import Visitor, new_key
from lm.ui import cookies, deployment
from lm.ui.cache import cached

SHARED = "shared-"
SAMPLE_TITLES = {name: entry.title for name, entry in SAMPLES.items()} | {
    f"shakespeare.{unit}": f"{SAMPLES['shakespeare'].title}, by {unit}" for unit in ("speaker", "act", "scene")
}


@dataclass
class Visit:
    """One run of a page. A corpus is known by a reference: a sample's name, an id in the library, or a share."""

    visitor: Visitor
    cookie: str | None
    page: str
    reference: str
    shared: dict[str, str] = field(default_factory=dict)
    """The names of the corpora that were shared with the visitor in this session."""
    opened: set[str] = field(default_factory=set)
    """The corpora and links that the page has used."""
    findings: list[Finding] = field(default_factory=list)
    tickets: list[object] = field(default_factory=list)


def begin(page: str, default_sample: str) -> Visit:
    cookie = st.context.cookies.get(cookies.KEY)
    cookie = cookie if isinstance(cookie, str) else None
    # A browser that refuses cookies has a library for as long as its tab is open.
    visitor = Visitor(deployment.store(), cookie or st.session_state.setdefault("key", new_key()))
    # The last run's download links stay on screen until this run replaces them.
    st.session_state["last visit"] = st.session_state.get("visit")
    reference, shared = st.query_params.get("corpus") or default_sample, st.session_state.setdefault("shared", {})
    st.session_state["visit"] = Visit(visitor, cookie, page, reference, shared)
    return current()


def current() -> Visit:
    visit: Visit = st.session_state["visit"]
    return visit


def stored_file(visitor: Visitor, reference: str) -> tuple[Path | None, str]:
    """The file and name of a corpus or share that the visitor may open now. Samples and shared results have no file."""
    if reference in SAMPLE_TITLES:
        return None, SAMPLE_TITLES[reference]
    shared = reference.startswith(SHARED)
    found = (
        shares.open_share(visitor.store, reference.removeprefix(SHARED))
        if shared
        else corpora.entry(visitor, reference)
    )
    return visitor.store.path(found.file) if found.file else None, found.name


def corpus(reference: str | None = None) -> Corpus:
    """The chosen corpus, or another one."""
    visit = current()
    reference = reference or visit.reference
    path, name = stored_file(visit.visitor, reference)
    if reference in SAMPLE_TITLES:
        opened = cached(sample, *reference.split("."))
    elif path:
        opened = cached(parquet.read_corpus, path, name)
    else:
        raise InputError("This link shares results only, not the corpus.")
    visit.opened.add(reference)
    return opened


def available() -> dict[str, str]:
    """The name of each corpus on offer: the visitor's own, those shared with them in this session, and the samples."""
    visit = current()
    shared = visit.shared
    for reference in {*shared, *[visit.reference] * visit.reference.startswith(SHARED)}:
        try:
            shared[reference] = f"{stored_file(visit.visitor, reference)[1]} (shared)"
        except InputError:
            shared.pop(reference, None)
    own = {
        entry.id: entry.name + " (yours)" * (entry.name in SAMPLE_TITLES.values())
        for entry in corpora.entries(visit.visitor)
    }
    return own | shared | SAMPLE_TITLES


def others() -> dict[str, str]:
    return {reference: name for reference, name in available().items() if reference != current().reference}


def base_url() -> str:
    """The dashboard's address as this visitor sees it."""
    address = urlsplit(st.context.url or deployment.own_url())
    return deployment.public_url() or f"{address.scheme}://{address.netloc}"
