"""`yeescope modes`, and the example that launches one."""

import csv
import json

import numpy as np
import pytest

LIGHT_SPEED = 299792458


def wr90(yeescope, **keys):
    def plane(z):
        return {"type": "mode", "min": [0, 0, z], "max": [22.86, 10.16, z]}

    guide = {
        "domain": {"min": [0, 0, 0], "max": [22.86, 10.16, 12.7]},
        "grid": {"step": 1.27},
        "boundaries": {"default": "pec", "z": "cpml"},
        "frequencies": [9, 12],
        "sources": [plane(2.54) | {"name": "feed", "direction": "+z"}],
        "monitors": [plane(10.16) | {"name": "out", "modes": 2}],
    }
    return yeescope.scene(**guide | keys)


def test_modes_lists_each_plane_as_a_table_or_as_json(yeescope):
    scene = wr90(yeescope)
    table = yeescope("modes", scene).stdout
    assert 'sources[0] "feed": 18 x 8 cells, normal to z' in table
    assert table.count("cut off") == 2

    feed, out = json.loads(yeescope("modes", scene, "--json").stdout)
    assert (feed["path"], out["name"], len(out["modes"])) == ("sources[0]", "out", 4)
    for row in feed["modes"]:
        exact = np.sqrt(1 - (LIGHT_SPEED / (2 * 0.02286 * row["frequency"])) ** 2)
        assert row["n_eff"] == pytest.approx(exact, abs=1e-3)
        assert row["n_group"] == pytest.approx(1 / exact, abs=3e-3)
        assert row["polarization"] == pytest.approx([0, 1, 0])
    [alone] = json.loads(yeescope("modes", scene, "feed", "--count", 3, "--json").stdout)
    assert [row["mode"] for row in alone["modes"]] == [0, 1, 2] * 2


def test_a_profile_carries_one_watt_and_is_the_same_on_any_threads(yeescope):
    arguments = ("modes", wr90(yeescope), "out", "--profile", 0, "--frequency", 10)
    one, three = (yeescope(*arguments, prefix=["env", f"OMP_NUM_THREADS={n}"]) for n in (1, 3))
    assert one.stdout == three.stdout
    rows = csv.DictReader(one.stdout.splitlines())
    power = sum(-float(row["Ey_re"]) * float(row["Hx_re"]) / 2 * 1.27e-3**2 for row in rows)
    assert power == pytest.approx(1, abs=0.01)


def test_modes_shows_what_a_run_refuses_and_refuses_bad_arguments(yeescope):
    scene = wr90(yeescope, frequencies=[5, 9])
    assert "cut off below about 6.5" in yeescope("check", scene, status=2).stderr
    assert "cut off" in yeescope("modes", scene, "feed").stdout
    assert '"feed"' in yeescope("modes", scene, "fed", status=2).stderr
    outside = yeescope("modes", scene, "--profile", 0, "--frequency", 20, status=2)
    assert "from 5 GHz to 9 GHz" in outside.stderr
    assert 'of type "mode"' in yeescope("modes", yeescope.scene(), status=2).stderr
