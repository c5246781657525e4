"""How this server is run: who can reach it, and how much they may store."""

import os
from urllib.parse import urlsplit

import streamlit as st

from lm import limits
from lm.library.store import Store, default_home

LOOPBACK = ("127.0.0.1", "localhost", "::1")
PUBLIC_URL, QUOTA, TOTAL_QUOTA = "CORPUSCOPE_PUBLIC_URL", "CORPUSCOPE_QUOTA_MB", "CORPUSCOPE_TOTAL_QUOTA_MB"
OPEN_BROWSER = "CORPUSCOPE_OPEN_BROWSER"


def public_url() -> str:
    return os.environ.get(PUBLIC_URL, "").rstrip("/")


def listens_on_loopback() -> bool:
    return st.get_option("server.address") in LOOPBACK


def serves_others() -> bool:
    return bool(public_url()) or not listens_on_loopback()


def serves_host(host: str) -> bool:
    """On loopback, a request under any other name is a web page that has pointed its own name at this computer."""
    return not listens_on_loopback() or urlsplit(f"//{host}").hostname in (
        *LOOPBACK,
        urlsplit(public_url()).hostname or "",
    )


def own_url() -> str:
    """Where the owner's browser finds the dashboard."""
    address = st.get_option("server.address")
    host = "127.0.0.1" if address in (None, "0.0.0.0", "::") else f"[{address}]" if ":" in address else address
    return public_url() or f"http://{host}:{st.get_option('server.port')}"


def store() -> Store:
    def quota(variable: str, megabytes: int) -> float:
        return 1e6 * float(os.environ.get(variable) or (megabytes if serves_others() else "inf"))

    return Store(default_home(), quota(QUOTA, limits.VISITOR_MB), quota(TOTAL_QUOTA, limits.SERVER_MB))
