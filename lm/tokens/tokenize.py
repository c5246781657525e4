"""Text becomes integers, once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lm import memory, progress
from lm.arrays import Ints, collect, offsets_of, run_starts
from lm.corpus.corpus import Corpus
from lm.errors import InputError
from lm.languages.elisions import ELISIONS
from lm.parallel import blocks, thread_map, thread_stream
from lm.strings import code_points, utf8_buffer
from lm.tokens.chunks import CHUNK_BYTES, Chunk, cut_into_chunks
from lm.tokens.edges import find_edges, slices
from lm.tokens.forms import with_lemmas_of
from lm.tokens.lemmatising import lemmatised
from lm.tokens.merging import JOB, merged_vocabulary
from lm.tokens.sequences import sequence_starts
from lm.tokens.settings import DEFAULT_SEQUENCES, Tokenizer
from lm.tokens.spans import Spans
from lm.tokens.spellings import CommonSpellings
from lm.tokens.terms import stems
from lm.tokens.tokens import Tokens

_BLANK = Chunk(np.frombuffer(b" ", np.uint8), 0, np.zeros(1, np.int64))


def as_corpus(value: object) -> Corpus:
    """A corpus as it is, a string as one document, or a list of strings as a document each."""
    if isinstance(value, Corpus):
        return value
    if isinstance(value, str):
        return Corpus.from_texts([value])
    found = type(value).__name__
    if isinstance(value, list | tuple | pd.Series | np.ndarray):
        others = [type(each).__name__ for each in value if not isinstance(each, str)]
        if not others:
            return Corpus.from_texts(value)
        found += f" holding {others[0]}"
    raise InputError(f"This needs a Corpus, a string or a list of strings, not {found}. To open a file, use lm.read.")


def tokenize(
    corpus: Corpus | str | Sequence[str],
    tokenizer: str = "words",
    sequences: str | None = None,
    lowercase: bool = True,
    *,
    punctuation: bool = False,
    elisions: bool | None = None,
    stem: str | None = None,
    lemmas: bool = False,
    language: str | None = None,
    simplified: bool | None = None,
) -> Tokens:
    """Split a corpus into `words`, `letters`, `whitespace`-separated runs or `characters`.

    No n-gram crosses one of the `sequences`: "sentences", "lines" or "documents". `punctuation` keeps marks and
    symbols among the characters. `stem` names the language of a Snowball stemmer, such as "english". `language` is an
    ISO 639-1 code, by default the corpus's own. It decides the abbreviations and, unless `elisions` says, whether words
    such as l'arbre are split in two: they are in French, Italian and Catalan, and where the language is mixed.

    With `lemmas`, words are counted under their dictionary form in that language: is, was and been as "be". A form gets
    one lemma whatever its context, and the text itself is untouched.

    Where a Chinese corpus mixes the two scripts, its `words` count in `simplified` characters, unless that is False.
    """
    corpus = as_corpus(corpus)
    settings = tokenizer_for(
        corpus,
        tokenizer,
        sequences,
        lowercase,
        punctuation=punctuation,
        elisions=elisions,
        stem=stem,
        lemmas=lemmas,
        language=language,
        simplified=simplified,
    )
    if own := counted_with(corpus):
        usual = replace(tokenizer_for(corpus, tokenizer, language=language), name="words", language=corpus.language)
        for name, value in vars(settings).items():
            if value not in (getattr(usual, name), getattr(own, name)):
                raise InputError(
                    f"This file was counted with {name}={getattr(own, name)!r}. To change that, count again."
                )
    return tokenize_with(corpus, settings)


def counted_with(corpus: Corpus) -> Tokenizer | None:
    """The settings of a counts file, which cannot be changed."""
    try:
        return Tokenizer(**corpus.counted.about.tokenizer) if corpus.counted else None
    except TypeError as error:
        raise InputError("This file was counted with settings that only a later Corpuscope has. Update it.") from error


def tokenizer_for(
    corpus: Corpus,
    name: str = "words",
    sequences: str | None = None,
    lowercase: bool = True,
    *,
    punctuation: bool = False,
    elisions: bool | None = None,
    stem: str | None = None,
    lemmas: bool = False,
    language: str | None = None,
    simplified: bool | None = None,
) -> Tokenizer:
    """The choices of `tokenize`, with those that were left open settled for this corpus."""
    language = language or corpus.language
    if elisions is None:
        elisions = language is None or language in ELISIONS
    sequences = sequences or DEFAULT_SEQUENCES.get(name, "")
    if simplified is None:
        simplified = language == "zh" and corpus.mixes_chinese_scripts
    elisions, simplified = elisions and name == "words", simplified and name == "words" and language == "zh"
    return Tokenizer(name, sequences, lowercase, punctuation, elisions, stem, language, lemmas, simplified)


def tokenize_with(text: Corpus | str, tokenizer: Tokenizer) -> Tokens:
    """Tokenise a corpus or a passage as another text was. A counts file stays as it was counted."""
    corpus = as_corpus(text)
    if corpus.counted and (own := counted_with(corpus)):
        if tokenizer.by_character and not own.by_character:
            raise InputError("This needs the characters of a text, and a counts file has only its words.")
        return replace(_words(corpus, own), vocabulary=corpus.counted.terms())
    if tokenizer.stem:
        return stemmed(tokenize_with(corpus, tokenizer.as_written), tokenizer.stem)
    if tokenizer.lemmas:
        return lemmatised(tokenize_with(corpus, tokenizer.as_written))
    with progress.stages(3, 1 if tokenizer.by_character else 0) as next_stage:
        words = _words(corpus, tokenizer)
        next_stage()
        if not tokenizer.by_character:
            return words
        with memory.reserve(7 * corpus.size + 20 * words.vocabulary.nbytes, JOB):
            return spelled_out(words)


def tokenize_like(text: Corpus | str, known: Tokens) -> Tokens:
    """As `tokenize_with`, but a form has the lemma that it has in the `known` text, whatever its capitals here."""
    return with_lemmas_of(tokenize_with(text, known.tokenizer), known.forms)


def in_its_own_language(part: Corpus, whole: Tokens) -> Tokens:
    """Tokenise a part as the whole was, but for what its language decides."""
    how = whole.tokenizer
    was_forced = how.elisions != tokenizer_for(whole.corpus, how.name).elisions
    elisions = how.elisions if was_forced else tokenizer_for(part, how.name).elisions
    simplified = tokenizer_for(part, how.name).simplified
    return tokenize_with(part, replace(how, language=part.language, elisions=elisions, simplified=simplified))


def stemmed(tokens: Tokens, language: str) -> Tokens:
    with memory.reserve(4 * len(tokens), "Stemming this corpus"):
        renamed = tokens.renamed(stems(tokens.vocabulary, language))
    return replace(renamed, tokenizer=replace(tokens.tokenizer, stem=language))


def count_words(corpus: Corpus) -> int:
    """The length of `tokenize(corpus)`, in a third of the time and next to no memory."""
    tokenizer = tokenizer_for(corpus)
    chunks = cut_into_chunks(*corpus.utf8, tokenizer.keeps_marks)
    return sum(thread_stream(lambda chunk: len(find_edges(replace(chunk), tokenizer)) // 2, chunks))


def _words(corpus: Corpus, tokenizer: Tokenizer) -> Tokens:
    text, offsets = corpus.utf8
    chunks = cut_into_chunks(text, offsets, tokenizer.keeps_marks)
    # A short text would spend more on the table of common spellings than it saves.
    sample = replace(chunks[len(chunks) // 2]) if len(chunks) > 3 else _BLANK
    common = CommonSpellings.of(sample, find_edges(sample, tokenizer))
    dictionaries, sizes = [common.spellings], [0]
    openings: list[Ints] = []
    firsts: list[Ints] = []

    def scan(shared: Chunk) -> tuple[Ints, pa.LargeStringArray, Ints, Ints]:
        chunk = replace(shared)  # What a chunk works out about its bytes goes when its turn is over.
        edges = find_edges(chunk, tokenizer)
        starts, ends = edges[::2].copy(), edges[1::2]
        spellings = slices(chunk, edges)
        opening = sequence_starts(chunk, starts, ends, spellings, tokenizer)
        return *common.number(chunk, edges, spellings), opening, np.searchsorted(starts, chunk.document_starts)

    def columns() -> Iterator[list[Ints]]:
        done = held = 0
        for numbers, dictionary, opening, first in thread_stream(scan, chunks):
            dictionaries.append(dictionary)
            sizes.append(len(numbers))
            openings.append(opening + done)
            firsts.append(first + done)
            done += len(numbers)
            held += dictionary.nbytes
            if held > max(corpus.size, CHUNK_BYTES):  # More than prose has, so more than was reserved.
                with memory.reserve(held, JOB):
                    pass
            yield [numbers]

    with memory.reserve(2 * corpus.size, JOB):
        (ids,) = collect(columns(), len(text), [np.int32])

    # Each chunk numbered its own spellings. Renumber them all by term.
    ends = np.cumsum([len(each) for each in dictionaries])
    vocabulary, term_ids = merged_vocabulary(dictionaries, tokenizer, corpus.size, len(ids))
    by_chunk = np.split(term_ids, ends)
    bounds = offsets_of(np.array(sizes))

    def renumber(chunk: int) -> None:
        local = ids[bounds[chunk] : bounds[chunk + 1]]
        local[:] = np.concatenate([by_chunk[0], by_chunk[chunk]]).take(local)

    thread_map(renumber, range(1, len(sizes)))
    document_offsets = np.concatenate([*firsts, np.full(np.count_nonzero(offsets == len(text)), len(ids))])
    sequences = np.sort(np.concatenate([document_offsets, *openings]))
    return Tokens(
        corpus, tokenizer, vocabulary, ids, document_offsets, sequences[run_starts(sequences)], Spans(corpus, tokenizer)
    )


def spelled_out(words: Tokens) -> Tokens:
    """Characters from the runs between spaces. Each distinct run is spelled once, with and without a space before."""
    terms = words.vocabulary
    runs = pa.concat_arrays([pc.binary_replace_slice(terms, 0, 0, " "), terms])
    which = words.ids.copy()
    which[words.sequence_offsets[:-1]] += len(terms)

    points = code_points(utf8_buffer(runs)[0].tobytes().decode())
    present = np.bincount(points, minlength=ord(" ") + 1) > 0
    present[ord(" ")] = len(words) >= len(words.sequence_offsets)
    sizes = pc.utf8_length(runs).to_numpy()
    letters = (np.cumsum(present) - 1).astype(np.min_scalar_type(present.sum()))[points]
    buffers = [None, pa.py_buffer(letters.itemsize * offsets_of(sizes)), pa.py_buffer(letters)]
    spelled = pa.Array.from_buffers(pa.large_binary(), len(runs), buffers)
    parts = blocks(len(which), 1 << 16)
    bounds = offsets_of(np.array(thread_map(lambda part: sizes.take(which[part]).sum(), parts)))
    ids, sequences = np.empty(bounds[-1], np.int32), np.full(len(words.sequence_offsets), bounds[-1])

    def spell(block: int) -> None:
        part = parts[block]
        text, starts = utf8_buffer(spelled.take(which[part]))
        ids[bounds[block] : bounds[block + 1]] = text.view(letters.dtype)
        opening = slice(*np.searchsorted(words.sequence_offsets, [part.start, part.stop]))
        sequences[opening] = bounds[block] + starts[words.sequence_offsets[opening] - part.start] // letters.itemsize

    thread_map(spell, range(len(parts)))
    return replace(
        words,
        vocabulary=pa.array(map(chr, np.flatnonzero(present)), pa.large_string()),
        ids=ids,
        document_offsets=sequences[np.searchsorted(words.sequence_offsets, words.document_offsets)],
        sequence_offsets=sequences,
    )
