"""The exports of Messenger, Instagram, Telegram, Twitter and Reddit."""

import json
from pathlib import Path

import pandas as pd
import pytest

import lm

AWKWARD = Path(__file__).with_name("awkward")
NOON = 1_700_049_600  # on 15 November 2023
DATE = pd.Timestamp("2023-11-15 12:00")


def rows(reading, *columns):
    return reading.corpus.documents[list(columns)].astype(object).fillna("").to_numpy().tolist()


def texts(reading):
    return reading.corpus.documents["text"].tolist()


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def test_the_awkward_files():
    found = {name: lm.read(AWKWARD / name) for name in ("messenger.json", "telegram.json", "tweets.js", "reddit.jsonl")}
    messenger, telegram, tweets, reddit = (corpus.documents["text"].tolist() for corpus in found.values())
    assert messenger == ["Le café est déjà fermé", "I don’t mind the walk", "Grüße aus Köln"]
    assert telegram[1] == "Bring warm boots and a lamp"
    assert (len(tweets), tweets[5]) == (6, "Quiet floors are never quiet")
    assert (len(reddit), reddit[2]) == (3, "More desks near the windows would help")
    assert [corpus.labels for corpus in found.values()] == [[], [], [], ["books", "tea"]]


def garbled(text):
    return text.encode().decode("latin-1")


def meta_chat(*messages, sender="Zoë Hart"):
    listed = [
        {"sender_name": garbled(sender), "timestamp_ms": (NOON + 60 * n) * 1000, "content": garbled(text), **more}
        for n, (text, more) in enumerate(messages)
    ]
    return json.dumps({"participants": [{"name": garbled(sender)}], "messages": listed[::-1], "title": garbled(sender)})


def test_messenger(read):
    notices = [
        ("Zoë sent an attachment.", {}),
        ("Zoë wysłała załącznik.", {"share": {"link": "https://example.org"}}),
        ("Reacted ❤️ to your message ", {}),
        ("Zoë reacted 😂 to your message", {}),
        ("A aimé un message", {}),
        ("You named the group Tea.", {}),
        ("Zoë Hart hat die Gruppe verlassen.", {}),
        ("Ты пропустил звонок", {"call_duration": 0}),
        ("gone", {"is_unsent": True}),
        ("", {"photos": [{"uri": "a.jpg"}]}),
    ]
    said = ["Привет 👋", "Zoë is my name.", "You sent a photo of a cat.", "I liked a message", "Bo left the group."]
    chat = meta_chat(*((text, {}) for text in said), *notices, ("Look at this. (edited)", {"photos": [{}]}))
    reading = read({"message_1.json": chat})
    assert texts(reading) == [*said, "Look at this."]
    assert rows(reading, "name", "label", "sender", "date")[0] == ["message_1 1", "", "Zoë Hart", DATE]
    assert any("Left out 10 of 16 messages" in note for note in reading.notes)


def test_messengers_encrypted_chats(read):
    message = {"senderName": "Zoë", "text": "déjà vu", "timestamp": NOON * 1000, "type": "text", "isUnsent": False}
    chat = {"participants": ["Zoë"], "threadName": "Zoë_3", "messages": [message, message | {"isUnsent": True}]}
    assert rows(read({"a.json": json.dumps(chat)}), "text", "sender", "date", "chat") == [
        ["déjà vu", "Zoë", DATE, "Zoë"]
    ]


def test_a_whole_download_from_meta(read, zipped):
    inbox = "your_instagram_activity/messages/inbox"
    files = {
        f"{inbox}/zoe_123/message_1.json": meta_chat(("tea at four", {})),
        f"{inbox}/zoe_123/photos/1.jpg": b"\xff\xd8\xff",
        f"{inbox}/bo_456/message_1.json": meta_chat(("bring a lamp", {}), sender="Bo"),
        "ads_information/ads_viewed.json": '[{"title": "Buy a boat"}]',
    }
    reading = read({"download.zip": zipped(files)})
    assert rows(reading, "text", "label", "chat") == [["tea at four", "", "Zoë Hart"], ["bring a lamp", "", "Bo"]][::-1]
    assert reading.corpus.skipped.empty
    assert "passed over 2 of its files" in reading.notes[0]
    assert read({"download.zip": zipped(files)}, labels="folders").corpus.labels == ["bo_456", "zoe_123"]
    assert "Buy a boat" in texts(read({"download.zip": zipped(files)}, keep_layout=True))


def test_ones_own_folders_are_still_labels(read):
    files = {f"chats/{label}/message_1.json": meta_chat(("tea at four", {})) for label in ("home", "work")}
    assert read(files).corpus.labels == ["home", "work"]


