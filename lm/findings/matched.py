"""How one word or phrase was understood, what it matched and what it just missed. Sentences come after a space."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from lm.findings.direction import has_right_to_left
from lm.findings.wording import counted, listed, quoted
from lm.languages.function_words import function_words
from lm.languages.han import TWOFOLD
from lm.languages.word_frequencies import LANGUAGES, folded
from lm.search.accents import other_spellings, with_other_accents, with_other_alefs
from lm.search.concordance import lines_of
from lm.search.hits import Hits
from lm.search.matches import find, has_text
from lm.search.neighbours import PHRASES_COMPARED, Forms, are_words, as_tags, beyond, forms_of, longer_forms, ranked
from lm.search.patterns import Query, Word, written
from lm.search.query import literal_reading
from lm.search.scanning import hits_of
from lm.search.syntax import QUOTED
from lm.search.vocabulary import terms_for
from lm.strings import as_strings, look_up
from lm.tokens.chunks import UNSPACED_LETTER
from lm.tokens.forms import form_counts
from lm.tokens.lemmatising import written_lemma
from lm.tokens.tokens import Tokens

_NAMED = 3
_LIGATURES = {"œ": "oe", "oe": "œ", "æ": "ae", "ae": "æ"}
_TWOFOLD = str.maketrans(TWOFOLD | {new: old for old, new in TWOFOLD.items()})
_LIGATURE = re.compile("|".join(_LIGATURES))
_SAME_START, _MOST_TRIED = 4, 200
_JOINED = re.compile(r"([\w*?]+) +(or|near|and) +([\w*?]+)", re.IGNORECASE)


def _is_drowned(typed: str, language: str | None) -> bool:
    """US, IT and WHO are also far commoner little words."""
    return len(typed) > 1 and typed.isupper() and language in LANGUAGES and typed.lower() in function_words(language)


def caveats(tokens: Tokens, *queries: Query) -> str:
    """Sentences, each after a space, on where the answer is not quite for what was typed."""
    notes, how = "", tokens.tokenizer
    words = [word for query in queries for word in query.words]
    if any(word.is_wild and word.text.endswith("?") and word.text.strip("?") for word in words):
        notes += " Here ? stands for any one letter."
    if any("*" in query.marks for query in queries):
        notes += " Here * stands for itself."
    if how.lemmas and words:
        notes += _as_lemmas(queries)
    if tokens.is_plain_list or not words:
        return notes
    if how.stem:
        notes += " Words are cut to their stems, so the search is for stems, and all their forms count."
    if how.name == "whitespace":
        notes += " Punctuation is counted as part of a word, so a word with other marks attached is not found."
    if not how.lowercase:
        notes += " Capitals must match."
    elif not tokens.corpus.counted and (
        drowned := [query.typed for query in queries if _is_drowned(query.typed, how.language)]
    ):
        notes += f" Capitals are ignored, so “{drowned[0].lower()}” counts too. You can change that under Counting."
    return notes


def _as_lemmas(queries: Sequence[Query]) -> str:
    if any(word.lemmas for query in queries for word in query.words):
        return (
            " Lemmas are counted, so a pattern that fits no lemma finds the other forms of the words that it does fit."
        )
    if any(query.has_wildcard for query in queries):
        return " Lemmas are counted, so a pattern must fit the lemma, and then its forms count."
    first, *others = queries
    if others or first.typed.strip('" ').lower() == (lemmas := " ".join(word.text for word in first.words)).lower():
        return " Lemmas are counted, so a word's other forms are found too, if the dictionary has them."
    found = f" Lemmas are counted, so this finds the forms that count as “{lemmas}”"
    return f"{found}, even in quotation marks." if QUOTED.fullmatch(first.typed.strip()) else f"{found}."


def as_operator(query: Query, is_found: bool) -> str:
    """For those who take or, near or AND for more than a word."""
    if not (found := _JOINED.fullmatch(query.typed.strip())) or (is_found and found[2] not in ("or", "AND")):
        return ""
    first, joint, second = found.groups()
    if joint.lower() == "or":
        return f" For either word, type {first}|{second}."
    return f" For the two words near each other, type {first} NEAR {second}."


def what_matched(hits: Hits, quoting: bool = True) -> str:
    """Like `caveats`, on hits that differ from what was typed. Without `quoting`, nothing of the text is named."""
    query, notes = hits.query, ""
    if query.is_loose:
        notes += " The punctuation differs from what was typed" + (f": {_example(hits)}." if quoting else ".")
    elif quoting and (query.has_wildcard or not query.words):
        notes += _commonest(hits)
    return notes + of_tags(hits)


def tags_among(hits: Hits) -> int:
    return int(np.count_nonzero(as_tags(hits)))


def of_tags(hits: Hits) -> str:
    query, tags = hits.query, tags_among(hits)
    if not tags:
        return ""
    if query.has_wildcard:
        return f" The total includes {tags:,} with a hashtag."
    how = f"as the hashtag “#{query.words[0].text}”" if len(query.words) == 1 else "with a hashtag"
    return f" The total includes {tags:,} {how} (a search in quotation marks would not)."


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
    return listed(f"“{written(term)}” ({count:,})" for term, count in forms[:_NAMED])


def near_misses(hits: Hits, quoting: bool = True) -> str:
    """Like `what_matched`, on what a reader may have meant and the search has left out."""
    if hits.query.is_loose:
        return ""
    return (
        within_runs(hits)
        + _under_other_lemmas(hits, quoting)
        + _counted_apart(hits, quoting)
        + inside_words(hits.tokens, hits.query, bool(len(hits)), quoting)
        + _otherwise_punctuated(hits, quoting)
        + _as_characters(hits)
        + _with_other_letters(hits, quoting)
        + _in_other_spellings(hits, quoting)
    )


def _under_other_lemmas(hits: Hits, quoting: bool) -> str:
    """As it is written, "using" fits *ing, but its lemma does not."""
    tokens, query = hits.tokens, hits.query
    if not tokens.forms or len(query.words) != 1 or query.marks or not query.has_wildcard:
        return ""
    words = tokens.forms.tokens
    fitting, found = (each.vocabulary.filter(terms_for(each, query.words[0])).to_pylist() for each in (words, tokens))
    table = form_counts(tokens)
    missed = table[table["form"].isin(fitting) & ~table["lemma"].isin(found)]
    if missed.empty:
        return ""
    example = f", such as “{written(missed['form'].iloc[0])}”" if quoting else ""
    times = counted(missed["count"].sum(), "more word" if len(hits) else "word")
    return f" As written, it fits {times}{example}, but not as lemmas."


def _counted_apart(hits: Hits, quoting: bool) -> str:
    """A form has one lemma throughout: where “das Wahre” prevails, “wahre” is no form of wahr."""
    tokens, query, language = hits.tokens, hits.query, hits.tokens.tokenizer.language
    if not (tokens.forms and language) or len(query.words) != 1 or query.marks or query.has_wildcard:
        return ""
    lemma, table = query.words[0].text, form_counts(tokens)
    alike = table[table["form"].str.startswith(lemma[:_SAME_START]) & (table["lemma"] != lemma)].head(_MOST_TRIED)
    missed = alike.loc[
        [any(written_lemma(form, language, as_name) == lemma for as_name in (False, True)) for form in alike["form"]]
    ]
    if missed.empty:
        return ""
    named = f": {_with_counts(list(zip(missed['form'], missed['count'], strict=True)))}" if quoting else ""
    return f" It leaves out {missed['count'].sum():,} more that may be its forms, but have another lemma here{named}."


def within_runs(hits: Hits) -> str:
    query = hits.query
    if len(query.words) != 1 or query.marks or hits.tokens.tokenizer.name == "whitespace":
        return ""
    if (word := query.words[0]).is_wild or not UNSPACED_LETTER.match(word.text):
        return ""
    anywhere = replace(query, words=(Word(f"*{word.text}*", is_wild=True, is_run=True),))
    more = len(hits_of(hits.tokens, anywhere)) - len(hits)
    return f" Search for *{word.text}* to add {more:,} more, within or across other words." if more > 0 else ""


def inside_words(tokens: Tokens, query: Query, is_found: bool, quoting: bool) -> str:
    if is_found and not query.words:  # The :/ of http:// is no smiley.
        return ""
    with_tags = query
    if is_found and tokens.tokenizer.name == "words":  # Hashtags are left out only on purpose.
        with_tags = replace(query, words=tuple(replace(word, or_tag=True) for word in query.words))
    if not (forms := longer_forms(tokens, with_tags)):
        return ""
    return longer(query, forms, is_found, quoting).removesuffix(".") + f"{_besides(tokens, query, forms, quoting)}."


def _besides(tokens: Tokens, query: Query, forms: Forms, quoting: bool) -> str:
    """What else the wider search finds. Beside one “year's” there may be forty “years”."""
    if len(query.words) != 1 or query.needs_text or tokens.listed is not None:
        return ""
    others = terms_for(tokens, Word(_wider_search(query, forms), is_wild=True)) & ~terms_for(tokens, query.words[0])
    others &= look_up(tokens.vocabulary, as_strings([term for term, _ in forms])) < 0
    if not (found := ranked(tokens.vocabulary.filter(others), tokens.counts[others])):
        return ""
    example = f", such as “{written(found[0][0])}”" if quoting else ""
    return f". That search also finds {counted(sum(count for _, count in found), 'use')} of other words{example}"


