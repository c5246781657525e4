"""From tokens back to the text as it was written: `I do n't know , Sir .` was `I don't know, Sir.`"""

import re
from collections.abc import Iterable
from functools import lru_cache

GLUE = "\ufdd0"
"""Among tokens, where the corpus itself says that there was no space."""

_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": "“", "''": "”"},
}
_CLOSES = re.compile(r"[.,;:!?…%)\]}”’。，、；：！？）」』।؟،]+|(?i:n['’]t|['’](?:s|m|d|re|ve|ll))")
_OPENS = re.compile(r"[(\[{“‘„¿¡（「『]|(?i:[cdjlmnst]|\w*qu|\w+ll|un)['’]")


@lru_cache(1 << 14)
def closes(token: str) -> bool:
    """Whether it is written against the token before it."""
    return bool(_CLOSES.fullmatch(token))


@lru_cache(1 << 14)
def opens(token: str) -> bool:
    """Whether the next token is written against it."""
    return bool(_OPENS.fullmatch(token))


def running_text(tokens: Iterable[str]) -> str:
    pieces, is_glued = [], True
    for token in tokens:
        if token == GLUE:
            is_glued = True
            continue
        token = _ESCAPES.get(token, token)
        pieces.append(token if is_glued or closes(token) else f" {token}")
        is_glued = opens(token)
    return "".join(pieces)
