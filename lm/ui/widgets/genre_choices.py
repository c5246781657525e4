"""The controls that choose a classifier. Predictions and Telling words share them."""

from dataclasses import dataclass, replace

from lm.findings import defaults
from lm.genres.classifier import Classifier
from lm.genres.folds import make_folds, without_testing
from lm.genres.leave_one_out import count_features, fit, usual_pairs
from lm.genres.results import Classification, classify
from lm.genres.rivals import ranked
from lm.genres.settings import COUNTS, Method
from lm.tokens.settings import Tokenizer
from lm.ui.state import address, selection, visit
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls, model_choices
from lm.ui.widgets.display import Click

_MODELS = {
    "": "naive Bayes and linear",
    "bayes": "naive Bayes",
    "linear": "linear",
    "delta": "nearest by Delta",
    "words": "Markov, over words",
    "characters": "Markov, over characters",
}
_COUNTS_HELP = (
    "Dampened counts, ln(1 + count), keep one repeated name from deciding. Presence asks only whether a word occurs."
)


@dataclass(frozen=True)
class Choice:
    labels: tuple[str, ...]
    tokenizer: Tokenizer
    method: Method
    pairs: bool = False
    markov_order: int | None = None
    group_by: str | None = None
    testing: bool = True
    with_rival: bool = False
    """Whether the linear classifier runs beside naive Bayes."""

    def results(self) -> list[Classification]:
        """Of each classifier that runs. The first leads, and is the one that every tab explains."""
        own = cached(classify, self.classifier())
        if not self.with_rival:
            return [own]
        return ranked(own, cached(classify, replace(self, method=Method(kind="linear")).classifier()))

    def classifier(self) -> Classifier:
        tokens = selection.tokens(self.tokenizer)
        tokens.require_text()
        if self.testing:
            folds = cached(make_folds, selection.corpus(), self.labels, self.group_by)
        else:
            folds = cached(without_testing, selection.corpus(), self.labels)
        pairs = self.pairs or usual_pairs(tokens, folds, self.method.kind)
        return cached(fit, cached(count_features, tokens, folds, pairs, self.markov_order), folds, self.method)

    def word_click(self) -> Click | None:
        return None if self.tokenizer.by_character else choices.word_click()

    def both_kinds(self) -> tuple["Choice", "Choice"]:
        """Naive Bayes and a Markov classifier, each as near to this choice as it can be, with the usual smoothing."""
        plain = Method(priors=self.method.priors)
        if self.markov_order is None:
            bayes = replace(self, method=replace(self.method, smoothing=plain.smoothing, counts="raw", kind="bayes"))
            return bayes, replace(self, method=plain, pairs=False, markov_order=2)
        markov = replace(self, method=plain)
        return replace(markov, tokenizer=selection.tokenizer(), markov_order=None), markov


# The settings of Why? that mean nothing for another document.
OF_DOCUMENT = ("page", "part", "leaf", "versus")


def _ask_why(document: str) -> None:
    for name, values in ({"view": ["why"], "document": [document]} | dict.fromkeys(OF_DOCUMENT, ())).items():
        address.write(name, values)


WHY = Click(_ask_why, "Click a document to see why.", by_index=True)


def choose(predicting: bool) -> Choice:
    """Draws the labels and the Settings, into a `controls.row`."""
    corpus = selection.corpus()
    usual = defaults.compared_labels(corpus)
    with controls.row():
        labels = controls.several("Labels to tell apart", "labels", controls.as_options(corpus.labels), usual)
    if len(corpus.labels) > defaults.MANY_LABELS and labels == usual:
        cut = (
            f"Only {len(labels)} of the {len(corpus.labels):,} groups are compared here: those with the most documents."
        )
        visit.current().cautions.append(cut)
    columns = controls.as_options(corpus.metadata_columns)
    fewest = 2 if predicting else cached(defaults.fewest_documents, corpus, labels)
    with controls.settings():
        sentence = (
            "Naive Bayes weighs each word alone. A Markov classifier also sees the words or characters before it."
        )
        model = controls.choice("Classifier", "model", _MODELS, help=sentence) if predicting else "bayes"
        order = model_choices.order(2 if model == "words" else 3) if model in ("words", "characters") else None
        method = (
            Method(kind=model)
            if model in ("linear", "delta")
            else Method(model_choices.add_lambda())
            if order
            else _bayes(predicting, fewest)
        )
        pairs = model in ("", "bayes") and controls.switch(
            "Count word pairs too", "pairs", help="“my lord” becomes evidence, beside “my” and “lord”."
        )
        group_by = ""
        if predicting:
            sentence = "Equal priors favour no label. Observed ones favour a label with more documents."
            if method.kind == "bayes":
                priors = controls.choice("Priors", "priors", controls.as_options(["equal", "observed"]), help=sentence)
                method = replace(method, priors=priors)
            sentence = "Documents that share this value leave together, so that none gives its siblings away."
            ways = {"": "each work or author", "id": "only duplicates"} | columns
            group_by = controls.choice("Leave out together", "together", ways, help=sentence)
    tokenizer = selection.characters() if model == "characters" else selection.tokenizer()
    return Choice(tuple(labels), tokenizer, method, pairs, order, group_by or None, predicting, not model)


def _bayes(predicting: bool, fewest_documents: int) -> Method:
    by_lambda = model_choices.method(["add-lambda", "m-estimate"]) == "add-lambda"
    smoothing = model_choices.add_lambda() if by_lambda else model_choices.m_estimate(1000.0)
    counts = controls.choice("Counts", "counts", COUNTS, help=_COUNTS_HELP)
    with controls.row():
        min_count = controls.number(
            "Fewest occurrences", "min_count", 5, 1, 10**6, "Rarer words are left out of the vocabulary."
        )
        min_documents = controls.number(
            "Fewest documents", "min_documents", fewest_documents, 1, 10**6, "A word must occur in this many documents."
        )
    top = controls.limit("Most frequent words only", "most_frequent", "A few hundred show style rather than subject.")
    sentence = "Stricter and slower: the tested document has no say in which words are used."
    rebuild = predicting and controls.switch("Rebuild the vocabulary for each document", "rebuild", help=sentence)
    return Method(smoothing, counts, top, min_documents, min_count, rebuild)
