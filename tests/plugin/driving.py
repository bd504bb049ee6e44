"""Runs the solver and ParaView, and reads results with h5py to have something to compare with."""

import json
import os
import pickle
import subprocess
import tempfile
from pathlib import Path

import h5py
import numpy as np

YEESCOPE = Path(os.environ["YEESCOPE"]).resolve()
PLUGIN_FOLDER = next(YEESCOPE.parents[1].glob("lib*/**/Yeescope.so")).parent
PLUGIN = "YeescopeReader"
XDMF_READERS = ["Xdmf3ReaderS", "Xdmf3ReaderT", "XDMFReader"]
TIMEOUT = 300


def solve(scene, parent, name, *options):
    """Gives a result that has been moved since it was written."""
    scene_file = parent / "scene.json"
    scene_file.write_text(json.dumps(scene))
    command = [YEESCOPE, "run", scene_file, "-o", parent / "before", "--devices", "cpu"]
    subprocess.run([*command, "--threads", "1", *options], check=True, timeout=TIMEOUT)
    return (parent / "before").rename(parent / name)


def job(file, *steps, reader=PLUGIN):
    return {"reader": reader, "file": str(file), "steps": steps or [{}]}


def run_paraview(*jobs, launcher=("pvpython",)):
    """Gives, for each job, the answers to its steps. Only jobs that need the plugin get it."""
    environment = {**os.environ, "PV_PLUGIN_PATH": str(PLUGIN_FOLDER)}
    if all(job["reader"] in XDMF_READERS for job in jobs):
        del environment["PV_PLUGIN_PATH"]
    with tempfile.TemporaryDirectory() as elsewhere:
        Path(elsewhere, "jobs.json").write_text(json.dumps(jobs))
        script = Path(__file__).with_name("paraview_jobs.py")
        command = [*launcher, script, "jobs.json", "answers.pickle"]
        subprocess.run(command, cwd=elsewhere, env=environment, check=True, timeout=TIMEOUT)
        return pickle.loads(Path(elsewhere, "answers.pickle").read_bytes())


def manifest_of(result):
    return json.loads((result / "manifest.json").read_text())


def array_of(result, monitor):
    return next(array for array in manifest_of(result)["arrays"] if array["name"] == monitor)


def xdmf_file(result, monitor):
    return result / "xdmf" / (array_of(result, monitor)["group"][1:] + ".xdmf")


def stored(result, monitor, dataset):
    """A dataset as [frame, z, y, x], or an axis, from a result of one shard."""
    with h5py.File(result / "shards/shard-0000.h5") as file:
        return file[array_of(result, monitor)["group"]][dataset][...]


def stored_vector(result, monitor, field, frame, part=""):
    parts = [stored(result, monitor, field + axis + part)[frame] for axis in "xyz"]
    return np.stack(parts, axis=-1)


def stored_phasor(result, monitor, field, frame):
    real, imaginary = (stored_vector(result, monitor, field, frame, p) for p in ("_re", "_im"))
    return real + 1j * imaginary


def stitched(partitions, array):
    """Joins partitions, each of which must end on the plane with which the next begins."""
    parts = [partition.arrays[array] for partition in partitions]
    for left, right in zip(parts, parts[1:], strict=False):
        np.testing.assert_array_equal(left[:, :, -1], right[:, :, 0])
    return np.concatenate([parts[0], *(part[:, :, 1:] for part in parts[1:])], axis=2)


def assert_close(found, expected, tolerance=1e-6):
    """Compares on the scale of the whole array, so that its zeros need not be exact."""
    scale = np.abs(expected).max()
    assert scale > 0
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance * scale)
