import pytest

import lm
from lm.search.concordance import lines_of, sorted_by
from lm.search.matches import find


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", "cote côte coter été étude œuf or vu zone Zone zoo"),
        ("de", "Apfel Äpfel Arm Maße Mast Öl Ost Zug"),
        ("sv", "apa vän zon åka äta öl"),
        ("da", "abe zone æble øl ål"),
        ("es", "nube nunca ñu oso"),
        ("cs", "cukr čaj hora chata isl"),
        ("pl", "las lód łąka zero źle żaba"),
        ("tr", "can çay ılık iki"),
        ("ru", "еда ёж ель иск йод як"),
        ("uk", "гуска ґанок ера євро их іній їжа йод"),
        (None, "a A á b É z"),
    ],
)
def test_lines_are_sorted_by_the_alphabet_of_the_language(language, words):
    tokens = lm.tokenize(sorted(words.split(), reverse=True), lowercase=False, language=language)
    assert " ".join(lines_of(sorted_by(find(tokens, "*"), "match"))["match"]) == words
