"""The choices that make one classifier differ from another."""

from dataclasses import dataclass

from lm.errors import InputError
from lm.ngrams.smoothing import AddLambda, MEstimate


@dataclass(frozen=True)
class Method:
    """See `leave_one_out` for what each choice does."""

    smoothing: AddLambda | MEstimate = AddLambda(0.1)
    counts: str = "raw"
    most_frequent: int | None = None
    min_documents: int = 2
    min_count: int = 5
    rebuild_vocabulary: bool = False
    priors: str = "equal"

    def __post_init__(self) -> None:
        if not isinstance(self.smoothing, AddLambda | MEstimate):
            raise InputError("A classifier is smoothed with AddLambda or MEstimate.")
        if self.counts not in ("raw", "dampened", "presence"):
            raise InputError('Counts are "raw", "dampened" or "presence".')
        if self.priors not in ("equal", "observed"):
            raise InputError('Priors are "equal" or "observed".')
        if self.most_frequent is not None and self.most_frequent < 1:
            raise InputError("The number of most frequent words must be at least 1.")
