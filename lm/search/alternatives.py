"""Many words and phrases at once. However many there are, the text is read through only twice."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow.compute as pc

from lm import progress
from lm.arrays import Ints, Mask, descending, gather, offsets_of, spread
from lm.parallel import blocks, thread_map
from lm.search.hits import Alternative, Hits, byte_edges
from lm.search.marks import between_words, signs_pattern
from lm.search.patterns import Query
from lm.search.query import readings
from lm.search.scanning import BLOCK, completed
from lm.search.vocabulary import Vocabulary, vocabulary_of
from lm.tokens.originals import excerpts
from lm.tokens.tokens import Tokens

NAMELESS = Query("", ())


def likeliest(tokens: Tokens, options: Sequence[str]) -> list[Query]:
    """What each means, as when it is searched for by itself: the first of its readings that the text has."""
    terms = vocabulary_of(tokens, len(options))
    terms.expect({piece for option in options for piece in option.split()})
    each = []
    for option in options:
        progress.checkpoint()
        each.append(readings(tokens, option, terms))
    if tokens.listed is not None:
        return [queries[-1] for queries in each]
    in_doubt = [query for queries in each if len(queries) > 1 for query in queries]
    times = any_of(tokens, in_doubt)[1] if in_doubt else {}
    return [next(filter(times.get, queries), queries[0]) for queries in each]


def side_of(tokens: Tokens, options: Sequence[str]) -> tuple[Hits, tuple[Alternative, ...]]:
    """The hits of any option, and how often each occurs. War and war are one."""
    distinct: dict[object, Query] = {}
    for query in likeliest(tokens, options):
        distinct.setdefault((query.words, query.after), query)
    hits, times = any_of(tokens, list(distinct.values()))
    return hits, tuple(Alternative(query, times[query]) for query in distinct.values())


def any_of(tokens: Tokens, queries: Sequence[Query]) -> tuple[Hits, dict[Query, int]]:
    """The hits, and how many each query has by itself. A match that lies inside another is not a second hit."""
    vocabulary = Vocabulary(tokens.vocabulary, tokens.tokenizer, len(queries))
    times = dict.fromkeys(queries, 0)
    singles = [query for query in times if len(query.words) == 1 and not query.needs_text]
    ids, is_wanted = vocabulary.ids_of_each({query.words[0] for query in singles}), np.zeros(len(tokens.counts), bool)
    for query in singles:
        is_wanted[ids[query.words[0]]] = True
        times[query] = int(tokens.counts[ids[query.words[0]]].sum())
    positions = _places_of(tokens, is_wanted)
    lengths: Ints = np.ones(len(positions), np.int16)
    if phrases := [query for query in times if query.words and (len(query.words) > 1 or query.needs_text)]:
        longest = np.zeros(len(tokens), np.int16)
        longest[positions] = 1
        for query, starts, sizes in matches_of_each(tokens, phrases):
            longest[starts], times[query] = np.maximum(longest[starts], sizes), len(starts)
        positions = np.flatnonzero(longest > 0)
        stops = positions + longest[positions]
        positions = positions[stops > np.maximum.accumulate(np.append(0, stops))[:-1]]
        lengths = longest[positions]
    hits = Hits(tokens, NAMELESS, positions, lengths)
    if signs := [query for query in times if not query.words]:
        hits, of_signs = _with_signs(hits, signs)
        times |= of_signs
    return hits, times


def matches_of_each(tokens: Tokens, queries: Sequence[Query]) -> Iterator[tuple[Query, Ints, Ints]]:
    """Where each that may occur begins, and its lengths. It is tried only where its rarest word stands."""
    vocabulary = Vocabulary(tokens.vocabulary, tokens.tokenizer, len(queries))
    ids = vocabulary.ids_of_each({word for query in queries for word in query.words})
    uses = {word: int(tokens.counts[terms].sum()) for word, terms in ids.items()}
    anchors, is_anchor = {}, np.zeros(len(tokens.counts), bool)
    for query in queries:
        if all(counts := [uses[word] for word in query.words]):
            # After a run of unknown length, nothing tells where the phrase began.
            anchors[query] = 0 if any(word.is_run for word in query.words) else counts.index(min(counts))
            is_anchor[ids[query.words[anchors[query]]]] = True
    places = _places_of(tokens, is_anchor)
    places = gather(places, descending(len(is_anchor) - gather(tokens.ids, places)))
    bounds = offsets_of(np.where(is_anchor, tokens.counts, 0))
    for query, step in progress.steps(list(anchors.items())):
        terms, masks = ids[query.words[step]], [vocabulary.mask(ids[word]) for word in query.words]
        starts = places[spread(bounds[terms], bounds[terms + 1])] - step
        starts = starts[starts >= 0]
        if len(starts := starts[masks[0][tokens.ids[starts]]]):
            yield query, *completed(tokens, query, masks, np.sort(starts))


def _places_of(tokens: Tokens, is_wanted: Mask) -> Ints:
    parts = blocks(len(tokens), BLOCK) if is_wanted.any() else []
    found = thread_map(lambda part: np.flatnonzero(is_wanted.take(tokens.ids[part])) + part.start, parts)
    return np.concatenate([np.zeros(0, np.int64), *found])


def _with_signs(words: Hits, signs: Sequence[Query]) -> tuple[Hits, dict[Query, int]]:
    """Hits among which are signs are all placed by their bytes."""
    tokens = words.tokens
    following, edges = between_words(tokens, {query.after for query in signs})
    kinds = pc.value_counts(excerpts(tokens, *edges.T))
    times = {}
    for query in signs:
        each = pc.count_substring_regex(kinds.field("values"), signs_pattern(query.after, tokens))
        times[query] = int(each.to_numpy() @ kinds.field("counts").to_numpy())
    of_words = np.column_stack(byte_edges(tokens, words.positions, words.positions + words.lengths, 1)[1:3])
    both = np.concatenate([of_words, edges])
    order = np.argsort(both[:, 0], kind="stable")
    order = order[both[order, 1] > np.maximum.accumulate(np.append(0, both[order, 1]))[:-1]]
    lengths = np.concatenate([words.lengths, np.zeros(len(edges), np.int16)])
    return Hits(tokens, NAMELESS, np.append(words.positions, following), lengths, both).take(order), times
