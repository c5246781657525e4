"""A model in the ARPA format, which KenLM and SRILM read."""

import io
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm import memory, progress
from lm.arrays import Floats, Ints
from lm.errors import InputError
from lm.ngrams.estimates import Estimates
from lm.ngrams.smoothing import KneserNey
from lm.parallel import blocks, thread_stream
from lm.strings import utf8_buffer
from lm.tokens.counting import spell, symbols_of
from lm.tokens.inputs import unwanted

_NEVER = -99.0
_MARKS = ["<unk>", "</s>", "<s>"]


def check_arpa(model: Estimates) -> None:
    if not isinstance(model, Estimates):
        raise unwanted(model, "an n-gram model from lm.train")
    if not isinstance(model.smoothing, KneserNey) or model.order < 2:
        raise InputError("Only a Kneser-Ney model of order 2 or more can be written as ARPA.")
    if any(model.symbols.symbol(mark) != model.symbols.unknown for mark in _MARKS):
        raise InputError("The text contains <s>, </s> or <unk>, which have a meaning of their own in an ARPA file.")


def to_arpa(model: Estimates) -> bytes:
    """The file's contents. In a character model the space is written ▁, and the end mark is impossible."""
    check_arpa(model)
    with memory.reserve((100 + 30 * model.order) * model.size, "Writing this model", "Prune it, or try a lower order."):
        return _written(model)


def _written(model: Estimates) -> bytes:
    symbols, levels = model.symbols, model.counts.levels
    marks = _MARKS if symbols.end else _MARKS[::2]
    names = pa.concat_arrays([pc.replace_substring(symbols.terms, " ", "▁"), pa.array(marks, pa.large_string())])

    tab, newline, nothing = (pa.scalar(text, pa.large_string()) for text in ("\t", "\n", ""))

    def lines(n: int, rows: Ints) -> bytes:
        columns = [_log10(model.probabilities[n - 1][rows]), spell(symbols_of(levels[:n], rows), names, " ")]
        if n < model.order:
            columns.append(_log10(model.backoffs[n][rows]))
        joined = pc.binary_join_element_wise(pc.binary_join_element_wise(*columns, tab), nothing, newline)
        return utf8_buffer(joined.combine_chunks())[0].tobytes()

    kept = [np.flatnonzero((level.counts >= model.prune_below) | (n == 1)) for n, level in enumerate(levels, 1)]
    file = io.BytesIO()
    file.write(b"\\data\\\n")
    file.writelines(
        f"ngram {n}={len(rows) + (n == 1 and not symbols.end)}\n".encode() for n, rows in enumerate(kept, 1)
    )
    for n, rows in enumerate(progress.steps(kept, [len(rows) for rows in kept]), 1):
        file.write(f"\n\\{n}-grams:\n".encode())
        file.writelines(thread_stream(partial(lines, n), [rows[part] for part in blocks(len(rows), 1 << 16)]))
        if n == 1 and not symbols.end:
            file.write(f"{_NEVER:g}\t</s>\t0\n".encode())
    file.write(b"\n\\end\\\n")
    return file.getvalue()


def _log10(values: Floats) -> pa.LargeStringArray:
    logs = np.log10(values, out=np.full(len(values), _NEVER), where=values > 0)
    return pa.array(logs.astype(np.float32)).cast(pa.large_string())
