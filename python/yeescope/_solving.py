import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Unpack

from yeescope import _core
from yeescope._errors import DivergenceError, RunWarning
from yeescope._plan import Plan, PlanOptions, core_options
from yeescope._progress import Watch, Watcher
from yeescope._record import File
from yeescope._result import Result
from yeescope._scene import Scene

CHECKPOINT_SECONDS = 1800


def _concluded(core: _core.Result, *, may_diverge: bool = False) -> Result:
    result = Result(core.folder())
    for warning in result.summary["warnings"]:
        warnings.warn(warning, RunWarning, stacklevel=3)
    if result.summary["ended_by"] == "divergence" and not may_diverge:
        raise DivergenceError(result.summary["divergence"])
    return result


def run(
    what: Scene | Plan,
    folder: File,
    *,
    replace: bool = False,
    progress: Watcher = True,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    keep_checkpoint: bool = False,
    **options: Unpack[PlanOptions],
) -> Result:
    """Solves into a result folder, which may hold a result already only with `replace`.

    Ctrl-C ends the run, which writes its result so far and a checkpoint, and is then raised.
    """
    if isinstance(what, Plan) and options:
        raise TypeError(f"a plan has its options already: {', '.join(options)}")
    plan = what if isinstance(what, Plan) else Plan(what, **options)
    with Watch(progress) as watch:
        core = _core.solve(
            plan._core,
            Path(folder).absolute(),
            False,
            replace,
            checkpoint_every,
            keep_checkpoint,
            watch,
        )
    return _concluded(core)


def resume(
    folder: File,
    *,
    steps: int | None = None,
    time: float | None = None,
    decay: float | None = None,
    progress: Watcher = True,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    keep_checkpoint: bool = False,
    **options: Unpack[PlanOptions],
) -> Result:
    """Goes on from a checkpoint, on any devices. `steps`, `time` and `decay` set a new end."""
    place = Path(folder).absolute()
    plan = _core.Plan(_core.checkpoint_scene(place, steps, time, decay), core_options(**options))
    with Watch(progress) as watch:
        core = _core.solve(plan, place, True, False, checkpoint_every, keep_checkpoint, watch)
    return _concluded(core)


def sweep(
    scene: Scene,
    over: Mapping[str, Iterable[float]],
    folder: File,
    *,
    devices_per_run: int = 1,
    replace: bool = False,
    progress: Watcher = True,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    **options: Unpack[PlanOptions],
) -> Result:
    """Solves for every combination of values that `folder` lacks, and collects the tables.

    Runs that diverge are left out, with a warning.
    """
    values = [(name, [float(value) for value in each]) for name, each in over.items()]
    with Watch(progress) as watch:
        core = _core.sweep(
            scene._core,
            values,
            Path(folder).absolute(),
            core_options(**options),
            devices_per_run,
            replace,
            checkpoint_every,
            watch,
        )
    return _concluded(core, may_diverge=True)


def optimize(
    scene: Scene,
    folder: File,
    *,
    replace: bool = False,
    progress: Watcher = True,
    **options: Unpack[PlanOptions],
) -> Result:
    """Takes the scene's stages, going on from whatever `folder` holds of them.

    The result has the table `history`, and the folders `design` and `confirmation`.
    """
    with Watch(progress) as watch:
        core = _core.optimize(
            scene._core, Path(folder).absolute(), core_options(**options), replace, watch
        )
    return _concluded(core)
