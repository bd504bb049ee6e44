"""Run inside ParaView by `yeescope view`: opens a result and draws a field or a far field."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from paraview import servermanager, simple
from paraview.vtk.util.numpy_support import vtk_to_numpy

UNITS = {"E": "V/m", "H": "A/m", "u": "1/m"}
FAVOURITES = ("E", "permittivity")
FRAMES_TO_TRY = 9
SCENE_PORT = 1
PATTERNS_PORT = 2
SOURCES_BLOCK = 2
INK = [0.1, 0.1, 0.1]
SCENE_COLOURS = {
    "Domain": INK,
    "Objects": [0.45, 0.45, 0.45],
    "Sources": [0.0, 0.55, 0.2],
    "Monitors": [0.85, 0.55, 0.0],
    "Cuts": [0.5, 0.3, 0.6],
    "Wires": [0.66, 0.35, 0.06],
    "Ports": [0.8, 0.1, 0.1],
    "Loads": [0.76, 0.2, 0.56],
}


@dataclass
class Colouring:
    array: str
    component: str
    limit: float
    time: float

    @property
    def is_field(self) -> bool:
        return self.array[0] in UNITS


def leaves(data: Any) -> list[Any]:
    found = []
    iterator = data.NewIterator()
    while not iterator.IsDoneWithTraversal():
        found.append(iterator.GetCurrentDataObject())
        iterator.GoToNextItem()
    return found


def output_of(source: Any, port: int = 0) -> Any:
    return source.GetClientSideObject().GetOutputDataObject(port)


def corners_of(data: Any) -> Any:
    """The low and the high corner. The low one is the greater if there are no points."""
    bounds = [0.0] * 6
    data.GetBounds(bounds)
    return np.reshape(bounds, (3, 2)).T


def cut_plane(reader: Any) -> tuple[Any, int]:
    """The fields on their widest plane, through the sources where it can be, and its normal."""
    low, high = corners_of(output_of(reader))
    size = high - low
    normal = max(axis for axis in range(3) if size[axis] <= 1.01 * size.min())
    if size[normal] == 0:
        return reader, normal
    origin = (low + high) / 2
    source_height = corners_of(output_of(reader, SCENE_PORT).GetBlock(SOURCES_BLOCK)).mean(axis=0)[
        normal
    ]
    if low[normal] < source_height < high[normal]:
        origin[normal] = source_height
    plane = simple.Slice(registrationName="Plane", Input=reader, Triangulatetheslice=False)
    simple.SetActiveSource(None)  # or its open panel would take what follows for unapplied edits
    plane.SliceType.Origin = origin.tolist()
    plane.SliceType.Normal = np.eye(3)[normal].tolist()
    return plane, normal


def colourings(plane: Any, time: float) -> list[Colouring]:
    plane.UpdatePipeline(time)
    parts = leaves(output_of(plane))
    found = []
    for array in plane.PointData.keys():  # noqa: SIM118 (it is not a dict)
        stored = [part.GetPointData().GetArray(array) for part in parts]
        values = np.abs(np.concatenate([vtk_to_numpy(a) for a in stored if a is not None]))
        columns = {"": values} if values.ndim == 1 else dict(zip("XYZ", values.T, strict=True))
        for component, column in columns.items():
            # The field at a point source would otherwise take the whole scale.
            limit = np.nanpercentile(column, 98) or np.nanmax(column)
            found.append(Colouring(array, component, float(np.nan_to_num(limit)), time))
    return found


def strongest_colouring(reader: Any, plane: Any) -> Colouring:
    times = np.atleast_1d(reader.TimestepValues).tolist() or [0.0]
    spread = times[:: math.ceil(len(times) / FRAMES_TO_TRY)]
    # These two phases are a phasor's real and imaginary parts.
    tried = [0.0, 90.0] if reader.GetProperty("Frequency").Available else spread
    candidates = [colouring for time in tried for colouring in colourings(plane, time)]
    signed = [c for c in candidates if "_" not in c.array]
    return max(signed, key=lambda c: (c.limit > 0, c.array.startswith(FAVOURITES), c.limit))


def show_field(plane: Any, colouring: Colouring, view: Any) -> None:
    display = simple.Show(plane, view)
    display.SetRepresentationType("Surface")
    display.Ambient, display.Diffuse = 1.0, 0.0
    display.LineWidth = display.PointSize = 12  # for a monitor that is a line or a point
    component = (colouring.component,) if colouring.component else ()
    simple.ColorBy(display, ("POINTS", colouring.array, *component))
    colours = simple.GetColorTransferFunction(colouring.array)
    bar = simple.GetScalarBar(colours, view)
    bar.TitleColor = bar.LabelColor = INK
    if colouring.is_field:
        limit = colouring.limit or 1.0
        colours.ApplyPreset("Cool to Warm", True)
        colours.NanColor = [1, 1, 1]  # outside a room
        colours.AutomaticRescaleRangeMode = "Never"
        colours.RescaleTransferFunction(-limit, limit)
        bar.Title = f"{colouring.array} ({UNITS[colouring.array[0]]})"
        bar.ComponentTitle = colouring.component
        bar.RangeLabelFormat = "%.3g"
    else:
        colours.ApplyPreset("Viridis (matplotlib)", True)
        display.RescaleTransferFunctionToDataRange(False, True)
    display.SetScalarBarVisibility(view, True)


def show_scene(reader: Any, view: Any) -> None:
    scene = servermanager.OutputPort(reader, SCENE_PORT)
    display = simple.Show(scene, view, Representation="Surface", PointSize=8, LineWidth=1.5)
    display.ColorArrayName = ["POINTS", ""]
    display.BlockColors = [
        str(word) for group, colour in SCENE_COLOURS.items() for word in [f"/Root/{group}", *colour]
    ]
    display.BlockOpacities = ["/Root/Objects", "0.25"]


def show_patterns(reader: Any, view: Any) -> None:
    array = "directivity_dBi"
    patterns = servermanager.OutputPort(reader, PATTERNS_PORT)
    display = simple.Show(patterns, view, Representation="Surface", Ambient=0.3, Diffuse=0.7)
    simple.ColorBy(display, ("POINTS", array))
    colours = simple.GetColorTransferFunction(array)
    colours.ApplyPreset("Viridis (matplotlib)", True)
    peak = patterns.PointData[array].GetRange()[1]
    colours.AutomaticRescaleRangeMode = "Never"
    colours.RescaleTransferFunction(peak - reader.PatternRange, peak)
    bar = simple.GetScalarBar(colours, view)
    bar.TitleColor = bar.LabelColor = INK
    bar.Title = f"Directivity at {reader.PatternFrequency.GetData()} (dBi)"
    bar.ComponentTitle = ""
    bar.RangeLabelFormat = "%.3g"
    display.SetScalarBarVisibility(view, True)
    view.CameraFocalPoint, view.CameraPosition = [0, 0, 0], [3, -4, 2]
    view.CameraViewUp = [0, 0, 1]
    simple.ResetCamera(view)


def show_axes(view: Any) -> None:
    axes = view.AxesGrid
    axes.Visibility = True
    axes.GridColor = INK
    for axis in "XYZ":
        setattr(axes, f"{axis}Title", f"  {axis.lower()} (m)  ")
        setattr(axes, f"{axis}TitleColor", INK)
        setattr(axes, f"{axis}LabelColor", INK)


def face(view: Any, normal: int, reader: Any) -> None:
    lows, highs = zip(*(corners_of(output_of(reader, p)) for p in (0, SCENE_PORT)), strict=True)
    low, high = np.min(lows, axis=0), np.max(highs, axis=0)
    centre = (low + high) / 2
    towards_camera = np.eye(3)[normal] * (-1 if normal == 1 else 1)
    view.CameraParallelProjection = True
    view.CameraFocalPoint = view.CenterOfRotation = centre.tolist()
    view.CameraPosition = (centre + 2 * np.linalg.norm(high - low) * towards_camera).tolist()
    view.CameraViewUp = [0, 1, 0] if normal == 2 else [0, 0, 1]
    width, height = np.delete(high - low, normal)
    aspect = view.ViewSize[0] / view.ViewSize[1]
    view.CameraParallelScale = 0.5 * max(1.3 * height, 1.6 * width / aspect)


def show_plane(reader: Any, view: Any) -> None:
    normal = 2
    if reader.Monitors.Available:
        plane, normal = cut_plane(reader)
        colouring = strongest_colouring(reader, plane)
        if plane.PointData[colouring.array].GetIsPartial():  # staggered components overlap
            reader.Quantities = [colouring.array]
        animation = simple.GetAnimationScene()
        animation.UpdateAnimationUsingDataTimeSteps()
        animation.AnimationTime = colouring.time
        show_field(plane, colouring, view)
    face(view, normal, reader)


def draw(marker: Path) -> None:
    reader = simple.YeescopeReader(registrationName=marker.parent.name, FileName=str(marker))
    for name in ("Frequency", "PatternFrequency"):
        if frequencies := reader.GetProperty(name).Available:
            setattr(reader, name, frequencies[len(frequencies) // 2])
    reader.UpdatePipeline()

    view = simple.GetActiveViewOrCreate("RenderView")
    view.UseColorPaletteForBackground = False
    view.Background = [1, 1, 1]
    view.OrientationAxesLabelColor = INK
    simple.Render(view)  # the first render resets the camera, so it must come before ours is set
    show_axes(view)
    show_scene(reader, view)

    has_fields = reader.GetProperty("Frequency").Available or reader.TimestepValues
    if reader.GetProperty("PatternFrequency").Available and not has_fields:
        show_patterns(reader, view)
    else:
        show_plane(reader, view)
    simple.SetActiveSource(reader)
    simple.Render(view)


if __name__ == "__main__":
    simple.LoadPlugin(os.environ["YEESCOPE_VIEW_PLUGIN"], ns=vars(simple))
    draw(Path(os.environ["YEESCOPE_VIEW_RESULT"]))
