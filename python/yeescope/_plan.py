import json
from collections.abc import Sequence
from typing import Any, Literal, TypedDict, Unpack

from yeescope import _core
from yeescope._scene import Scene


class PlanOptions(TypedDict, total=False):
    """The command's options of the same names. What is left out is chosen by the plan."""

    devices: str | Sequence[str]
    shards: int
    slabs: Sequence[int]
    schedule: Literal["auto", "split", "fused"]
    steps_per_sweep: int
    ring: bool
    overlap: bool
    threads: int


def core_options(
    *,
    devices: str | Sequence[str] = (),
    shards: int = 0,
    slabs: Sequence[int] = (),
    schedule: str = "auto",
    steps_per_sweep: int = 0,
    ring: bool = False,
    overlap: bool = True,
    threads: int = 0,
) -> _core.PlanOptions:
    names = devices.split(",") if isinstance(devices, str) else devices
    return _core.PlanOptions(
        names, shards, slabs, schedule, steps_per_sweep, ring, overlap, threads
    )


class Plan:
    """A scene, checked on its grid and laid out on devices. It may be run any number of times."""

    def __init__(self, scene: Scene, **options: Unpack[PlanOptions]) -> None:
        self.scene = scene
        self._core = _core.Plan(scene._core, core_options(**options))
        self.config: dict[str, Any] = json.loads(self._core.json())
        """All that `yeescope check --json` prints."""


def machine() -> dict[str, Any]:
    """The CPU and the GPUs, as `yeescope devices --json` prints them."""
    found: dict[str, Any] = json.loads(_core.machine_json())
    return found
