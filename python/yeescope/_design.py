import math
import threading
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yeescope import _core
from yeescope._errors import DivergenceError, InputError, RunWarning
from yeescope._plan import PlanOptions, core_options
from yeescope._progress import Watch, Watcher
from yeescope._record import File
from yeescope._scene import Scene


@dataclass(frozen=True)
class Evaluation:
    objective: float
    goals: list[float]
    """Each one's quantity, as a mean over its frequencies."""
    gradient: NDArray[np.float64]
    """In the shape of the density. It is empty unless it was asked for."""


def _row(density: ArrayLike) -> memoryview:
    return np.ascontiguousarray(density, np.float64).reshape(-1).data


class DesignProblem:
    """A scene's objective as a function of its designs' densities. It holds its devices.

    A density lists the pixels of one design after another, each as a C array of its shape.

    >>> scipy.optimize.minimize(problem.loss, problem.density, jac=True, bounds=problem.bounds)
    """

    def __init__(self, scene: Scene, **options: Unpack[PlanOptions]) -> None:
        self.scene = scene
        self._core = _core.DesignProblem(scene._core, core_options(**options))
        self._busy = threading.Lock()
        self.method = self._core.method()
        """`frequency` or `exact`."""
        self.shapes = self._core.shapes()
        """Each design's pixels along x, y and z, by name."""
        for warning in self._core.warnings():
            warnings.warn(warning, RunWarning, stacklevel=2)

    @property
    def density(self) -> NDArray[np.float64]:
        """The scene's own."""
        return np.asarray(self._core.density())

    @property
    def bounds(self) -> list[tuple[float, float]]:
        return [(0.0, 1.0)] * sum(map(math.prod, self.shapes.values()))

    def evaluate(
        self,
        density: ArrayLike,
        sharpness: float | None = None,
        *,
        gradient: bool = True,
        progress: Watcher = False,
    ) -> Evaluation:
        """`sharpness` replaces each design's own. If `progress` ends it, the objective is NaN."""
        with self._busy, Watch(progress) as watch:
            objective, goals, slopes, ended_by, divergence, messages = self._core.evaluate(
                _row(density), gradient, sharpness, watch
            )
        if ended_by == "divergence":
            raise DivergenceError(divergence)
        for message in messages:
            warnings.warn(message, RunWarning, stacklevel=2)
        values = np.asarray(slopes)
        return Evaluation(
            objective, goals, values.reshape(np.shape(density)) if values.size else values
        )

    def value_and_gradient(
        self, density: ArrayLike, sharpness: float | None = None
    ) -> tuple[float, NDArray[np.float64]]:
        """Of the objective, which is to be maximised."""
        found = self.evaluate(density, sharpness)
        return found.objective, found.gradient

    def loss(
        self, density: ArrayLike, sharpness: float | None = None
    ) -> tuple[float, NDArray[np.float64]]:
        """The same negated, for a minimiser."""
        value, gradient = self.value_and_gradient(density, sharpness)
        return -value, -gradient

    def meshed(self, density: ArrayLike, sharpness: float | None = None) -> NDArray[np.float64]:
        """What the filter and the projection make of it. An infinite sharpness thresholds it."""
        return np.asarray(self._core.meshed(_row(density), sharpness)).reshape(np.shape(density))

    def split(self, values: ArrayLike) -> dict[str, NDArray[np.float64]]:
        """A density or a gradient, as an array for each design, indexed by x, y and z."""
        flat = np.asarray(_row(values))
        ends = np.cumsum([math.prod(shape) for shape in self.shapes.values()])
        if flat.size != ends[-1]:
            raise InputError(f"there are {flat.size} values for {ends[-1]} pixels")
        parts = zip(self.shapes.items(), np.split(flat, ends[:-1]), strict=True)
        return {name: part.reshape(shape) for (name, shape), part in parts}

    def save(self, density: ArrayLike, folder: File) -> Scene:
        """Writes it thresholded, as CSV, GDSII and STL, and gives the scene that has it."""
        return Scene._wrap(self._core.save(_row(density), Path(folder).absolute()))
