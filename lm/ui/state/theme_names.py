"""The names that a visitor has given to themes: a line for each, with the theme's key and then its name."""

from lm.documents.theme_sorting import NO_THEME, Choice, Sorter
from lm.findings.themes import titles
from lm.ui.state import address

LONGEST = 60
_SETTING = "theme-names"


def _parsed(text: str) -> dict[str, str]:
    lines = (line.partition(" ") for line in text.splitlines())
    return {key: name[:LONGEST] for key, _, name in lines if name.strip()}


def given() -> dict[str, str]:
    return _parsed("".join(address.read(_SETTING)))


def of(sorter: Sorter) -> tuple[str, ...]:
    return titles(sorter, given())


def in_words(choice: Choice) -> str:
    """As a filter is named in a source line."""
    return "no theme" if choice.theme == NO_THEME else f"the theme “{of(choice.sorter)[choice.theme]}”"


def rename(key: str, name: str) -> None:
    """An empty name takes the old one away."""

    def changed(text: str) -> str:
        names = _parsed(text) | {key: " ".join(name.split())}
        return "\n".join(f"{each} {title}" for each, title in names.items() if title)

    new = changed("".join(address.read(_SETTING)))
    address.write(_SETTING, [new] if new else [], lambda old: changed(old or new))
