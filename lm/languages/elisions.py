"""Where an apostrophe stands between two words.

In French, Italian and Catalan a short word loses its vowel before another: l'arbre is l' and arbre. A Catalan pronoun
also loses it after a verb: porta'l is porta and 'l. But aujourd'hui, presqu'île and English don't are one word each.
"""

import re
from dataclasses import dataclass

APOSTROPHES = "'’‘ʼ"
ELIDED_FUNCTION_WORDS = {
    "ca": "d' l' m' n' s' t' 'l 'ls 'm 'n 'ns 's 't",
    "fr": "c' ç' d' j' l' m' n' s' t' qu' jusqu' lorsqu' puisqu' quoiqu'",
    "it": "c' d' l' m' n' s' t' v' ch' gl' un' agl' all' coll' dagl' dall' degl' dell' negl' nell' sugl' sull' quell' "
    "quest' alcun' ciascun' nessun' qualcun' anch' neanch' nemmen' com' cos' dov' quand' quant' qual' senz' tutt' "
    "nient' null' qualcos' qualch' sott' contr' ond' perch' ancor' fors' altr' ess' foss' po' mentr' ogn' tant'",
}
_OTHER_ITALIAN = r"sant|bell|buon|grand|mezz|pover|brav|gentil|terz|quart|quint|quattr|ott|diec|vent|trent|cent|\w+ant"
_VOWELS = "aeiouàáâèéêëìíîïòóôùúûæœ"


@dataclass(frozen=True)
class Elisions:
    """Patterns for an apostrophe with the letters on either side, in lower case. Python and Arrow read them alike."""

    after: str
    """Matches where the apostrophe ends a word."""
    before: str | None = None
    """Matches where it begins one."""


def _heads(code: str) -> str:
    return "|".join(word[:-1] for word in ELIDED_FUNCTION_WORDS[code].split() if word.endswith("'"))


ELISIONS = {
    "ca": Elisions(f"^({_heads('ca')})'", f"[{_VOWELS}]'(l|ls|m|n|ns|s|t)$"),
    "fr": Elisions(f"^({_heads('fr')})'|^presqu'[^iî]|^quelqu'[^u]"),
    "it": Elisions(f"^({_heads('it')})'|^({_OTHER_ITALIAN})'[{_VOWELS}h]"),
}
# For a text in several languages. The vowel that must follow keeps all's, c'mon and d'you whole.
_ANY_LANGUAGE = Elisions(
    f"^({'|'.join(map(_heads, ELISIONS))}|{_OTHER_ITALIAN})'([{_VOWELS}h]|y$|yeu)", f"[{_VOWELS}]'(l|ls|ns)$"
)
_APOSTROPHE = re.compile(rf"(?<!\w)(\w+)[{APOSTROPHES}](?=(\w*))")


def elisions_of(language: str | None) -> Elisions:
    return ELISIONS.get(language or "", _ANY_LANGUAGE)


def spaced(text: str, language: str | None) -> str:
    """A short text with a space between the words of each elision."""
    rules = elisions_of(language)

    def apart(match: re.Match[str]) -> str:
        pair = f"{match[1]}'{match[2]}".lower()
        if re.search(rules.after, pair):
            return f"{match[1]}' "
        return f"{match[1]} '" if rules.before and re.search(rules.before, pair) else match[0]

    return _APOSTROPHE.sub(apart, text)
