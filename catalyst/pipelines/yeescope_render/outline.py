"""The outlines of the meshed materials in a slice."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkContourFilter

from .plane import Array, Plane

# Unequal, so that two materials are unlikely to add up to the same shade.
WEIGHTS = {"permittivity": 1.0, "permeability": 0.7, "conductivity": 0.45, "metal": 4.0}


def outline(plane: Plane) -> Array:
    """Line segments, indexed [segment, end, across or up], in the plane's coordinates.

    Averaging spreads an interface over a cell or two. It lies where a value is halfway between the
    extremes nearby, and that holds for any number of materials, with no list of levels.
    """
    shade = np.zeros((len(plane.up), len(plane.across)))
    for name, weight in WEIGHTS.items():
        shade += weight * _normalised(plane.array(name).mean(axis=-1))
    # A plane that is one point thick has no cells to contour.
    shade = np.pad(shade, [(0, int(points == 1)) for points in shade.shape], mode="edge")
    nearby = sliding_window_view(np.pad(shade, 2, mode="edge"), (5, 5))
    low, high = nearby.min(axis=(2, 3)), nearby.max(axis=(2, 3))
    segments = _zero_contour(shade - (low + high) / 2)

    # The contour also runs along the edge of each neighbourhood, where the material is uniform.
    change = np.ptp(sliding_window_view(shade, (2, 2)), axis=(2, 3))
    cell = np.minimum(segments.mean(axis=1).astype(int), np.array(change.shape[::-1]) - 1)
    at = (cell[:, 1], cell[:, 0])
    segments = segments[change[at] > np.maximum(0.25 * (high - low)[at], 1e-4)]

    lines = (plane.across, plane.up)
    ends = [np.interp(segments[..., n], np.arange(len(line)), line) for n, line in enumerate(lines)]
    return np.stack(ends, axis=-1)


def _normalised(values: Array) -> Array:
    largest = float(np.abs(values).max())
    return values / largest if largest > 0 else values


def _zero_contour(values: Array) -> Array:
    """Segments in fractional indices."""
    image = vtkImageData()
    image.SetDimensions(values.shape[1], values.shape[0], 1)
    image.GetPointData().SetScalars(numpy_to_vtk(values.ravel(), deep=True))
    contour = vtkContourFilter()
    contour.SetInputData(image)
    contour.SetValue(0, 0.0)
    contour.Update()
    found = contour.GetOutput()
    if found.GetNumberOfLines() == 0:
        return np.empty((0, 2, 2))
    ends = vtk_to_numpy(found.GetLines().GetConnectivityArray())
    segments: Array = vtk_to_numpy(found.GetPoints().GetData())[ends, :2].reshape(-1, 2, 2)
    return segments
