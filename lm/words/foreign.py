"""Words from other languages. A dictionary of Spanish holds "florida" too, so frequencies are compared instead."""

import numpy as np
import pandas as pd

from lm.arrays import Floats, descending
from lm.languages.word_frequencies import LANGUAGES, SCRIPT_OF, SCRIPTS, word_list
from lm.parallel import thread_map
from lm.strings import as_series, as_strings, look_up, matching
from lm.tokens.inputs import Text
from lm.words.english import in_dictionary
from lm.words.inputs import as_lexicon
from lm.words.lexicon import Lexicon
from lm.words.own_dictionary import OwnDictionary

RATIO = 100
# A rare word of some language is too often our own by chance, if it is short or if the text keeps using it.
_LEAST_SHARE_IF_SUSPECT = 1e-5
_LEAST_SHARE_WITH_CAPITAL = 1e-4
_UNLISTED = 1e-9
_WIDELY_QUOTED = ("de", "en", "es", "fr", "it", "pt")


def foreign_words(lexicon: Lexicon | Text, own: OwnDictionary = OwnDictionary()) -> pd.DataFrame:
    """term, count, language, and its occurrences per million words `there` and `here`, most frequent first.

    The language is missing for a word in another script that no list has.
    """
    lexicon = as_lexicon(lexicon)
    native = lexicon.in_own_script
    judged = lexicon.judged & (look_up(lexicon.tokens.vocabulary, as_strings(own.accepted)) < 0)
    # One or two letters spell something in nearly every language.
    rows = np.flatnonzero(judged & (~native | matching(lexicon.words, "...")))
    if lexicon.language == "en":
        rows = rows[~in_dictionary(lexicon.words.take(rows))]
    words, scripts = lexicon.words.take(rows).dictionary_encode(), set(lexicon.scripts[rows].tolist())
    codes = [code for code in LANGUAGES if code != lexicon.language and SCRIPTS.index(SCRIPT_OF[code]) in scripts]

    def listed(code: str) -> pd.DataFrame:
        shares = word_list(code, "small").shares_of(words.dictionary)[words.indices.to_numpy()]
        found = (shares > 0) & (lexicon.scripts[rows] == SCRIPTS.index(SCRIPT_OF[code]))
        return pd.DataFrame({"row": rows[found], "language": code, "there": shares[found]})

    strangers = pd.DataFrame({"row": rows[~native[rows]], "language": None, "there": 0.0})
    pairs = pd.concat([*thread_map(listed, codes), strangers], ignore_index=True)
    row = pairs["row"].to_numpy()
    short = ~matching(lexicon.words, ".{7}")
    suspect = short | (lexicon.tokens.counts >= 3)
    least = np.where(lexicon.capitalised, _LEAST_SHARE_WITH_CAPITAL, _LEAST_SHARE_IF_SUSPECT * suspect)[row]
    commoner = pairs["there"] >= np.maximum(least, RATIO * np.maximum(lexicon.shares[row], _UNLISTED))
    pairs = pairs[np.isin(row, row[commoner]) | ~native[row]]
    best = pairs.assign(fit=_fit(pairs)).sort_values(["row", "fit"]).drop_duplicates("row", keep="last")
    # Short words coincide by chance. Real text in a language brings as many long ones.
    is_long = pd.Series(matching(lexicon.words, ".{5}")[best["row"]], best.index)
    attested = is_long.groupby(best["language"], dropna=False).transform("mean") >= 0.5
    best = best[is_long | attested | best["language"].isin(_WIDELY_QUOTED) | ~native[best["row"]]]
    best = best.iloc[descending(lexicon.tokens.counts[best["row"]])].reset_index(drop=True)
    row = best["row"].to_numpy()
    return pd.DataFrame(
        {
            "term": as_series(lexicon.tokens.vocabulary.take(row)),
            "count": lexicon.tokens.counts[row],
            "language": best["language"].astype("str"),
            "there": 1e6 * best["there"],
            "here": 1e6 * lexicon.shares[row],
        }
    )


def _fit(pairs: pd.DataFrame) -> Floats:
    """A word of several languages, such as "que", goes with the one that explains the text's other foreign words."""
    rows, languages = pd.factorize(pairs["row"])[0], pd.factorize(pairs["language"], use_na_sentinel=False)[0]
    shares = fit = pairs["there"].to_numpy(np.float64) + _UNLISTED**2
    priors = np.where(pairs["language"].isin(_WIDELY_QUOTED), 0.5, 0.05)
    for _ in range(10):
        fit = shares * (np.bincount(languages, fit / np.bincount(rows, fit)[rows])[languages] + priors)
    return fit
