"""For pvpython: listens on a port as ParaView's window would, and saves a few frames of `cut`.

It then leaves without a word, as a window that is killed does.
"""

import os
import sys
from pathlib import Path

import numpy as np
from paraview import live, servermanager
from vtkmodules.util.numpy_support import vtk_to_numpy

FRAMES = 3

link = live.ConnectToCatalyst("localhost", int(sys.argv[1]))
updates = []
link.AddObserver("UpdateEvent", lambda *_: updates.append(link.GetTimeStep()))
Path("listening").touch()

network = servermanager.vtkProcessModule.GetProcessModule().GetNetworkAccessManager()
cut = None
received = {}
while len(received) < FRAMES:
    # One message at a time, or a quick run would be over before the loop came round again.
    network.ProcessEvents(100)
    if not updates:
        continue
    updates.clear()
    if cut is None:
        cut = live.ExtractCatalystData(link, "cut")
        continue
    cut.UpdatePipeline()
    field = cut.GetClientSideObject().GetOutputDataObject(0).GetPointData().GetArray("E")
    if field is not None:
        received[str(link.GetTimeStep())] = vtk_to_numpy(field).copy()
np.savez("live.npz", **received)
os._exit(0)
