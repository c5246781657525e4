"""Twitter, or X: the scripts of a personal archive, and tweets from versions 1.1 and 2 of its API."""

import datetime
import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lm import progress
from lm.corpus.content import Job, Table
from lm.corpus.formats.fields import only, records_table
from lm.corpus.formats.json_values import at, holds_records
from lm.corpus.formats.social import NOTHING, chat_table, first_of, messages_table, other_columns, wanted_of, with_dates
from lm.errors import InputError

_NAME = r"(?:window\.YTD\.\w+\.part\d+|Grailbird\.data\.tweets_\w+)\s*="
ARCHIVED = re.compile(rf"\s*{_NAME}".encode())
BETWEEN_PARTS = re.compile(rf"[\s;\ufeff]*(?:{_NAME}\s*)?")

_SOURCE = "Twitter (X)"
# Fullest first: the later ones may be cut short.
_TEXTS = ("note_tweet.text", "extended_tweet.full_text", "full_text", "text")
_RETWEETED = tuple(f"retweeted_status.{field}" for field in _TEXTS)
_COLUMNS = {
    "sender": ("user.screen_name", "author.username", "author_id"),
    "date": ("created_at",),
    "language": ("lang",),
    "likes": ("favorite_count", "public_metrics.like_count"),
    "retweets": ("retweet_count", "public_metrics.retweet_count"),
    "reply to": ("in_reply_to_screen_name",),
    "tweet id": ("id_str", "id"),
}
FIELDS = (*_TEXTS, *_RETWEETED, *(field for fields in _COLUMNS.values() for field in fields))
_TECHNICAL = re.compile("source|truncated|favorited|retweeted|possibly_sensitive|in_reply_to_.*")
OWN_FIELDS = re.compile(
    rf"{_TECHNICAL.pattern}|geo|coordinates|place|contributors|is_quote_status|\w+_count|filter_level|timestamp_ms|"
    r"quoted_status\w*|withheld_\w+|possibly_sensitive_\w+|conversation_id\w*|reply_settings|user_id\w*|\w*_?entities"
)
_RETWEET = r"^RT @(?P<name>\w+): "


def is_post(record: dict[str, Any]) -> bool:
    keys = record.keys()
    has_long_ids = "author_id" in keys and len(str(record.get("conversation_id"))) > 9
    is_marked = has_long_ids or keys & {"id_str", "edit_history_tweet_ids", "public_metrics"}
    return bool(is_marked and keys & {"text", "full_text"})


def is_page(value: Any) -> bool:
    """An answer of version 2, or an archive's list without the script around it."""
    if isinstance(value, list):
        return bool(value) and at(value[0], "tweet", "full_text") is not None
    data = at(value, "data")
    first = data[0] if holds_records(data) else data
    is_answer = at(value, "meta", "newest_id") or at(value, "includes", "users")
    return isinstance(first, dict) and "text" in first and bool(is_answer or is_post(first))


def unwrapped(page: Any) -> Iterator[dict[str, Any]]:
    """The tweets, each with the author and the original that the page lists apart."""
    if isinstance(page, list):
        yield from (item["tweet"] for item in page if isinstance(at(item, "tweet"), dict))
        return
    users, tweets = ({each.get("id"): each for each in at(page, "includes", key) or ()} for key in ("users", "tweets"))
    data = at(page, "data") or []
    for tweet in data if isinstance(data, list) else [data]:
        sources = (each.get("id") for each in tweet.get("referenced_tweets") or () if each.get("type") == "retweeted")
        yield {"author": users.get(tweet.get("author_id")), "retweeted_status": tweets.get(next(sources, ""))} | tweet


def messages(cells: pa.Table, job: Job) -> Table:
    text = first_of(cells, *_TEXTS)
    origin = pc.struct_field(pc.extract_regex(text, _RETWEET), "name")
    if retweets := len(origin) - origin.null_count:
        job.notes.append(f"Kept retweets ({retweets:,}), and moved the name after “RT” to the column “retweet of”")
        text = pc.coalesce(first_of(cells, *_RETWEETED), pc.replace_substring_regex(text, _RETWEET, ""))
    # Twitter adds a link to each picture. Alone, it is no text.
    text = pc.if_else(pc.match_substring_regex(text, r"^https?://t\.co/\w+$"), NOTHING, text)
    columns = {"text": text} | {heading: first_of(cells, *fields) for heading, fields in _COLUMNS.items()}
    columns |= {"date": with_dates(columns["date"], job), "retweet of": origin}
    others = other_columns(cells, [*FIELDS, *columns, *filter(_TECHNICAL.fullmatch, cells.column_names)])
    return messages_table(columns | others, _SOURCE, job)


def _opening(text: str) -> str:
    """The same for a long post and for its tweet, which is cut short and may start with the names that it answers."""
    return re.sub(r"@\w+|https?://\S+|\W", "", html.unescape(text))[:20]


def _with_long_posts(tweets: list[dict[str, Any]], notes: list[dict[str, Any]]) -> None:
    """An archive keeps the whole text of a long post apart, and only its time and its opening lead to the tweet."""
    whole: dict[tuple[int, str], str] = {}
    for note in progress.tiny_steps(notes):
        second = int(datetime.datetime.fromisoformat(note["created_at"]).timestamp())
        whole |= {(second + lag, _opening(note["full_text"])): note["full_text"] for lag in (-1, 0, 1)}
    for tweet in progress.tiny_steps(tweets):
        if "…" in (text := tweet.get("full_text", "")) and "created_at" in tweet:
            second = int(datetime.datetime.strptime(tweet["created_at"], "%a %b %d %H:%M:%S %z %Y").timestamp())
            tweet["full_text"] = whole.get((second, _opening(text)), text)


def archived(items: Iterable[Any], job: Job) -> Table:
    """One script of an archive, or its tweets together with their long posts."""
    kinds = defaultdict(list)
    for item in items:
        kind, record = next(iter(item.items())) if len(item) == 1 else ("tweet", item)  # unwrapped before 2020
        kinds[kind].append(record)
    if sent := [at(each, "messageCreate") for chat in kinds["dmConversation"] for each in chat.get("messages", ())]:
        rows = ([at(each, key) for key in ("text", "senderId", "createdAt")] + [None] for each in reversed(sent))
        return chat_table(rows, _SOURCE, job)
    notes = [
        {"full_text": text, "created_at": note["createdAt"]}
        for note in kinds["noteTweet"]
        if (text := at(note, "core", "text")) and "createdAt" in note
    ]
    likes = [{"full_text": at(like, "fullText"), "id": at(like, "tweetId")} for like in kinds["like"]]
    tweets = [tweet for tweet in kinds["tweet"] if tweet.keys() & {"text", "full_text"}]
    if notes:
        _with_long_posts(tweets, notes)
    if not (records := tweets or notes or likes):
        raise InputError("It is a part of a Twitter (X) archive that holds no tweets. Those are in tweets.js.")
    wanted = wanted_of([], FIELDS)
    return messages(records_table(only(wanted, record) for record in progress.steps(records)).cells, job)
