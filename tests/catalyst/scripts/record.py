"""Saves all that it is given, as one NumPy archive for each channel and frame, in the result."""

from pathlib import Path

import numpy as np
from paraview import catalyst, simple
from vtkmodules.util.numpy_support import vtk_to_numpy

options = catalyst.Options()
folder = Path(catalyst.get_args()[0]) / "received"
folder.mkdir()
names = ["cut", "volume", "spectra", "geometry"]
producers = {name: simple.TrivialProducer(registrationName=name) for name in names}


def catalyst_execute(info):
    for name, producer in producers.items():
        producer.UpdatePipeline(info.time)
        grid = producer.GetClientSideObject().GetOutputDataObject(0)
        lines = grid.GetXCoordinates(), grid.GetYCoordinates(), grid.GetZCoordinates()
        saved = dict(zip("xyz", map(vtk_to_numpy, lines), strict=True), time=info.time)
        for data in (grid.GetPointData(), grid.GetFieldData()):
            for n in range(data.GetNumberOfArrays()):
                saved[data.GetArrayName(n)] = vtk_to_numpy(data.GetArray(n))
        np.savez(folder / f"{name}-{info.timestep}.npz", **saved)
