import json

import pytest


def small_room(yeescope, precision="float32", **keys):
    scene = {
        "solver": "helmholtz",
        "parameters": {"beta": 0.2},
        "frequencies": [60],
        "run": {"precision": precision},
        "room": {"shape": "sphere", "radius": 1, "source": [0.2, 0, 0], "admittance": "beta"}
        | {"patches": 1, "order": 5}
        | keys,
        "monitors": [{"name": "seat", "type": "probe", "position": [-0.5, 0.1, 0]}],
    }
    (yeescope.folder / "room.json").write_text(json.dumps(scene))
    return "room.json"


def test_the_example_reports_its_checks(yeescope):
    done = yeescope("run", yeescope.source / "examples/room.json", "-o", "out")
    summary = yeescope.summary("out")
    assert summary["converged"]
    assert summary["warnings"] == []
    assert 0 < summary["energy_balance"] < 5e-3
    rows = yeescope.table("out", "solution")
    assert [row["frequency"] for row in rows] == [70, 110]
    assert max(row["energy_balance"] for row in rows) == pytest.approx(summary["energy_balance"])
    for words in ("iterations", "energy balance", "self-test"):
        assert words in (done.stdout + done.stderr).lower()


def test_gmres_that_does_not_converge_has_the_status_of_a_divergence(yeescope):
    done = yeescope("run", small_room(yeescope, most_iterations=2), "-o", "out", status=3)
    assert "GMRES did not converge" in done.stderr
    assert not yeescope.summary("out")["converged"]


def test_a_harder_wall_is_louder_at_low_frequencies(yeescope):
    yeescope("sweep", small_room(yeescope), "--over", "beta=0.1,0.5", "-o", "out")
    hard, soft = (abs(complex(r["u_re"], r["u_im"])) for r in yeescope.table("out", "seat"))
    assert hard > soft


@pytest.mark.parametrize(
    "words",
    [
        ("modes", "room.json"),
        ("optimize", "room.json", "-o", "out"),
        ("run", "room.json", "-o", "out", "--schedule", "fused"),
        ("run", "room.json", "-o", "out", "--render"),
        ("run", "room.json", "-o", "out", "--keep-checkpoint"),
    ],
)
def test_what_only_fdtd_does_is_refused(yeescope, words):
    small_room(yeescope)
    yeescope(*words, status=2)
    assert not (yeescope.folder / "out").exists()
