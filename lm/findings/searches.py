"""What a reader must know of how a search was understood, and why it found nothing."""

import re
from collections import Counter
from dataclasses import replace

import pandas as pd

from lm.errors import InputError
from lm.findings.wording import counted
from lm.search.matches import Hits, hits_of, parse, rows_with
from lm.search.query import Query, Word
from lm.tokens.chunks import UNSPACED_LETTER
from lm.tokens.tokens import Tokens

HELP = "Whole words are found. * stands for any letters and ? for one: lov* finds love, lover and loving."
_HITS_COMPARED = 10_000


def caveats(tokens: Tokens, query: Query) -> str:
    """Sentences, each after a space, on where the answer is not quite for what was typed."""
    notes, how = "", tokens.tokenizer
    if any(word.is_wild and word.text.endswith("?") and word.text.strip("?") for word in query.words):
        notes += " Here ? stands for any one letter."
    if tokens.listed is not None:
        return notes
    if how.stem:
        notes += " Words are cut to their stems, so the search is for stems, and all their forms count."
    if how.name == "whitespace":
        notes += " Punctuation is counted as part of a word, so a word with other marks attached is not found."
    if not how.lowercase:
        notes += " Capitals must match."
    return notes


def near_misses(hits: Hits) -> str:
    """Like `caveats`, on where a search of the raw text and a table's count would differ."""
    tokens, query = hits.tokens, hits.query
    word = query.words[0]
    if query.marks:
        bare = query.without_marks()
        more = 0 if len(hits) or re.search(r"\d", query.marks) else len(hits_of(tokens, bare))
        return f" Without the punctuation, “{bare.typed}” occurs {counted(more, 'time')}." if more else ""
    if len(query.words) > 1 or word.is_wild or tokens.tokenizer.name == "whitespace":
        return ""
    if UNSPACED_LETTER.match(word.text):
        anywhere = replace(query, words=(Word(f"*{word.text}*", is_wild=True, is_run=True),))
        more = len(hits_of(tokens, anywhere)) - len(hits)
        return f" Search for *{word.text}* to add {more:,} more, within or across other words." if more else ""
    if not word.or_tag:
        return ""
    tags = tokens.counts[tokens.vocabulary.index(f"#{word.text}").as_py()]
    return f" That includes {tags:,} as the hashtag “#{word.text}”, which quotation marks would leave out."


def not_found(hits: Hits, where: str) -> InputError:
    advice = near_misses(hits) or " Check the spelling, or try its first letters and a *."
    return InputError(f"“{hits.query.typed}” does not occur in {where}.{advice}{caveats(hits.tokens, hits.query)}")


def commonest_match(hits: Hits) -> list[str]:
    """Its terms."""
    return Counter(hits.phrases(slice(_HITS_COMPARED)).to_pylist()).most_common(1)[0][0].split(" ")


def words_in(tokens: Tokens, search: str) -> int:
    """How long a table's phrases must be to hold what is searched for."""
    if not search.strip() or tokens.listed is not None:
        return 1
    query = parse(tokens, search)
    if any(word.is_run for word in query.words) and len(hits := hits_of(tokens, query)):
        return len(commonest_match(hits))
    return len(query.words)


def searched(table: pd.DataFrame, tokens: Tokens, search: str) -> tuple[pd.DataFrame, str]:
    """The rows that a search box leaves, which are never none, and sentences to add to the answer."""
    if not search.strip():
        return table, ""
    query = parse(tokens, search)
    found, notes = rows_with(table, tokens, query), caveats(tokens, query)
    if found.empty:
        raise InputError(f"No row has “{search}”. {_why_no_row(tokens, query)}{notes}")
    if query.marks:
        notes += " These words stand in the text as typed, but the table also counts them with other punctuation."
    return found, notes


def _why_no_row(tokens: Tokens, query: Query) -> str:
    if tokens.tokenizer.by_character or not len(hits := hits_of(tokens, query)):
        return "Whole words are matched: check the spelling, or try its first letters and a *."
    length = len(commonest_match(hits))
    cause = f"is counted as {length} words, and may be too long, or too rare," if length > 1 else "may be too rare"
    return f"It occurs {counted(len(hits), 'time')} in the text, but {cause} for this table. Look it up in context."
