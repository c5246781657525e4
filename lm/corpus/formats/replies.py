"""The sender's own words in an e-mail, without what it quotes or forwards and without its signature.

Quotations are told by their form where they have one. Words are needed only for headings, and to be sure of a line such
as "On Monday, Ada wrote:". In doubt, text is kept.
"""

import re
from typing import NamedTuple

from lm import progress

SIGNATURE_MARK = "\ufdd0"
"""A line that stands for a signature. It is a code that Unicode keeps for such use."""

_HEADING_WORDS = {
    "from": "from,von,de,da,van,från,fra,od,от,от кого,від,lähettäjä,kimden,feladó,από,发件人,寄件者,差出人,보낸 사람",
    "sent": "sent,gesendet,envoyé,enviado,enviado el,enviada em,enviada,inviato,verzonden,skickat,sendt,wysłano,"
    "odesláno,отправлено,надіслано,lähetetty,gönderildi,küldve,发送时间,寄件日期,送信日時,보낸 날짜",
    "date": "date,datum,fecha,data,dato,дата,tarih,日期,日付,날짜",
    "subject": "subject,betreff,objet,sujet,asunto,assunto,oggetto,onderwerp,ämne,emne,temat,předmět,тема,aihe,konu,"
    "tárgy,θέμα,主题,主旨,件名,제목",
    "to": "to,an,à,pour,para,a,aan,till,til,do,komu,кому,vastaanottaja,kime,címzett,προς,收件人,收件者,宛先,받는 사람",
    "other": "cc,bcc,kopie,kopie (cc),copie à,reply-to,attachments,anlagen,pièces jointes,datos adjuntos,anexos,"
    "allegati,bijlagen,importance,wichtigkeit,categories,follow up flag,flag status,newsgroups,organization,lines",
}
HEADINGS = {word: meaning for meaning, words in _HEADING_WORDS.items() for word in words.split(",")}
_HEADING = re.compile(r"\s{0,8}\*?([^:：*]{1,30}?)\s?[:：]\*?(.*)")
_MOST_HEADING_LINES = 40
_ANNOUNCEMENT = re.compile(
    r"(?i)(?:original|reply) (?:message|appointment)|forwarded (?:message|by)|ursprüngliche nachricht"
    r"|original-nachricht|oprindelig meddelelse|opprinnelig melding|wiadomość oryginalna"
    r"|weitergeleitete|message (?:d['’]origine|transféré|original|réexpédié)"
    r"|mensa[jg]em? (?:original|reenviad|encaminhad)"
    r"|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|doorgestuurd) bericht|(?:исходное|пересылаемое) сообщение"
    r"|(?:ursprungligt|vidarebefordrat) meddelande|原始邮件|转发的?邮件|元のメッセージ"
)
_WROTE = re.compile(
    r"(?i)\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|geschreven|skrev|kirjoitti|pisze|napisał"
    r"|napsal|írta|scris|escriure|yazdı|έγραψε|menulis|пишет|писал|написа[лв]|كتب|כתב)"
    r"|写道|寫道|書きました|のメール|작성"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
_CLOCK = re.compile(r"\d[:h]\d\d")
_ADDRESS = re.compile(r"\w@\w")
_RULE = re.compile(r"[\s_=*-]*")
_DEVICE = re.compile(
    r"(?i)(?:sent (?:from|with|via)|get outlook|von meinem|gesendet (?:von|mit)|envoyé (?:de|depuis|à partir)"
    r"|enviado d|inviato da|(?:verstuurd|verzonden) van|skickat från|sendt fra|wysłane z|отправлено [си]"
    r"|发自|iphone(?=から))"
    r"(?=.{0,40}?(?:iphone|ipad|android|ios\b|samsung|galaxy|blackberry|outlook|mail\b|phone|mobile|から送信))"
    r"[^?]{0,60}"
)
_CLOSING = re.compile(
    r"(?i)(?:(?:with )?(?:best|kind|warm|kindest) (?:regards|wishes)|regards|best|all the best|(?:many )?thanks"
    r"|thank you|cheers|(?:yours )?(?:sincerely|faithfully)|(?:mit )?\w+ grü(?:ß|ss)en?|(?:bien )?cordialement"
    r"|bien à vous|(?:cordiali|distinti) saluti"
    r"|(?:un |cordiales )?saludos?(?: cordiales)?|atentamente|atenciosamente|cumprimentos"
    r"|met vriendelijke groet(?:en)?|(?:med )?vänliga hälsningar|med v[ea]nn?lig hilsen|pozdrawiam|с уважением)[,.!]?"
)
_CONTACT = re.compile(r"\w@\w|www\.|https?://|\d(?:[ ()./-]{0,2}\d){8}")
_SECRET = re.compile(r"(?i)confiden[tcz]|privileged|vertraulich|riservat|vertrouwelijk")
_WRONG_READER = re.compile(
    r"(?i)intended (?:recipient|solely|only)|received .{0,30}in error|irrtümlich|richtige adressat|par erreur|por error"
    r"|per errore|por engano|geadresseerde"
)
_LIST_FOOTER = re.compile(r"(?i).{0,60} mailing list(?: -- .*)?|you received this message because you are subscribed.*")
_MOST_SIGNATURE_LINES = 15
_QUOTES_NOTE = "Left out quoted and forwarded messages, and the lines that introduce them"
_SIGNATURE_NOTE = "Left out signatures and legal notices"


class Headings(NamedTuple):
    """The lines From, To, Subject and so on above a message, by their meanings."""

    start: int
    end: int
    values: dict[str, str]


def _heading(line: str) -> tuple[str | None, str]:
    found = _HEADING.match(line)
    return (HEADINGS.get(found[1].casefold()), found[2].strip()) if found else (None, "")


def headings_at(lines: list[str], start: int) -> Headings | None:
    """The headings that start at this line. From, To and Date alone may describe a journey."""
    if not _heading(lines[start])[0]:
        return None
    values: dict[str, str] = {}
    last, end = "", start
    for number, line in enumerate(lines[start : start + _MOST_HEADING_LINES], start):
        if not line.strip():
            continue
        meaning, value = _heading(line)
        if meaning and (meaning not in values or meaning == "other"):
            values[last := meaning] = value
        elif meaning or number > end or (values[last] and not _runs_on(lines, number, last)):
            break
        elif not values[last]:  # Thunderbird puts each value on a line of its own
            values[last] = line.strip()
        end = number + 1
    has_address = "@" in values.get("from", "")
    is_sent = "subject" in values or "sent" in values or (has_address and len(values) > 2)
    return Headings(start, end, values) if "from" in values and is_sent and len(values) + has_address > 2 else None


def _runs_on(lines: list[str], number: int, meaning: str) -> bool:
    """Whether a line is an unknown heading, or the rest of a long one."""
    line, following = lines[number], "".join(lines[number + 1 : number + 2])
    is_recipients = meaning in ("to", "other") and ("@" in line or ";" in line)
    return bool(is_recipients or re.match(r"[A-Z][\w-]{0,40}: |\s", line) or _heading(following)[0])


def announces_quote(line: str) -> bool:
    """Such as -----Original Message----- and Begin forwarded message:"""
    line = line.strip()
    is_set_off = line.startswith("--") or (line.endswith(":") and len(line.split()) <= 5)
    return is_set_off and bool(_ANNOUNCEMENT.search(line))


def _attribution_length(lines: list[str], sure: bool) -> int:
    """How many of the last lines say who wrote what follows. If no quotation mark follows, it must be `sure`."""
    if not lines or len(last := lines[-1].strip()) > 300:
        return 0
    if not (last.endswith((":", "：")) or (not sure and last.endswith(">") and _YEAR.match(last))):
        return 0
    for count in range(1, min(len(lines), 3) + 1):
        if not lines[-count].strip() or len(text := " ".join(lines[-count:])) > 400:
            break
        has_year, is_exact = _YEAR.search(text), _CLOCK.search(text) or _ADDRESS.search(text)
        has_verb, has_address = _WROTE.search(text), _ADDRESS.search(text)
        opening = lines[-count].strip()
        is_wrapped = len(opening) > 35 and opening[-1] not in ".!?" and (_WROTE.search(last) or _ADDRESS.search(last))
        is_whole = has_year and is_exact and (count == 1 or is_wrapped)
        if is_whole and ((has_verb and (has_address or "," in text)) if sure else (has_verb or has_address)):
            return count
    words = last.split()
    is_short = len(words) <= 4 or ((_ADDRESS.search(last) or _YEAR.search(last)) and len(words) <= 16)
    return int(bool(not sure and is_short and _WROTE.search(last)))


def _trim(lines: list[str]) -> None:
    while lines and _RULE.fullmatch(lines[-1]):
        lines.pop()


def _is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">") and not re.match(r"\s*>(?:=?\d|[_.]<|:[()]|From [a-z])", line)


