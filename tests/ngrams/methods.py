"""One of each smoothing method that gives probabilities."""

import lm

METHODS = [
    lm.KneserNey(),
    lm.WittenBell(),
    lm.Interpolated(),
    lm.AddLambda(0.1),
    lm.MEstimate(2),
    lm.MEstimate(2, "corpus"),
    lm.Unsmoothed(),
]
