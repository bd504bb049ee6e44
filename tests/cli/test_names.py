"""Names from a scene stay text, and decide nothing, wherever they are written."""

import json
from xml.etree import ElementTree

import h5py
from test_compare import differences
from test_optimize import lens

NAMES = [
    'a"b',
    "a,b",
    "../up",
    ".",
    "<&>]]>",
    "$x$ {0} %s",
    "-x",
    "=1",
    "µ 波",
    "A",
    "a",
    "L" * 4000,
]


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


def test_monitors_keep_their_names_in_every_file(yeescope):
    arrays = [f"{name}!" for name in NAMES]
    monitors = [{"name": name, "type": "probe", "position": [10, 20, 0]} for name in NAMES]
    line = {"type": "fields", "min": [10, 0, 0], "max": [20, 0, 0], "fields": ["Ez"]}
    monitors += [line | {"name": name} for name in [*arrays, "not XML \uffff"]]
    out = 'out: %s "µ"'
    yeescope("run", yeescope.scene(monitors=monitors, run={"steps": 20}), "-o", out)
    assert yeescope("export", out).stdout.splitlines() == NAMES
    files = (yeescope.folder / out / "xdmf").glob("*.xdmf")
    grids = {ElementTree.parse(file).find("Domain/Grid").get("Name") for file in files}
    assert grids == {*arrays, "not XML  ", "grid"}
    longest = "e" * 252 + ".h5"
    yeescope("export", "-o", longest, "--", out, "../up!")
    with h5py.File(yeescope.folder / longest) as stitched:
        assert stitched.attrs["name"] == "../up!"
    assert "is a folder" in yeescope("export", out, "a!", "-o", out, "--force", status=2).stderr


def test_each_goal_has_a_heading_of_its_own_that_is_no_formula(yeescope):
    optimise(yeescope, "out", ["=1+1", "-1 order", 'a,"b"', "goals[4]", "steps"])
    headings = list(yeescope.table("out", "history")[0])[6:]
    assert headings == ["goal =1+1", "goal -1 order", 'a,"b"', "goals[3]", "goals[4]"]


def test_a_sweep_refuses_folders_that_cannot_be_named(yeescope):
    names = [letter * 90 for letter in "abc"]
    scene = yeescope.scene(parameters={"half": 40} | dict.fromkeys(names, 1))
    over = [f"--over={name}=1" for name in names]
    assert "shorter names" in yeescope("sweep", scene, *over, "-o", "out", status=2).stderr
    assert "needs a name" in yeescope("sweep", scene, over[0], "-o", "", status=2).stderr
