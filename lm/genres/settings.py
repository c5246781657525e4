"""Which classifier, and the settings of naive Bayes, some of which the others share."""

from dataclasses import dataclass

from lm.errors import InputError
from lm.ngrams.smoothing import AddLambda, MEstimate

COUNTS = {"raw": "raw counts", "dampened": "dampened counts", "presence": "presence or absence"}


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
    kind: str = "bayes"

    def __post_init__(self) -> None:
        if not isinstance(self.smoothing, AddLambda | MEstimate):
            raise InputError("A classifier is smoothed with AddLambda or MEstimate.")
        if self.counts not in COUNTS:
            raise InputError('Counts are "raw", "dampened" or "presence".')
        if self.priors not in ("equal", "observed"):
            raise InputError('Priors are "equal" or "observed".')
        if self.most_frequent is not None and self.most_frequent < 1:
            raise InputError("The number of most frequent words must be at least 1.")
