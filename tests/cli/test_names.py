"""Names from a scene stay text, and decide nothing, wherever they are written."""

import json

from test_compare import differences
from test_optimize import lens


def optimise(yeescope, folder, goals, steps=60):
    scene = json.loads(lens(yeescope, (1,), steps).read_text())
    goal = scene["optimization"]["goals"][0]
    scene["optimization"]["goals"] = [goal | {"name": name} for name in goals]
    yeescope("optimize", yeescope.scene(**scene), "-o", folder, "--threads", 1)


def test_a_goal_with_the_name_of_a_key_is_compared(yeescope):
    optimise(yeescope, "a", ["out"])
    optimise(yeescope, "b", ["out"], steps=70)
    assert differences(yeescope, "a", "b")[0]["history out"]["relative"] > 0
    assert "nan" not in yeescope("compare", "a", "b").stdout


def test_parameters_do_not_make_a_table_one_of_resonances(yeescope):
    for folder, frequencies in ("a", [1, 1.5]), ("b", [1.1, 1.5]):
        parameters = {"half": 40, "q": 1, "amplitude": 1}
        scene = yeescope.scene(parameters=parameters, frequencies=frequencies, run={"steps": 60})
        yeescope("sweep", scene, "--over", "q=1", "--over", "amplitude=1", "-o", folder)
    found, _ = differences(yeescope, "a", "b")
    assert "probe frequency" not in found
    assert (found["probe Ez"]["compared"], found["probe Ez"]["values"]) == (1, 2)
