"""Texts whose themes are known, because they were written from lists of words."""

import numpy as np

import lm

SUBJECTS = {
    "sea": "ship sail harbour anchor mast captain wave tide deck voyage rope storm",
    "kitchen": "flour butter oven sugar dough onion pepper spoon sauce recipe salt garlic",
    "court": "judge jury verdict lawyer witness trial appeal sentence evidence plea oath prison",
}
WORDS = {subject: words.split() for subject, words in SUBJECTS.items()}
SMALL = ["the", "and", "of", "with", "that", "was", "they", "from", "which", "their"]


def sentence(subject, random, size=5):
    words = [*random.choice(WORDS[subject], size, replace=False), *random.choice(SMALL, size)]
    return " ".join(random.permutation(words)).capitalize() + "."


def messages(sizes=(70, 50, 30), seed=0):
    """Each is labelled with its subject. The sea is rated high and comes early. The last two are about nothing."""
    random = np.random.default_rng(seed)
    labels = [subject for subject, size in zip(WORDS, sizes, strict=True) for _ in range(size)]
    texts = [f"{sentence(each, random)} {sentence(each, random, 2)}" for each in labels]
    ratings = [random.integers(4, 6) if each == "sea" else random.integers(1, 4) for each in labels]
    years = [random.integers(1950, 1954) if each == "sea" else random.integers(1954, 1958) for each in labels]
    return lm.Corpus.from_texts(
        [*texts, "Zebras graze far away.", ""],
        [*labels, None, None],
        metadata={"rating": [*ratings, 3, None], "year": [*years, None, 1950]},
    )


def subject_of(words):
    (subject,) = (subject for subject, own in WORDS.items() if set(words[:10]) <= set(own))
    return subject
