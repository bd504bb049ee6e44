import json
import signal
import subprocess

import h5py
import numpy as np
import pytest

WHOLE_PLANE = {
    "type": "plane_wave",
    "min": [0, -30, -20],
    "max": [0, 30, 20],
    "direction": "+x",
    "polarization": "s",
}


def test_run_without_a_folder_makes_a_new_one_each_time(yeescope):
    for number in (1, 2):
        done = yeescope("run", yeescope.scene())
        assert f"result: results/my scene-{number}\n" in done.stderr
        assert "Mcell/s" in done.stderr
        assert done.stdout == ""


def test_the_summary_describes_the_run(yeescope):
    options = ["--devices", "cpu", "--slabs", "4,4,4", "--schedule", "fused", "--set", "half=60"]
    yeescope("run", yeescope.scene(), "-o", "out", *options)
    summary = yeescope.summary("out")
    assert summary["cells"] == 20 * 14 * 12
    assert summary["time_step"] == pytest.approx(0.99 * 0.01 / 299792458 / 3**0.5)
    assert (summary["shards"], summary["transport"], summary["schedule"]) == (3, "peer", "fused")
    assert (summary["ended_by"], summary["converged"], summary["warnings"]) == ("decay", True, [])
    assert (summary["spectra"], summary["overlap"]) == ("normalised", False)
    parts = summary["partitions"]
    assert [part["x_cells"] for part in parts] == [[0, 8], [8, 12], [12, 20]]
    assert [part["neighbours"] for part in parts] == [[None, 1], [0, 2], [1, None]]
    assert summary["halo_bytes_per_step"] > 0
    assert summary["devices"][0]["peak_bytes"] > 48 * summary["cells"]
    assert min(summary["setup_seconds"], summary["stepping_seconds"], summary["steps"]) > 0

    planned = json.loads(yeescope("check", "out/scene.json", "--json", *options[:-2]).stdout)
    assert planned["partitions"] == parts


@pytest.mark.parametrize("schedule", ["split", "fused"])
def test_the_width_of_vectors_changes_no_bit(yeescope, schedule):
    scene = yeescope.scene(
        domain={"min": [-40, -30, -270], "max": [40, 30, 260]},
        materials={"glass": {"permittivity": 3, "conductivity": 0.01}},
        objects=[{"shape": "sphere", "center": [5, 0, 60], "radius": 25, "material": "glass"}],
        run={"steps": 300},
    )
    options = ["--devices", "cpu", "--schedule", schedule]
    yeescope("run", scene, "-o", "widest", *options)
    yeescope("run", scene, "-o", "narrow", *options, prefix=["env", "YEESCOPE_NO_AVX512=1"])
    assert yeescope.summary("widest")["energy"] == yeescope.summary("narrow")["energy"] > 0
    assert yeescope.table("widest", "probe") == yeescope.table("narrow", "probe")


def test_a_result_is_replaced_only_by_force(yeescope):
    yeescope("run", yeescope.scene(run={"steps": 5}), "-o", "out")
    scene = yeescope.scene(run={"steps": 9})
    assert "--force" in yeescope("run", scene, "-o", "out", status=2).stderr
    assert yeescope.summary("out")["steps"] == 5
    yeescope("run", scene, "-o", "out", "--force")
    assert yeescope.summary("out")["steps"] == 9


def test_awkward_names_stay_text(yeescope):
    names = ["../up", 'a,"b"', "A/b", "a/b", "Feld über 電場", "{0} %s $(x)"]
    monitors = [
        {"name": name, "type": "probe", "position": [5 * n, 0, 0], "fields": ["Ez"]}
        for n, name in enumerate(names)
    ]
    yeescope("run", yeescope.scene(monitors=monitors), "-o", "out")
    assert yeescope("export", "out").stdout.splitlines() == names
    assert len({yeescope.table("out", name)[0]["Ez_re"] for name in names}) == len(names)
    assert {path.name for path in yeescope.folder.iterdir()} == {"my scene.json", "out"}


