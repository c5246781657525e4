"""A model in the ARPA format, which KenLM and SRILM read."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lm import memory
from lm.arrays import Floats
from lm.corpus.corpus import utf8_buffer
from lm.errors import InputError
from lm.ngrams.estimates import Estimates
from lm.ngrams.smoothing import KneserNey
from lm.tokens.counting import spell, symbols_of

_NEVER = -99.0
_MARKS = ["<unk>", "</s>", "<s>"]


def check_arpa(model: Estimates) -> None:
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

    header, body = [b"\\data\\\n"], []
    for n, level in enumerate(levels, 1):
        kept = np.flatnonzero((level.counts >= model.prune_below) | (n == 1))
        columns = [_log10(model.probabilities[n - 1][kept]), spell(symbols_of(levels[:n], kept), names, " ")]
        if n < model.order:
            columns.append(_log10(model.backoffs[n][kept]))
        tab, newline, nothing = (pa.scalar(text, pa.large_string()) for text in ("\t", "\n", ""))
        lines = pc.binary_join_element_wise(pc.binary_join_element_wise(*columns, tab), nothing, newline)
        needs_end = n == 1 and not symbols.end
        header.append(f"ngram {n}={len(kept) + needs_end}\n".encode())
        body += [f"\n\\{n}-grams:\n".encode(), *(utf8_buffer(chunk)[0].tobytes() for chunk in lines.chunks)]
        if needs_end:
            body.append(f"{_NEVER:g}\t</s>\t0\n".encode())
    return b"".join([*header, *body, b"\n\\end\\\n"])


def _log10(values: Floats) -> pa.LargeStringArray:
    logs = np.log10(values, out=np.full(len(values), _NEVER), where=values > 0)
    return pa.array(logs.astype(np.float32)).cast(pa.large_string())
