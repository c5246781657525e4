"""The whole Overview of the novels, as the server runs it, once they are tokenised."""

import os
import tempfile
import time
from pathlib import Path

from streamlit.testing.v1 import AppTest

import lm
from benchmarks.measuring import against, reference
from lm.library import corpora
from lm.library.keys import Visitor, new_key
from lm.library.store import Store


def _script() -> None:
    import streamlit as st

    import dashboard
    from lm.ui.state import selection, visit, waiting

    if "tokenised" in st.session_state:
        dashboard.main()
    else:
        waiting.make_place()
        visit.begin("overview", "")
        st.session_state["tokenised"] = len(selection.tokens())


def rows() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["CORPUSCOPE_HOME"] = home
        visitor = Visitor(Store(Path(home)), new_key())
        app = AppTest.from_function(_script, default_timeout=300)
        app.session_state["key"] = visitor.key
        # A sample first, since a server has its code loaded before anybody comes.
        for corpus in ("shakespeare", corpora.add(visitor, lm.read(reference() / "novels.zip"))):
            if "tokenised" in app.session_state:
                del app.session_state["tokenised"]
            app.query_params["corpus"] = corpus
            app.run()
            app.session_state["destination"] = "overview", {"corpus": corpus}
            start = time.perf_counter()
            app.run()
            seconds = time.perf_counter() - start
        if app.exception or len(app.session_state["visit"].findings) != 6:
            raise RuntimeError("The Overview of the novels is not whole.")
        against("The whole Overview of the novels, once tokenised", seconds, 1)
        start = time.perf_counter()
        app.run()
        against("The Overview again", time.perf_counter() - start, 0.3)
