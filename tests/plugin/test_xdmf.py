import shutil
import xml.etree.ElementTree as ElementTree

import h5py
import numpy as np
import pytest
from driving import (
    XDMF_READERS,
    assert_close,
    job,
    run_paraview,
    solve,
    stored,
    stored_vector,
    xdmf_file,
)
from scenes import AWKWARD, SHEET

FRAMES = {"volume": 1, AWKWARD: 0, "across": 1, "movie": 5, "matter": 0, "last_step": 0}


def grids_in(data):
    if isinstance(data, dict):
        return grids_in(list(data.values()))
    return (
        [grid for block in data for grid in grids_in(block)] if isinstance(data, list) else [data]
    )


@pytest.fixture(scope="module")
def read(dipole):
    jobs = {
        (reader, name): job(
            xdmf_file(dipole.cut, name), {"frame": frame} if frame else {}, reader=reader
        )
        for reader in XDMF_READERS
        for name, frame in FRAMES.items()
    }
    return {key: steps[0] for key, steps in zip(jobs, run_paraview(*jobs.values()), strict=True)}


@pytest.mark.parametrize("reader", XDMF_READERS)
@pytest.mark.parametrize(
    ("monitor", "dataset", "lattice"),
    [
        ("volume", "Hy_im", ""),
        (AWKWARD, "Ez_re", ""),
        ("across", "Ex_re", ""),
        ("movie", "Ez", ""),
        ("matter", "permittivity_y", ""),
        ("last_step", "Hz", "Hz_"),
    ],
)
def test_a_frame_is_one_grid_with_the_stored_values(
    read, dipole, reader, monitor, dataset, lattice
):
    assert read[reader, monitor].messages == ""
    (grid,) = (grid for grid in grids_in(read[reader, monitor].data) if dataset in grid.arrays)
    assert_close(grid.arrays[dataset], stored(dipole.whole, monitor, dataset)[FRAMES[monitor]], 0)
    for found, axis in zip(grid.axes, "xyz", strict=True):
        assert_close(found, stored(dipole.whole, monitor, lattice + axis), 0)


@pytest.mark.parametrize("reader", XDMF_READERS)
def test_frames_are_times_and_components_are_vectors(read, dipole, reader):
    assert read[reader, "volume"].times == [200e12, 250e12]
    assert read[reader, "movie"].times == stored(dipole.whole, "movie", "time").tolist()
    (grid,) = grids_in(read[reader, "movie"].data)
    assert_close(grid.arrays["H"], stored_vector(dipole.whole, "movie", "H", 5), 0)


def test_a_name_stays_text(dipole):
    tree = ElementTree.parse(xdmf_file(dipole.cut, AWKWARD))
    assert {grid.get("Name") for grid in tree.iter("Grid")} == {AWKWARD}


def test_the_values_stay_in_the_shards_and_a_missing_one_reads_as_nan(dipole, tmp_path):
    result = shutil.copytree(dipole.cut, tmp_path / "result")
    (result / "shards/shard-0001.h5").unlink()
    with h5py.File(xdmf_file(result, "volume").with_suffix(".h5")) as file:
        absent = np.isnan(file["0/Ez_re"][...]).all(axis=(0, 1))
    assert np.flatnonzero(absent).tolist() == list(range(6, 12))


def test_a_thousand_frames_take_little_room(tmp_path):
    monitors = [{"name": "movie", "type": "snapshots", "every": 1}]
    scene = SHEET | {"monitors": monitors, "run": {"steps": 1000}}
    result = solve(scene, tmp_path, "result", "--shards", "3")
    assert sum(file.stat().st_size for file in (result / "xdmf").iterdir()) < 15e6


def test_a_result_without_arrays_still_shows_its_grid(tmp_path):
    file = solve(SHEET | {"monitors": []}, tmp_path, "bare") / "xdmf/grid.xdmf"
    for steps in run_paraview(*(job(file, reader=reader) for reader in XDMF_READERS)):
        [grid] = grids_in(steps[0].data)
        for axis, found in zip("xyz", grid.axes, strict=True):
            assert_close(found, np.multiply(SHEET["grid"][axis], 1e-3))
