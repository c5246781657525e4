"""What a reader must know of how a search was understood, and why it found nothing."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from lm.corpus.formats.talk import left_out
from lm.errors import InputError
from lm.findings import combined, matched
from lm.findings.disclosure import FEWEST_TIMES
from lm.findings.finding import Terms
from lm.findings.missing_rows import Reason, not_in_model, why_no_row
from lm.findings.wording import counted, in_quotes, quoted
from lm.search.alternatives import likeliest
from lm.search.lists import name_of
from lm.search.matches import Hits, for_table, has_text, hits_for
from lm.search.patterns import Query
from lm.search.rows import rows_with, rows_with_any
from lm.search.scanning import hits_of
from lm.search.syntax import Search, search_of, separated
from lm.tokens.tokenize import tokenize_with
from lm.tokens.tokens import Tokens

HELP = (
    "Whole words are found. `lov*` has any ending, `wom?n` any one letter and `my * lord` any one word. `war|peace` "
    "is either word, and `civil war | rebellion` either phrase. `war NEAR peace` is within 5 words, and `NEAR/3` "
    'within 3. `{name}` is a word list. Commas separate searches. In quotation marks, all is as typed: `"5*"`.'
)


def occurrences(hits: Hits, has_remarks: bool = False) -> str:
    """The start of a sentence: “war” occurs 3 times. Any `remarks` that follow it say that other forms count too."""
    subject = f"The words of {in_quotes(hits.name)} occur" if hits.query.is_loose else f"{in_quotes(hits.name)} occurs"
    if hits.tokens.forms and hits.query.words and not hits.query.is_loose and not has_remarks:
        subject = f"{in_quotes(hits.name)}, with its other forms, occurs"
    return f"{combined.subject(hits.combined.search) if hits.combined else subject} {counted(len(hits), 'time')}"


def remarks(hits: Hits, quoting: bool) -> str:
    """All that an answer must add about its search, each sentence after a space."""
    caveats = matched.caveats(hits.tokens, *combined.queries_of(hits))
    if hits.combined:
        return (combined.what_matched(hits, hits.combined, quoting) if len(hits) else "") + hits.note + caveats
    said = matched.what_matched(hits, quoting) + hits.note + caveats + matched.near_misses(hits, quoting)
    return said + matched.as_operator(hits.query, is_found=len(hits) > 0)


def cautions(hits: Hits) -> str:
    """Of the `remarks`, those without which an answer about something else would be misread. They quote nothing."""
    differs = "" if hits.combined else matched.what_matched(hits, quoting=False)
    return differs + hits.note + matched.caveats(hits.tokens, *combined.queries_of(hits))


def asides(hits: Hits) -> str:
    """The rest of them, for its method: what each alternative found, and what was just missed."""
    if hits.combined:
        return combined.what_matched(hits, hits.combined, quoting=False)
    return matched.near_misses(hits, quoting=False)


def of_each(searches: Sequence[Hits], say: Callable[[Hits], str]) -> str:
    """What holds for some of the searches only says for which."""
    names: dict[str, list[str]] = {}
    for hits in searches:
        names.setdefault(say(hits), []).append(hits.name)
    return "".join(said if len(names) == 1 else f" On {quoted(names[said])}:{said}" for said in names if said)


def method(*searches: Hits | str) -> str:
    """What a method must add about alternatives, nearness and lists. A string is what a table's box holds."""
    typed = [search_of(part) for each in searches if isinstance(each, str) for part in separated(each)]
    found = [each.combined.search for each in searches if isinstance(each, Hits) and each.combined]
    return combined.method(found) + combined.lists_used([*found, *typed])


def given_away(*searches: Hits) -> Terms:
    """A search gives away as much as its commonest match does, and so does each alternative whose count is given."""
    telling = []
    for hits in filter(len, searches):
        if not (hits.combined and hits.combined.search.within and len(hits) >= FEWEST_TIMES):
            telling.append(hits)
        if hits.combined:
            telling += [hits_of(hits.tokens, each.query) for each in combined.named(hits.combined)]
    return Terms([searches[0].tokens], named=[" ".join(matched.commonest_match(hits)) for hits in telling])


