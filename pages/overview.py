"""Where an upload lands: what the corpus holds, its main results in brief, and what to ask next."""

from html import escape

import streamlit as st

from lm.corpus.corpus import Corpus
from lm.corpus.makeup import group_columns
from lm.findings import defaults, description, group_words
from lm.findings.chance import SURE
from lm.findings.charts import label_colours
from lm.findings.finding import Finding
from lm.findings.questions import questions
from lm.findings.wording import counted
from lm.tokens.tokens import Tokens
from lm.ui.panels import labelling, main_results
from lm.ui.state import address, selection, visit
from lm.ui.state.cache import cached
from lm.ui.widgets import choices, controls, display
from lm.ui.widgets.text import attempt, hint, move, paragraph
from lm.words.content import hidden_in

_MOST_SKIPPED = 200


def offer(sentence: str, label: str, name: str, value: str, done: str) -> None:
    """A button that leaves documents out. The one that puts them back stands elsewhere, safe from a second click."""
    if address.read(name) and done:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html(paragraph(done, "quiet"), width="content")
            st.button("Put them back", f"with {name}", type="tertiary", on_click=address.write, args=(name, []))
    elif sentence:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.button(label, f"without {name}", on_click=address.write, args=(name, [value]))
            hint(sentence)


def tidy_up() -> None:
    extra, fewest = cached(description.surplus, tokens), selection.fewest_words()
    no_copies = "Duplicates are left out." if address.read("unique")[:1] == ["yes"] else ""
    no_stubs = f"Documents of under {counted(fewest, 'word')} are left out." if fewest else ""
    if extra.duplicates or extra.short or no_copies or no_stubs:
        with st.container(key="tidy", gap="xxsmall"):
            offer(extra.duplicates, "Leave out duplicates", "unique", "yes", no_copies)
            offer(extra.short, "Leave out very short ones", "shortest", str(extra.fewest_words), no_stubs)


def reading() -> str:
    """The files that were skipped, and the way back to all that the preview said and asked."""
    reference, skipped = visit.current().reference, visit.corpus().skipped
    if reference in visit.SAMPLE_TITLES or reference.startswith(visit.SHARED):
        return ""
    again = move(
        "See or change how the files were read", address.link("library", {"corpus": reference, "view": "again"})
    )
    if not len(skipped):
        return f'<p class="quiet">{again}</p>'
    reasons = [f"{name}: {reason}" for name, reason in skipped.head(_MOST_SKIPPED).itertuples(index=False)]
    return (
        f'<details class="caution"><summary>Not counted: {counted(len(skipped), "skipped file")}</summary>'
        f"{''.join(paragraph(each, 'quiet') for each in reasons)}{again}</details>"
    )


def with_groups() -> tuple[Tokens, address.Settings]:
    """Without labels, the groups of a column or of a few documents, and the settings that give other pages those."""
    corpus = tokens.corpus
    if len(corpus.labels) > 1 or address.read("group"):
        return tokens, {}
    if columns := cached(group_columns, corpus):
        grouped = cached(Corpus.grouped_by, corpus, columns[0], prefix=True)
        return cached(Tokens.within, tokens, grouped), {"group": columns[:1], "step": [selection.EACH]}
    if not corpus.labels and len((grouped := cached(defaults.with_groups, corpus)).labels) > 1:
        return cached(Tokens.within, tokens, grouped), {"group": ["name"]}
    return tokens, {}


def word_rows(finding: Finding) -> str:
    """A line for each group, whose words are links."""
    colours, rows = label_colours(grouped.corpus.all_labels), []
    for label, own in finding.table.groupby("Group", sort=False):
        links = [
            move(word, click.link(word), "sure" if evidence == SURE else "leaning")
            for word, evidence in zip(own["Word"], own["Evidence"], strict=True)
            if click and click.link
        ]
        name = f'<dt style="border-color: {colours[label]}"><bdi>{escape(label)}</bdi></dt>'
        rows.append(f"{name}<dd>{' '.join(links)}</dd>")
    is_sure = finding.table["Evidence"] == SURE
    key = "Words that are not bold may be chance. " if is_sure.any() and not is_sure.all() else ""
    return (
        f'<dl class="groups">{"".join(rows)}</dl>{paragraph(f"{key}Click a word to read it.", "quiet")}' if rows else ""
    )


def group_everywhere() -> None:
    for name, values in grouping.items():
        address.write(name, values)


def marks() -> None:
    groups = len(cached(group_words.sizes_of_groups, grouped))
    place, most = st.container(), group_words.FEW_GROUPS
    if groups > most:
        label = f"All {groups} groups" if groups <= group_words.MOST_GROUPS else "More groups"
        most = group_words.MOST_GROUPS if controls.switch(label, "all") else most
    with place:
        if grouping:
            [column] = grouping["group"]
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                hint("Each document is a group here." if column == "name" else f"The groups here are by “{column}”.")
                st.button("Use on every page", type="tertiary", on_click=group_everywhere)
        finding = cached(group_words.group_words, grouped, hidden, most)
        display.brief(finding, body=word_rows(finding))


tokens, click = selection.tokens(), choices.word_click()
words = choices.text_series(choices.WHOLE)
display.brief(cached(description.description, tokens, words), body=reading(), leads=True)
if not words.is_list:
    tidy_up()

hidden = cached(hidden_in, tokens, "".join(address.read("hide")))
grouped, grouping = (tokens, {}) if words.is_list else with_groups()
left, right = st.columns(2, gap="medium")
with left, attempt():
    place = st.container()
    as_cloud = controls.switch("As a word cloud", "cloud")
    with place:
        display.brief(cached(description.content_words, tokens, words, hidden, as_cloud), click)
    if hidden.has_own:
        hint("Your own stop words are hidden too. They are under Settings in Words and phrases.")
if not words.is_list:
    with right, attempt():
        marks()

if labelling.are_needed():
    labelling.offer()

main_results.show(words, grouped, grouping)

asked = [
    move(each.text, address.link(each.page, address.with_selection(grouping | each.settings)))
    for each in cached(questions, grouped, words, hidden)
]
st.html(f'<h2 class="question">Worth asking next</h2><ol class="asked"><li>{"</li><li>".join(asked)}</li></ol>')
