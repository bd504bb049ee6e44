"""What scripts receive, and that giving it to them changes nothing."""

import shutil

import numpy as np
import pytest
from catalyst_runs import FRAME_STEPS, SCENE, SCRIPTS, Workspace
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLPRectilinearGridReader


@pytest.fixture(scope="module")
def watched(tmp_path_factory) -> Workspace:
    """One run on three shards, with two scripts and the stock picture."""
    workspace = Workspace(tmp_path_factory.mktemp("watched"))
    # Nothing may read this name as code.
    exported = shutil.copy(SCRIPTS / "exported.py", workspace.folder / 'it\'s "$(ours)".py')
    scripts = ("--catalyst", SCRIPTS / "record.py", "--catalyst", exported)
    workspace.messages = workspace.run("--shards", "3", *scripts, "--render")
    return workspace


def received(workspace: Workspace, channel: str, step: int) -> dict:
    return dict(np.load(workspace.result / "received" / f"{channel}-{step}.npz"))


def test_a_slice_equals_the_stored_snapshot(watched):
    stored = watched.array("stored")
    assert len(stored["time"]) == len(FRAME_STEPS)
    for frame, step in enumerate(FRAME_STEPS):
        cut = received(watched, "cut", step)
        assert cut["time"] == stored["time"][frame]
        for n, axis in enumerate("xyz"):
            np.testing.assert_array_equal(cut[axis], stored[axis])
            for field in "EH":
                np.testing.assert_array_equal(cut[field][:, n], stored[field + axis][frame].ravel())
    assert np.abs(cut["E"]).max() > 0


def test_coordinates_are_the_grid_lines_in_metres(watched):
    cut = received(watched, "cut", FRAME_STEPS[0])
    for axis in "xy":
        np.testing.assert_allclose(cut[axis], np.array(SCENE["grid"][axis]) * 1e-3, atol=1e-12)
    np.testing.assert_allclose(cut["z"], [1e-3])


def value_at(channel: dict, array: str, point_mm: tuple):
    x, y, z = (
        np.abs(channel[a] * 1e3 - at).argmin() for a, at in zip("xyz", point_mm, strict=True)
    )
    shape = [len(channel[axis]) for axis in "zyx"]
    return channel[array].reshape(*shape, -1)[z, y, x]


@pytest.mark.parametrize("name", ["cut", "geometry"])
def test_the_materials_are_where_the_scene_put_them(watched, name):
    channel = received(watched, name, FRAME_STEPS[-1])
    np.testing.assert_allclose(value_at(channel, "permittivity", (9, 10, 1)), 4, rtol=1e-6)
    np.testing.assert_allclose(value_at(channel, "permittivity", (2, 16, 1)), 1, rtol=1e-6)
    assert value_at(channel, "metal", (-3, 10, 1)) == 1
    assert value_at(channel, "metal", (9, 10, 1)) == 0


def test_volumes_and_spectra_follow_the_run(watched):
    for name, array in (("volume", "E"), ("spectra", "E_re_1")):
        early, late = (received(watched, name, step) for step in FRAME_STEPS[2::3])
        assert late[array].shape == (np.prod([len(late[axis]) for axis in "xyz"]), 3)
        assert np.abs(late[array] - early[array]).max() > 0
    np.testing.assert_array_equal(late["frequencies"], [20e9, 30e9])


def test_an_exported_script_writes_its_extracts(watched):
    extracts = watched.folder / "datasets"
    pictures = sorted(extracts.glob("*.png"))
    assert [picture.name for picture in pictures] == ["view_000060.png", "view_000120.png"]
    first, second = (np.asarray(Image.open(picture)) for picture in pictures)
    assert (first != second).any()

    reader = vtkXMLPRectilinearGridReader()
    reader.SetFileName(str(extracts / "strength_000120.pvtr"))
    reader.Update()
    strength = vtk_to_numpy(reader.GetOutput().GetPointData().GetArray("strength"))
    field = received(watched, "cut", 120)["E"].astype(float)
    np.testing.assert_allclose(strength, np.linalg.norm(field, axis=1), rtol=1e-6)


def test_a_good_run_has_no_complaints_from_paraview(watched):
    assert "ERR|" not in watched.messages
    assert "WARN|" not in watched.messages
    assert not [warning for warning in watched.summary()["warnings"] if "Catalyst" in warning]


def test_results_are_the_same_bits_without_catalyst(watched):
    watched.run("--shards", "3", result="plain")
    assert watched.table("probe") == watched.table("probe", result="plain")
    for name in ("last_step", "spectra", "stored"):
        on, off = watched.array(name), watched.array(name, result="plain")
        assert on.keys() == off.keys()
        for key in on:
            assert on[key].tobytes() == off[key].tobytes(), f"{name}/{key}"
