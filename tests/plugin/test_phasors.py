from types import SimpleNamespace

import numpy as np
import pytest
from driving import assert_close, job, run_paraview, stitched, stored, stored_phasor
from scenes import AWKWARD

DERIVED = ["E", "H", "E_re", "H_im", "E_magnitude", "Ey", "Ey_magnitude", "Ey_phase", "Poynting"]
STEPS = {
    "defaults": {"list": ["Monitors", "Frequency"]},
    "derived": {"set": {"Frequency": "250 THz", "Quantities": DERIVED}},
    "quarter": {"frame": 9},
    "shifted": {"set": {"Phase": 25, "PhaseSteps": 8}, "frame": 3},
    "still": {"set": {"PhaseSteps": 0}},
    "hertz": {"set": {"Frequency": "2e14"}},
    "nearest": {"set": {"Frequency": "240 THz"}},
    "nonsense": {"set": {"Frequency": "high"}},
    "flat": {
        "set": {"Monitors": [AWKWARD], "Frequency": "225 THz", "Quantities": ["E", "Ez_im"]},
        "list": ["Frequency"],
    },
    "edges": {"set": {"Monitors": ["across", "up to a cut"], "Frequency": "200 THz"}},
    "staggered": {"set": {"Monitors": ["last_step"], "Quantities": ["Ex", "Hx"]}},
    "misspelt": {"set": {"Monitors": ["volme"]}},
}


@pytest.fixture(scope="module")
def read(dipole):
    opened = job(dipole.cut / "result.yeescope", *STEPS.values(), reader="by extension")
    return SimpleNamespace(**dict(zip(STEPS, run_paraview(opened)[0], strict=True)))


@pytest.fixture(scope="module")
def e(dipole):
    return stored_phasor(dipole.whole, "volume", "E", 1)


def test_the_marker_file_opens_the_first_field_monitor(read):
    assert read.defaults.messages == ""
    assert list(read.defaults.data) == ["volume"]
    arrays = set(read.defaults.data["volume"][0].arrays)
    assert arrays >= {"E", "H", "E_magnitude"} and not arrays & {"E_re", "Poynting"}
    assert AWKWARD in read.defaults.offers["Monitors"]


def test_each_shard_is_a_partition_on_its_own_coordinates(read, dipole):
    partitions = read.defaults.data["volume"]
    x, y, z = (stored(dipole.whole, "volume", axis) for axis in "xyz")
    assert [p.extent for p in partitions] == [(i, i + 6, 0, 13, 0, 9) for i in (0, 6, 12)]
    for p in partitions:
        np.testing.assert_equal(p.axes, [x[p.extent[0] : p.extent[1] + 1], y, z])


def test_quantities_follow_from_the_stored_phasors(read, dipole, e):
    h = stored_phasor(dipole.whole, "volume", "H", 1)
    expected = {
        "E": e.real,
        "H": h.real,
        "E_re": e.real,
        "H_im": h.imag,
        "E_magnitude": np.linalg.norm(e, axis=-1),
        "Ey": e[..., 1].real,
        "Ey_magnitude": np.abs(e[..., 1]),
        "Ey_phase": np.angle(e[..., 1], deg=True),
        "Poynting": np.cross(e, h.conj()).real / 2,
    }
    assert set(read.derived.data["volume"][0].arrays) == set(expected)
    for name, values in expected.items():
        assert_close(stitched(read.derived.data["volume"], name), values)


def test_time_is_the_phase_in_degrees(read, e):
    assert read.quarter.times == list(range(0, 360, 10))
    assert read.still.times == []
    for answer, degrees in [(read.quarter, 90), (read.shifted, 135 + 25), (read.still, 25)]:
        turned = e * np.exp(-1j * np.radians(degrees))
        assert_close(stitched(answer.data["volume"], "E"), turned.real)


def test_the_picker_lists_the_frequencies_of_the_selected_monitors(read):
    assert read.defaults.offers["Frequency"] == ["200 THz", "250 THz"]
    assert read.flat.offers["Frequency"] == ["225 THz"]


def test_a_frequency_may_be_a_number(read):
    assert read.hertz.messages == ""
    assert read.hertz.data["volume"][0].labels["frequency"] == 2e14


def test_a_frequency_that_was_not_recorded_is_reported(read):
    assert '"volume" has no phasors at 240 THz, and shows 250 THz' in read.nearest.messages
    assert 'a label such as "200 THz", found "high"' in read.nonsense.messages
    assert read.nonsense.data == {}


def test_a_plane_with_one_component_offers_only_that(read, dipole):
    partitions = read.flat.data[AWKWARD]
    assert set(partitions[0].arrays) == {"Ez_im"}
    assert_close(stitched(partitions, "Ez_im"), stored(dipole.whole, AWKWARD, "Ez_im")[0], 0)


def test_shards_without_cells_of_a_monitor_give_no_partition(read, dipole):
    for monitor, last in [("across", 0), ("up to a cut", 6)]:
        (partition,) = read.edges.data[monitor]
        assert partition.extent[:2] == (0, last)
        assert_close(partition.arrays["Ez_im"], stored(dipole.whole, monitor, "Ez_im")[0], 0)


def test_staggered_components_keep_their_own_lattices(read, dipole):
    assert list(read.staggered.data) == ["last_step Ex", "last_step Hx"]
    for name in ("Ex", "Hx"):
        partitions = read.staggered.data[f"last_step {name}"]
        assert_close(stitched(partitions, name), stored(dipole.whole, "last_step", name)[0], 0)
        assert_close(partitions[0].axes[1], stored(dipole.whole, "last_step", f"{name}_y"), 0)


def test_an_unknown_monitor_is_reported(read):
    assert 'there is no array monitor "volme"' in read.misspelt.messages
