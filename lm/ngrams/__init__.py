"""N-gram language models: smoothing, evaluation, prediction and languages."""
