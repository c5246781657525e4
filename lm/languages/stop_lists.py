"""Short lists of function words. None holds a word with a meaning of its own, such as "good" or "world"."""

import re

from lm.tokens.tokenize import tokenize_with
from lm.tokens.tokens import Tokens

_ENGLISH = (
    "a am an and are as at be been but by can could did do does for from had has have he her him his how i if in "
    "into is it its me my no nor not of on or our shall she should so than that the their them then there these they "
    "this those to upon us was we were what when where which who whom will with would you your i'm i'll i've it's "
    "don't that's"
)
STOP_LISTS = {
    "English": _ENGLISH,
    "Shakespeare's English": f"{_ENGLISH} art dost doth hast hath mine o shalt thee thine thou thy tis unto wilt ye",
    "Dutch": (
        "aan al als bij dan dat de den der die dit door een en er had heeft het hij hem haar ik in is je maar me met "
        "mijn naar niet of om ook op te tot u uit van voor was wat we wij ze zich zij zijn zo"
    ),
    "French": (
        "à au aux avec ce ces cette dans de des du elle elles en est et était il ils je la le les leur lui ma mais "
        "me mes mon ne nous on ou où par pas pour que qui sa se ses son sont sur te tu un une vous y a c' d' j' l' "
        "m' n' qu' s'"
    ),
    "German": (
        "aber als am an auch auf aus bei das dass dem den der des die du ein eine einem einen einer er es für hat "
        "hatte ich ihm ihn ihr im in ist mich mir mit nach nicht oder sein sich sie sind so um und von war was wie "
        "wir zu zum zur"
    ),
    "Italian": (
        "a ai al alla che chi ci come con da dal dei del della di e è ed era gli ha ho i il in io la le lei lo lui "
        "ma mi ne nel nella non o per se si sono su sua suo ti tu un una uno l' d' un' dell' all'"
    ),
    "Portuguese": (
        "a à ao as com como da das de do dos e é ela ele eles em era eu foi lhe mas me na nas não no nos o os ou "
        "para pela pelo por que se seu sua te um uma"
    ),
    "Russian": (
        "а бы был была было в во вы да для до его ее её если же за и из или их к как ли меня мне мы на не ни но о он "
        "она они от по с со так то ты у что это я"
    ),
    "Spanish": (
        "a al como con de del el él ella ellos en era es esta este fue ha la las le les lo los me mi ni no nos o "
        "para pero por que se si son su sus te tu un una y yo"
    ),
}


def stop_words(tokens: Tokens, text: str) -> tuple[str, ...]:
    """The terms that a list names, in any letter case. Spaces, lines, commas or semicolons separate its words."""
    listed = re.sub(r"[,;\ufeff]", " ", text).lower()
    spellings = listed if tokens.tokenizer.lowercase else f"{listed} {listed.title()} {listed.upper()}"
    return tuple(sorted({*tokenize_with(spellings, tokens.tokenizer).terms(), *listed.split()}))
