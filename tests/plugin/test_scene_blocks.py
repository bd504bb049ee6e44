import numpy as np
import pytest
from driving import assert_close, job, run_paraview, solve
from scenes import AWKWARD, DIPOLE, MONOPOLE, X_LINES


@pytest.fixture(scope="module")
def blocks(dipole):
    ((answer,),) = run_paraview(job(dipole.cut, {"port": 1}))
    assert answer.messages == ""
    return answer.data


def assert_bounds(found, micrometres):
    assert_close(found, np.array(micrometres) * 1e-6, 1e-3)


def test_blocks_are_named_as_in_the_scene(blocks):
    assert list(blocks) == ["Domain", "Objects", "Sources", "Monitors", "Cuts"]
    assert list(blocks["Objects"]) == ["floor", AWKWARD, "objects[2]"]
    assert list(blocks["Monitors"]) == [monitor["name"] for monitor in DIPOLE["monitors"]]


def test_objects_lie_where_they_were_placed(blocks):
    assert_bounds(blocks["Objects"]["floor"], [-0.3, 0.9, 0.1, 1.0, -0.7, -0.55])
    assert_bounds(blocks["Objects"][AWKWARD], [0.45, 0.75, 0.55, 0.85, -0.45, -0.15])
    assert_bounds(blocks["Objects"]["objects[2]"], [-0.1, 0.1, 0.2, 0.4, -0.5, -0.2])


def test_a_dipole_is_a_line_along_its_polarization(blocks):
    low, high = np.reshape(blocks["Sources"]["emitter"], (3, 2)).T
    assert_bounds((low + high) / 2, [0.3, 0.5, -0.4])
    assert_close((high - low) / (high - low)[0], [1, 2, 3])


def test_monitors_are_outlined(blocks):
    assert blocks["Monitors"]["volume"] == blocks["Domain"]
    assert_bounds(blocks["Monitors"]["across"], [0.7, 0.7, 0.1, 1.0, -0.7, -0.1])
    assert_bounds(blocks["Monitors"]["point"], [0.1, 0.1, 0.2, 0.2, -0.3, -0.3])
    assert_bounds(blocks["Monitors"]["power"], [0.3, 0.3, 0.5, 0.5, -0.4, -0.4])


def test_cuts_lie_between_the_shards(blocks):
    assert list(blocks["Cuts"]) == ["shards 0 and 1", "shards 1 and 2"]
    for bounds, x in zip(blocks["Cuts"].values(), (X_LINES[6], X_LINES[12]), strict=True):
        assert_bounds(bounds, [x, x, 0.1, 1.0, -0.7, -0.1])


def test_wires_ports_and_loads_are_drawn(tmp_path):
    scene = MONOPOLE | {
        "sources": [],
        "wires": [{"name": "rod", "points": [[20, 0, 30], [20, 0, 50], [35, 5, 50]], "radius": 1}],
        "ports": [{"name": "feed", "type": "terminal", "positive": "rod", "negative": "z-"}],
        "loads": [{"min": [20, 0, 40], "max": [20, 0, 45], "direction": "+z", "resistance": 5}],
        "monitors": [{"name": "current", "type": "wire", "wire": "rod"}],
        "run": {"steps": 10},
    }
    ((answer,),) = run_paraview(job(solve(scene, tmp_path, "whip"), {"port": 1}))
    assert_bounds(answer.data["Wires"]["rod"], [20e3, 35e3, 0, 5e3, 30e3, 50e3])
    assert answer.data["Monitors"]["current"] == answer.data["Wires"]["rod"]
    assert_bounds(answer.data["Ports"]["feed"], [20e3, 20e3, 0, 0, 20e3, 30e3])
    assert_bounds(answer.data["Loads"]["loads[0]"], [20e3, 20e3, 0, 0, 40e3, 45e3])
