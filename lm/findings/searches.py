"""What a reader must know of how a search was understood, and why it found nothing."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from lm.errors import InputError
from lm.findings.finding import Terms
from lm.findings.wording import counted, listed, quoted, rounded
from lm.search.concordance import lines_of
from lm.search.matches import Hits, hits_of, loosened, parse, rows_with, terms_for
from lm.search.neighbours import (
    PHRASES_COMPARED,
    Forms,
    are_words,
    as_tags,
    beyond,
    forms_of,
    longer_forms,
    phrases_around,
    ranked,
)
from lm.search.query import Query, Word, literal_reading
from lm.strings import as_strings
from lm.tokens.chunks import UNSPACED_LETTER
from lm.tokens.tokens import Tokens

HELP = (
    "Whole words are found. * stands for any letters and ? for one: lov* finds love, lover and loving. "
    'In quotation marks they stand for themselves: "5*".'
)
_NAMED = 3
_EITHER = re.compile(r"\w[*?\s]*\|[*?\s]*\w|\sOR\s")
_TOO_RARE = "is rarer than the “Lowest count to list”, under Settings"

Reason = Callable[[Hits], str]
"""Why a table lacks something that the text has. It completes “It occurs 3 times in the text, but”."""


def occurrences(hits: Hits) -> str:
    """The start of a sentence: “war” occurs 3 times."""
    subject = f"The words of “{hits.name}” occur" if hits.query.is_loose else f"“{hits.name}” occurs"
    return f"{subject} {counted(len(hits), 'time')}"


def remarks(hits: Hits, quoting: bool) -> str:
    """All that an answer must add about its search, each sentence after a space."""
    return what_matched(hits, quoting) + caveats(hits.tokens, hits.query) + near_misses(hits, quoting)


def given_away(*searches: Hits) -> Terms:
    """A search gives away as much as its commonest match does."""
    return Terms([searches[0].tokens], named=[" ".join(commonest_match(hits)) for hits in searches if len(hits)])


def caveats(tokens: Tokens, query: Query) -> str:
    """Sentences, each after a space, on where the answer is not quite for what was typed."""
    notes, how = "", tokens.tokenizer
    if _EITHER.search(query.typed):
        notes += " A search is for one word or phrase, so | and OR do not mean “either”. Look for each in turn."
    if any(word.is_wild and word.text.endswith("?") and word.text.strip("?") for word in query.words):
        notes += " Here ? stands for any one letter."
    if "*" in query.marks:
        notes += " Here * stands for itself."
    if tokens.listed is not None or not query.words:
        return notes
    if how.stem:
        notes += " Words are cut to their stems, so the search is for stems, and all their forms count."
    if how.name == "whitespace":
        notes += " Punctuation is counted as part of a word, so a word with other marks attached is not found."
    if not how.lowercase:
        notes += " Capitals must match."
    return notes


def what_matched(hits: Hits, quoting: bool = True) -> str:
    """Like `caveats`, on hits that differ from what was typed. Without `quoting`, nothing of the text is named."""
    query, notes = hits.query, ""
    if query.is_loose:
        notes += " The punctuation differs from what was typed" + (f": {_example(hits)}." if quoting else ".")
    elif quoting and (query.has_wildcard or not query.words):
        notes += _commonest(hits)
    if not (tags := np.count_nonzero(as_tags(hits))):
        return notes
    if query.has_wildcard:
        return f"{notes} That includes {tags:,} with a hashtag."
    how = f"as the hashtag “#{query.words[0].text}”" if len(query.words) == 1 else "with a hashtag"
    return f"{notes} That includes {tags:,} {how}, which quotation marks would leave out."


def _example(hits: Hits) -> str:
    return quoted([" ".join(lines_of(hits, slice(1))["match"].item().split())])


def _commonest(hits: Hits) -> str:
    forms = forms_of(hits)
    is_part = len(hits) > PHRASES_COMPARED and not are_words(hits)
    if not hits.query.words and (len(forms) == 1 or is_part):
        return ""
    if is_part:
        return f" Among the first {PHRASES_COMPARED:,}, the commonest matches are {_with_counts(forms)}."
    return f" {'Its commonest matches are' if len(forms) > _NAMED else 'It matches'} {_with_counts(forms)}."


def _with_counts(forms: Forms) -> str:
    return listed(f"“{term}” ({count:,})" for term, count in forms[:_NAMED])


def near_misses(hits: Hits, quoting: bool = True) -> str:
    """Like `what_matched`, on what a reader may have meant and the search has left out."""
    if hits.query.is_loose:
        return ""
    return (
        _within_runs(hits)
        + _inside_words(hits.tokens, hits.query, bool(len(hits)), quoting)
        + _otherwise_punctuated(hits, quoting)
        + _as_characters(hits)
    )


def _within_runs(hits: Hits) -> str:
    query = hits.query
    if len(query.words) != 1 or query.marks or hits.tokens.tokenizer.name == "whitespace":
        return ""
    if (word := query.words[0]).is_wild or not UNSPACED_LETTER.match(word.text):
        return ""
    anywhere = replace(query, words=(Word(f"*{word.text}*", is_wild=True, is_run=True),))
    more = len(hits_of(hits.tokens, anywhere)) - len(hits)
    return f" Search for *{word.text}* to add {more:,} more, within or across other words." if more > 0 else ""


def _inside_words(tokens: Tokens, query: Query, is_found: bool, quoting: bool) -> str:
    if is_found and not query.words:  # The :/ of http:// is no smiley.
        return ""
    if is_found and tokens.tokenizer.name == "words":  # Hashtags are left out only on purpose.
        query = replace(query, words=tuple(replace(word, or_tag=True) for word in query.words))
    return _longer(query, longer_forms(tokens, query), is_found, quoting)


def _longer(query: Query, forms: Forms, is_found: bool, quoting: bool) -> str:
    if not forms:
        return ""
    total, wider = sum(count for _, count in forms), query.within_words()
    search = ""
    for place, word in enumerate(wider.words):
        terms = [term.split(" ")[place] for term, _ in forms] if word.or_within else []
        lead = "" if all(term.startswith(word.text) for term in terms) else "*"
        trail = "" if all(term.endswith(word.text) for term in terms) else "*"
        search += (word.before or " ") + lead + word.text + trail
    search = (search + wider.after).strip()
    opening = f" This leaves out {total:,} more" if is_found else f" But it stands {counted(total, 'time')}"
    opening += " inside a longer word" if len(forms) == 1 else " inside longer words"
    if not quoting:
        return f"{opening}, which a search for {search} includes."
    if len(forms) == 1:
        return f"{opening}, “{forms[0][0]}”. Search for that, or more widely for {search}."
    opening += ", such as" if len(forms) > _NAMED else ":"
    return f"{opening} {_with_counts(forms)}. Search for one of those, or more widely for {search}."


def _otherwise_punctuated(hits: Hits, quoting: bool) -> str:
    query = hits.query
    if not len(hits) and query.words and query.marks and not re.search(r"[\d|*]", query.marks):
        bare = query.without_marks()
        if found := len(hits_of(hits.tokens, bare)):
            return f" Without the punctuation, “{bare.typed}” occurs {counted(found, 'time')}."
    # Any two words meet now and then across the end of a sentence, which is worth no remark.
    is_quotation = query.can_loosen and (query.marks or len(query.words) > 2 or not len(hits))
    if not is_quotation or not len(more := beyond(hits, query.loose())):
        return ""
    times = counted(len(more), "more time" if len(hits) else "time")
    return f" With other punctuation, these words occur {times}" + (f", as in {_example(more)}." if quoting else ".")


def _as_characters(hits: Hits) -> str:
    if not hits.query.has_wildcard or not (literal := literal_reading(hits.tokens, hits.query.typed)):
        return ""
    if not (times := len(hits_of(hits.tokens, literal))):
        return ""
    return f" These very characters occur {counted(times, 'time')}: put them in quotation marks to find just those."


def not_found(hits: Hits, where: str) -> InputError:
    misses = near_misses(hits)
    how = " by itself" if misses.startswith(" But") else ""
    advice = misses or _advice(hits.tokens, hits.query)
    return InputError(f"“{hits.query.typed}” does not occur{how} in {where}.{advice}{caveats(hits.tokens, hits.query)}")


def _advice(tokens: Tokens, query: Query) -> str:
    if not query.words or _EITHER.search(query.typed):
        return ""
    if "*" in query.marks:
        return " For * to be any letters, leave out the quotation marks."
    if len(query.words) > 1 and tokens.listed is None and not any(word.is_run for word in query.words):
        absent = [word.text for word in dict.fromkeys(query.words) if not terms_for(tokens, word).any()]
        if not absent:
            return " Each of its words does, but not in this order. Try a part of it."
        return f" Check the spelling of {quoted(absent)}, or try a part of the phrase."
    return " Check the spelling, or try its first letters and a *."


def commonest_match(hits: Hits) -> list[str]:
    """Its terms."""
    return forms_of(hits)[0][0].split(" ")


def words_in(tokens: Tokens, search: str) -> int:
    """How long a table's phrases must be to hold what is searched for."""
    if not search.strip() or tokens.listed is not None:
        return 1
    query = parse(tokens, search)
    if any(word.is_run for word in query.words) and len(hits := hits_of(tokens, query)):
        return len(commonest_match(hits))
    return 1 if _EITHER.search(search) else len(query.words)


