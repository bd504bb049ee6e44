"""The installed package. `install_and_test` runs this beside a copy of the examples."""

import dataclasses
import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import yeescope
from yeescope import spec

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = Path(sys.executable).with_name("yeescope")


def call(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def small(**changes):
    scene = spec.Scene(
        units=spec.Units(length="mm", frequency="GHz"),
        parameters={"size": 1},
        domain=spec.Domain(min=np.array([-40, -30, -20]), max=(40, 30, 20)),
        grid=spec.Grid(step=np.float32(10)),
        boundaries=spec.Boundaries(default=spec.Boundary(type="cpml", layers=4), z_low="pec"),
        frequencies=spec.FrequencyRange(from_=1, to=1.5, count=3),
        sources=[spec.DipoleSource(position=[0, 0, 5], polarization=[0, 0, 1], amplitude="size")],
        monitors=[
            spec.ProbeMonitor(name="probe µ", position=[10, 20, 0]),
            {"name": "volume", "type": "fields"},
        ],
    )
    return yeescope.Scene(dataclasses.replace(scene, **changes))


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_needs_nothing_from_the_checkout_qt_or_paraview():
    libraries = call("ldd", yeescope._core.__file__)
    assert str(Path(yeescope.__file__).parent / "libyeescope.so") in libraries
    assert not any(word in libraries for word in ("Qt", "vtk", "not found"))
    assert call(COMMAND, "--version").strip() == yeescope.__version__
    assert Path(yeescope.__file__).with_name("py.typed").exists()


def test_the_example_finds_the_quarter_wave_coating():
    thickness, *_, fraction = call(sys.executable, EXAMPLES / "coating.py").splitlines()[1].split()
    assert float(thickness) == 0.225
    assert float(fraction) == pytest.approx(1, abs=2e-3)


def test_classes_spell_their_keys_as_a_file_does():
    document = small().to_dict()
    assert document["boundaries"]["z-"] == "pec"
    assert document["frequencies"] == {"from": 1, "to": 1.5, "count": 3}
    assert document["sources"][0]["type"] == "dipole"
    assert small().with_parameters({"size": "2 * 4"}).parameters == {"size": 8}
    assert pickle.loads(pickle.dumps(small())).to_dict() == document


def test_every_key_of_every_class_is_in_the_schema():
    schema = call(COMMAND, "schema")
    records = [each for each in vars(spec).values() if dataclasses.is_dataclass(each)]
    assert len(records) > 50
    for record in records:
        filled = record(**{field.name: 0 for field in dataclasses.fields(record)})
        assert all(json.dumps(key) in schema for key in filled.to_dict()), record


def test_files_are_found_beside_the_scene_after_a_change_of_folder(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    scene = yeescope.Scene.load("microstrip_filter.json", {"stub": np.int64(7)})
    monkeypatch.undo()
    plan = yeescope.Plan(yeescope.Scene(scene.to_dict(), scene.folder), devices="cpu", shards=2)
    assert (plan.config["shards"], plan.config["turns"]) == (2, 2)


@pytest.mark.parametrize(
    ("make", "place"),
    [
        (lambda: small(grid=spec.Grid(step=-1)), "grid.step"),
        (lambda: small(frequencies=[1, float("nan")]), "frequencies[1]"),
        (lambda: small(frequencies={1j}), ""),
        (lambda: yeescope.Plan(small(), schedule="fast"), "schedule"),
        (lambda: yeescope.Plan(small(), shards=-1), "--shards"),
        (lambda: yeescope.sweep(small(), {"size": [1]}, "out", threads=-1), "--threads"),
        (lambda: yeescope.Result(os.fsdecode(b"/no such \xff")), "/no such \ufffd"),
    ],
)
def test_bad_input_names_its_place(make, place):
    with pytest.raises(yeescope.InputError) as caught:
        make()
    assert caught.value.place == place


def test_a_table_has_the_bits_that_the_command_gives():
    table = yeescope.run(small(), "out").tables["probe µ"]
    Path("scene.json").write_text(small().to_json())
    call(COMMAND, "run", "scene.json", "-o", "plain")
    names, *rows = call(COMMAND, "export", "plain", "probe µ").splitlines()
    assert list(table) == names.split(",")
    assert np.array_equal(np.transpose(list(table.values())), np.loadtxt(rows, delimiter=","))
    assert table.units["Ez_re"] == "V/m"
    with pytest.raises(KeyError, match="Ez_re"):
        table["Ez"]


def test_a_field_is_indexed_as_an_array_across_its_shards():
    whole = np.asarray(yeescope.run(small(), "one").arrays["volume"]["Ez"])
    result = yeescope.run(small(), "three", shards=3)
    field = result.arrays["volume"]["Ez"]
    assert whole.shape == field.shape == (3, len(field.x), len(field.y), len(field.z))
    for index in np.s_[1, ::-1, -1], np.s_[..., 2], np.s_[:, 7:1:-2, 1::3], np.s_[0, 3:3], -1:
        assert np.array_equal(field[index], whole[index])
    with pytest.raises(IndexError):
        field[3]

    axes = zip((field.x, field.y, field.z), (0.01, 0.02, 0), strict=True)
    at = [np.flatnonzero(np.isclose(axis, place))[0] for axis, place in axes]
    probe = result.tables["probe µ"].where({"frequency": result.arrays["volume"].frames[1]})
    assert field[1, *at] == pytest.approx(probe.complex("Ez")[0], rel=1e-3)

    Path("three/shards/shard-0002.h5").unlink()
    assert np.array_equal(field[0, :2], whole[0, :2])
    with pytest.raises(yeescope.InputError, match="shard-0002"):
        field[0]


def test_ctrl_c_keeps_a_checkpoint_that_resumes_to_the_same_bits():
    scene = small(run=spec.Run(steps=1000))
    with pytest.raises(KeyboardInterrupt):
        yeescope.run(scene, "out", progress=lambda _: signal.raise_signal(signal.SIGINT))
    stopped = yeescope.Result("out").summary
    assert stopped["ended_by"] == "signal" and stopped["steps"] < 1000
    resumed = yeescope.resume("out", shards=2).tables["probe µ"]
    assert np.array_equal(resumed["Ez_re"], yeescope.run(scene, "whole").tables["probe µ"]["Ez_re"])


def test_a_signal_from_outside_ends_a_silent_run():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    with pytest.raises(KeyboardInterrupt):
        yeescope.run(small(run=spec.Run(steps=10**8)), "out", progress=False)


@pytest.mark.filterwarnings("ignore::yeescope.RunWarning")
def test_a_callback_follows_a_run_and_can_end_it():
    seen = []

    def follow(progress):
        seen.append(progress.steps)
        return len(seen) < 3

    result = yeescope.run(small(run=spec.Run(steps=10**6)), "out", progress=follow)
    assert seen == sorted(seen) and result.summary["steps"] == seen[2]
    with pytest.raises(yeescope.InputError, match="already holds"):
        yeescope.run(small(), "out")


def test_a_sweep_has_its_runs():
    result = yeescope.sweep(small(), {"size": range(1, 4)}, "out")
    assert [run.scene.parameters["size"] for run in result.runs] == [1, 2, 3]
    one, three = (result.tables["probe µ"].where({"size": size}).complex("Ez") for size in (1, 3))
    assert three == pytest.approx(3 * one, rel=1e-4)


def test_a_touchstone_file_is_found_in_a_folder_whose_name_is_not_utf8():
    port = {"type": "lumped", "min": [20, 0, 0], "max": [20, 0, 10], "direction": "+z"}
    scene = small(sources=[], monitors=[], ports=[port], run={"steps": 20})
    with pytest.warns(yeescope.RunWarning):
        result = yeescope.run(scene, os.fsdecode(b"caf\xe9"))
    assert result.touchstone_file == result.folder / "s_parameters.s1p"
