"""Maxwell's equations by FDTD, on GPUs or the CPU.

>>> result = yeescope.run(yeescope.Scene.load("dipole.json"), "out")
>>> result.tables["radiated"]["power"]
"""

from yeescope import _core, spec
from yeescope._design import DesignProblem, Evaluation
from yeescope._errors import DivergenceError, InputError, RunWarning
from yeescope._fields import Array, Field
from yeescope._plan import Plan, machine
from yeescope._progress import Progress
from yeescope._result import Result
from yeescope._scene import Scene
from yeescope._solving import optimize, resume, run, sweep
from yeescope._table import Table

__version__: str = _core.version
__all__ = [
    "Array",
    "DesignProblem",
    "DivergenceError",
    "Evaluation",
    "Field",
    "InputError",
    "Plan",
    "Progress",
    "Result",
    "RunWarning",
    "Scene",
    "Table",
    "machine",
    "optimize",
    "resume",
    "run",
    "spec",
    "sweep",
]
