"""A model in the ARPA format, which KenLM and SRILM read."""

import io
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm import memory, progress
from lm.arrays import Floats, Ints
from lm.errors import InputError
from lm.ngrams.estimates import Estimates
from lm.parallel import blocks, thread_stream
from lm.strings import utf8_buffer
from lm.tokens.counting import spell, symbols_of
from lm.tokens.inputs import unwanted

_NEVER = -99.0
_MARKS = ["<unk>", "</s>", "<s>"]
_NONE = 0, b""
SPACE = "▁"
KENLM_ORDER = 6


def check_arpa(model: Estimates) -> None:
    """The format is the recursion of `Estimates`, but it has no place for the weight of a context never seen.

    That weight is 1 in every method but stupid back-off, and every context of one symbol is listed, seen or not.
    """
    if not isinstance(model, Estimates):
        raise unwanted(model, "an n-gram model from lm.train")
    if model.smoothing.unseen_backoff != 1 and model.order > 2:
        raise InputError(
            "Above order 2, stupid back-off cannot be written as ARPA: the format cannot lower a score for a context "
            "that was never seen. Every other smoothing can."
        )
    symbols = model.symbols
    for mark in [SPACE] if symbols.tokenizer.by_character else [*_MARKS, "<UNK>"]:
        if symbols.symbol(mark) != symbols.unknown:
            raise InputError(f"The text contains {mark}, which has a meaning of its own in an ARPA file.")


def to_arpa(model: Estimates) -> bytes:
    """The file's contents. In a character model the space is written ▁, and the end mark is impossible.

    A probability of zero is written as 10 ** -99. KenLM reads no file without a section of bigrams, so a model of
    order 1 gets an empty one.
    """
    check_arpa(model)
    with memory.reserve((100 + 30 * model.order) * model.size, "Writing this model", "Prune it, or try a lower order."):
        return _written(model)


def _written(model: Estimates) -> bytes:
    symbols, levels = model.symbols, model.counts.levels
    marks = _MARKS if symbols.end else _MARKS[::2]
    names = pa.concat_arrays([pc.replace_substring(symbols.terms, " ", SPACE), pa.array(marks, pa.large_string())])

    tab, newline, nothing = (pa.scalar(text, pa.large_string()) for text in ("\t", "\n", ""))

    def text(chances: Floats, ngrams: list[Ints], *backoffs: Floats) -> bytes:
        # KenLM refuses a probability that rounding has put above 1.
        columns = [_log10(chances.clip(max=1)), spell(ngrams, names, " "), *map(_log10, backoffs)]
        joined = pc.binary_join_element_wise(pc.binary_join_element_wise(*columns, tab), nothing, newline)
        return utf8_buffer(joined.combine_chunks())[0].tobytes()

    def lines(n: int, rows: Ints) -> bytes:
        backoffs = [model.backoffs[n][rows]] if n < model.order else []
        return text(model.probabilities[n - 1][rows], symbols_of(levels[:n], rows), *backoffs)

    kept = [np.flatnonzero((level.counts >= model.prune_below) | (n == 1)) for n, level in enumerate(levels, 1)]
    added = {1: (1, f"{_NEVER:g}\t</s>\t0\n".encode())} if not symbols.end else {}
    for n, contexts in _unlisted_ends(model, kept):
        ngrams = [*symbols_of(levels[: n - 1], contexts), np.full(len(contexts), symbols.unknown)]
        added[n] = len(contexts), text(np.full(len(contexts), 1 / symbols.size), ngrams)
    if model.order == 1:
        kept.append(np.zeros(0, np.int64))
    file = io.BytesIO()
    file.write(b"\\data\\\n")
    file.writelines(f"ngram {n}={len(rows) + added.get(n, _NONE)[0]}\n".encode() for n, rows in enumerate(kept, 1))
    for n, rows in enumerate(progress.steps(kept, [len(rows) for rows in kept]), 1):
        file.write(f"\n\\{n}-grams:\n".encode())
        file.writelines(thread_stream(partial(lines, n), [rows[part] for part in blocks(len(rows), 1 << 16)]))
        file.write(added.get(n, _NONE)[1])
    file.write(b"\n\\end\\\n")
    return file.getvalue()


def _unlisted_ends(model: Estimates, kept: Sequence[Ints]) -> Iterator[tuple[int, Ints]]:
    """Pooling makes n-grams such as "a b <unk>", and KenLM wants "b <unk>" listed too. By order, the contexts of those.

    Only add-lambda can pool, so they have the uniform probability that backing off would give them.
    """
    if model.pool_below == 1:
        return
    levels, unknown = model.counts.levels, model.symbols.unknown
    contexts = levels[-1].prefixes(kept[-1])[levels[-1].lasts(kept[-1]) == unknown]
    for n in range(model.order - 1, 1, -1):
        contexts = np.unique(levels[n - 1].suffixes[contexts])
        listed = np.isin(levels[n - 1].find(contexts, np.full(len(contexts), unknown)), kept[n - 1])
        if not listed.all():
            yield n, contexts[~listed]


def _log10(values: Floats) -> pa.LargeStringArray:
    logs = np.log10(values, out=np.full(len(values), _NEVER), where=values > 0)
    return pa.array(logs.astype(np.float32)).cast(pa.large_string())
