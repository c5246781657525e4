"""Every document's score under every class, with its own group left out. No refit: leaving out is a subtraction."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from lm import limits, memory, progress
from lm.arrays import Floats, Ints, group_blocks, offsets_of, run_starts
from lm.errors import InputError
from lm.genres.classifier import Classifier, row_blocks
from lm.parallel import blocks, thread_map

_LEFT_OUT_ENTRIES = 1 << 17


def left_out_scores(variants: Sequence[Classifier]) -> tuple[Floats, Floats]:
    """Log scores by variant, document and class, and each document's known features.

    The variants differ only in their smoothing, so they share all the counting.
    """
    variants = _narrowed(variants)
    classifier = variants[0]
    documents, features = classifier.features.matrix.shape
    labels = len(classifier.folds.labels)
    size = (24 + 8 * len(variants)) * documents * labels + 200 * features
    with memory.reserve(size, "This comparison", "Try fewer labels or a sample."):
        if classifier.method.rebuild_vocabulary:
            return _with_rebuilt_vocabulary(variants)
        known = classifier.vocabulary & (classifier.corpus_counts > 0)
        if classifier.features.contexts is not None:
            known = _events_of_known_terms(classifier)
        scores = np.empty((len(variants), documents, labels))
        thread_map(lambda label: _score_class(variants, label, scores[..., label]), range(labels))
        return scores, _weighted_sums(classifier, known.astype(np.float64))


def _narrowed(variants: Sequence[Classifier]) -> Sequence[Classifier]:
    """For scoring only: without the features that are in no vocabulary, if that saves more than it copies."""
    first, matrix = variants[0], variants[0].features.matrix
    # Leaving a document out can bring a word into the most frequent, but never over the two thresholds.
    rebuilds = first.method.rebuild_vocabulary
    usable = replace(first, method=replace(first.method, most_frequent=None)) if rebuilds else first
    kept = np.flatnonzero(usable.vocabulary)
    passes = len(variants) * len(first.folds.labels) * (matrix.shape[0] if rebuilds else 1)
    if passes * (matrix.shape[1] - len(kept)) <= matrix.nnz:
        return variants
    with memory.reserve(8 * matrix.nnz, "This comparison", "Try a sample."):
        features = replace(first.features, matrix=matrix[:, kept])
    counts, documents = first.corpus_counts[kept], first.corpus_documents[kept]
    return [Classifier(features, each.folds, each.method, counts, documents) for each in variants]


def _events_of_known_terms(classifier: Classifier) -> np.ndarray:
    """An end mark or an unknown symbol is no evidence."""
    features = classifier.features
    terms = features.outcomes - (1 if features.tokens.tokenizer.by_character else 2)
    return np.concatenate([level.lasts() < terms for level in features.levels])


def _weighted_sums(classifier: Classifier, weights: Floats, places: Ints | None = None) -> Floats:
    """A row for each document. `places` says which row of the weights each feature has, if not its own."""
    matrix, sums = classifier.features.matrix, []
    for rows in row_blocks(matrix, np.arange(matrix.shape[0])):
        block = classifier.values(rows)
        if places is not None:
            block = sparse.csr_array((block.data, places.take(block.indices), block.indptr), (len(rows), len(weights)))
        sums.append(block @ weights)
    return np.concatenate(sums)


def _distinct_weights(contexts: Ints | None, totals: Floats) -> tuple[Ints | slice, Ints | None]:
    """The features whose weights are needed, and the place among them of each feature's weight.

    A class has seen few of a Markov model's features, and the unseen ones of a context all weigh the same.
    """
    if contexts is None:
        return slice(None), None
    seen = totals > 0
    first = run_starts(contexts) | seen | np.roll(seen, 1)
    return np.flatnonzero(first), np.cumsum(first, dtype=np.int32) - 1


def _score_class(variants: Sequence[Classifier], label: int, scores: Floats) -> None:
    """Fill in one class's scores, with a row for each variant and a column for each document."""
    classifier = variants[0]
    folds, matrix = classifier.folds, classifier.features.matrix
    members, leaving = folds.training(label), folds.left_out(label)
    totals = classifier.totals(members)
    out_of = classifier.context_totals(totals)
    progress.checkpoint()
    which, places = _distinct_weights(classifier.features.contexts, totals)
    progress.checkpoint()
    weights, absent = zip(
        *(each.weights(totals[which], out_of[which], len(members), which) for each in variants), strict=True
    )
    scores[:] = (_weighted_sums(classifier, np.column_stack(weights), places) + [each.sum() for each in absent]).T

    # Those scores hold for every document whose group has no member in this class. The others are scored again.
    touched = np.flatnonzero(leaving)
    touched = touched[np.argsort(folds.groups[touched], kind="stable")]
    bounds = np.append(np.flatnonzero(run_starts(folds.groups[touched])), len(touched))
    entries = offsets_of(np.diff(matrix.indptr)[touched])[bounds]
    for groups in group_blocks(entries, _LEFT_OUT_ENTRIES):
        rows = touched[bounds[groups.start] : bounds[groups.stop]]
        scores[:, rows] = _without_own_group(variants, label, rows, totals, out_of, len(members) - leaving[rows])
    scores += classifier.log_prior(len(members) - leaving)


