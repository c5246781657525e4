"""Code that is loaded when the server starts, so that no first visit to a page has to wait for it."""

import gc
import importlib
import json
import pkgutil
from pathlib import Path

import streamlit as st

import lm.findings

_BROWSER_MODULES = ("ArrowVegaLiteChart", "DataFrame")
_LIBRARIES = ("scipy.optimize", "scipy.sparse.csgraph", "scipy.cluster.hierarchy", "xlsxwriter")


def browser_script() -> str:
    """Streamlit fetches its code for charts and tables when the first one arrives. This fetches it while waiting."""
    folder = Path(st.__file__).with_name("static")
    files = [file for name in _BROWSER_MODULES for file in folder.glob(f"static/js/{name}.*.js")]
    paths = json.dumps([f"./{file.relative_to(folder).as_posix()}" for file in files])
    return f"setTimeout(() => {paths}.forEach(path => import(path)), 200);"


def import_modules() -> None:
    findings = [module.name for module in pkgutil.iter_modules(lm.findings.__path__, "lm.findings.")]
    for module in [*_LIBRARIES, *findings]:
        importlib.import_module(module)
    # What is loaded now lives as long as the server, so the collector need never look at it.
    gc.freeze()
