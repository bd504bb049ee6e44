"""An optimisation's designs, as Catalyst sees them."""

import numpy as np
from catalyst_runs import YEESCOPE
from PIL import Image

SCRIPT = """
from pathlib import Path
import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy

lens = simple.TrivialProducer(registrationName="lens")

def catalyst_execute(info):
    grid = lens.GetClientSideObject().GetOutputDataObject(0)
    arrays = [vtk_to_numpy(grid.GetPointData().GetArray(name)) for name in ("density", "gradient")]
    np.save(Path(catalyst.get_args()[0]) / f"seen-{info.timestep}", arrays)
"""


def test_each_iteration_is_a_frame_and_is_drawn(workspace):
    design = {"name": "lens", "min": [4, 6, -2], "max": [10, 14, 2], "pixels": [6, 4, 2]}
    workspace.write_scene(
        designs=[design | {"materials": ["vacuum", "glass"]}],
        optimization={
            "goals": [{"type": "fields", "monitor": "spectra"}],
            "stages": [{"sharpness": 4, "iterations": 2}],
        },
    )
    script = workspace.write_script("watch.py", SCRIPT)
    options = ["-o", "result", "--devices", "cpu", "--render", "--catalyst", script]
    workspace.call([YEESCOPE, "optimize", "scene.json", *options])

    first, second, last = (np.load(workspace.result / f"seen-{n}.npy") for n in (1, 2, 3))
    assert (first[0] == 0.5).all()
    assert (np.sign(second[0] - 0.5) == np.sign(first[1])).all()
    saved = np.loadtxt(workspace.result / "design/0-lens.csv", delimiter=",").reshape(6, 4, 2)
    assert (saved == last[0].reshape(2, 4, 6).T).all()

    frames = sorted((workspace.result / "render").glob("frame-*.png"))
    grey, _, thresholded = (np.asarray(Image.open(file).convert("RGB")) for file in frames)
    full = [(picture == (126, 10, 34)).all(axis=-1).mean() for picture in (grey, thresholded)]
    assert full[0] < 0.001 < 0.02 < full[1]
