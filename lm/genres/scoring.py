"""Every document's score under every class, with its own group left out. No refit: leaving out is a subtraction."""

import numpy as np
from scipy import sparse

from lm import limits, memory
from lm.arrays import Floats, Ints, group_blocks, offsets_of, run_starts
from lm.errors import InputError
from lm.genres.classifier import BLOCK_ENTRIES, Classifier, row_blocks
from lm.parallel import thread_map


def left_out_scores(classifier: Classifier) -> tuple[Floats, Floats]:
    """Log scores with a row for each document and a column for each class, and each document's known features."""
    documents, features = classifier.features.matrix.shape
    labels = len(classifier.folds.labels)
    with memory.reserve(32 * documents * labels + 200 * features, "This comparison", "Try fewer labels or a sample."):
        if classifier.method.rebuild_vocabulary:
            return _with_rebuilt_vocabulary(classifier)
        known = classifier.vocabulary & (classifier.corpus_counts > 0)
        if classifier.features.contexts is not None:
            known = _events_of_known_terms(classifier)
        scores = thread_map(lambda label: _class_scores(classifier, label), range(labels))
        return np.column_stack(scores), _weighted_sums(classifier, known.astype(np.float64))


def _events_of_known_terms(classifier: Classifier) -> np.ndarray:
    """An end mark or an unknown symbol is no evidence."""
    features = classifier.features
    terms = features.outcomes - (1 if features.tokens.tokenizer.by_character else 2)
    return np.concatenate([level.lasts() < terms for level in features.levels])


def _weighted_sums(classifier: Classifier, weights: Floats) -> Floats:
    matrix = classifier.features.matrix
    return np.concatenate(
        [classifier.values(rows) @ weights for rows in row_blocks(matrix, np.arange(matrix.shape[0]))]
    )


def _class_scores(classifier: Classifier, label: int) -> Floats:
    folds, matrix = classifier.folds, classifier.features.matrix
    members, leaving = folds.training(label), folds.left_out(label)
    totals = classifier.totals(members)
    weights, absent = classifier.weights(totals, len(members))
    scores = _weighted_sums(classifier, weights) + absent.sum()

    # Those scores hold for every document whose group has no member in this class. The others are scored again.
    touched = np.flatnonzero(leaving)
    touched = touched[np.argsort(folds.groups[touched], kind="stable")]
    bounds = np.append(np.flatnonzero(run_starts(folds.groups[touched])), len(touched))
    entries = offsets_of(np.diff(matrix.indptr)[touched])[bounds]
    out_of = classifier.context_totals(totals)
    for groups in group_blocks(entries, BLOCK_ENTRIES):
        rows = touched[bounds[groups.start] : bounds[groups.stop]]
        scores[rows] = _without_own_group(classifier, label, rows, totals, out_of, len(members) - leaving[rows])
    return scores + classifier.log_prior(len(members) - leaving)


def _without_own_group(
    classifier: Classifier, label: int, rows: Ints, totals: Floats, out_of: Floats, remaining: Ints
) -> Floats:
    """The scores of whole groups of documents, under a class from which each group has been taken in turn."""
    folds, contexts = classifier.folds, classifier.features.contexts
    own, first = classifier.values(rows), run_starts(folds.groups[rows])
    group = np.cumsum(first) - 1
    entry_group = np.repeat(group, np.diff(own.indptr))
    if first.all():
        gone, counts = own, totals[own.indices] - own.data
    else:
        is_member = (folds.classes[rows] == label).astype(np.float64)
        gone = sparse.csr_array((is_member, (group, np.arange(len(rows))))) @ own
        counts = totals[own.indices] - _entries(gone, entry_group, own.indices)

    if classifier.by_presence:
        sizes = remaining[first]
        left = sizes[entry_group]
        weights = classifier.log_share(counts, left, own.indices) - classifier.log_share(
            left - counts, left, own.indices
        )
        return _row_sums(own, weights) + _absent_sums(classifier, gone, totals, sizes)[group]
    if contexts is None:
        gone_from_context = (gone @ classifier.vocabulary)[entry_group]
    else:
        by_context = sparse.csr_array((gone.data, contexts[gone.indices], gone.indptr), gone.shape, copy=True)
        gone_from_context = _entries(by_context, entry_group, contexts[own.indices])
    return _row_sums(own, own.data * classifier.log_share(counts, out_of[own.indices] - gone_from_context, own.indices))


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


def _with_rebuilt_vocabulary(classifier: Classifier) -> tuple[Floats, Floats]:
    """A new vocabulary changes every weight, so each group costs a pass over the whole vocabulary."""
    folds = classifier.folds
    documents, features = classifier.features.matrix.shape
    groups = len(np.unique(folds.groups))
    if groups * len(folds.labels) * (features + 10_000) > limits.REBUILT_VOCABULARY_WORK:
        raise InputError(
            "This corpus is too large to rebuild the vocabulary for each document. Switch that off, or use a sample."
        )
    members = [folds.training(label) for label in range(len(folds.labels))]
    totals = [classifier.totals(rows) for rows in members]
    scores, known = np.empty((documents, len(members))), np.empty(documents)
    by_group = np.argsort(folds.groups, kind="stable")
    for rows in np.split(by_group, np.flatnonzero(run_starts(folds.groups[by_group]))[1:]):
        tested, own = classifier.testing(rows[0]), classifier.values(rows)
        known[rows] = own @ tested.vocabulary
        for label, total in enumerate(totals):
            leaving = folds.classes[rows] == label
            remaining = len(members[label]) - int(leaving.sum())
            weights, absent = tested.weights(total - leaving @ own if leaving.any() else total, remaining)
            scores[rows, label] = own @ weights + absent.sum() + tested.log_prior(remaining)
    return scores, known
