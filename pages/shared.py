"""What the reader of a link to results sees."""

import datetime

import streamlit as st

from lm.library import shares
from lm.ui.state import visit
from lm.ui.widgets.display import show
from lm.ui.widgets.text import say

here = visit.current()
share = shares.open_share(here.visitor.store, st.query_params.get("link", ""))
here.opened[visit.SHARED + share.token] = share
say(
    f"Someone has shared these results about “{share.name}” with you. They were made with Corpuscope, a tool for "
    f"counting and comparing words, on {datetime.date.fromtimestamp(share.created):%d %B %Y}. The technical terms are "
    "explained under each one."
)
for finding in shares.shared_findings(here.visitor.store, share.token):
    show(finding)
