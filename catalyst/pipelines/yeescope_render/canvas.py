"""Flat drawing in pixels, on an off-screen VTK window.

ParaView's own views would do, but their colour maps are shared, by array name, with the user's
scripts, and they would be sent to a Live client along with everything they show.
"""

from typing import Any, TypeAlias

import numpy as np
import vtkmodules.vtkRenderingFreeType  # noqa: F401 (registers the text renderer)
import vtkmodules.vtkRenderingOpenGL2  # noqa: F401 (registers the window)
from numpy.typing import ArrayLike, NDArray
from vtkmodules import vtkRenderingCore as rendering
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkPoints, vtkUnsignedCharArray
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkImageData, vtkPolyData

Pixels: TypeAlias = NDArray[np.uint8]  # RGB, indexed [up, across, channel]

INK = (0.13, 0.13, 0.15)
ALIGNMENTS = {"left": 0, "centre": 1, "right": 2}


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._renderer = rendering.vtkRenderer()
        self._renderer.SetBackground(1, 1, 1)
        self._window = rendering.vtkRenderWindow()
        self._window.SetOffScreenRendering(True)
        self._window.SetMultiSamples(4)
        self._window.SetSize(width, height)
        self._window.AddRenderer(self._renderer)

    def add_image(self, left: int, bottom: int, pixels: Pixels) -> Any:
        """Gives a handle for `paint`."""
        image = vtkImageData()
        paint(image, pixels)
        mapper = rendering.vtkImageMapper()
        mapper.SetInputData(image)
        mapper.SetColorWindow(255)
        mapper.SetColorLevel(127.5)
        self._add(mapper).SetPosition(left, bottom)
        return image

    def add_lines(self, segments: ArrayLike, width: float = 1) -> None:
        """`segments` is indexed [segment, end, across or up]."""
        ends = np.asarray(segments, dtype=float).reshape(-1, 2)
        points, cells, lines = vtkPoints(), vtkCellArray(), vtkPolyData()
        points.SetData(numpy_to_vtk(np.pad(ends, [(0, 0), (0, 1)]), deep=True))
        for first in range(0, len(ends), 2):
            cells.InsertNextCell(2, (first, first + 1))
        lines.SetPoints(points)
        lines.SetLines(cells)
        mapper = rendering.vtkPolyDataMapper2D()
        mapper.SetInputData(lines)
        style = self._add(mapper).GetProperty()
        style.SetColor(*INK)
        style.SetLineWidth(width)

    def add_text(
        self, text: str, x: float, y: float, size: int, align: str = "centre", angle: float = 0
    ) -> Any:
        """Text with its middle at height `y`. Gives its actor, whose `SetInput` changes it."""
        actor = rendering.vtkTextActor()
        actor.SetInput(text)
        actor.SetPosition(round(x), round(y))
        style = actor.GetTextProperty()
        style.SetColor(*INK)
        style.SetFontSize(size)
        style.SetJustification(ALIGNMENTS[align])
        style.SetVerticalJustificationToCentered()
        style.SetOrientation(angle)
        self._renderer.AddViewProp(actor)
        return actor

    def render(self) -> Pixels:
        width, height = self._size
        self._window.Render()
        data = vtkUnsignedCharArray()
        self._window.GetPixelData(0, 0, width - 1, height - 1, 1, data, 0)
        return np.array(vtk_to_numpy(data)).reshape(height, width, 3)

    def close(self) -> None:
        self._window.Finalize()

    def _add(self, mapper: Any) -> Any:
        actor = rendering.vtkActor2D()
        actor.SetMapper(mapper)
        self._renderer.AddViewProp(actor)
        return actor


def paint(image: Any, pixels: Pixels) -> None:
    image.SetDimensions(pixels.shape[1], pixels.shape[0], 1)
    image.GetPointData().SetScalars(numpy_to_vtk(pixels.reshape(-1, 3), deep=True))
    image.Modified()