def test_metas_web_pages_get_a_caution(read):
    page = '<html><div class="pam _3-95 _2ph- _a6-g uiBoxWhite noborder"><div>Bo</div><div>tea</div></div></html>'
    assert "JSON" in read({"message_1.html": page}).cautions[0]


TELEGRAM = [
    {"id": 1, "type": "service", "date": "2023-11-15T11:00:00", "actor": "Ада", "action": "pin_message", "text": ""},
    {"id": 2, "type": "message", "date": "2023-11-15T12:00:00", "from": "Ада", "text": ["Ч", {"text": "ай"}, " готов"]},
    {"id": 3, "type": "message", "date": "2023-11-15T12:00:00", "from": None, "photo": "(File not…)", "text": ""},
    {"id": 4, "type": "message", "date": "2023-11-15T12:00:00", "from": "Bo", "forwarded_from": "News", "text": "Rain"},
]


def test_a_whole_telegram_account(read):
    chat = {"name": "Club", "type": "private_group", "id": 1, "messages": TELEGRAM}
    account = {
        "about": "Here is the data you requested.",
        "contacts": {"list": [{"first_name": "Ada", "phone_number": "0123"}]},
        "chats": {"list": [{"type": "saved_messages", "id": 2, "messages": []}, chat]},
        "left_chats": {"list": [chat | {"name": "Old", "messages": TELEGRAM[:2]}]},
    }
    assert rows(read({"result.json": json.dumps(account)}), "text", "sender", "date", "chat", "forwarded from") == [
        ["Чай готов", "Ада", DATE, "Club", ""],
        ["Rain", "Bo", DATE, "Club", "News"],
        ["Чай готов", "Ада", DATE, "Old", ""],
    ]


WHEN = '<div class="pull_right date details" title="02.03.2023 12:00:00 UTC+03:00">12:00</div>'
PAGE = f"""<!DOCTYPE html><html><head><meta charset="utf-8"/><title>Exported Data</title></head><body>
<div class="page_wrap"><div class="page_header"><div class="content"><div class="text bold">
Club
</div></div></div><div class="page_body chat_page">
<div class="history"><a class="pagination block_link" href="messages.html">Previous messages</a>
<div class="message service" id="message-1"><div class="body details">2 March 2023</div></div>
<div class="message service" id="message1"><div class="body details">Ада invited Bo</div></div>
<div class="message default clearfix" id="message2"><div class="pull_left userpic_wrap">А</div><div class="body">{WHEN}
<div class="from_name">
Ада <span class="details">via @bot</span></div><div class="reply_to details">In reply to <a>this message</a></div>
<div class="text">
Ч<strong>ай</strong> готов<br>идите
</div><span class="reactions">2</span></div></div>
<div class="message default clearfix joined" id="message3"><div class="body">{WHEN}
<div class="media_wrap"><div class="body"><div class="title bold">Photo</div>Not included</div></div></div></div>
<div class="message default clearfix joined" id="message4"><div class="body">{WHEN}
<div class="pull_left forwarded userpic_wrap">N</div><div class="forwarded body">
<div class="from_name">News<span class="date details" title="01.01.2020 01:00:00"> 01.01.2020</span></div>
<div class="text">Rain</div></div></div></div>
</div></div></div></body></html>"""


def test_telegrams_pages(read):
    files = {"messages.html": PAGE, "messages2.html": PAGE, "js/script.js": "go()", "files/menu.txt": "soup"}
    reading = read({f"ChatExport/{path}": content for path, content in files.items()})
    day = pd.Timestamp("2023-03-02 12:00")
    page = [["Чай готов\nидите", "Ада", day, "Club", ""], ["Rain", "Ада", day, "Club", "News"]]
    assert rows(reading, "text", "sender", "date", "chat", "forwarded from") == page * 2
    assert reading.corpus.skipped.empty
    assert "invited" in texts(read({"messages.html": PAGE}, keep_layout=True))[0]


def script(name, records, part=0):
    return f"window.YTD.{name}.part{part} = {json.dumps(records, indent=2)}"


def tweet(text, **more):
    return {"id_str": "1724759201234567890", "created_at": "Wed Nov 15 12:00:00 +0000 2023", "full_text": text, **more}


