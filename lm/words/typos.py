"""Likely typos: words that nobody knows, a slip away from words that everybody does."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from lm.arrays import Floats, Ints
from lm.languages.word_frequencies import WordList, word_list
from lm.memo import loaded_once, once_for_each
from lm.parallel import blocks
from lm.strings import as_strings, look_up, matching
from lm.tokens.inputs import Text
from lm.tokens.tokens import Tokens
from lm.words.english import could_be_meant, may_be_misjoined, without_join
from lm.words.foreign import foreign_words
from lm.words.inputs import as_lexicon
from lm.words.lexicon import Lexicon
from lm.words.own_dictionary import OwnDictionary

# A word that is written three times in a million is usage, whatever a dictionary says.
_USAGE = 3e-6
_COMMON = 3e-5
_RATIO = 20
# Where no dictionary vouches for the rare words, only the frequencies can.
_RATIO_WITHOUT_DICTIONARY = 2000
_TWO_SLIPS_FROM, _LONGEST = 8, 30


def _shortened(words: pa.LargeStringArray) -> pa.Table:
    """Each word, whole and without each one of its letters. Words that are one slip apart share such a form."""
    lengths = pc.utf8_length(words).to_numpy()
    rows = [np.flatnonzero(lengths > place) for place in range(lengths.max(initial=0))]
    forms = [pc.utf8_replace_slice(words.take(each), place, place + 1, "") for place, each in enumerate(rows)]
    return pa.table({"form": pa.concat_arrays([words, *forms]), "row": np.concatenate([np.arange(len(words)), *rows])})


def _neighbours(words: pa.LargeStringArray, others: pa.LargeStringArray) -> tuple[Ints, Ints, Ints]:
    """Pairs of a word and another that are near in spelling, and the number of slips between them."""
    theirs = _shortened(others).rename_columns(["form", "other"])

    def pairs(part: slice) -> pd.DataFrame:
        found = theirs.join(_shortened(words[part]), "form", join_type="inner").select(["row", "other"]).to_pandas()
        return found.assign(row=found["row"] + part.start).drop_duplicates()

    rows, other = pd.concat(map(pairs, blocks(max(len(words), 1), 1 << 17))).to_numpy().T
    slips = cpdist(words.take(rows).to_pylist(), others.take(other).to_pylist(), scorer=OSA.distance)
    return rows, other, slips.astype(np.int64)


@loaded_once
def _common_words(language: str) -> WordList:
    """Those that a typo may be corrected to."""
    common = word_list(language, "small")
    usable = matching(common.words, r"^[\pL\pM']{2,}$")
    if language == "en":
        usable &= (common.shares >= _USAGE) | could_be_meant(common.words)
    spellings = pc.replace_substring_regex(common.spellings.filter(usable), "σ$", "ς")
    return WordList(spellings, common.words.filter(usable), common.shares[usable])


def _possible_corrections(lexicon: Lexicon) -> tuple[pa.LargeStringArray, Floats, pa.LargeStringArray, Ints]:
    """The language's common words, their shares, how to spell them, and their counts in this text."""
    common = _common_words(lexicon.language)
    # The lists have "strasse" for Straße, and no final sigma, so the text's own spelling is better where it has one.
    in_text = look_up(common.words, lexicon.words)
    spellings = pc.coalesce(lexicon.tokens.vocabulary.take(pa.array(in_text, mask=in_text < 0)), common.spellings)
    return common.words, common.shares, spellings, np.append(lexicon.tokens.counts, 0)[in_text]


def typos(lexicon: Lexicon | Text, own: OwnDictionary = OwnDictionary()) -> pd.DataFrame:
    """term, count, correction and the correction's count, most frequent first. The user's dictionary overrules."""
    lexicon = as_lexicon(lexicon)
    accepted = set(own.accepted)
    guesses = {term: correction for term, correction in _guesses(lexicon).items() if term not in accepted}
    return _table(lexicon.tokens, guesses | dict(own.replacements))


@once_for_each
def _guesses(lexicon: Lexicon) -> dict[str, str]:
    """The correction of each likely typo."""
    tokens, english = lexicon.tokens, lexicon.language == "en"
    odd = lexicon.judged & lexicon.in_own_script & (lexicon.shares < _USAGE)
    # A short word that is only seen at the start of a sentence is as likely a name.
    odd &= ~lexicon.capitalised | matching(lexicon.words, ".{7}")
    odd &= matching(lexicon.words, f"^.{{{3 if english else 5},{_LONGEST}}}$")
    odd &= look_up(tokens.vocabulary, as_strings(foreign_words(lexicon)["term"])) < 0
    rows = np.flatnonzero(odd)
    plausible = np.zeros(len(odd), bool)
    if english:
        plausible[rows] = could_be_meant(lexicon.words.take(rows))
        rows = rows[~plausible[rows] | may_be_misjoined(lexicon.words.take(rows))]

    words, shares, spellings, uses = _possible_corrections(lexicon)
    pair, right, slips = _neighbours(lexicon.words.take(rows), words)
    row = rows[pair]
    likely = (slips == 1) | ((slips == 2) & matching(lexicon.words, f".{{{_TWO_SLIPS_FROM}}}")[row])
    likely &= shares[right] >= lexicon.shares[row] * (_RATIO if english else _RATIO_WITHOUT_DICTIONARY)
    # A plausible word is a typo only for the same word with its ending joined on otherwise.
    doubted = np.flatnonzero(likely & plausible[row])
    sides = without_join(lexicon.words.take(row[doubted])), without_join(words.take(right[doubted]))
    likely[doubted] = pc.equal(*sides).to_numpy(zero_copy_only=False)
    likely &= ~lexicon.capitalised[row] | ((slips == 1) & (shares[right] >= _COMMON))
    # A spelling that a writer keeps to is meant, unless it is a slip that others make too, in a common word.
    kept_to = tokens.counts[row] >= np.maximum(uses[right], 3)
    likely &= ~kept_to | ((lexicon.shares[row] > 0) & (shares[right] >= _COMMON))
    score = (shares[right] + uses[right] / len(tokens)) / 1000.0**slips
    best = pd.DataFrame({"row": row, "right": right, "score": score})[likely]
    best = best.sort_values(["score", "right"], ascending=[False, True]).drop_duplicates("row")

    return dict(zip(tokens.terms(best["row"]), spellings.take(best["right"].to_numpy()).to_pylist(), strict=True))


def _table(tokens: Tokens, corrections: dict[str, str]) -> pd.DataFrame:
    table = pd.DataFrame(sorted(corrections.items()), columns=["term", "correction"], dtype="str")
    for words, heading in [("term", "count"), ("correction", "correction_count")]:
        table[heading] = np.append(tokens.counts, 0)[look_up(table[words], tokens.vocabulary)]
    return table[table["count"] > 0].sort_values("count", ascending=False, kind="stable", ignore_index=True)