def not_found(hits: Hits, where: str) -> InputError:
    notes = hits.note + matched.caveats(hits.tokens, *combined.queries_of(hits))
    if hits.combined:
        return InputError(combined.not_found(hits.tokens, hits.combined, where) + notes)
    misses = matched.as_operator(hits.query, is_found=False) + matched.near_misses(hits)
    how = " by itself" if misses.startswith(" But") else ""
    advice = misses or matched.advice(hits.tokens, hits.query)
    if speakers := left_out((hits.tokens.corpus.view.whole if hits.tokens.corpus.view else hits.tokens.corpus).remarks):
        where += f", which leaves out the words of {speakers}"
    return InputError(f"{in_quotes(hits.name)} does not occur{how} in {where}.{advice}{notes}")


def words_in(tokens: Tokens, search: str) -> int:
    """How long a table's phrases must be to hold what is searched for, or the shortest of its alternatives."""
    if not search.strip() or tokens.is_plain_list:
        return 1
    if isinstance(wanted := for_table(tokens, search), Query):
        return _length(tokens, wanted)
    return min(_shortest(tokens, each) for each in wanted)


def _shortest(tokens: Tokens, search: Search) -> int:
    """For nearness, the commonest length of its hits."""
    if search.within and tokens.corpus.counted:
        return min(search.within + 1, tokens.corpus.counted.about.lengths[-1])
    if search.within:
        return int(np.bincount(hits_for(tokens, search).lengths, minlength=1).argmax())
    queries = likeliest(tokens, search.sides[0])
    return _length(tokens, min(queries, key=lambda query: (not query.words, len(query.words), query.needs_text)))


def _length(tokens: Tokens, query: Query) -> int:
    if tokens.corpus.counted:
        runs = (
            len(tokenize_with(word.text.replace("*", ""), tokens.tokenizer)) if word.is_run else 1
            for word in query.words
        )
        return sum(runs)
    if any(word.is_run for word in query.words) and len(hits := hits_of(tokens, query)):
        return len(matched.commonest_match(hits))
    return len(query.words)


def searched(
    table: pd.DataFrame, tokens: Tokens, search: str, reason: Reason = not_in_model
) -> tuple[pd.DataFrame, str]:
    """The rows that a search box leaves, which are never none, and sentences to add to the answer."""
    if not search.strip():
        return table, ""
    if not isinstance(query := for_table(tokens, search), Query):
        return _searched_for_any(table, tokens, name_of(search), query, reason)
    found, notes = rows_with(table, tokens, query), matched.caveats(tokens, query)
    if found.empty:
        raise InputError(f"No row has “{search}”.{why_no_row(table, tokens, query, reason)}{notes}")
    if query.marks:
        notes += " These words stand in the text as typed, but the table also counts them with other punctuation."
    if not (tokens.tokenizer.by_character or (tokens.corpus.counted and tokens.corpus.counted.is_trimmed())):
        notes += matched.inside_words(tokens, query, is_found=True, quoting=False)
    return found, notes


def _searched_for_any(
    table: pd.DataFrame, tokens: Tokens, name: str, searches: list[Search], reason: Reason
) -> tuple[pd.DataFrame, str]:
    found, absent, queries = rows_with_any(table, tokens, searches)
    notes = matched.caveats(tokens, *queries)
    if not found.empty:
        if any(each.within for each in searches):
            notes = f" A row must hold both sides of NEAR.{notes}"
        if {query.typed for query in queries if len(query.words) > found["term"].iloc[0].count(" ") + 1} & {*absent}:
            notes = f" Longer phrases than those in the table are found only in context.{notes}"
        return found, combined.without_rows(absent) + notes
    cause = " Check the spelling."
    if tokens.corpus.counted:
        cause = " Check the spelling, but it may also be rarer than the lowest count that is listed."
    if has_text(tokens) and (hits := next(filter(None, (hits_for(tokens, each) for each in searches)), None)):
        cause = f" {occurrences(hits)} in the text, but {_why(hits, reason)}. Look it up in context."
    raise InputError(f"No row has {in_quotes(name)}.{cause}{notes}")


def _why(hits: Hits, reason: Reason) -> str:
    if hits.combined and hits.combined.search.within:
        return "no row holds both"
    words = hits.take(hits.lengths.nonzero()[0])
    return reason(words) if len(words) else "tables count only words"
