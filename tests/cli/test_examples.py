"""Each example gives the figure that its description promises."""

import json

import jsonschema
import numpy as np
import pytest


def solve(yeescope, name):
    yeescope("run", yeescope.source / "examples" / f"{name}.json", "-o", "out")
    assert yeescope.summary("out")["warnings"] == []


def test_the_dipole_radiates_what_the_lens_does_not_absorb(yeescope):
    solve(yeescope, "dipole")
    for emitted, radiated in zip(
        yeescope.table("out", "emitted"), yeescope.table("out", "radiated"), strict=True
    ):
        assert 0.85 < radiated["power"] / emitted["power"] < 0.999


def test_the_bragg_mirror_follows_its_transfer_matrix(yeescope):
    solve(yeescope, "bragg_mirror")
    for row in yeescope.table("out", "transmittance"):
        phase = np.pi / 2 * row["frequency"] * 1550e-9 / 299792458
        cos, sin = np.cos(phase), np.sin(phase)
        high, low = (np.array([[cos, 1j * sin / n], [1j * sin * n, cos]]) for n in (2.1, 1.45))
        exact = abs(2 / np.linalg.matrix_power(high @ low, 3).sum()) ** 2
        assert row["power"] == pytest.approx(exact, abs=0.002)


def test_the_double_slit_is_dark_where_the_paths_differ_by_half_a_wave(yeescope):
    solve(yeescope, "double_slit")
    [bright], [dark] = yeescope.table("out", "bright"), yeescope.table("out", "dark")
    assert np.hypot(dark["Ey_re"], dark["Ey_im"]) < 0.1 * np.hypot(bright["Ey_re"], bright["Ey_im"])


def test_the_dense_ball_follows_mie(yeescope):
    solve(yeescope, "dense_ball")
    [row] = yeescope.table("out", "radiated")
    assert row["power"] == pytest.approx(0.11141, rel=0.02)


def test_the_cable_picks_up_what_line_theory_says(yeescope):
    solve(yeescope, "loaded_cable")
    for row in yeescope.table("out", "ports"):
        exact = 0.05 * abs(np.sin(np.pi * row["frequency"] / 299792458))
        assert np.hypot(row["voltage_re"], row["voltage_im"]) == pytest.approx(exact, abs=0.002)


def test_the_schema_accepts_the_examples_and_refuses_a_misspelt_key(yeescope):
    schema = json.loads(yeescope("schema").stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    examples = list((yeescope.source / "examples").glob("*.json"))
    assert examples
    for example in examples:
        scene = json.loads(example.read_text())
        validator.validate(scene)
        (scene.get("room") or scene.get("sources", scene.get("ports"))[0])["amplitud"] = 1
        assert not validator.is_valid(scene)


def test_the_reference_page_is_up_to_date(yeescope):
    page = (yeescope.source / "docs/scene-reference.md").read_text()
    assert page == yeescope("schema", "--markdown").stdout