def not_in_model(hits: Hits) -> str:
    if (length := int(hits.lengths.min())) > 1:
        return f"is counted as {length} words, and the model has no such phrase"
    return "is not in the vocabulary that the model has for these labels and settings"


def not_keyword(hits: Hits) -> str:
    return _no_phrase(hits, 1) or "not in the parts that are compared"


def not_frequent(hits: Hits, n: int) -> str:
    return _no_phrase(hits, n) or (_TOO_RARE if (hits.lengths == n).all() else f"each phrase with it {_TOO_RARE}")


def not_collocation(hits: Hits) -> str:
    if reason := _no_phrase(hits, 2):
        return reason
    tokens, size = hits.tokens, len(hits.tokens.vocabulary)
    starts = phrases_around(hits_of(tokens, hits.query.without_marks()), 2)  # A pair counts with any punctuation.
    pairs, together = np.unique(tokens.ids[starts].astype(np.int64) * size + tokens.ids[starts + 1], return_counts=True)
    expected = tokens.counts[pairs // size] * (tokens.counts[pairs % size] / len(tokens))
    is_pair = len(pairs) == 1 and hits.lengths[0] == 2
    if (together > expected).any():
        return _TOO_RARE if is_pair else f"any pair with it that beats chance {_TOO_RARE}"
    if is_pair:
        return f"is no collocation: chance alone would put these words together {rounded(expected[0])} times"
    return "no pair with it is commoner than chance would have it"


def _no_phrase(hits: Hits, n: int) -> str:
    if (length := int(hits.lengths.min())) > n:
        return f"is counted as {length} words, and each row here has {n}"
    if not len(phrases_around(hits, n)):
        return (
            f"never in a phrase of {n} words, since none crosses the boundary between {hits.tokens.tokenizer.sequences}"
        )
    return ""


def searched(
    table: pd.DataFrame, tokens: Tokens, search: str, reason: Reason = not_in_model
) -> tuple[pd.DataFrame, str]:
    """The rows that a search box leaves, which are never none, and sentences to add to the answer."""
    if not search.strip():
        return table, ""
    query = parse(tokens, search)
    found, notes = rows_with(table, tokens, query), caveats(tokens, query)
    if found.empty:
        raise InputError(f"No row has “{search}”.{_why_no_row(table, tokens, query, reason)}{notes}")
    if query.marks:
        notes += " These words stand in the text as typed, but the table also counts them with other punctuation."
    if not tokens.tokenizer.by_character:
        notes += _inside_words(tokens, query, is_found=True, quoting=False)
    return found, notes


def _why_no_row(table: pd.DataFrame, tokens: Tokens, query: Query, reason: Reason) -> str:
    if tokens.tokenizer.by_character:
        return ""
    if len(hits := hits_of(tokens, query)):
        cause = reason(hits) if query.words else "tables count only words"
        inside = _inside_words(tokens, query, is_found=True, quoting=True)
        return f" It occurs {counted(len(hits), 'time')} in the text, but {cause}. Look it up in context.{inside}"
    if misses := near_misses(hits):
        return misses + (" Look it up in context." if len(loosened(hits)) else "")
    if len(query.words) != 1:
        return _advice(tokens, query)
    rows = rows_with(table, tokens, query.within_words())  # A word list has no text, and keywords come from two.
    forms = ranked(as_strings(rows["term"]), rows.filter(regex="count$").sum(axis=1).to_numpy())
    return _longer(query, forms, is_found=False, quoting=True) or _advice(tokens, query)
