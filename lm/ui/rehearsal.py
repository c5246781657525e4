"""Running a page before it is asked for, so that its results are in the cache when it is.

Outside a session Streamlit draws nothing and no button is ever pressed, so the page's own script serves for this.
"""

import logging
import threading
import time
from collections import deque
from contextlib import suppress
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path
from types import CodeType

from lm import limits, parallel
from lm.errors import InputError
from lm.library.keys import Visitor
from lm.ui import address, idle, visit
from lm.ui.address import Settings
from lm.ui.cache import deadline, has_room_for_guesses
from lm.ui.visit import Visit

_SECONDS_FOR_A_VIEW, _SECONDS_OF_HEAD_START = 10, 2
_latest: deque[tuple[Visit, list[Settings]]] = deque(maxlen=1)
_planned = threading.Event()
# By page and sample, the views still to prepare, each with its turn. An empty list stays, so that none is begun twice.
_backlog: dict[tuple[str, str], tuple[Visit, list[tuple[int, Settings]]]] = {}

logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").addFilter(
    lambda warning_of_no_session: not visit.is_rehearsal()
)


@cache
def _script(page: str) -> CodeType:
    return compile(Path(address.script(page)).read_bytes(), address.script(page), "exec")


def rehearse(here: Visit, settings: Settings) -> Visit:
    """The visit as it ends. A request that cannot be met is left for the real run to explain."""
    rehearsed = here.anew()
    with (
        parallel.setting(visit.imagined, rehearsed),
        parallel.setting(address.imagined, settings),
        suppress(InputError, parallel.Interrupted),
    ):
        exec(_script(here.page), {})
    return rehearsed


def head_start(here: Visit, settings: Settings) -> None:
    """A browser takes half a second to start the dashboard. Meanwhile, begin on what its address will ask for."""

    @idle.awaited()
    def begin() -> None:
        deadline.set(time.monotonic() + _SECONDS_OF_HEAD_START)
        rehearse(here, settings)

    threading.Thread(target=begin, daemon=True).start()


def look_ahead(here: Visit) -> None:
    """While the visitor reads this view, prepare those that are one change of a control away."""
    if sum(here.opened.values()) <= limits.LOOK_AHEAD_BYTES:
        # The first alternative of every control, then the second of every control, and so on.
        changes = filter(None, chain.from_iterable(zip_longest(*here.alternatives)))
        _latest.append((here.anew(), [address.query() | change for change in changes]))
        _planned.set()


def prepare_page(visitor: Visitor, page: str, reference: str) -> None:
    """With any time left over, prepare each tab of a page and the views one change away from it.

    Only on a sample, which all visitors share, so the work is done once for as long as the server runs.
    """
    if reference in visit.SAMPLE_TITLES:
        _backlog.setdefault((page, reference), (Visit(visitor, None, page, reference), [(0, {})]))


def keep_looking_ahead() -> None:
    """Only while nobody is waiting. The view that was shown last comes first."""
    with parallel.guessing(until=idle.is_busy):
        while _planned.wait():
            _planned.clear()
            if _latest:
                _prepare(*_latest.pop())
            _work_off_backlog()


def _prepare(here: Visit, views: list[Settings]) -> None:
    began = time.monotonic()
    for settings in views:
        idle.wait()
        if _latest or time.monotonic() > began + _SECONDS_FOR_A_VIEW or not has_room_for_guesses(since=began):
            return
        _guess(here, settings)


def _work_off_backlog() -> None:
    for here, views in list(_backlog.values()):
        while views:
            idle.wait()
            if _latest:
                return
            _, settings = views[0]
            alternatives = _guess(here, settings)
            if idle.is_busy():
                continue  # It may have been interrupted.
            del views[0]
            if settings.keys() <= {"view"}:
                offered = (each for control in alternatives for each in enumerate(control))
                views += [(turn, settings | change) for turn, change in offered if not change.keys() & settings.keys()]
                views.sort(key=lambda view: -1 if view[1].keys() == {"view"} else view[0])


def _guess(here: Visit, settings: Settings) -> list[list[Settings]]:
    """Prepare a view, and list the alternatives of its controls."""
    try:
        return rehearse(here, settings).alternatives
    except Exception:
        logging.exception("Preparing a view of the page %s failed.", here.page)
        return []
