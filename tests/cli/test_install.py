import json
import os
import subprocess
from pathlib import Path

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


def test_the_solver_archive_works_alone_and_its_doctor_names_what_it_lacks(tmp_path):
    configuration = f"{os.environ['YEESCOPE_BUILD']}/CPackConfig.cmake"
    call("cpack", "--config", configuration, "-G", "TGZ", "-B", tmp_path)
    call("tar", "-xf", *tmp_path.glob("*.tar.gz"), "-C", tmp_path)
    (command,) = tmp_path.glob("yeescope-solver-*/bin/*")
    findings = json.loads(call(command, "doctor", "--json"))
    assert findings["cpu"]["usable"]
    for part in ("catalyst", "paraview", "desktop"):
        assert not findings[part]["usable"]
        assert findings[part]["advice"]


def test_the_debian_package_unpacks_into_usr_and_works_there(tmp_path):
    configuration = f"{os.environ['YEESCOPE_BUILD']}/CPackConfig.cmake"
    call("cpack", "--config", configuration, "-G", "DEB", "-B", tmp_path)
    (package,) = tmp_path.glob("yeescope_*.deb")
    root = tmp_path / "root"
    call("dpkg-deb", "--extract", package, root)
    assert [folder.name for folder in root.iterdir()] == ["usr"]
    assert not list(root.rglob("*.a"))
    assert "libhdf5" in call("dpkg-deb", "--field", package, "Depends")
    gold = root / "usr/share/yeescope/examples/gold_film.json"
    assert "time step" in call(root / "usr/bin/yeescope", "check", gold)


def test_the_doctor_agrees_with_what_works(yeescope):
    findings = json.loads(yeescope("doctor", "--json").stdout)
    gpus = json.loads(yeescope("devices", "--json").stdout).get("gpus")
    assert ("cuda:0" in findings) == bool(gpus)
    assert gpus or not findings["gpus"]["usable"]
    built = Path(os.environ["YEESCOPE_BUILD"], "solver/yeescope/catalyst/adaptor.so").exists()
    assert findings["catalyst"]["usable"] == built
    lines = yeescope("doctor", prefix=["env", "PATH=/nowhere", "DISPLAY="]).stdout.splitlines()
    verdicts = dict(line.split()[:2] for line in lines if not line.startswith(" "))
    assert (verdicts["cpu"], verdicts["mpi"], verdicts["paraview"]) == ("yes", "no", "no")
