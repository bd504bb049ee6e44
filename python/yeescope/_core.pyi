from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

_Path: TypeAlias = str | PathLike[str]
_Progress: TypeAlias = Callable[[int, float, float, float, float], bool]
_Dataset: TypeAlias = tuple[str, str, list[int]]

version: str

class Values:
    def __buffer__(self, flags: int, /) -> memoryview: ...

class Scene:
    def __init__(self, json: str, overrides: Mapping[str, str], folder: _Path, /) -> None: ...
    @staticmethod
    def load(file: _Path, overrides: Mapping[str, str], /) -> Scene: ...
    def json(self) -> str: ...
    def folder(self) -> Path: ...
    def parameters(self) -> dict[str, float]: ...

class PlanOptions:
    def __init__(
        self,
        devices: Sequence[str],
        shards: int,
        slabs: Sequence[int],
        schedule: str,
        steps_per_sweep: int,
        ring: bool,
        overlap: bool,
        threads: int,
        /,
    ) -> None: ...

class Plan:
    def __init__(self, scene: Scene, options: PlanOptions, /) -> None: ...
    def json(self) -> str: ...

class Result:
    def __init__(self, folder: _Path, /) -> None: ...
    def folder(self) -> Path: ...
    def scene(self) -> Scene: ...
    def runs(self) -> list[Path]: ...
    def touchstone_file(self) -> str: ...
    def table_names(self) -> list[str]: ...
    def table(self, name: str, /) -> list[tuple[str, str, Values]]: ...
    def far_field(
        self, name: str, theta: Sequence[float], phi: Sequence[float], /
    ) -> list[tuple[str, str, Values]]: ...
    def arrays(self) -> list[tuple[str, str, str, list[float], list[_Dataset]]]: ...
    def read(
        self, array: str, dataset: str, frame: int, begin: Sequence[int], end: Sequence[int], /
    ) -> tuple[Values, list[list[float]]]: ...

def machine_json() -> str: ...
def checkpoint_scene(
    folder: _Path, steps: int | None, time: float | None, decay: float | None, /
) -> Scene: ...
def solve(
    plan: Plan,
    folder: _Path,
    resuming: bool,
    replace: bool,
    checkpoint_every: float,
    keep_checkpoint: bool,
    progress: _Progress,
    /,
) -> Result: ...
def sweep(
    scene: Scene,
    over: Sequence[tuple[str, Sequence[float]]],
    folder: _Path,
    plan: PlanOptions,
    devices_per_run: int,
    replace: bool,
    checkpoint_every: float,
    progress: _Progress,
    /,
) -> Result: ...
