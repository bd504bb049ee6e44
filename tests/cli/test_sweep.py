import json
import signal

import pytest

OVER = ["--over", "lift=-5:5:3", "--over", "size=1,2"]


def swept_scene(yeescope, **keys):
    source = {"type": "dipole", "position": [0, 0, "lift"], "polarization": [0, 0, 1]}
    keys = {
        "parameters": {"half": 40, "lift": 0, "size": 1},
        "sources": [source | {"amplitude": "size"}],
    } | keys
    return yeescope.scene(**keys)


def ids(yeescope):
    manifests = (yeescope.folder / "out/runs").glob("*/manifest.json")
    return {file.parent.name: json.loads(file.read_text())["id"] for file in manifests}


@pytest.mark.parametrize("devices", ["cpu", "cpu,cpu"])
def test_a_table_has_the_rows_of_each_plain_run(yeescope, devices):
    scene = swept_scene(yeescope)
    yeescope("sweep", scene, *OVER, "-o", "out", "--devices", devices)
    rows = yeescope.table("out", "probe")
    assert [(row["lift"], row["size"]) for row in rows[::2]] == [
        (lift, size) for lift in (-5, 0, 5) for size in (1, 2)
    ]
    yeescope("run", scene, "--set", "lift=5", "--set", "size=2", "-o", "one", "--devices", "cpu")
    assert rows[-2:] == [{"lift": 5, "size": 2} | row for row in yeescope.table("one", "probe")]
    assert yeescope.summary("out")["ended_by"] == "decay"
    assert "only tables" in yeescope("view", "out", status=2).stderr


def test_a_longer_sweep_skips_what_is_done_and_keeps_other_files(yeescope):
    scene = swept_scene(yeescope)
    yeescope("sweep", scene, "--over", "lift=0.3,-0", "-o", "out")
    before = ids(yeescope)
    (yeescope.folder / "out/notes.txt").write_text("mine")
    done = yeescope("sweep", scene, "--over", "lift=-0.1:0.4:6", "-o", "out")
    assert "6, of which 2 are done already" in done.stderr
    assert before.items() < ids(yeescope).items()
    assert len(yeescope.table("out", "probe")) == 12
    assert (yeescope.folder / "out/notes.txt").read_text() == "mine"


def test_runs_of_another_scene_are_replaced_only_by_force(yeescope):
    arguments = ["sweep", swept_scene(yeescope), "--over", "size=1,2", "-o", "out"]
    yeescope(*arguments)
    before = yeescope.table("out", "probe")
    assert "another scene" in yeescope(*arguments, "--set", "lift=3", status=2).stderr
    assert yeescope.table("out", "probe") == before
    yeescope(*arguments, "--set", "lift=3", "--force")
    assert yeescope.table("out", "probe") != before


def test_a_file_that_a_netlist_includes_is_part_of_the_scene(yeescope):
    (yeescope.folder / "part.cir").write_text(
        "* a part\n.include value.inc\n.subckt part a\nR1 a 0 {r}\n.ends\n"
    )
    gap = {
        "name": "gap",
        "type": "lumped",
        "min": [20, 0, 0],
        "max": [20, 0, 10],
        "direction": "+z",
    }
    scene = swept_scene(
        yeescope, ports=[gap], circuits=[{"name": "part", "file": "part.cir", "ports": ["gap"]}]
    )
    for ohms, status in (50, 0), (50, 0), (75, 2):
        (yeescope.folder / "value.inc").write_text(f".param r={ohms}\n")
        done = yeescope("sweep", scene, "--over", "size=1", "-o", "out", status=status)
    assert "another scene" in done.stderr


def test_a_run_that_diverges_is_left_out(yeescope):
    scene = swept_scene(yeescope, run={"courant": "0.75 * size"})
    done = yeescope("sweep", scene, "--over", "size=1,2", "-o", "out", status=3)
    assert "size=2: " in done.stderr
    assert {row["size"] for row in yeescope.table("out", "probe")} == {1}


def test_the_result_of_one_run_is_never_taken_over(yeescope):
    scene = swept_scene(yeescope)
    yeescope("run", scene, "-o", "out")
    assert "not a sweep" in yeescope("sweep", scene, *OVER, "-o", "out", "--force", status=2).stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_goes_on_to_the_same_bits(yeescope, number):
    scene = swept_scene(
        yeescope, parameters={"half": 40, "lift": 0, "size": 1}, run={"steps": 30000}
    )
    arguments = ["sweep", scene, "--over", "size=1,2", "--devices", "cpu", "--threads", "1"]
    with yeescope.stepping(*arguments, "-o", "out", "--checkpoint-every", "0.02") as run:
        yeescope.interrupt(run, number, arguments)
    yeescope(*arguments, "-o", "out")
    yeescope(*arguments, "-o", "whole")
    assert yeescope.table("out", "probe") == yeescope.table("whole", "probe")


def test_a_parameter_may_have_the_name_of_a_column(yeescope):
    scene = yeescope.scene(parameters={"half": 40, "frequency": 1}, frequencies=["frequency"])
    yeescope("sweep", scene, "--over", "frequency=1,1.5")
    rows = yeescope.table("results/my scene-sweep", "probe")
    assert [(row["parameter frequency"], row["frequency"]) for row in rows] == [
        (1, 1e9),
        (1.5, 1.5e9),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--over", "lif=1"], '"lift"'),
        (["--over", "lift"], "expected NAME=VALUES"),
        (["--over", "lift="], "lift has no values"),
        (["--over", "lift=1:2"], "FROM:TO:COUNT"),
        (["--over", "lift=1,1.0"], "twice"),
        (["--over", "lift=1", "--over", "lift=2"], "swept twice"),
        (["--over", "lift=1", "--set", "lift=2"], "cannot also be set"),
        (["--over", "lift=0:1:101", "--over", "size=1:2:100"], "10000 runs, not 10100"),
        (["--over", "lift=0,500"], "(with lift=500)"),
        (["--over", "lift=0", "--devices", "cpu", "--devices-per-run", "2"], "does not divide"),
        (["--over", "lift=0", "--transport", "mpi"], "one process"),
    ],
)
def test_bad_input_for_any_run_is_refused_before_the_first(yeescope, options, message):
    done = yeescope("sweep", swept_scene(yeescope), *options, "-o", "out", status=2)
    assert message in done.stderr
    assert not (yeescope.folder / "out").exists()
