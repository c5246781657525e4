"""The hatchling build hook: extract the samples, and put the dashboard in the wheel under lm/_app."""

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
            for name in ("dashboard.py", "pages", "data", ".streamlit"):
                build_data["force_include"][str(Path(self.root, name))] = f"lm/_app/{name}"
