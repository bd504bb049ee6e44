import json
import math

import pytest
from test_room_commands import small_room


def differences(yeescope, first, second):
    found = json.loads(yeescope("compare", first, second, "--json").stdout)
    return {f"{d['item']} {d['quantity']}": d for d in found["differences"]}, found


def solve(yeescope, folder, amplitude=1, **keys):
    dipole = {"type": "dipole", "position": [0, 0, 5], "polarization": [0, 0, 1]}
    place = {"position": [30, 20, 0], "fields": ["Ez"]}
    monitors = [
        {"name": "probe", "type": "probe"} | place,
        {"name": "trace", "type": "time_probe"} | place,
        {"name": "side", "type": "fields", "min": [30, -20, -10], "max": [40, 20, 10]},
    ]
    scene = {"sources": [dipole | {"amplitude": amplitude}], "monitors": monitors} | keys
    yeescope("run", yeescope.scene(**scene), "-o", folder)


def test_a_source_twice_as_strong_differs_by_a_half(yeescope):
    solve(yeescope, "a")
    solve(yeescope, "b", amplitude=2)
    found, whole = differences(yeescope, "a", "b")
    for name in ("probe Ez", "trace Ez", "side Ez"):
        assert found[name]["relative"] == pytest.approx(0.5)
        assert found[name]["compared"] == found[name]["values"]
    largest = max(math.hypot(row["Ez_re"], row["Ez_im"]) for row in yeescope.table("a", "probe"))
    assert found["probe Ez"]["largest"] == pytest.approx(largest)
    seconds = [yeescope.summary(run)["stepping_seconds"] for run in "ab"]
    assert whole["seconds"]["solve"]["ratio"] == pytest.approx(seconds[1] / seconds[0])
    assert whole["left_out"] == []
    same, _ = differences(yeescope, "a", "a")
    assert {each["relative"] for each in same.values()} == {0}


def test_other_grids_time_steps_and_frequencies_are_matched(yeescope):
    solve(yeescope, "coarse", grid={"step": 5}, frequencies=[1, 1.25, 1.5])
    solve(yeescope, "fine", grid={"step": 4})
    found, whole = differences(yeescope, "coarse", "fine")
    assert (found["probe Ez"]["compared"], found["probe Ez"]["values"]) == (2, 3)
    for name in ("probe Ez", "side Ez"):
        assert 0 < found[name]["relative"] < 0.1
    assert found["trace Ez"]["compared"] > 50
    assert whole["left_out"] == ["side: the second has only 2 of the first's 3 frames"]


def test_rooms_are_compared_too_and_what_is_not_shared_is_named(yeescope):
    yeescope("run", small_room(yeescope, patches=2, order=4), "-o", "a")
    yeescope("run", small_room(yeescope, "float64", patches=2, order=4), "-o", "b")
    yeescope("run", small_room(yeescope, order=6), "-o", "c")
    assert 0 < differences(yeescope, "a", "b")[0]["wall u"]["relative"] < 1e-5
    assert differences(yeescope, "a", "c")[0]["seat u"]["relative"] < 1e-2
    text = yeescope("compare", "a", "c").stdout
    assert "seat u" in text
    assert "wall: they have different nodes" in text
    solve(yeescope, "fdtd")
    assert "probe: only the second has it" in yeescope("compare", "a", "fdtd").stdout
    assert "nowhere" in yeescope("compare", "a", "nowhere", status=2).stderr
