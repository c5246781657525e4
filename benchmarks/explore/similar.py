"""The map, the tree and the neighbours of documents, once tokenised."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

import lm
from benchmarks.measuring import Work, against, measure, reference
from lm.documents.comparison import Comparison, compare, usual_measure
from lm.findings.document_map import document_map
from lm.findings.document_tree import document_tree
from lm.findings.finding import Finding
from lm.findings.nearest import nearest, neighbours_of


def novels() -> lm.Corpus:
    return lm.read(reference() / "novels.zip")


def messages() -> lm.Corpus:
    """100,000, each made of two tweets."""
    tweets = (reference() / "tweets.txt").read_text("utf-8").splitlines()
    pairs = np.random.default_rng(0).integers(len(tweets), size=(100_000, 2))
    return lm.Corpus.from_texts(f"{tweets[first]} {tweets[second]}" for first, second in pairs)


def first_neighbours(comparison: Comparison) -> Finding:
    return nearest(neighbours_of(comparison, comparison.space.tokens.corpus.documents["id"].iloc[0]))


def first_visit(corpus: Callable[[], lm.Corpus], view: Callable[[Comparison], Finding]) -> Work:
    """Each run also counts the words of every document, and looks for copies and works."""
    ready = lm.tokenize(corpus())

    def work() -> str:
        tokens = replace(ready, corpus=replace(ready.corpus))
        return view(compare(tokens, usual_measure(tokens))).sentence

    return work


def rows() -> None:
    against("Map of the novels", measure(first_visit, novels, document_map).seconds, 1)
    against("Tree of the novels", measure(first_visit, novels, document_tree).seconds)
    against("Map of 100,000 messages", measure(first_visit, messages, document_map).seconds)
    against("Neighbours among 100,000 messages", measure(first_visit, messages, first_neighbours).seconds)