def _wider_search(query: Query, forms: Forms) -> str:
    wider, search = query.within_words(), ""
    for place, word in enumerate(wider.words):
        terms = [term.split(" ")[place] for term, _ in forms] if word.or_within else []
        lead = "" if all(term.startswith(word.text) for term in terms) else "*"
        trail = "" if all(term.endswith(word.text) for term in terms) else "*"
        search += (word.before or " ") + lead + word.text + trail
    return written((search + wider.after).strip())


def longer(query: Query, forms: Forms, is_found: bool, quoting: bool) -> str:
    """Words that only have its letters, as toward has war, are not among the `forms`. So the total is a least one."""
    if not forms:
        return ""
    total, search = sum(count for _, count in forms), _wider_search(query, forms)
    opening = (
        f"This leaves out at least {total:,} more" if is_found else f"But it stands at least {counted(total, 'time')}"
    )
    examples = f", such as {_with_counts(forms) if forms[1:] else quoted([written(forms[0][0])])}" if quoting else ""
    return f" {opening} inside longer words{examples}, which a search for {search} includes."


def _otherwise_punctuated(hits: Hits, quoting: bool) -> str:
    query = hits.query
    if not len(hits) and query.words and query.marks and not re.search(r"[\d*]", query.marks):
        bare = query.without_marks()
        if found := len(hits_of(hits.tokens, bare)):
            return f" Without the punctuation, “{written(bare.typed)}” occurs {counted(found, 'time')}."
    # Any two words meet now and then across the end of a sentence, which is worth no remark.
    is_quotation = query.can_loosen and (query.marks or len(query.words) > 2 or not len(hits))
    if not is_quotation or not len(more := beyond(hits, query.loose())):
        return ""
    times = counted(len(more), "more time" if len(hits) else "time")
    return f" With other punctuation, these words occur {times}" + (f", as in {_example(more)}." if quoting else ".")


