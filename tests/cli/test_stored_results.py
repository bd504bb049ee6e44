"""Each archive has a result of an earlier release in out/, and all that it exported of that."""

import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from test_compare import differences

STORED = Path(__file__).parent / "stored"


def archives(*kinds):
    """Runs a test on every stored version of some kinds of result."""
    files = sorted(file for kind in kinds for file in STORED.glob(f"{kind}-*.tar.xz"))
    return pytest.mark.parametrize("exported", files, indirect=True, ids=lambda file: file.name)


@pytest.fixture
def exported(request, yeescope):
    shutil.unpack_archive(request.param, yeescope.folder)
    return sorted((yeescope.folder / "exported").iterdir())


def values_in(file):
    if file.suffix == ".csv":
        table = np.genfromtxt(file, delimiter=",", names=True)
        return {column: table[column] for column in table.dtype.names}
    with h5py.File(file) as arrays:
        return {name: dataset[()] for name, dataset in arrays.items()}


def assert_exports(yeescope, result, exported, tolerance):
    tables = {file.stem for file in exported if file.suffix == ".csv"}
    assert set(yeescope("export", result).stdout.split()) == tables
    for file in exported:
        yeescope("export", result, file.stem, "-o", file.name)
        found = values_in(yeescope.folder / file.name)
        for name, values in values_in(file).items():
            error = tolerance and tolerance * np.abs(values).max()  # some are infinite
            np.testing.assert_allclose(found[name], values, 0, error, err_msg=f"{file.name} {name}")


@archives("result", "antenna", "room", "sweep", "optimization")
def test_a_stored_result_opens_whole(yeescope, exported):
    assert_exports(yeescope, "out", exported, 0)


@archives("result")
def test_its_scene_gives_the_same_answer(yeescope, exported):
    yeescope("run", "out/scene.json", "-o", "again", "--devices", "cpu")
    assert yeescope.summary("out").keys() <= yeescope.summary("again").keys()
    assert_exports(yeescope, "again", exported, 1e-4)


@archives("antenna")
def test_a_stored_far_field_gives_its_directions_again(yeescope, exported):
    yeescope("export", "out", "far", "--theta", "30:90:3", "-o", "again.csv")
    again, before = (values_in(yeescope.folder / n) for n in ("again.csv", "exported/far.csv"))
    for column in ("directivity", "gain", "Etheta_re"):
        assert again[column] == pytest.approx(before[column])


@archives("room")
def test_a_stored_room_gives_the_same_answer(yeescope, exported):
    yeescope("run", "out/scene.json", "-o", "again", "--devices", "cpu")
    found, _ = differences(yeescope, "out", "again")
    assert all(found[f"{name} u"]["relative"] < 1e-4 for name in ("seat", "floor", "wall"))


@archives("sweep")
def test_a_stored_sweep_goes_on(yeescope, exported):
    before = yeescope.table("out", "probe")
    done = yeescope("sweep", "out/scene.json", "--over", "lift=0,5,10", "-o", "out")
    assert "3, of which 2 are done already" in done.stderr
    assert yeescope.table("out", "probe")[:4] == before


@archives("optimization")
def test_a_stored_optimisation_goes_on(yeescope, exported):
    """The later densities are the optimiser's, whose last bits another build may change."""
    before = yeescope.table("out", "history")
    assert "done already" in yeescope("optimize", "out/scene.json", "-o", "out").stderr
    after = yeescope.table("out", "history")
    assert after[0] == before[0]
    assert after[-1]["objective"] == pytest.approx(before[-1]["objective"], rel=1e-4)
