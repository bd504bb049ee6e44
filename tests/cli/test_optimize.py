import json
import signal

import pytest

SMALL_BEND = ["--set", "step=0.08", "--set", "side=1.6", "--set", "iterations=8"]


def lens(yeescope, iterations=(3, 2), steps=150):
    stages = [{"sharpness": 2 + 6 * n, "iterations": count} for n, count in enumerate(iterations)]
    design = {"name": "a/lens", "min": [-20, -10, -10], "max": [20, 10, 10], "pixels": [4, 2, 2]}
    return yeescope.scene(
        materials={"glass": {"permittivity": 4}},
        designs=[design | {"materials": ["vacuum", "glass"], "filter_radius": 12}],
        optimization={
            "goals": [{"name": "steps", "type": "probe", "monitor": "probe", "field": "Ez"}],
            "stages": stages,
        },
        run={"steps": steps},
    )


def objectives(yeescope, folder):
    return [row["objective"] for row in yeescope.table(folder, "history")]


def test_the_bend_goes_from_under_30_to_over_90_percent(yeescope):
    example = yeescope.source / "examples/waveguide_bend.json"
    yeescope("optimize", example, *SMALL_BEND, "-o", "out", "--threads", "1")
    history = yeescope.table("out", "history")
    assert history[0]["transmission"] < 0.3
    confirmed = [row["forward"] for row in yeescope.table("out/confirmation", "out")]
    assert min(confirmed) > 0.9
    assert sum(confirmed) / 3 == pytest.approx(history[-1]["transmission"], rel=1e-9)
    pixels = (yeescope.folder / "out/design/0-bend.csv").read_text()
    assert set(pixels.replace("\n", ",").split(",")) == {"0", "1", ""}

    # The exported layout is solved with no design at all.
    scene = json.loads((yeescope.folder / "out/design/scene.json").read_text())
    layers = [{"layer": 1, "bottom": -1, "top": 1}]
    scene["objects"].append(
        {"shape": "gdsii", "file": "out/design/0-bend.gds", "layers": layers, "material": "core"}
    )
    del scene["designs"], scene["optimization"]
    (yeescope.folder / "layout.json").write_text(json.dumps(scene))
    yeescope("run", "layout.json", "-o", "layout", "--threads", "1")
    from_layout = [row["forward"] for row in yeescope.table("layout", "out")]
    assert from_layout == pytest.approx(confirmed, abs=0.02)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_one_goes_on_to_the_same_bits_on_other_shards(yeescope, number):
    arguments = ["optimize", lens(yeescope, steps=1000), "--devices", "cpu", "--threads", "1"]
    with yeescope.stepping(*arguments, "-o", "out") as run:
        next(line for line in run.stderr if line.startswith("   2  "))
        yeescope.interrupt(run, number, arguments)
    assert 2 <= yeescope(*arguments, "-o", "out", "--shards", "2").stderr.count("done already") < 6
    yeescope(*arguments, "-o", "whole")
    assert objectives(yeescope, "out") == objectives(yeescope, "whole")


def test_more_stages_add_to_it_and_another_scene_needs_force(yeescope):
    yeescope("optimize", lens(yeescope))
    out = "results/my scene-optimized"
    rows = yeescope.table(out, "history")
    assert [row["sharpness"] for row in rows] == [2, 2, 2, 8, 8, float("inf")]
    assert rows[2]["goals[0]"] > rows[0]["goals[0]"]
    (yeescope.folder / out / "notes.txt").write_text("mine")
    damaged = next((yeescope.folder / out / "iterations").glob("*-2.h5"))
    damaged.write_bytes(damaged.read_bytes()[:500])

    longer = yeescope("optimize", lens(yeescope, (3, 2, 2))).stderr
    assert longer.count("done already") in (4, 5)
    assert objectives(yeescope, out)[:5] == [row["objective"] for row in rows[:5]]
    assert (yeescope.folder / out / "notes.txt").read_text() == "mine"

    other = lens(yeescope, steps=160)
    assert "another scene" in yeescope("optimize", other, status=2).stderr
    assert "done already" not in yeescope("optimize", other, "--force").stderr
    yeescope("run", other, "-o", "plain")
    assert "not an optimisation" in yeescope("optimize", other, "-o", "plain", status=2).stderr


def test_ranks_give_the_same_bits_and_go_on_too(yeescope, mpirun):
    scene = lens(yeescope)
    yeescope("optimize", scene, "-o", "alone", "--devices", "cpu")
    for _ in range(2):
        done = yeescope("optimize", scene, "-o", "out", "--devices", "cpu", prefix=mpirun(2))
    assert done.stderr.count("done already") == 6
    assert objectives(yeescope, "out") == objectives(yeescope, "alone")
    tables = [yeescope.table(f"{out}/confirmation", "probe") for out in ("out", "alone")]
    assert tables[0] == tables[1]


def test_a_circuit_is_refused_before_anything_is_written(yeescope):
    scene = json.loads(lens(yeescope).read_text())
    (yeescope.folder / "load.cir").write_text(".subckt load a\nR1 a 0 50\n.ends\n")
    gap = {"min": [30, 20, 0], "max": [30, 20, 10], "direction": "+z"}
    scene["ports"] = [{"name": "p", "type": "lumped"} | gap]
    scene["circuits"] = [{"name": "c", "file": "load.cir", "ports": ["p"]}]
    error = yeescope("optimize", yeescope.scene(**scene), "-o", "out", status=2).stderr
    assert "circuits[0]: a circuit, which need not be reciprocal, cannot be" in error
    assert not (yeescope.folder / "out").exists()


def test_the_benchmark_times_both_methods(yeescope):
    options = ["--size", "40", "--repeats", "1", "--json", "--devices", "cpu"]
    for case in json.loads(yeescope("bench", "adjoint", *options).stdout)["cases"]:
        assert case["forward"]["steps"] < case["frequency"]["steps"] < case["exact"]["steps"]
