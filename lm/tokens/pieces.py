"""Terms that are really pieces of words, where words are split at apostrophes: the “d” of “lov'd”."""

import re
from collections import Counter

import numpy as np

from lm.strings import Strings, look_up
from lm.tokens.tokens import Tokens

_SAMPLE, _REACH = 40, 40
_BEFORE, _AFTER = re.compile(r"[^\W\d_]+['’]$"), re.compile(r"['’][^\W\d_]+")


def pieces_among(tokens: Tokens, terms: Strings) -> dict[str, str]:
    """For those of a few terms that are mostly pieces, a common word that each is a piece of."""
    if tokens.tokenizer.name != "letters" or tokens.listed is not None:
        return {}
    ids = look_up(terms, tokens.vocabulary)
    wanted = np.isin(np.arange(len(tokens.vocabulary)), ids)
    places = np.flatnonzero(wanted[tokens.ids])
    places = places[np.argsort(tokens.ids[places], kind="stable")]
    distinct, firsts = np.unique(tokens.ids[places], return_index=True)
    found = {}
    for term, own in zip(tokens.terms(distinct), np.split(places, firsts[1:]), strict=False):
        sample = own[:: -(-len(own) // _SAMPLE)]
        wholes = Counter(filter(None, (_whole(tokens, place, term) for place in sample)))
        if 2 * wholes.total() > len(sample):
            found[term] = wholes.most_common(1)[0][0]
    return found


def _whole(tokens: Tokens, place: int, term: str) -> str:
    """The word around a token, if an apostrophe joins it to other letters."""
    text, start = tokens.corpus.utf8[0], int(tokens.starts[place])
    stop = start + int(tokens.lengths[place])
    before = _BEFORE.search(text[max(start - _REACH, 0) : start].tobytes().decode(errors="ignore"))
    after = _AFTER.match(text[stop : stop + _REACH].tobytes().decode(errors="ignore"))
    if not (before or after):
        return ""
    return f"{before[0] if before else ''}{term}{after[0] if after else ''}".replace("’", "'").lower()
