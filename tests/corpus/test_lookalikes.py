"""Tables that resemble an export of social media, or hold more than one does."""

import io
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lm

SAID = ["The river was high today.", "We stayed in and read.", "Nobody came to the door."]


def documents(read, name, content):
    return read({name: content if isinstance(content, str | bytes) else json.dumps(content)}).corpus.documents


def parquet(table):
    pq.write_table(table, file := io.BytesIO())
    return file.getvalue()


def test_a_list_of_messages_gives_what_was_said(read):
    rows = [{"id": f"a{n}", "messages": [{"role": "user", "content": text} for text in SAID[n:]]} for n in (0, 1)]
    for name, content in [("a.json", rows), ("a.parquet", parquet(pa.Table.from_pylist(rows)))]:
        assert documents(read, name, content)["text"].tolist() == ["\n".join(SAID), "\n".join(SAID[1:])]


@pytest.mark.parametrize(
    "headings", ["title,comment_id,body,subreddit", "title,selftext,body,subreddit", "title,selftext,comment,subreddit"]
)
def test_scraped_comments_do_not_repeat_their_post(read, headings):
    rows = "".join(f"What did you do,c0,{text},books\n" for text in SAID)
    assert documents(read, "a.csv", f"{headings}\n{rows}")["text"].tolist() == SAID


def test_a_comment_loses_what_it_quotes(read):
    rows = [{"subreddit": "books", "body": f"&gt; {SAID[0]}\n\n{text}"} for text in SAID[1:]]
    assert documents(read, "a.json", rows)["text"].tolist() == SAID[1:]


@pytest.mark.parametrize(
    "wrap",
    [
        lambda rows: {"type": "ticket", "messages": [{"id": 1, "from": "agent"} | row for row in rows]},
        lambda rows: [{"conversation_id": 7, "author_id": 1} | row for row in rows],
        lambda rows: {
            "participants": ["a"],
            "messages": [
                {"senderName": "a", "timestamp": "2020-01-01", "message": row["text"], "source": "clinic"}
                for row in rows
            ],
        },
    ],
    ids=["ticket", "forum", "chat"],
)
def test_other_records_keep_their_columns(read, wrap):
    found = documents(read, "a.json", wrap([{"text": text, "source": "clinic"} for text in SAID]))
    assert (found["text"].tolist(), set(found["source"])) == (SAID, {"clinic"})


def test_what_was_typed_in_a_chat_stays(read):
    typed = ["You missed the call with the dean and he was cross.", "Use the <div> tag"]
    texts = [*typed, "You missed a call from Ada Finch."]
    messages = [
        {"sender_name": "Bo", "timestamp_ms": 1600000000000 + n, "content": text} for n, text in enumerate(texts)
    ]
    assert documents(read, "a.json", {"participants": [], "messages": messages})["text"].tolist() == typed


def test_names_of_classes_and_months_in_parquet(read):
    months = pd.period_range("2020-01", periods=3, freq="M")
    table = pa.Table.from_pandas(pd.DataFrame({"text": SAID, "label": [1, 0, -1], "month": months}))
    about = {"info": {"features": {"label": {"_type": "ClassLabel", "names": ["neg", "pos"]}}}}
    found = documents(read, "a.parquet", parquet(table.replace_schema_metadata({"huggingface": json.dumps(about)})))
    assert found["label"].fillna("").tolist() == ["pos", "neg", ""]
    assert found["month"].dt.strftime("%Y-%m").tolist() == ["2020-01", "2020-02", "2020-03"]


def test_a_pointer_to_a_file_is_no_text(read):
    with pytest.raises(lm.InputError, match="not downloaded"):
        read({"a.parquet": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"})


def test_a_field_that_was_added_to_whole_tweets_is_kept(read):
    own = dict.fromkeys([f"{each}_count" for each in "abcdefghijklmn"], 0) | {"id_str": "1", "filter_level": "low"}
    found = documents(read, "a.json", [own | {"text": text, "hate": n % 2} for n, text in enumerate(SAID)])
    assert (found["hate"].tolist(), "filter_level" in found) == ([0, 1, 0], False)