LONG_POST = "Tea & toast are served in the reading room every day, and nobody minds the crumbs"
ARCHIVE = {
    "Your archive.html": "<html><p>Your archive needs JavaScript</p></html>",
    "assets/js/main.js": "function main() {}",
    "data/README.txt": "This archive consists of files",
    "data/account.js": script("account", [{"account": {"email": "a@example.org"}}]),
    "data/like.js": script("like", [{"like": {"tweetId": "5", "fullText": "Words of others"}}]),
    "data/community-tweet.js": script("community_tweet", []),
    "data/direct-messages.js": script(
        "direct_messages", [{"dmConversation": {"messages": [{"messageCreate": {"text": "a secret"}}, {"join": {}}]}}]
    ),
    "data/note-tweet.js": script(
        "note_tweet", [{"noteTweet": {"createdAt": "2023-11-15T12:00:00.000Z", "core": {"text": LONG_POST}}}]
    ),
    "data/tweets.js": script(
        "tweets", [{"tweet": tweet("@bo Tea &amp; toast are served in the reading… https://t.co/a", source="<a>")}]
    ),
    "data/tweets-part1.js": script(
        "tweets", [{"tweet": tweet(text)} for text in ("RT @bo: Rain again", "https://t.co/b", "Fish &amp; chips…")], 1
    ),
    "data/tweets_media/1.jpg": b"\xff\xd8\xff",
}


def test_a_twitter_archive_as_a_zip_or_a_folder(read, zipped, tmp_path):
    for path, content in ARCHIVE.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    for corpus in read({"twitter.zip": zipped(ARCHIVE)}).corpus, lm.read(tmp_path), lm.read(tmp_path / "data"):
        assert corpus.documents["text"].tolist() == [LONG_POST, "Rain again", "Fish & chips…"]
        assert corpus.documents["retweet of"].fillna("").tolist() == ["", "bo", ""]
        assert corpus.documents["date"].tolist() == [DATE] * 3
        assert (corpus.labels, len(corpus.skipped)) == ([], 0)


def test_other_files_beside_an_archives_are_read(read):
    files = {"work/data/tweets.js": ARCHIVE["data/tweets.js"], "work/data/diary.txt": "Dear diary", "work/a.txt": "Hi"}
    assert len(read(files).corpus) == 3


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("tweet.js", script("tweet", [tweet("Rain again")]) + ";", "Rain again"),
        ("tweets.json", script("tweets", [{"tweet": tweet("Rain again")}]), "Rain again"),
        ("tweets.json", json.dumps([{"tweet": tweet("Rain again")}]), "Rain again"),
        ("2015_01.js", 'Grailbird.data.tweets_2015_01 = \n[{"id_str": "1", "text": "Rain again"}]', "Rain again"),
        ("like.js", ARCHIVE["data/like.js"], "Words of others"),
        ("note-tweet.js", ARCHIVE["data/note-tweet.js"], LONG_POST),
        ("direct-messages.js", ARCHIVE["data/direct-messages.js"], "a secret"),
    ],
    ids=lambda value: value[:18],
)
def test_one_file_of_an_archive(text_of, name, content, text):
    assert text_of(name, content) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('window.tweets = [{"text": "a b"}]', "a program"),
        ("const words = 'window.YTD.tweets.part0 = []';", "a program"),
        (ARCHIVE["data/account.js"], "holds no tweets"),
        (script("tweets", []), "holds no tweets"),
    ],
)
def test_other_scripts_are_refused(read, content, cause):
    with pytest.raises(lm.InputError, match=cause):
        read({"tweets.js": content})


@pytest.mark.parametrize("copies", [1, 200])
def test_tweets_from_the_old_api(read, copies):
    user = {"screen_name": "ada", "description": "A long account of myself, in more words than any tweet"}
    base = {"id_str": "1", "created_at": "Wed Nov 15 12:00:00 +0000 2023", "user": user, "label": "glad"}
    stream = [{"delete": {"status": {"id": 1}}}, *[base | {"text": "Short"}] * copies]
    stream += [
        base | {"text": "Cut sh…", "extended_tweet": {"full_text": "Cut short"}},
        base | {"text": "RT @bo: Rain ag…", "retweeted_status": {"full_text": "Rain again"}},
    ]
    expected = [[text, "ada", DATE, "glad"] for text in ["Short"] * copies + ["Cut short", "Rain again"]]
    for content in lines(stream), json.dumps({"statuses": stream, "search_metadata": {"count": 3}}):
        assert rows(read({"a.json": content}), "text", "sender", "date", "label") == expected


