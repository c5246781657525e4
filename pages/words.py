"""Frequent words and phrases, collocations, keywords and the size of each document."""

from lm.findings import phrases, richness
from lm.findings.series import against
from lm.languages.stop_lists import STOP_LISTS, stop_words
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls
from lm.ui.widgets.display import show
from lm.ui.widgets.text import hint
from lm.words.association import collocations
from lm.words.frequencies import frequencies

_LENGTHS = {"1": "single words"} | {str(n): f"{n}-word phrases" for n in range(2, 6)}


with controls.tabs(
    frequent="Most frequent", collocations="Collocations", keywords="Keywords", documents="Documents"
) as view:
    with controls.row():
        n = int(controls.choice("Count", "n", _LENGTHS)) if view == "frequent" else 1
        if view == "collocations":
            by = controls.choice(
                "Rank by", "by", {"log_likelihood": "log-likelihood: well attested", "pmi": "PMI: exclusive"}
            )
        if view == "keywords":
            options = choices.text_options()
            text = controls.choice(
                "Keywords of", "of", options, next((each for each in options if each.startswith("label:")), None)
            )
            rest = {"rest": "the rest of the corpus"} if text.startswith("label:") else {}
            reference = controls.choice(
                "Against", "against", rest | {each: options[each] for each in options if each != text}
            )
        if view != "documents":
            stop_list = controls.choice("Hide stop words", "stop", {"": "none"} | controls.as_options(list(STOP_LISTS)))
            search = controls.text("Search", "search", type="search", width=180)
        with controls.settings():
            if view in ("frequent", "collocations"):
                usual = 3 if view == "collocations" else 1 if n == 1 else 2
                fewest = controls.number("Lowest count to list", "fewest", usual, 1, 10**9)
            if view != "documents":
                own = controls.text_or_file("Your own stop words", "hide")
            tokenizer = choices.tokenizer()

    tokens, click = choices.tokens(tokenizer), choices.word_click(tokenizer)
    if view == "documents":
        show(cached(richness.summary, tokens))
    else:
        hidden = cached(stop_words, tokens, f"{STOP_LISTS.get(stop_list, '')} {own}")
        if own.strip():
            hint("Your own stop words are hidden. They are under Settings.")
        if view == "frequent":
            table = cached(frequencies, tokens, n, min_count=fewest, dispersion=True)
            show(cached(phrases.frequent, tokens, table, n, hidden, search), click)
        elif view == "collocations":
            show(cached(phrases.collocations, tokens, cached(collocations, tokens, fewest), by, hidden, search), click)
        else:
            other = choices.text_series(choices.WHOLE if reference == "rest" else reference, tokenizer)
            pair = cached(against, choices.text_series(text, tokenizer), other, subtract=reference == "rest")
            show(cached(phrases.keywords, pair, hidden, search), click)
