import os
import subprocess

import pytest


def call(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_installed_command_and_library_work_after_a_move(yeescope, tmp_path):
    call("cmake", "--install", os.environ["YEESCOPE_BUILD"], "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved")
    example = prefix / "share/yeescope/examples/bragg_mirror.json"
    assert "time step" in call(prefix / "bin/yeescope", "check", example)

    build = tmp_path / "build"
    project = yeescope.source / "examples/embedding"
    call("cmake", "-S", project, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    call("cmake", "--build", build)
    assert float(call(build / "purcell", tmp_path / "result")) == pytest.approx(1, abs=0.01)
