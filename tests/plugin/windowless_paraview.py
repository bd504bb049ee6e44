"""Runs in pvpython in place of `paraview --script FILE`, and saves what the window would show."""

import json
import runpy
import sys
from pathlib import Path

from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

runpy.run_path(sys.argv[1], run_name="__main__")
view = simple.GetActiveView()
image = view.SMProxy.CaptureWindow(1)
pixels = vtk_to_numpy(image.GetPointData().GetScalars()).astype(int)
arrays = [
    display.ColorArrayName[1]
    for display in view.Representations
    if display.Visibility
    and display.GetXMLGroup() == "representations"
    and hasattr(display, "ColorArrayName")
]
picture = {
    "arrays": [array for array in arrays if array],
    "on_a_frame": view.ViewTime in simple.GetTimeKeeper().TimestepValues,
    "red": float((pixels[:, 0] - pixels[:, 2] > 40).mean()),
    "blue": float((pixels[:, 2] - pixels[:, 0] > 40).mean()),
    "drawn": float((pixels.min(axis=1) < 250).mean()),
}
Path("picture.json").write_text(json.dumps(picture))
simple.SaveScreenshot("picture.png", view)