def _without_own_group(
    variants: Sequence[Classifier], label: int, rows: Ints, totals: Floats, out_of: Floats, remaining: Ints
) -> list[Floats]:
    """The scores of whole groups of documents, under a class from which each group has been taken in turn."""
    classifier = variants[0]
    folds, contexts = classifier.folds, classifier.features.contexts
    own, first = classifier.values(rows), run_starts(folds.groups[rows])
    group = np.cumsum(first) - 1
    lengths = np.diff(own.indptr)
    which = own.indices.astype(np.intp)
    if first.all():
        gone, counts = own, totals[which] - own.data
    else:
        is_member = (folds.classes[rows] == label).astype(np.float64)
        gone = sparse.csr_array((is_member, (group, np.arange(len(rows))))) @ own
        counts = totals[which] - _entries(gone, np.repeat(group, lengths), which)

    if classifier.by_presence:
        sizes = remaining[first]
        left = np.repeat(remaining, lengths)
        return [
            _row_sums(own, each.log_share(counts, left, which) - each.log_share(left - counts, left, which))
            + _absent_sums(each, gone, totals, sizes)[group]
            for each in variants
        ]
    if contexts is None:
        staying = np.repeat((out_of[0] - gone @ classifier.vocabulary)[group], lengths)
    else:
        by_context = sparse.csr_array((gone.data, contexts[gone.indices], gone.indptr), gone.shape, copy=True)
        staying = out_of[which] - _entries(by_context, np.repeat(group, lengths), contexts[which])
    return [_row_sums(own, own.data * each.log_share(counts, staying, which)) for each in variants]


def _absent_sums(classifier: Classifier, gone: sparse.csr_array, totals: Floats, sizes: Ints) -> Floats:
    """For each group, the log probability that a document has no feature at all, once the group has left."""
    distinct, which = np.unique(sizes, return_inverse=True)
    unchanged = np.array([classifier.log_share(size - totals, size).sum() for size in distinct])[which]
    left = np.repeat(sizes, np.diff(gone.indptr))
    without = left - totals[gone.indices]
    change = classifier.log_share(without + gone.data, left, gone.indices)
    return unchanged + _row_sums(gone, change - classifier.log_share(without, left, gone.indices))


def _entries(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    matrix.sum_duplicates()
    return matrix[rows, columns] if len(rows) else np.zeros(0)


def _row_sums(pattern: sparse.csr_array, values: Floats) -> Floats:
    return sparse.csr_array((values, pattern.indices, pattern.indptr), pattern.shape).sum(axis=1)


def _with_rebuilt_vocabulary(variants: Sequence[Classifier]) -> tuple[Floats, Floats]:
    """A new vocabulary changes every total, so each group costs a pass over the whole vocabulary."""
    classifier = variants[0]
    folds = classifier.folds
    documents, features = classifier.features.matrix.shape
    groups = len(np.unique(folds.groups))
    if groups * len(folds.labels) * (features + 10_000) > limits.REBUILT_VOCABULARY_WORK:
        raise InputError(
            "This corpus is too large to rebuild the vocabulary for each document. Switch that off, or use a sample."
        )
    members = [folds.training(label) for label in range(len(folds.labels))]
    totals, sizes = np.array([classifier.totals(rows) for rows in members]), np.array(list(map(len, members)))
    scores, known = np.empty((len(variants), documents, len(members))), np.empty(documents)

    def score_group(rows: Ints) -> None:
        first, own = classifier.testing(rows[0]), classifier.values(rows)
        tested = [first, *(replace(first, method=each.method) for each in variants[1:])]
        known[rows] = own @ first.vocabulary
        which, in_vocabulary = own.indices.astype(np.intp), np.flatnonzero(first.vocabulary)
        by_entry = sparse.csr_array((own.data, np.arange(len(which)), own.indptr), (len(rows), len(which)))
        # Several classes at once, with a row for each.
        for labels in blocks(len(members), max(_LEFT_OUT_ENTRIES // max(len(which), features), 1)):
            leaving = folds.classes[rows] == np.arange(labels.start, labels.stop)[:, None]
            remaining = sizes[labels] - leaving.sum(axis=1)
            counts = totals[labels] - leaving @ own if leaving.any() else totals[labels]
            seen, usable = counts.take(which, axis=1), counts.take(in_vocabulary, axis=1)
            shared = _all_absent(tested, usable, remaining, in_vocabulary) + first.log_prior(remaining)
            out_of = usable.sum(axis=1, keepdims=True)
            for place, each in enumerate(tested):
                weights = each.weights(seen, out_of, remaining[:, None], which)[0]
                scores[place, rows, labels] = by_entry @ weights.T + shared[place]

    by_group = np.argsort(folds.groups, kind="stable")
    thread_map(score_group, np.split(by_group, np.flatnonzero(run_starts(folds.groups[by_group]))[1:]))
    return scores, known


def _all_absent(variants: Sequence[Classifier], counts: Floats, documents: Ints, which: Ints) -> Floats:
    """By variant and class: what some features add by being absent. Those in equally many documents add the same."""
    if not variants[0].by_presence or not len(which):
        return np.zeros((len(variants), 1))
    width, out_of = int(counts.max()) + 1, documents[:, None]
    having = np.array([np.bincount(row, minlength=width) for row in counts.astype(np.intp)])
    lacking = out_of - np.arange(width, dtype=np.float64)
    return np.array([(having * each.log_share(lacking, out_of, which[:1])).sum(axis=1) for each in variants])
