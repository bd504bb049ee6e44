import contextlib
import csv
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest


class Program:
    """The built command, run in a scratch folder."""

    path = os.environ["YEESCOPE"]
    source = Path(__file__).resolve().parents[2]

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, prefix=()):
        command = [*prefix, self.path, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=300)
        assert done.returncode == status, done.stderr
        return done

    @contextlib.contextmanager
    def stepping(self, *arguments, prefix=()):
        """Starts a run, and gives its process once that is stepping."""
        command = [*prefix, self.path, *map(str, arguments)]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as run:
            try:
                next(line for line in run.stderr if line.startswith("step "))
                yield run
            finally:
                run.terminate()

    def interrupt(self, run, number, arguments):
        """Sends a signal to a run into `out`, having seen that a second one is refused there."""
        run.send_signal(signal.SIGSTOP)
        second = self(*arguments, "-o", "out", status=2)
        run.send_signal(number)
        run.send_signal(signal.SIGCONT)
        assert run.wait() != 0
        assert "still going" in second.stderr
        assert self.summary("out")["ended_by"] == "signal"

    def scene(self, **keys):
        """Writes a small scene, with some keys replaced."""
        scene = {
            "units": {"length": "mm", "frequency": "GHz"},
            "parameters": {"half": 40},
            "domain": {"min": ["-half", -30, -20], "max": ["half", 30, 20]},
            "grid": {"step": 10},
            "boundaries": {"default": {"type": "cpml", "layers": 4}},
            "frequencies": [1, 1.5],
            "sources": [{"type": "dipole", "position": [0, 0, 5], "polarization": [0, 0, 1]}],
            "monitors": [{"name": "probe", "type": "probe", "position": [10, 20, 0]}],
        }
        path = self.folder / "my scene.json"
        path.write_text(json.dumps(scene | keys))
        return path

    def table(self, result, name):
        rows = csv.DictReader(self("export", result, name).stdout.splitlines())
        return [{column: float(value) for column, value in row.items()} for row in rows]

    def summary(self, result):
        return json.loads((self.folder / result / "summary.json").read_text())


@pytest.fixture
def yeescope(tmp_path):
    return Program(tmp_path)
