"""The folder or zip in which a service hands over an account. A few of its files hold messages, and the rest do not."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lm.corpus import filenames
from lm.corpus.content import Job
from lm.corpus.unpacking import File


class _Service(NamedTuple):
    """Patterns for the paths, below the export's own folder, of its files with messages and of its other files."""

    name: str
    start: bytes
    messages: str
    others: str
    are_one: bool = False
    """Whether its files of messages refer to each other, and are read end to end."""


_BOXES = "inbox|archived_threads|e2ee_cutover|filtered_threads|message_requests"
_SERVICES = (
    _Service(
        "Twitter (X)",
        rb"window\.YTD\.",
        r"(data/)?(tweets?|note-tweet|community-tweet)(-part\d+)?\.js",
        r"Your archive\.html|assets/.*|(data/)?([\w-]+\.js|README\.txt|\w+_media/.*)",
        are_one=True,
    ),
    _Service(
        "Twitter",
        rb"Grailbird\.data\.",
        r"data/js/tweets/\d{4}_\d\d\.js",
        r"index\.html|tweets\.csv|README\.txt|(css|img|js|lib|data/js)/.*",
        are_one=True,
    ),
    _Service(
        "Telegram",
        rb'<title>Exported Data</title>|"about": "[^"]*Telegram|"type": "\w+",\s*"id": \d+,\s*"messages"',
        r"(chats/chat_\d+/)?messages\d*\.html|result\.json",
        r"export_results\.html|(css|js|images|lists|chats|photos|files|contacts|stickers|stories|profile_pictures"
        r"|video_files|voice_messages|round_video_messages)/.*",
    ),
    _Service(
        "Facebook or Instagram",
        rb'"participants":',
        rf"(your_\w+/)?messages/({_BOXES})/[^/]+/message_\d+\.json",
        r"(your_\w+|messages|media)/.*|.+/([a-z\d_'(),-]+\.json|no-data\.txt)",
    ),
    _Service(
        "Facebook or Instagram",
        rb'"participants":',
        rf"(({_BOXES})/[^/]+/|[^/]+_\w*\d\w*/)?message_\d+\.json",
        rf"(({_BOXES})/)?([^/]+_\w+/)?(photos|videos|gifs|audio|files)/.*",
    ),
    _Service("Messenger", rb'"threadName":', r"[^/]+_\d+\.json", r"media/.*"),
    _Service(
        "Reddit",
        rb"id,permalink,date,ip,subreddit,",
        r"(comments|posts)\.csv",
        r"(\w+_(headers|votes|history|subreddits|information|preferences|posts|comments|identities|number|archive)"
        r"|announcements|birthdate|checkfile|drafts|friends|gold_received|gilded_content|account_gender|ip_logs"
        r"|messages|multireddits|payouts|persona|purchases|statistics|stripe|subscriptions|twitter)\.csv",
    ),
)


def _outermost(file: File) -> str:
    """The folder or archive that it was given in, if any."""
    return file.path[: file.path.find("/") + 1]


def _end_to_end(files: list[File]) -> bytes:
    return b"\n".join(file.load() for file in files)


def _side_by_side(files: list[File], root: str) -> list[File]:
    """Out of their folders, which are named after people or mean nothing, and would become labels."""
    seen, moved = Counter[str](), []
    for file in files:
        seen[stem := filenames.stem(file.path)] += 1
        copy = f" ({seen[stem]})" if seen[stem] > 1 else ""
        moved.append(replace(file, path=f"{root}{stem}{copy}.{filenames.extension(file.path)}"))
    return moved


def _sorted_out(files: list[File], service: _Service, job: Job, done: set[int]) -> list[File]:
    messages, others = re.compile(rf"(?:^|(?<=/))(?:{service.messages})$"), re.compile(service.others)
    exports = defaultdict(list)
    for file in files:
        if id(file) not in done and (found := messages.search(file.path)) and re.search(service.start, file.head):
            exports[file.path[: found.start()]].append(file)
    if not exports:
        return files
    taken, rest = {id(file) for held in exports.values() for file in held}, []
    folders = {_outermost(file) for held in exports.values() for file in held}
    for file in files:
        starts = [0, *(slash.end() for slash in re.finditer("/", file.path))]
        is_other = _outermost(file) in folders and any(
            file.path[:start] in exports and others.fullmatch(file.path, start) for start in starts
        )
        if id(file) not in taken and (id(file) in done or not is_other):
            rest.append(file)
    if left_out := len(files) - len(taken) - len(rest):
        job.notes.append(
            f"Read only the messages or posts of an export from {service.name}, and passed over {left_out:,} of its "
            "files. To read one of those, add it by itself"
        )
    for root, held in exports.items():
        if service.are_one:
            first = max(held, key=lambda file: file.size)
            size, load = sum(file.size for file in held), partial(_end_to_end, held)
            held = [replace(first, path=f"{root}tweets.js", size=size, load=load)]
        held = held if job.options.labels == "folders" else _side_by_side(held, root)
        done.update(map(id, held))
        rest += held
    return sorted(rest, key=lambda file: filenames.natural_order(file.path))


def messages_only(files: list[File], job: Job) -> list[File]:
    """The files, less those that an export holds beside its messages. Whatever else is among them stays."""
    done: set[int] = set()
    if len(files) > 1 and not job.options.keep_layout:
        for service in _SERVICES:
            files = _sorted_out(files, service, job, done)
    return files
