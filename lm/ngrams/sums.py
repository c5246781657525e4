"""The sum of each smoothing method as one would write it by hand: in words, and with its numbers."""

from dataclasses import dataclass

import numpy as np

from lm.arrays import Ints
from lm.ngrams.interpolation import Interpolated
from lm.ngrams.smoothing import AddLambda, KneserNey, MEstimate, Smoothing, StupidBackoff, Unsmoothed, WittenBell

_RULES: dict[type, str] = {
    Unsmoothed: "count / total",
    AddLambda: "(count + λ) / (total + λ × vocabulary)",
    MEstimate: "(count + m × p) / (total + m)",
    StupidBackoff: "count / total, or the factor × p if the count is 0",
    WittenBell: "(count + T × p) / (total + T), where T is how many different tokens follow the context",
    Interpolated: "weight × count / total + (1 − weight) × p, with weights that were fitted on the end of the text",
    KneserNey: (
        "(count − its discount + all the discounts of that context × p) / total. In the shorter contexts, a count is "
        "not how often an n-gram occurs but after how many different tokens"
    ),
}


@dataclass(frozen=True)
class Step:
    """The numbers behind one probability."""

    n: int
    count: int
    counts: Ints
    """Of all that follows the context."""
    symbols: int
    shorter: str
    """The probability that the context backs off to, as it is to be written."""

    @property
    def total(self) -> int:
        return int(self.counts.sum())


def figure(value: float) -> str:
    """A number within a sum. A whole one is exact, and any other has four figures."""
    if value == int(value):
        return f"{value:,.0f}"
    return np.format_float_positional(value, 4, fractional=False, trim="-")


def rule(method: Smoothing) -> str:
    """The sum in words, where p is the probability that the context backs off to."""
    return _RULES.get(type(method), "share + back-off weight × p")


def written(method: Smoothing, step: Step) -> str | None:
    """The `rule` with its numbers, if the method has a form of its own."""
    count, total, p = f"{step.count:,}", f"{step.total:,}", step.shorter
    match method:
        case Unsmoothed() | WittenBell() | Interpolated() | KneserNey() if not step.total:
            return p
        case Unsmoothed():
            return f"{count} / {total}"
        case AddLambda(amount):
            times = "" if amount == 1 else f"{amount:g} × "
            return f"({count} + {amount:g}) / ({total} + {times}{step.symbols:,})"
        case MEstimate(m):
            return f"({count} + {m:g} × {p}) / ({total} + {m:g})"
        case StupidBackoff(factor):
            return f"{count} / {total}" if step.count or step.n == 1 else f"{factor:g} × {p}"
        case WittenBell():
            kinds = np.count_nonzero(step.counts)
            return f"({count} + {kinds:,} × {p}) / ({total} + {kinds:,})"
        case Interpolated(weights):
            weight = weights[step.n - 1]
            return f"{figure(weight)} × {count} / {total} + {figure(1 - weight)} × {p}"
        case KneserNey():
            own, every = (figure(method.taken(step.n, each).sum()) for each in (np.array([step.count]), step.counts))
            kept = f"{count} − {own}" if step.count else "0"
            return f"({kept} + {every} × {p}) / {total}"
    return None
