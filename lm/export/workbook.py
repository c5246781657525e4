"""An XlsxWriter workbook that never touches the disk, and whose assembly shows progress and can be stopped.

XlsxWriter has no hook for that, so this reaches past its public interface in two methods.
"""

import io
from collections.abc import Callable
from contextlib import closing

import xlsxwriter
from xlsxwriter.packager import Packager

from lm import progress
from lm.corpus.zips import zipped

_STEP = 1 << 18


class _Part(io.StringIO):
    """One XML file of the workbook. It calls `step` each time it has grown by `_STEP` characters."""

    def __init__(self, step: Callable[[], None]) -> None:
        super().__init__()
        self._step, self._grown = step, 0

    def write(self, text: str) -> int:
        self._grown += len(text)
        if self._grown > _STEP:
            self._grown = 0
            self._step()
        return io.StringIO.write(self, text)


class _Packager(Packager):
    """Keeps the parts from XlsxWriter, which would compress each in one go."""

    def __init__(self, step: Callable[[], None], parts: dict[str, _Part]) -> None:
        super().__init__()
        self._step, self._parts = step, parts

    def _filename(self, xml_filename: str) -> _Part:
        return self._parts.setdefault(xml_filename, _Part(self._step))


class _Unused(io.BytesIO):
    """For XlsxWriter's own, empty, zip. A stop leaves that open, and it still writes when it is collected."""

    def close(self) -> None:
        pass


class Workbook(xlsxwriter.Workbook):
    def __init__(self) -> None:
        super().__init__(_Unused(), {"in_memory": True})
        self._parts: dict[str, _Part] = {}

    def _get_packager(self) -> Packager:
        return _Packager(self._step, self._parts)

    def contents(self, size: int) -> bytes:
        """The finished file. `size` is a guess at the characters of its XML."""
        with progress.stages(10, 1) as next_stage:
            with closing(progress.steps(range(size // _STEP))) as steps:

                def step() -> None:
                    progress.checkpoint()
                    next(steps, None)

                self._step = step
                self.close()
            next_stage()
            return zipped({name: part.getvalue().encode() for name, part in self._parts.items()})
