import os
import signal

import numpy as np
import pytest
import scipy.optimize

import yeescope
from yeescope import spec


@pytest.fixture
def scene():
    box = {"materials": ["vacuum", "glass"], "filter_radius": 12}
    return yeescope.Scene(
        spec.Scene(
            units=spec.Units(length="mm", frequency="GHz"),
            domain=spec.Domain(min=[-40, -30, -20], max=[40, 30, 20]),
            grid=spec.Grid(step=10),
            boundaries=spec.Boundaries(default=spec.Boundary(type="cpml", layers=4)),
            frequencies=[2, 2.5],
            materials={"glass": spec.Material(permittivity=4)},
            designs=[
                spec.Design(
                    name="left", min=[-20, -20, -10], max=[0, 20, 10], pixels=[2, 4, 1], **box
                ),
                spec.Design(
                    name="right", min=[0, -20, -10], max=[20, 20, 10], pixels=[1, 3, 2], **box
                ),
            ],
            ports=[spec.LumpedPort(name="feed", min=[-30, 0, 0], max=[-30, 0, 10], direction="+z")],
            monitors=[spec.ProbeMonitor(name="focus", position=[30, 10, 0])],
            optimization=spec.Optimization(
                goals=[spec.ProbeGoal(monitor="focus", field="Ez", in_=1)],
                stages=[spec.Stage(sharpness=4, iterations=2)],
            ),
            run=spec.Run(decay=1e-10, precision="float64"),
        )
    )


def test_scipy_takes_the_value_and_gradient(scene, tmp_path):
    problem = yeescope.DesignProblem(scene, devices="cpu", shards=2, threads=1)
    assert problem.method == "frequency"
    start, gradient = problem.value_and_gradient(problem.density)
    step = 1e-3 * np.cos(np.arange(14))
    above, below = (problem.evaluate(0.5 + s, gradient=False).objective for s in (step, -step))
    assert gradient @ step == pytest.approx((above - below) / 2, rel=1e-3)

    found = scipy.optimize.minimize(
        problem.loss,
        problem.density,
        args=(8,),
        jac=True,
        bounds=problem.bounds,
        options={"maxfun": 5},
    )
    # No uniform density does as well.
    uniform = [problem.evaluate(np.full(14, x), gradient=False).objective for x in (0.0, 1.0)]
    assert -found.fun > max(start, *uniform)
    assert [part.shape for part in problem.split(found.x).values()] == [(2, 4, 1), (1, 3, 2)]

    plain = yeescope.run(problem.save(found.x, tmp_path / "design"), tmp_path / "plain")
    thresholded = problem.evaluate(found.x, np.inf, gradient=False).objective
    assert np.mean(abs(plain.tables["focus"].complex("Ez")) ** 2) == pytest.approx(thresholded)


def test_bad_densities_and_ctrl_c_leave_the_problem_usable(scene):
    problem = yeescope.DesignProblem(scene, devices="cpu")
    before = problem.evaluate([[1] * 7, [0] * 7])
    assert before.gradient.shape == (2, 7)
    with pytest.raises(yeescope.InputError, match=r"density\[1\]"):
        problem.loss([0, 2] * 7)
    with pytest.raises(KeyboardInterrupt):
        problem.evaluate(problem.density, progress=lambda _: os.kill(os.getpid(), signal.SIGINT))
    assert (problem.evaluate([[1] * 7, [0] * 7]).gradient == before.gradient).all()


def test_optimize_gives_the_history(scene, tmp_path):
    history = yeescope.optimize(scene, tmp_path / "out").tables["history"]
    assert list(history["iteration"]) == [1, 2, 3]
    assert history["objective"][1] > history["objective"][0]
