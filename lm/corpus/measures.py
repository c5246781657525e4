"""Which columns say when a document was written, and which measure something about it."""

from lm.corpus import values
from lm.corpus.corpus import Corpus
from lm.corpus.grouping import holds_years


def time_columns(corpus: Corpus) -> list[str]:
    """Dates and years that differ between documents, the best guess first."""
    documents = corpus.documents
    found = [each for each in corpus.metadata_columns if holds_years(documents[each]) and documents[each].nunique() > 1]
    return sorted(found, key=lambda each: documents[each].isna().sum())


def measure_columns(corpus: Corpus) -> list[str]:
    """Numbers whose mean says something, such as a rating, the best guess first."""
    documents = corpus.documents
    numbers = [each for each in corpus.metadata_columns if values.kind(documents[each]) == "number"]
    return [each for each in numbers if not holds_years(documents[each]) and documents[each].nunique() > 1]
