"""What comes next: suggestions, and text drawn at random."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import OSA

from lm.arrays import Floats, Ints
from lm.errors import InputError
from lm.ngrams.estimates import Estimates
from lm.ngrams.interface import Predictor
from lm.ngrams.symbols import Symbols
from lm.strings import as_series
from lm.tokens.tokenize import tokenize_with


@dataclass(frozen=True)
class Prompt:
    """The last sequence of what was typed. `partial` is a half-typed word, and `respelled` pairs typed with known."""

    history: list[int]
    partial: str = ""
    respelled: tuple[tuple[str, str], ...] = ()


def read_prompt(model: Estimates, text: str, complete: bool = False, respell: bool = False) -> Prompt:
    """With `complete`, a word that ends the text is half typed. With `respell`, typos in the context are mended."""
    symbols = model.symbols
    half_typed = complete and not symbols.tokenizer.by_character and text[-1:].isalpha()
    # A stand-in for the next token shows whether it would open a new sequence, or follow a space.
    tokens = tokenize_with(text if half_typed else text + symbols.tokenizer.separator + "x", symbols.tokenizer)
    *terms, last = tokens.terms(tokens.ids[tokens.sequence_offsets[-2] :][-model.order :])
    history = [symbols.symbol(term) for term in terms]
    respelled = []
    for place, term in enumerate(terms):
        if respell and history[place] == symbols.unknown and not symbols.tokenizer.by_character:
            history[place] = _nearest(model, term)
            if history[place] != symbols.unknown:
                respelled.append((term, str(symbols.terms[history[place]])))
    return Prompt([symbols.start, *history], last if half_typed else "", tuple(respelled))


def _nearest(model: Estimates, term: str) -> int:
    """The most frequent of the known words that are the fewest edits away: one edit, or two for a long word."""
    most = 1 if len(term) < 6 else 2
    distances = process.cdist([term], model.symbols.terms.to_pylist(), scorer=OSA.distance, score_cutoff=most)[0]
    if distances.min(initial=most + 1) > most:
        return model.symbols.unknown
    nearest = np.flatnonzero(distances == distances.min())
    return int(nearest[model.counts.levels[0].counts[nearest].argmax()])


def most_likely(probabilities: Floats, k: int) -> Ints:
    """The k most likely symbols that are possible at all. Equal ones come in code point order."""
    if k < 1 or not len(probabilities):
        return np.zeros(0, np.int64)
    bar = np.partition(probabilities, -min(k, len(probabilities)))[-min(k, len(probabilities))]
    best = np.flatnonzero((probabilities >= bar) & (probabilities > 0))
    return best[np.argsort(-probabilities[best], kind="stable")[:k]]


def suggest(model: Estimates, prompt: Prompt, k: int) -> pd.DataFrame:
    """term, probability, and `context`: how many tokens of the prompt were seen before that term in training."""
    candidates = model.symbols.beginning_with(prompt.partial)
    probabilities = model.distribution(prompt.history)
    best = most_likely(probabilities[candidates], k) + candidates.start
    context = np.zeros(len(best), np.int64)
    for length, (_, following) in list(enumerate(model.contexts(prompt.history)))[1:]:
        context[np.isin(best, model.counts.levels[length].lasts(following))] = min(length, len(prompt.history) - 1)
    terms = as_series(model.symbols.terms.take(best))
    return pd.DataFrame({"term": terms, "probability": probabilities[best], "context": context})


def sample(model: Predictor, prompt: Prompt, length: int, seed: int | None, temperature: float) -> list[int]:
    """`length` tokens drawn one after another, with the end marks between them. The unknown symbol is never drawn."""
    if not temperature >= 0:
        raise InputError("The temperature cannot be negative.")
    symbols, random = model.symbols, np.random.default_rng(seed)
    if not len(symbols.terms):
        raise InputError("Every word counts as unknown in this model, so it has nothing to write.")
    history, drawn = list(prompt.history), list[int]()
    while length > 0:
        weights = model.distribution(history)
        weights[symbols.unknown] = 0
        if history[-1] == symbols.start:
            weights[symbols.unknown :] = 0  # No empty sentence.
        if not weights.any():
            weights[: symbols.unknown] = 1
        if temperature == 0:
            symbol = int(weights.argmax())
        else:
            running = np.cumsum(weights if temperature == 1 else (weights / weights.max()) ** (1 / temperature))
            symbol = int(np.searchsorted(running, random.random() * running[-1], "right"))
        drawn.append(symbol)
        history = [symbols.start] if symbol == symbols.end else [*history[-model.order :], symbol]
        length -= symbol != symbols.end
    return drawn


def written_out(symbols: Symbols, drawn: list[int]) -> list[str]:
    """A piece of text for each symbol. An end mark is a full stop, or a line break where sequences are lines."""
    stop = "." if symbols.tokenizer.sequences == "sentences" else "\n"
    names = symbols.names.take(np.array(drawn, np.int64)).to_pylist()
    pieces = [stop if symbol == symbols.end else name for symbol, name in zip(drawn, names, strict=True)]
    return [
        piece
        if not place or drawn[place] == symbols.end or pieces[place - 1] == "\n"
        else symbols.tokenizer.separator + piece
        for place, piece in enumerate(pieces)
    ]
