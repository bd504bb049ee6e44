"""A slice channel seen as a 2D picture."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from vtkmodules.util.numpy_support import vtk_to_numpy

Array: TypeAlias = NDArray[np.floating[Any]]

DENSITY = "density"


class Plane:
    """Arrays are indexed [up, across], and lengths are in the scene's unit."""

    def __init__(self, grid: Any, metres_per_unit: float) -> None:
        self._grid = grid
        stored = (grid.GetXCoordinates(), grid.GetYCoordinates(), grid.GetZCoordinates())
        lines: list[Array] = [vtk_to_numpy(line) / metres_per_unit for line in stored]
        normal = max(axis for axis in range(3) if len(lines[axis]) == 1)
        across, up = (axis for axis in range(3) if axis != normal)
        self.normal_name, self.across_name, self.up_name = ("xyz"[n] for n in (normal, across, up))
        self.position = float(lines[normal][0])
        self.across, self.up = lines[across], lines[up]
        self.has_materials = bool(grid.GetPointData().HasArray("metal"))

    def array(self, name: str) -> Array:
        """The values of a point array, with a last index for the component."""
        values: Array = vtk_to_numpy(self._grid.GetPointData().GetArray(name))
        return values.reshape(len(self.up), len(self.across), -1)

    def component(self, field: str) -> Array:
        """One of `Ex` to `Hz`, or a design's density."""
        if field == DENSITY:
            return self.array(field)[..., 0]
        return self.array(field[0])[..., "xyz".index(field[1])]

    def resample(self, values: Array, width: int, height: int) -> Array:
        """Values on the plane's points, graded or not, interpolated onto pixel centres."""
        rows = _resample_rows(values, self.up, height)
        return _resample_rows(rows.T, self.across, width).T


def _resample_rows(values: Array, line: Array, pixels: int) -> Array:
    centres = line[0] + (np.arange(pixels) + 0.5) / pixels * (line[-1] - line[0])
    index = np.interp(centres, line, np.arange(len(line)))
    low = index.astype(int)
    high = np.minimum(low + 1, len(line) - 1)
    weight = (index - low).astype(np.float32)[:, np.newaxis]
    blended: Array = values[low] * (1 - weight) + values[high] * weight
    return blended
