"""Checkpoints through the command: kills, full disks, and those of earlier releases."""

import json
import shutil
import time
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "stored"


def checkpoint_step(result):
    return json.loads((result / "checkpoint" / "checkpoint.json").read_text())["steps"]


def assert_equals_a_whole_run(yeescope, steps):
    yeescope("run", yeescope.scene(run={"steps": steps}), "-o", "whole", "--force")
    assert yeescope.summary("out")["steps"] == steps
    assert yeescope.table("out", "probe") == yeescope.table("whole", "probe")


def test_a_writer_killed_in_mid_write_leaves_the_last_checkpoint(yeescope):
    scene = yeescope.scene(run={"steps": 10**9})
    with yeescope.stepping("run", scene, "-o", "out", "--checkpoint-every", 1e-6) as run:
        while not (yeescope.folder / "out" / "checkpoint" / "checkpoint.json").exists():
            time.sleep(0.01)
        half_written = []
        while not half_written:
            try:
                half_written = list(yeescope.folder.glob(".yeescope-partial-*/*/shard-0000.h5"))
            except FileNotFoundError:
                continue
        run.kill()
    steps = checkpoint_step(yeescope.folder / "out") + 75
    yeescope("resume", "out", "--steps", steps, "--shards", 2)
    assert_equals_a_whole_run(yeescope, steps)
    assert not list(yeescope.folder.glob(".yeescope-partial-*"))


@pytest.mark.parametrize(("room", "status"), [(20_000, 0), (600, 1)])
def test_a_full_disk_leaves_the_last_checkpoint_and_result(yeescope, room, status):
    """The larger room holds a result, but no checkpoint."""
    yeescope("run", yeescope.scene(run={"steps": 200}), "-o", "out", "--keep-checkpoint")
    before = yeescope.table("out", "probe")
    full = ["env", "--ignore-signal=XFSZ", "prlimit", f"--fsize={room}"]
    done = yeescope(
        "resume", "out", "--steps", 300, "--keep-checkpoint", prefix=full, status=status
    )
    if status == 0:
        assert "checkpoint: none was written at step 300" in done.stderr
    else:
        assert yeescope.table("out", "probe") == before
    assert checkpoint_step(yeescope.folder / "out") == 200
    yeescope("resume", "out", "--steps", 400)
    assert_equals_a_whole_run(yeescope, 400)


def test_a_parameter_may_change_the_end_and_nothing_else(yeescope):
    scene = yeescope.scene(parameters={"half": 40, "n": 100}, run={"steps": "n"})
    yeescope("run", scene, "-o", "out", "--keep-checkpoint")
    assert "another scene" in yeescope("resume", "out", "--set", "half=50", status=2).stderr
    assert "had already ended" in yeescope("resume", "out").stderr
    yeescope("resume", "out", "--set", "n=250")
    assert_equals_a_whole_run(yeescope, 250)
    assert "kept no checkpoint" in yeescope("resume", "whole", status=2).stderr


@pytest.mark.parametrize(
    "archive", sorted(STORED.glob("checkpoint-*.tar.xz")), ids=lambda p: p.name
)
def test_a_stored_checkpoint_of_each_format_resumes(yeescope, archive):
    shutil.unpack_archive(archive, yeescope.folder)
    yeescope("resume", "out")
    yeescope("run", "out/scene.json", "-o", "whole")
    for name in yeescope("export", "whole").stdout.split():
        expected = [value for row in yeescope.table("whole", name) for value in row.values()]
        found = [value for row in yeescope.table("out", name) for value in row.values()]
        assert found == pytest.approx(expected, rel=1e-4, abs=0)


@pytest.mark.parametrize(
    ("kind", "command"), [("room", "run"), ("sweep", "sweep"), ("optimization", "optimize")]
)
def test_what_has_no_checkpoints_names_its_own_command(yeescope, kind, command):
    shutil.unpack_archive(STORED / f"{kind}-1.tar.xz", yeescope.folder)
    assert f"yeescope {command} " in yeescope("resume", "out", status=2).stderr
    if kind != "room":
        assert "the fields are in" in yeescope("view", "out", status=2).stderr
