"""CHAT, the transcripts of CHILDES and TalkBank: the words of the main tiers, without their codes."""

import re

from lm import progress
from lm.corpus.content import Job, Text
from lm.corpus.formats.running_text import running_text
from lm.corpus.formats.talk import talk_of

_HEADER = re.compile(r"^(?:@(?:UTF8|Begin|Participants:|Languages:)|%[a-z]{3,4}:\s)", re.M)
# A tier goes on through the lines that begin with white space.
_MAIN_TIER = re.compile(r"^\*([\w+'-]{1,20}):(.*(?:\n[ \t].*)*)", re.M)
# Links to the recording, [comments and codes], (..) pauses and stuttered ↫s-s↫ sounds.
_CODES = re.compile(r"\x15[^\x15]*\x15|•[\d_]+•|\[[^\[\]]*\]|\([\d:.]+\)")
# &=laughs, &-um and &+fr, 0is (left unsaid), speech that was not made out, and +" or ++ before an utterance.
_NO_WORD = re.compile(r"[&+].*|0\D*|(?:xxx?|yyy?|www)(?:@.*)?")
# dog@c, (be)cause, ba:nana, rhi^noceros, and the marks of overlap, pitch and pace.
_WITHIN_WORDS = re.compile(r"↫[^↫]*↫|(?<=.)[@$].*|[<>():^ˈˌ⌈⌉⌊⌋↑↓⇗↗→↘⇘≈≋∆∇°◉▔▁☺⁇∙≠‹›∬⁎§]")


def _words(tier: str) -> str:
    tokens = []
    for token in _CODES.sub(" ", tier).split():
        token = token.strip("<>")
        if token.startswith("+") and token[-1] in ".?!":  # +... and +/? end an utterance that broke off
            tokens.append(token[-1])
        elif token in ("‡", "„"):
            tokens.append(",")
        elif not _NO_WORD.fullmatch(token):
            tokens += re.sub("[+_]", " ", _WITHIN_WORDS.sub("", token)).split()
    said = running_text(tokens).lstrip(", ")
    return said if any(map(str.isalnum, said)) else ""


def as_childes(content: Text, job: Job) -> list[Text] | None:
    if not (_HEADER.search(content.text, 0, 2_000) and _MAIN_TIER.search(content.text, 0, 20_000)):
        return None
    job.notes.append("Read as a CHAT transcript, and kept the words without their codes and comments")
    tiers = progress.tiny_steps(_MAIN_TIER.findall(content.text))
    return [talk_of(((speaker, _words(tier)) for speaker, tier in tiers), job)]