def _without_quotes(lines: list[str]) -> list[str]:
    kept: list[str] = []
    in_quote = False
    for number, line in enumerate(progress.tiny_steps(lines)):
        # A wrapped line may start with the bracket that closes an address.
        closes_address = kept and re.search(r"<[^<>\s]+@[^<>\s]+$", kept[-1][-200:]) and line.rstrip().endswith(":")
        if _is_quoted(line) and not closes_address:
            if not in_quote:
                _trim(kept)
                del kept[len(kept) - _attribution_length(kept[-3:], sure=False) :]
                kept.append("")
            in_quote = True
            continue
        in_quote = in_quote and not line.strip()
        is_next_quoted = any(map(_is_quoted, lines[number + 1 : number + 4]))
        if announces_quote(line) and is_next_quoted:
            continue
        if announces_quote(line) or headings_at(lines, number):
            if kept and kept[-1].startswith("---"):
                kept.pop()
            break
        kept.append(line)
        if not is_next_quoted and (count := _attribution_length(kept[-3:], sure=True)):
            del kept[-count:]
            break
    else:
        return kept
    _trim(kept)
    return kept


def _is_sentence(line: str) -> bool:
    words = line.split()
    return len(words) > 14 or (len(words) > 3 and line.endswith((".", "?", "!")) and words[-1][0].islower())


