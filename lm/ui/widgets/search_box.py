"""The one box that every search is typed in."""

from collections.abc import Sequence
from typing import Literal

from lm.findings import searches
from lm.ui.widgets import controls


def ask(
    label: str, name: str, default: str = "", resets: Sequence[str] = (), width: int | Literal["stretch"] = "stretch"
) -> str:
    """The search, ready for `lm.search.matches`."""
    return controls.text(label, name, default, resets=resets, type="search", width=width, help=searches.HELP)


def examples(name: str, resets: Sequence[str] = ()) -> None:
    """Help for the box of this name. It goes under the row of controls."""