def _with_other_letters(hits: Hits, quoting: bool) -> str:
    """Editions print cœur or coeur, and keyboards mostly lack the œ. Chinese scripts have 接着 or 接著."""
    typed = hits.query.typed.strip().lower()
    other = _LIGATURE.sub(lambda found: _LIGATURES[found[0]], typed)
    if hits.tokens.tokenizer.simplified:
        other = other.translate(_TWOFOLD)
    # Under lemmas, both spellings may find the same places.
    if other == typed or not (times := len(np.setdiff1d(find(hits.tokens, other).positions, hits.positions))):
        return ""
    if not len(hits):
        return f" Spelt “{other}”, it occurs {counted(times, 'time')}."
    spelt = f"spelt “{other}”" if quoting else "spelt with another form of a letter"
    return f" This leaves out {times:,} more, {spelt}."


def _in_other_spellings(hits: Hits, quoting: bool) -> str:
    forms = other_spellings(hits.tokens, hits.query)
    if not forms or (not len(hits) and with_other_accents(hits.tokens, hits.query)):  # The advice names that one.
        return ""
    if quoting:
        return f" The text has {_with_counts(forms)}, which may be the same word spelt otherwise."
    return f" This leaves out {sum(count for _, count in forms):,} that may be the same word spelt otherwise."


def _as_characters(hits: Hits) -> str:
    if not hits.query.has_wildcard or not (literal := literal_reading(hits.tokens, hits.query.typed)):
        return ""
    if not (times := len(hits_of(hits.tokens, literal))):
        return ""
    return f" These very characters occur {counted(times, 'time')}: put them in quotation marks to find just those."


def advice(tokens: Tokens, query: Query) -> str:
    if not query.words:
        return ""
    if "*" in query.marks:
        return " For * to be any letters, leave out the quotation marks."
    if respelled := with_other_accents(tokens, query):
        marks = "Hamzas" if has_right_to_left(respelled) else "Accents"
        marks = "Simplified and traditional forms" if UNSPACED_LETTER.match(respelled) else marks
        return f" {marks} must match: try “{respelled}”."
    if UNSPACED_LETTER.match(query.typed):  # In other forms, the dictionary may cut it otherwise.
        simple = folded(as_strings([query.typed.strip()]))[0].as_py()
        for other in [*tokens.vocabulary.filter(pc.equal(folded(tokens.vocabulary), simple)).to_pylist(), simple]:
            if other != query.typed and has_text(tokens) and len(find(tokens, other)):
                return f" Simplified and traditional forms must match: try “{other}”."
    if has_right_to_left(query.typed) and (respelled := with_other_alefs(tokens, query)):
        return f" The text has “{respelled}”, which may be the same with other alefs or hamzas."
    if len(query.words) > 1 and tokens.listed is None and not any(word.is_run for word in query.words):
        absent = [word.text for word in dict.fromkeys(query.words) if not terms_for(tokens, word).any()]
        if not absent:
            return " Each of its words does, but not in this order. Try a part of it."
        return f" Check the spelling of {quoted(absent)}, or try a part of the phrase."
    return " Check the spelling, or try its first letters and a *."


def commonest_match(hits: Hits) -> list[str]:
    """Its terms."""
    return forms_of(hits)[0][0].split(" ")
