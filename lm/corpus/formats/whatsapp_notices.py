"""What WhatsApp writes under a sender's name, though nobody said it.

Most of it is told by its form, in any language. An iPhone puts a left-to-right mark before its own words, and Android
puts most of its own in angle brackets. The rest can only be listed.
"""

import re

from lm.corpus.filenames import tidy

MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
NO_MARKS = dict.fromkeys(map(ord, MARKS))
_OWN = "\u200e"

_DELETED = """
this message was deleted|you deleted this message|(this )?message (was )?deleted by admin.*
diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|ce message a été supprimé|vous avez supprimé ce message
se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje|has eliminado este mensaje
(esta )?mensagem (foi )?(apagada|eliminada)|(você )?(apagou|eliminou) esta mensagem
questo messaggio è stato eliminato|hai eliminato questo messaggio
dit bericht is verwijderd|(je|u) hebt dit bericht verwijderd
(det här|detta) meddelandet? (har )?radera(des|ts)|du (har )?radera(de|t) (det här|detta) meddelandet?
denne (besked|meldingen) (blev|ble|er) slettet|du (har )?slette(t|de) denne (besked|meldingen)
tämä viesti (on )?poistett(u|iin)|poistit tämän viestin
(ta )?wiadomość została usunięta|(usunąłeś|usunęłaś|usunięto)\\S* tę wiadomość|tato zpráva byla (odstraněna|smazána)
acest mesaj a fost șters|ai șters acest mesaj|ezt az üzenetet törölték|törölted ezt az üzenetet
aquest missatge s['’]ha (suprimit|eliminat)|s['’]ha suprimit aquest missatge|has suprimit aquest missatge
(данное|это) сообщение (было )?удалено|вы удалили (данное|это) сообщение
це повідомлення (було )?видалено|ви видалили це повідомлення|αυτό το μήνυμα διαγράφηκε|διαγράψατε αυτό το μήνυμα
bu mesaj silindi|bu mesajı sildiniz|pesan ini (telah )?dihapus|anda (telah )?menghapus pesan ini
mesej ini telah dipadam|tin nhắn này đã bị x(óa|oá)|ข้อความนี้ถูกลบแล้ว|ujumbe huu umefutwa
تم حذف هذه الرسالة|(لقد |أنت )?حذفت هذه الرسالة|این پیام حذف شد(ه است)?
(הודעה זו|ההודעה הזו) נמחקה|מחקת (את )?ה?הודעה ה?זו
यह (मैसेज|संदेश) (डिलीट कर|हटा|मिटा) दिया गया( है| था)?|आपने यह (मैसेज|संदेश) (डिलीट कर|हटा|मिटा) दिया( है)?
(此|这条|這則)[消信訊][息]已被?[删刪]除|[你您]已?[删刪]除了?(此|这条|這則)[消信訊]息
このメッセージは削除されました|このメッセージを削除しました|삭제된 메시지입니다|이 메시지(는|가|를) 삭제(되었|했)습니다
"""
_OTHERS = """
null|waiting for this message(\\. .*)?|warte auf diese nachricht.*|esperando (el|este) mensaje
aguardando (esta )?mensagem
missed (group )?(voice|video) call|verpasster (sprach|video)anruf|appel (vocal|vidéo) manqué
(video)?llamada (de voz )?perdida|(chamada|ligação) de (voz|vídeo) perdida|(video)?chiamata (vocale )?persa
gemiste (spraak|video)-?oproep|пропущенный (аудио|видео)звонок|panggilan (suara|video) tak terjawab
live location shared|live-standort wird geteilt|ubicación en tiempo real compartida
localização em tempo real compartilhada
[^:]{1,30}: ?https://(maps\\.google\\.com/\\?q=|foursquare\\.com/v/)\\S+
"""
# An iPhone's own words, in a file that has lost its marks.
_UNMARKED = """
(.*\\.\\w{2,4} )?(• .{1,20} )?(image|video|video note|audio|sticker|gif|document|contact card) omitted
(bild|video|audio|sticker|gif|dokument|afbeelding) (weggelassen|weggelaten)
(imagen?|imagem|v[ií]deo|vidéo|[aá]udio|sticker|gif|documento?|figurinha) (omitid|ocultad|absent|omis)[aeo]?
(immagine|video|audio|sticker|gif|documento) omess[ao]
messages and calls are end-to-end encrypted\\..*|nachrichten und anrufe sind ende-zu-ende-verschlüsselt\\..*
"""
_NOTICE = re.compile(f"(?:{'|'.join(filter(None, (_DELETED + _OTHERS + _UNMARKED).splitlines()))})[.。।]?", re.I)
_LONGEST_NOTICE = 250
# Several words, or another script, so that <sigh> and <ada@example.org> stay.
_BRACKETED = re.compile(r"(?:^|(?<=\s))<(?![!-~]*>)[^\W\d][^<>@=\n]{1,60}>(?:$|(?=\n))")
_ATTACHED_WORDS = (
    "file attached|Datei angehängt|fichier joint|archivo adjunto|arquivo anexado|ficheiro anexado|file allegato|"
    "bestand bijgevoegd|файл добавлен|dosya ekli|file terlampir|załączony plik|bifogad fil|الملف مرفق|קובץ מצורף"
)
_ATTACHED = re.compile(
    rf"<[^<>:：\n]{{2,30}}[:：] ?(?P<iphone>[^<>\n]{{1,250}}\.\w{{2,5}}) ?>"
    r"|< ?(?P<first>\d{8}-[^<>\n]{1,250}\.\w{2,5}) [^<>\n]{2,30}>"
    rf"|\A(?P<named>[^\n]{{1,250}}) \((?:{_ATTACHED_WORDS})\)"
    r"|\A(?P<numbered>[A-Z]{3}-\d{8}-WA\d+\.?\w{0,5}|[^\n]{1,250}\.vcf) ?[(（][^()\n]{2,30}[)）]"
)
_FILE_NAME = re.compile(r"[^\n]{1,250}\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|zip|epub|od[tsp]|rtf)(?: •[^\n]{0,30})?", re.I)
_POLL = re.compile(r"[^\W\d]{2,15} ?:\n(?=.+\n[^\W\d]{2,15} ?: .+ \(.{0,4}\d+ ?\w+\)$)", re.M)
_POLL_OPTION = re.compile(r"^[^\W\d]{2,15} ?: (.+) \(.{0,4}\d+ ?\w+\)$", re.M)


