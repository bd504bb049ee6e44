"""Snapshots and the meshed material."""

from types import SimpleNamespace

import numpy as np
import pytest
from driving import assert_close, job, run_paraview, stitched, stored, stored_phasor, stored_vector

STEPS = {
    "early": {"set": {"Monitors": ["movie"], "Quantities": ["E", "Hy", "Poynting"]}, "frame": 5},
    "late": {"frame": -1},
    "both": {"set": {"Monitors": ["volume", "movie"]}, "frame": 5},
    "matter": {
        "set": {"Monitors": ["matter"], "Quantities": ["permittivity", "permittivity_z", "metal"]}
    },
}


@pytest.fixture(scope="module")
def read(dipole):
    answers = run_paraview(job(dipole.cut, *STEPS.values()))[0]
    assert [answer.messages for answer in answers] == [""] * len(STEPS)
    return SimpleNamespace(**dict(zip(STEPS, answers, strict=True)))


def test_snapshots_are_time_steps_in_seconds(read, dipole):
    assert read.early.times == stored(dipole.whole, "movie", "time").tolist()
    for answer, frame in [(read.early, 5), (read.late, -1)]:
        e, h = (stored_vector(dipole.whole, "movie", field, frame) for field in "EH")
        assert answer.data["movie"][0].labels["time"] == answer.times[frame]
        assert_close(stitched(answer.data["movie"], "E"), e, 0)
        assert_close(stitched(answer.data["movie"], "Hy"), h[..., 1], 0)
        assert_close(stitched(answer.data["movie"], "Poynting"), np.cross(e, h))


def test_phasors_beside_snapshots_turn_in_seconds(read, dipole):
    turn = np.exp(-2j * np.pi * 200e12 * read.early.times[5])
    assert read.both.times == read.early.times
    expected = stored_phasor(dipole.whole, "volume", "E", 0) * turn
    assert_close(stitched(read.both.data["volume"], "E"), expected.real)


def test_the_material_is_that_of_the_scene(read, dipole):
    partitions = read.matter.data["matter"]
    assert read.matter.times == []
    assert stitched(partitions, "permittivity")[0, -2, 1] == pytest.approx(3)
    assert stitched(partitions, "permittivity_z")[0, -2, 1] == pytest.approx(4)
    assert stitched(partitions, "permittivity")[-2, -2, 1] == pytest.approx(1)
    assert_close(stitched(partitions, "metal"), stored(dipole.whole, "matter", "metal")[0], 0)
