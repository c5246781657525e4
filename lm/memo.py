"""Work that is done once and remembered."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from lm import progress

Arguments = ParamSpec("Arguments")
Owner = TypeVar("Owner")
Result = TypeVar("Result")


def loaded_once(load: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A cache in which threads that ask for the same thing wait for the first, instead of each doing the work."""
    cached: Callable[..., Result] = cache(load)
    locks: dict[object, threading.Lock] = {}

    @wraps(load)
    def get(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with progress.holding(locks.setdefault(arguments, threading.Lock())):
            return cached(*arguments, **keywords)

    return get


def once_for_each(work: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """For a function of an object that never changes. The result lives as long as the object, and must not hold it."""
    results: WeakKeyDictionary[Owner, Result] = WeakKeyDictionary()

    @wraps(work)
    def get(owner: Owner) -> Result:
        if owner not in results:
            results[owner] = work(owner)
        return results[owner]

    return get
