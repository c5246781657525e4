"""Results kept between reruns, within a budget of bytes.

A key is a function and its arguments. An argument is either a plain hashable value or itself a cached result, which
stands for its own key, so no large table is ever hashed. Access to a corpus is checked before its key can be formed.
"""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, ParamSpec, TypeVar, TypeVarTuple, cast

import psutil
import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lm import memory, parallel
from lm.ui.sizes import Scales

Arguments = ParamSpec("Arguments")
Positional = TypeVarTuple("Positional")
Result = TypeVar("Result")

_BUDGET = psutil.virtual_memory().total // 8
_MOST_ENTRIES = 4000
# The part of both that may go to results that nobody has asked for yet.
_FOR_GUESSES = 0.25


@dataclass(eq=False)
class _Entry:
    parents: list["_Entry"]
    lock: threading.Lock = field(default_factory=threading.Lock)
    key: Hashable = None
    done: bool = False
    value: Any = None
    size: int = 0
    last_thread: int = 0
    guessed: float | None = None
    """When a guess last needed it, if nothing else ever has."""


_lock = threading.RLock()
_entries: OrderedDict[Hashable, _Entry] = OrderedDict()
_by_value: dict[int, _Entry] = {}
_held = [0]
# Past this moment of `time.monotonic`, the thread finishes what it is working out and begins nothing more.
deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


class _NotCached(Exception):
    """An argument is a result that has been evicted since it was made."""


@dataclass(eq=False)
class _Call:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any] = field(default_factory=dict)


def later(function: Callable[[*Positional], Result], /, *args: *Positional) -> Result:
    """A step toward a small result, to pass to `cached` by position. It is taken only if that result is missing.

    So the result can outlive its steps. It is kept as if it had been asked for, even if it was only guessed.
    """
    return cast(Result, _Call(function, args))


def _key(value: Any, parents: list[_Entry]) -> Hashable:
    if isinstance(value, _Call):
        return value.function, _key((value.args, sorted(value.kwargs.items())), parents)
    if id(value) in _by_value:
        parents.append(_by_value[id(value)])
        return parents[-1]
    if isinstance(value, tuple | list):
        return tuple(_key(each, parents) for each in value)
    if not _is_plain(value):
        raise _NotCached
    return type(value).__name__, value


def _is_plain(value: Any) -> bool:
    """Whether a value can stand for itself in a key."""
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return value is None or callable(value) or type(value).__hash__ not in (None, object.__hash__)


