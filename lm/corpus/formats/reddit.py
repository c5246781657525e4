"""Reddit's comments and posts: from Pushshift and its like, from the API, and from a personal export."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lm.corpus.columns import heading_key
from lm.corpus.content import Job, Table
from lm.corpus.formats.json_values import at
from lm.corpus.formats.social import NOTHING, first_of, if_it_suits, messages_table, other_columns, with_dates

_DATES = ("created_utc", "created", "date")
_KEPT = ("author", "subreddit", "score", "id", "parent_id", "link_id", "num_comments", "link_flair_text", "permalink")
FIELDS = ("body", "selftext", "title", *_DATES, *_KEPT)
# A table with one of these was put together by somebody, and its text is there.
_OWN_TEXTS = {"text", "comment", "comment_body", "comment_text"}
OWN_FIELDS = None  # There are over a hundred, and they keep changing.
_GONE = r"(?i)^\\?\[ ?(deleted|removed)( by (user|reddit|moderator))? ?\\?\]$"
# Pictures, and the space that Reddit's editor puts in an empty paragraph.
_NOT_WORDS = r"!\[(gif|img)\]\([^()\s]*\)|&(amp;)?#x200[Bb];"
# But >! opens a spoiler, and >:( is a face.
_QUOTED = r"(?m)^(?:>|&gt;)(?: |\pL).*\n*"


def is_post(headings: Iterable[str]) -> bool:
    keys = set(map(heading_key, headings))
    is_reddit = "subreddit" in keys or keys >= {"created_utc", "score"}
    return is_reddit and bool(keys & {"body", "selftext"}) and not keys & _OWN_TEXTS


def is_page(value: Any) -> bool:
    """A listing, or the list of two that holds a post and its comments."""
    first = value[0] if isinstance(value, list) and value else value
    return at(first, "kind") in ("Listing", "t1", "t3") and isinstance(at(first, "data"), dict)


def unwrapped(page: Any) -> Iterator[dict[str, Any]]:
    """Each post and comment, followed by the replies to it."""
    waiting = [page]
    while waiting:
        if isinstance(thing := waiting.pop(), list):
            waiting += reversed(thing)
        elif at(thing, "kind") in ("t1", "t3"):
            yield thing["data"]
            waiting.append(at(thing, "data", "replies"))
        elif at(thing, "kind") == "Listing":
            waiting.append(at(thing, "data", "children"))


def _unless_gone(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.if_else(pc.match_substring_regex(column, _GONE), NOTHING, column)


def messages(cells: pa.Table, job: Job) -> Table:
    """A post's text is its title and whatever is left of its body. Comments keep the heading “body”."""
    keys = {heading: key for heading in cells.column_names if (key := heading_key(heading)) in (*FIELDS, "ip")}
    marks, cells = cells.schema.metadata, cells.rename_columns(keys)
    text, title = (_unless_gone(first_of(cells, *each)) for each in (("body", "selftext"), ("title",)))
    # Beside a comment, a title is that of the post above it.
    is_comment = first_of(cells, "parent_id", "link_id", "parent", "link", "comment_id").is_valid()
    if "selftext" in cells.column_names:
        is_comment = pc.or_(is_comment, first_of(cells, "body").is_valid())
    has_titles = pc.any(pc.and_(title.is_valid(), pc.invert(is_comment))).as_py()
    if has_titles:
        job.notes.append("Counted each post's title as the start of its text")
        both = pc.binary_join_element_wise(title, text, pa.scalar("\n\n", pa.large_string()))
        text = pc.if_else(is_comment, text, pc.coalesce(both, title, text))
    if pc.any(pc.match_substring_regex(text, _NOT_WORDS)).as_py():
        text = pc.replace_substring_regex(text, _NOT_WORDS, "")
    if not job.options.keep_quotes and pc.any(pc.match_substring_regex(text, _QUOTED)).as_py():
        job.notes.append("Left out the lines that quote another comment")
        text = pc.replace_substring_regex(text, _QUOTED, "")
    author = _unless_gone(first_of(cells, "author"))
    columns = {
        "text" if has_titles else "body": pc.if_else(pc.equal(author, "AutoModerator").fill_null(False), NOTHING, text),
        "author": author,
        "date": with_dates(first_of(cells, *_DATES), job),
    }
    columns |= {heading: first_of(cells, heading) for heading in _KEPT if heading not in columns}
    # A personal export gives the address of the writer's computer.
    others = other_columns(cells, {*FIELDS, "ip"} - (set() if has_titles else {"title"}))
    table = messages_table(columns | others, "Reddit", job, "subreddit")
    return replace(table, cells=table.cells.replace_schema_metadata(marks))


def as_posts(table: Table, job: Job) -> Table:
    """Any table, made into messages if it has Reddit's headings."""
    if table.roles.text or not len(table.cells) or not is_post(table.cells.column_names):
        return table
    found = if_it_suits(lambda job: messages(table.cells, job), job)
    return replace(found, title=table.title) if found else table