def test_pages_from_the_new_api(read):
    base = {"id": "1", "author_id": "7", "created_at": "2023-11-15T12:00:00.000Z"}
    page = {
        "data": [
            base | {"text": "Cut sh…", "note_tweet": {"text": "Cut short"}},
            base | {"text": "RT @bo: Rain ag…", "referenced_tweets": [{"type": "retweeted", "id": "2"}]},
        ],
        "includes": {"users": [{"id": "7", "username": "ada"}], "tweets": [{"id": "2", "text": "Rain again"}]},
    }
    expected = [["Cut short", "ada", DATE], ["Rain again", "ada", DATE]]
    assert rows(read({"a.jsonl": lines([page, page])}), "text", "sender", "date") == expected * 2


def post(**fields):
    return {"author": "ada", "subreddit": "tea", "created_utc": NOON, "score": 1, **fields}


def test_reddits_posts_by_the_thousand(read):
    posts = [post(title="Tea", selftext="is hot", media_metadata={f"id{n}": {"e": "Image"}}) for n in range(2_100)]
    posts += [
        post(title="A title alone", selftext="[removed]", author="[deleted]", created_utc=str(NOON)),
        post(title="[deleted by user]", selftext="[deleted]"),
        post(title="[ Removed by Reddit ]", selftext=""),
        post(title="Rules", selftext="I am a bot", author="AutoModerator"),
        post(title="Why", selftext="was it [deleted]?&amp;#x200B;![gif](giphy|abc)", created_utc=NOON + 0.0),
    ]
    assert rows(read({"RS_2023-11": lines(posts)}), "text", "label", "author", "date")[2_099:] == [
        ["Tea\n\nis hot", "tea", "ada", DATE],
        ["A title alone", "tea", "", DATE],
        ["Why\n\nwas it [deleted]?", "tea", "ada", DATE],
    ]


def test_a_reddit_thread_with_its_replies(read):
    def listing(*children):
        return {"kind": "Listing", "data": {"children": children}}

    def comment(body, *replies):
        return {"kind": "t1", "data": post(body=body, parent_id="t3_a", replies=listing(*replies) if replies else "")}

    thread = [
        listing({"kind": "t3", "data": post(title="Tea &amp; toast", selftext="")}),
        listing(comment("[deleted]", comment("One", comment("Two"))), comment("Three"), {"kind": "more", "data": {}}),
    ]
    assert texts(read({"thread.json": json.dumps(thread)})) == ["Tea & toast", "One", "Two", "Three"]


def test_a_personal_export_from_reddit(read, zipped):
    head, start = "id,permalink,date,ip,subreddit,gildings,", "a,https://example.org,2023-11-15 12:00:00 UTC,192.0.2.1,"
    files = {
        "comments.csv": f"{head}link,parent,body,media\n{start}tea,0,x,,Too hot,\n{start}tea,0,x,,[removed],\n",
        "posts.csv": f"{head}title,url,body\n{start}books,0,Emma,/r/books,is long\n",
        "comment_headers.csv": f"{head}link,parent\n{start}tea,0,x,\n",
        "statistics.csv": "statistic,value\nemail address,a@example.org\n",
        "post_votes.csv": "id,permalink,direction\na,https://example.org,up\n",
    }
    reading = read({"export.zip": zipped(files)})
    assert rows(reading, "text", "label", "date") == [["Too hot", "tea", DATE], ["Emma\n\nis long", "books", DATE]]
    assert "192.0.2.1" not in reading.corpus.documents.to_csv()


def test_options_undo_the_cleaning_and_keep_their_meaning(read):
    reddit = {"a.jsonl": (AWKWARD / "reddit.jsonl").read_bytes()}
    assert len(read(reddit, keep_layout=True).corpus) == 5
    assert read(reddit, text_column="body", label_column="author").corpus.labels == ["u0", "u1", "u2"]
    chat = {"a.json": meta_chat(("tea at four", {}), sender="Bo")}
    assert read(chat, label_column="sender").corpus.labels == ["Bo"]
    stored = read(chat, label_column="sender_name")
    assert stored.corpus.labels == ["Bo"]
    assert "as it is stored" in stored.cautions[0]


@pytest.mark.parametrize(
    "content",
    [
        {"messages": [{"role": "user", "content": "[deleted]"}]},
        {"messages": [{"id": 1, "type": "message", "text": "[deleted]"}]},
        {"data": [{"id": 1, "author_id": 2, "text": "[deleted]"}]},
        [{"kind": "Listing", "body": "[deleted]", "score": 1}],
    ],
)
def test_other_records_are_left_as_they_are(read, content):
    reading = read({"a.json": json.dumps(content)})
    assert texts(reading) == ["[deleted]"]
    assert not any("Read as messages" in note for note in reading.notes)
