"""The hatchling build hook: extract the samples, and put this folder in the wheel as lm/_app/data."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SamplesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        data = Path(self.root) / "data"
        for warning in runpy.run_path(str(data / "extract.py"))["extract"]():
            self.app.display_warning(warning)
        if version != "editable":
            build_data["force_include"][str(data)] = "lm/_app/data"