def _signature_start(lines: list[str], sender: str) -> int:
    """After the line "-- ". Without one, a name that is followed by ways to get in touch and by no more sentences."""
    filled = [(number, line.strip()) for number, line in enumerate(lines) if line.strip()]
    name = set(re.findall(r"\w{2,}", sender.casefold()))
    for place in range(max(len(filled) - 2 * _MOST_SIGNATURE_LINES, 1), len(filled)):
        (number, line), rest = filled[place], [line for _, line in filled[place + 1 :]]
        if lines[number] in ("-- ", "--\xa0") or (
            _LIST_FOOTER.fullmatch(line) and _RULE.fullmatch(filled[place - 1][1])
        ):
            return number
        if len(rest) > _MOST_SIGNATURE_LINES or any(map(_is_sentence, rest)):
            continue
        words = re.findall(r"\w{2,}", line[:100].casefold())
        is_name = len(name) > 1 and name <= set(words) and len(words) <= len(name) + 2
        follows_closing = place > 1 and _CLOSING.fullmatch(filled[place - 1][1]) and len(words) <= 4
        if line == "--" or ((is_name or follows_closing) and any(map(_CONTACT.search, rest))):
            return number
    return len(lines)


def _without_signature(text: str, sender: str) -> str:
    text = re.sub(r"\A-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)?", "", text.strip("\n"))
    paragraphs = re.split(r"-----BEGIN PGP (?:SIGNATURE|MESSAGE)-----", text)[0].rstrip().split("\n\n")
    while len(paragraphs) > 1 and _SECRET.search(paragraphs[-1]) and _WRONG_READER.search(paragraphs[-1]):
        paragraphs.pop()
    lines = [line for line in "\n\n".join(paragraphs).split("\n") if not _DEVICE.fullmatch(line.strip())]
    lines = [line.replace(SIGNATURE_MARK, "") for line in lines[: _signature_start(lines, sender)]]
    _trim(lines)
    return "\n".join(lines)


def _differ(one: str, other: str) -> bool:
    return one.strip("_=*- \n").split() != other.strip("_=*- \n").split()


def own_words(text: str, sender: str) -> tuple[str, list[str]]:
    """The text, and a note for each kind of thing that was left out."""
    unquoted = "\n".join(_without_quotes(text.split("\n")))
    unsigned = _without_signature(unquoted, sender)
    steps = {_QUOTES_NOTE: (text, unquoted), _SIGNATURE_NOTE: (unquoted, unsigned)}
    return re.sub(r"\n{3,}", "\n\n", unsigned).strip(), [note for note, pair in steps.items() if _differ(*pair)]
