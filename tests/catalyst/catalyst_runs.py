"""A small scene, and ways to run it and to read what it leaves."""

import json
import os
import subprocess
import textwrap
from pathlib import Path

import h5py

YEESCOPE = Path(os.environ["YEESCOPE"]).resolve()
SCRIPTS = Path(__file__).parent / "scripts"
TIMEOUT = 120
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
ENVIRONMENT["OMP_NUM_THREADS"] = "1"

EVERY, STEPS = 20, 120
FRAME_STEPS = list(range(EVERY, STEPS + 1, EVERY))
PLANE = {"min": [-7, 2, 1], "max": [17, 18, 1]}

# Graded, off-centre and with unequal sides, so that no mix-up of axes or indices goes unseen.
SCENE = {
    "units": {"length": "mm", "frequency": "GHz"},
    "domain": {"min": [-7, 2, -4], "max": [17, 18, 6]},
    "grid": {
        "x": [-7, -5.5, -4, *range(-3, 14), 14.2, 15.5, 17],
        "y": [2, 3.5, *range(5, 19)],
        "z": [*range(-4, 7)],
    },
    "boundaries": {"default": {"type": "cpml", "layers": 6}},
    "frequencies": [20, 30],
    "waveform": {"type": "gaussian", "frequency": 25, "width": 10},
    "materials": {"glass": {"permittivity": 4}},
    "objects": [
        {"shape": "sphere", "center": [9, 10, 1], "radius": 4, "material": "glass"},
        {"shape": "box", "min": [-4, 6, -2], "max": [-2, 14, 4], "material": "pec"},
    ],
    "sources": [{"type": "dipole", "position": [2, 9, 1], "polarization": [0.2, 0, 1]}],
    "monitors": [
        {"name": "probe", "type": "time_probe", "position": [12, 12, 2]},
        {"name": "spectra", "type": "fields", **PLANE},
        {"name": "stored", "type": "snapshots", **PLANE, "every": EVERY},
    ],
    "frames": {
        "slices": [{"name": "cut", "normal": "z", "position": 1}],
        "every": EVERY,
        "volume_stride": 2,
        "monitors": ["spectra"],
    },
    "run": {"steps": STEPS, "save_fields": True},
}


class Workspace:
    """A folder in which the command runs."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.result = folder / "result"
        self.write_scene()

    def write_scene(self, **changes) -> None:
        (self.folder / "scene.json").write_text(json.dumps(SCENE | changes))

    def write_script(self, name: str, body: str) -> str:
        head = "from paraview import catalyst, simple\noptions = catalyst.Options()\n"
        (self.folder / name).write_text(head + textwrap.dedent(body))
        return name

    def command(self, *options, result="result") -> list:
        return [YEESCOPE, "run", "scene.json", "--devices", "cpu", "-o", result, *options]

    def call(self, command: list, status=0, **variables) -> subprocess.CompletedProcess:
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=ENVIRONMENT | variables,
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )
        assert done.returncode == status, done.stderr
        return done

    def run(self, *options, result="result", status=0, **variables) -> str:
        """Gives what the run wrote to standard error."""
        return self.call(self.command(*options, result=result), status, **variables).stderr

    def summary(self) -> dict:
        return json.loads((self.result / "summary.json").read_text())

    def table(self, name: str, result="result") -> str:
        return self.call([YEESCOPE, "export", result, name]).stdout

    def array(self, name: str, result="result") -> dict:
        self.call([YEESCOPE, "export", result, name, "-o", "array.h5", "--force"])
        with h5py.File(self.folder / "array.h5") as file:
            return {key: dataset[()] for key, dataset in file.items()}

    def assert_left_no_result(self) -> None:
        assert not self.result.exists()
        assert not list(self.folder.glob(".yeescope-partial-*"))