def cached(function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """`function(*args, **kwargs)`, worked out once however many visitors ask. Treat the result as read-only."""
    call = _Call(function, args, kwargs)
    return cast(Result, (_outliving if any(isinstance(each, _Call) for each in args) else _worked_out)(call).value)


def _identify(call: _Call) -> _Entry:
    """An empty entry. It has no key if the result cannot be cached."""
    parents: list[_Entry] = []
    try:
        return _Entry(parents, key=_key(call, parents), guessed=time.monotonic())
    except _NotCached:
        return _Entry([])


def _worked_out(call: _Call) -> _Entry:
    with _lock:
        entry = _identify(call)
        if entry.key:
            entry = _entries.setdefault(entry.key, entry)
            _touch(entry, parallel.is_guessing())
    if not entry.done:
        parallel.checkpoint()
        if time.monotonic() > deadline.get():
            raise parallel.Interrupted
        if get_script_run_ctx(suppress_warning=True):
            st.session_state.get("visit")  # Streamlit ends the run here if a newer click has replaced it.
        with entry.lock:
            if not entry.done:
                entry.value = _with_room(lambda: call.function(*call.args, **call.kwargs), entry)
                _keep(entry)
    return entry


def _outliving(call: _Call) -> _Entry:
    """The result is made like any other, and is then filed under what its `later` arguments were made from."""
    with _lock:
        wanted = _identify(call)
        entry = _entries.get(wanted.key)
    entry = entry or _worked_out(_ready(call))
    with _lock:
        if wanted.key and wanted.key not in _entries and _entries.get(entry.key) is entry:
            _entries[wanted.key] = _entries.pop(entry.key)
            entry.key, entry.parents = wanted.key, wanted.parents
        _touch(entry, guessing=False)
    return entry


def _ready(call: _Call) -> _Call:
    args = (_worked_out(_ready(each)).value if isinstance(each, _Call) else each for each in call.args)
    return replace(call, args=tuple(args))


def _with_room(work: Callable[[], Result], entry: _Entry) -> Result:
    """A large job counts toward the budget before it starts. If only an empty cache would let it fit, it gets that."""

    def make_room(size: float) -> None:
        shortfall = size - memory.available()
        with _lock:
            if shortfall <= 0:
                # Each run of a page has a thread of its own, and will need all that it has used so far.
                in_use = (each for each in _entries.values() if each.last_thread == threading.get_native_id())
                _shrink(_BUDGET - size, next(in_use, entry))
            elif shortfall <= _held[0]:
                _shrink(0, entry)

    with parallel.setting(memory.make_room, make_room):
        return work()


def _touch(entry: _Entry, guessing: bool) -> None:
    """What a result was made from stays younger than the result, and so is evicted after it."""
    if _entries.get(entry.key) is entry:
        _entries.move_to_end(entry.key)
        entry.last_thread = threading.get_native_id()
        entry.guessed = time.monotonic() if entry.guessed and guessing else None
        for parent in entry.parents:
            _touch(parent, bool(entry.guessed))


def _keep(entry: _Entry) -> None:
    # Its parents are measured again, since some work out more about themselves when they are first asked.
    is_new = entry.key and id(entry.value) not in _by_value
    scales = Scales(apart=_by_value)
    sizes = {each: scales.weigh(each.value) for each in _with_ancestors(entry)} if is_new else {}
    with _lock:
        entry.done = True
        if _entries.get(entry.key) is entry:
            for each, size in sizes.items():
                if _entries.get(each.key) is each:
                    _held[0] += size - each.size
                    each.size = size
            if not _is_plain(entry.value):
                _by_value.setdefault(id(entry.value), entry)
            _touch(entry, parallel.is_guessing())
            if entry.guessed:
                _shrink_guesses()
            _shrink(_BUDGET, entry)


def _with_ancestors(entry: _Entry) -> dict[_Entry, None]:
    """Parents come before their children, so what the two share counts as the parent's."""
    return {each: None for parent in entry.parents for each in _with_ancestors(parent)} | {entry: None}


def _shrink(budget: float, newest: _Entry) -> None:
    while _entries and (_held[0] > budget or len(_entries) > _MOST_ENTRIES):
        oldest = next(iter(_entries.values()))
        if oldest is newest:
            break
        _drop(oldest)


def _guesses(since: float = 0) -> list[_Entry]:
    return [entry for entry in _entries.values() if entry.guessed and entry.guessed >= since]


def _shrink_guesses() -> None:
    guesses = _guesses()
    size = sum(entry.size for entry in guesses)
    while size > _FOR_GUESSES * _BUDGET or len(guesses) > _FOR_GUESSES * _MOST_ENTRIES:
        size -= guesses[0].size
        _drop(guesses.pop(0))


def has_room_for_guesses(since: float) -> bool:
    """Whether more guesses can be kept, without pushing out those made since a moment of `time.monotonic`."""
    with _lock:
        return sum(entry.size for entry in _guesses(since)) < 0.8 * _FOR_GUESSES * _BUDGET


def _drop(entry: _Entry) -> None:
    del _entries[entry.key]
    _held[0] -= entry.size
    if _by_value.get(id(entry.value)) is entry:
        del _by_value[id(entry.value)]


def forget(function: Callable[..., Any], *args: Any) -> None:
    """Drop one result and all that were made from it."""
    with _lock:
        gone = {_entries.get(_identify(_Call(function, args)).key)}
        for entry in reversed(list(_entries.values())):
            if entry in gone or not gone.isdisjoint(entry.parents):
                gone.add(entry)
                _drop(entry)
