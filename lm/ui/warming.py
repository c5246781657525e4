"""Work done while the server waits for its first click."""

import gc
import importlib
import pkgutil
import time

import lm.findings


def warm_up() -> None:
    time.sleep(1)  # The first page comes first.
    for module in pkgutil.iter_modules(lm.findings.__path__, "lm.findings."):
        importlib.import_module(module.name)
    # What is loaded by now lives as long as the server, so the collector need never look at it again.
    gc.freeze()
