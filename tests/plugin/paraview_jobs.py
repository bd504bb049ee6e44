"""Runs in pvpython or pvbatch. usage: paraview_jobs.py JOBS.json ANSWERS.pickle

Each job opens a file with a reader, and then takes steps, each of which gives one answer.
"""

import json
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from paraview import servermanager, simple
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkCommonDataModel import vtkCompositeDataSet


def arrays_of(data):
    arrays = (data.GetArray(n) for n in range(data.GetNumberOfArrays()))
    return {array.GetName(): vtk_to_numpy(array).copy() for array in arrays if array}


def describe_grid(grid):
    axes = [grid.GetXCoordinates(), grid.GetYCoordinates(), grid.GetZCoordinates()]
    shape = grid.GetDimensions()[::-1]
    return SimpleNamespace(
        extent=grid.GetExtent(),
        axes=[vtk_to_numpy(axis).copy() for axis in axes],
        labels=arrays_of(grid.GetFieldData()),
        arrays={
            name: values.reshape(shape + values.shape[1:])
            for name, values in arrays_of(grid.GetPointData()).items()
        },
    )


def has_field(shape):
    return shape.GetFieldData().HasArray("frequency")


def describe(data):
    """Named blocks become a dict, partitions a list, and shapes their bounds."""
    if data.IsA("vtkRectilinearGrid"):
        return describe_grid(data)
    if data.IsA("vtkStructuredGrid") or (data.IsA("vtkPolyData") and has_field(data)):
        points = vtk_to_numpy(data.GetPoints().GetData()).copy()
        return SimpleNamespace(points=points, arrays=arrays_of(data.GetPointData()))
    if data.IsA("vtkPolyData"):
        return data.GetBounds()
    if data.IsA("vtkPartitionedDataSet"):
        return [describe(data.GetPartition(n)) for n in range(data.GetNumberOfPartitions())]
    if data.IsA("vtkMultiBlockDataSet"):
        blocks = [data.GetBlock(n) for n in range(data.GetNumberOfBlocks())]
    else:
        blocks = [
            data.GetPartitionedDataSet(n) for n in range(data.GetNumberOfPartitionedDataSets())
        ]
    name = vtkCompositeDataSet.NAME()
    return {data.GetMetaData(n).Get(name): describe(block) for n, block in enumerate(blocks)}


def fetch(source, time):
    source.UpdatePipeline(time)
    return servermanager.Fetch(source)


def measure(reader, time, array, level, points):
    probes = []
    for point in points:
        probe = simple.ProbeLocation(Input=reader)
        probe.ProbeType.Center = point
        probes.append(arrays_of(fetch(probe, time).GetPointData())[array][0])
    volume = fetch(simple.IntegrateVariables(Input=reader), time)
    contour = simple.Contour(Input=reader, ContourBy=["POINTS", array], Isosurfaces=[level])
    surface = fetch(simple.IntegrateVariables(Input=contour), time)
    return SimpleNamespace(
        probes=np.array(probes),
        integrals=arrays_of(volume.GetPointData()),
        volume=arrays_of(volume.GetCellData())["Volume"][0],
        contour_area=arrays_of(surface.GetCellData())["Area"][0],
        contour_bounds=contour.GetDataInformation().GetBounds(),
    )


def take_step(reader, step):
    for name, value in step.get("set", {}).items():
        setattr(reader, name, value)
    reader.UpdatePipelineInformation()
    answer = SimpleNamespace(times=np.atleast_1d(reader.TimestepValues).tolist())
    answer.offers = {
        name: list(reader.GetProperty(name).Available) for name in step.get("list", [])
    }
    time = answer.times[step["frame"]] if "frame" in step else 0.0
    port = step.get("port", 0)
    if "measure" in step:
        vars(answer).update(vars(measure(reader, time, **step["measure"])))
        ranks = servermanager.ActiveConnection.GetNumberOfDataPartitions()
        output = reader.SMProxy.GetOutputPort(0)
        answer.cells = [output.GetRankDataInformation(n).GetNumberOfCells() for n in range(ranks)]
    else:
        reader.UpdatePipeline(time)
        answer.data = describe(reader.GetClientSideObject().GetOutputDataObject(port))
    return answer


def run_job(job):
    answers = []
    reader = None
    for step in job["steps"]:
        messages = vtkStringOutputWindow()
        vtkOutputWindow.SetInstance(messages)
        if reader is None and job["reader"] == "by extension":
            reader = simple.OpenDataFile(job["file"])
        elif reader is None:
            key = "FileNames" if job["reader"] == "XDMFReader" else "FileName"
            reader = getattr(simple, job["reader"])(**{key: job["file"]})
        answers.append(take_step(reader, step))
        answers[-1].messages = messages.GetOutput()
    return answers


if __name__ == "__main__":
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    jobs = json.loads(Path(sys.argv[1]).read_text())
    Path(sys.argv[2]).write_bytes(pickle.dumps([run_job(job) for job in jobs]))