def test_h5py_reads_the_shards_and_the_stitched_export(yeescope):
    monitors = [
        {"name": "all/fields", "type": "fields"},
        {"name": "probe", "type": "probe", "position": [10, 20, 0]},
    ]
    yeescope("run", yeescope.scene(monitors=monitors), "-o", "out", "--shards", 3)
    assert yeescope("export", "out").stdout == "probe\n"
    assert "-o FILE" in yeescope("export", "out", "all/fields", status=2).stderr
    yeescope("export", "out", "all/fields", "-o", "all.h5")
    assert "--force" in yeescope("export", "out", "all/fields", "-o", "all.h5", status=2).stderr

    manifest = json.loads((yeescope.folder / "out/manifest.json").read_text())
    with h5py.File(yeescope.folder / "all.h5") as stitched:
        whole = stitched["Ez_im"][:]
        assert whole.shape == (2, 5, 7, 9)
        assert stitched["Ez_im"].attrs["units"] == "V/m"
        np.testing.assert_allclose(
            stitched["Ez_im"].dims[3][0], np.linspace(-0.04, 0.04, 9), atol=1e-12
        )
        assert list(stitched["frequency"]) == [1e9, 1.5e9]
    assert whole[1, 2, 5, 5] == pytest.approx(yeescope.table("out", "probe")[1]["Ez_im"], rel=1e-5)
    owned = 0
    for shard in manifest["shards"]:
        with h5py.File(yeescope.folder / "out" / shard["file"]) as file:
            part = file[manifest["arrays"][0]["group"]]["Ez_im"]
            first, end = part.attrs["x_interval"]
            assert first == owned
            np.testing.assert_array_equal(part, whole[..., first:end])
            owned = end
    assert owned == 9


@pytest.mark.parametrize(
    ("keys", "options", "message"),
    [
        ({"gird": {}}, [], 'gird: unknown key "gird"; the nearest is "grid"'),
        ({"grid": {"step": 0.005}}, [], "not enough memory"),
        ({"grid": {"step": 0.005}, "sources": [WHOLE_PLANE]}, [], "devices together"),
        ({}, ["--shards", 9], "too few cells"),
        ({}, ["--shards", 0], "--shards"),
        ({}, ["--devices", "cuda:99"], "cuda:99"),
        ({}, ["--schedule", "quick"], "--schedule"),
        ({}, ["--set", "half"], "NAME=VALUE"),
        ({}, ["--set", "half=wide"], "parameters.half"),
    ],
)
def test_bad_input_has_status_2_and_leaves_nothing(yeescope, keys, options, message):
    scene = yeescope.scene(**keys)
    assert message in yeescope("check", scene, *options, status=2).stderr
    assert message in yeescope("run", scene, *options, status=2).stderr
    assert list(yeescope.folder.iterdir()) == [scene]


def test_divergence_has_status_3(yeescope):
    done = yeescope("run", yeescope.scene(run={"courant": 1.5}), "-o", "out", status=3)
    assert "grew without bound by step" in done.stderr
    assert yeescope.summary("out")["ended_by"] == "divergence"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_a_whole_result_or_none(yeescope, number):
    command = [yeescope.path, "run", yeescope.scene(run={"steps": 10**9}), "-o", "out"]
    with subprocess.Popen(command, cwd=yeescope.folder, stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if line.startswith("step "))
        run.send_signal(number)
        run.communicate(timeout=60)
    if number == signal.SIGKILL:
        assert not (yeescope.folder / "out").exists()
    else:
        assert run.returncode == 1
        assert yeescope.summary("out")["ended_by"] == "signal"
        assert len(yeescope.table("out", "probe")) == 2


def test_bench_reports_each_case(yeescope):
    done = yeescope("bench", "--json", "--size", 40, "--steps", 4, "--repeats", 1)
    cases = {case["case"]: case for case in json.loads(done.stdout)["cases"]}
    assert cases["cpml-2-shards"]["shards"] == 2
    assert cases["cpml-split"]["schedule"] == "split"
    assert all(case["cells_per_second"] > 0 for case in cases.values())
