"""The words that say what a text is about: all but stop words, addresses and what has no letter."""

from dataclasses import dataclass

import pandas as pd

from lm.arrays import Mask
from lm.corpus.makeup import languages_in
from lm.languages.stop_lists import stop_words, usual_list
from lm.languages.word_frequencies import LANGUAGES
from lm.strings import Strings, as_strings, look_up, matching
from lm.tokens.compounds import ADDRESS
from lm.tokens.tokens import Tokens


@dataclass(frozen=True)
class Hidden:
    """The names of some stop lists, and their `words` with the user's own."""

    lists: tuple[str, ...]
    words: tuple[str, ...]
    has_own: bool = False

    def spares(self, terms: Strings) -> Mask:
        terms = as_strings(terms)
        return (look_up(terms, as_strings(self.words)) < 0) & matching(terms, r"\pL") & ~matching(terms, ADDRESS)

    def first(self, table: pd.DataFrame, rows: int) -> pd.DataFrame:
        """So many rows whose `term` is a content word. The top of a long table is nearly always enough."""
        for top in (table.head(rows + len(self.words) + 500), table):
            if len(kept := top[self.spares(top["term"])]) >= rows:
                break
        return kept.head(rows)


def hidden_in(tokens: Tokens, own: str = "") -> Hidden:
    """A text in several languages has the lists of all that were seen in it."""
    if tokens.tokenizer.language:
        lists = list(filter(None, [usual_list(tokens)]))
    else:
        lists = [LANGUAGES[code] for code in languages_in(tokens.corpus)]
    words = {word for name in lists for word in stop_words(tokens, name)}
    if own.strip():
        words.update(stop_words(tokens, "", own))
    return Hidden(tuple(lists), tuple(sorted(words)), bool(own.strip()))
