import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from yeescope import _core
from yeescope._fields import Array
from yeescope._named import Lazy
from yeescope._record import File
from yeescope._scene import Scene
from yeescope._table import Table


class Result:
    """A result folder, of one run or of a sweep. Tables and fields are read when asked for."""

    def __init__(self, folder: File) -> None:
        self.folder = Path(folder).absolute()
        self._core = core = _core.Result(self.folder)
        self.summary: dict[str, Any] = json.loads((self.folder / "summary.json").read_bytes())
        self.tables: Mapping[str, Table] = Lazy(
            "table", core.table_names(), lambda name: Table._wrap(core.table(name))
        )
        arrays = {array[0]: array for array in core.arrays()}
        self.arrays: Mapping[str, Array] = Lazy(
            "array", arrays, lambda name: Array(core, *arrays[name])
        )

    @cached_property
    def scene(self) -> Scene:
        return Scene._wrap(self._core.scene())

    @cached_property
    def runs(self) -> list["Result"]:
        """Those in a sweep's tables, in their order."""
        return [Result(folder) for folder in self._core.runs()]

    @property
    def touchstone_file(self) -> Path | None:
        return self._core.touchstone_file()

    def far_field(self, name: str, theta: ArrayLike, phi: ArrayLike) -> Table:
        """A far field's table for each `theta` with each `phi`, in degrees."""
        return Table._wrap(
            self._core.far_field(name, np.ravel(theta).tolist(), np.ravel(phi).tolist())
        )

    def __reduce__(self) -> tuple[type["Result"], tuple[Path]]:
        return Result, (self.folder,)

    def __repr__(self) -> str:
        return f"Result({str(self.folder)!r})"