def _without_own_words(text: str, stamp: str) -> str:
    """An iPhone's notice is the whole message. With media, the stamp is marked too, and a caption may come first."""
    if text.startswith(_OWN):
        return ""
    start = text.find(_OWN, text.rfind("\n") + 1)
    if stamp.startswith(_OWN) and start > 0 and len(text[start:].split()) <= 8:
        return "" if _FILE_NAME.fullmatch(caption := text[:start].strip()) else caption
    return text


def said(message: str, stamp: str, attachments: set[str]) -> str:
    """The sender's own words, if any. The name of a file that came with them is added to `attachments`."""
    message = message.strip()
    text = message if message.isascii() else message.translate(NO_MARKS).strip()
    if "\n" in text and (poll := _POLL.match(text)):
        return _POLL_OPTION.sub(r"\1", text[poll.end() :])
    if ("<" in text or "(" in text or "（" in text) and (attached := _ATTACHED.search(text)):
        attachments.add(tidy(name := attached[attached.lastgroup or 0]))
        text = (text[: attached.start()] + text[attached.end() :]).strip()
        if text in (name, name.rpartition(".")[0]) or _FILE_NAME.fullmatch(text):
            return ""
    elif _OWN in message and "[" in stamp:
        text = _without_own_words(message, stamp).translate(NO_MARKS).strip()
    if "<" in text:
        text = _BRACKETED.sub("", text).strip()
    return "" if len(text) <= _LONGEST_NOTICE and _NOTICE.fullmatch(text) else text
