"""Each tutorial's example gives its key figure on a coarse mesh."""

import json
import subprocess
import sys

import numpy as np
import pytest

LIGHT_SPEED = 299792458
THIN_LAYERS = {"default": {"type": "cpml", "layers": 6}}


def example(yeescope, name, **keys):
    """The scene, with some of its keys' own keys replaced."""
    scene = json.loads((yeescope.source / "examples" / f"{name}.json").read_text())
    return scene | {key: scene.get(key, {}) | value for key, value in keys.items()}


def solve(yeescope, scene, out="out"):
    (yeescope.folder / "coarse.json").write_text(json.dumps(scene))
    yeescope("run", "coarse.json", "--scene-folder", yeescope.source / "examples", "-o", out)
    return yeescope.summary(out)["warnings"]


def column(rows, name):
    if name in rows[0]:
        return np.array([row[name] for row in rows])
    return column(rows, f"{name}_re") + 1j * column(rows, f"{name}_im")


@pytest.mark.parametrize(
    "name",
    [
        "patch_antenna",
        "microstrip_filter",
        "silicon_ring",
        "gold_sphere",
        "metasurface_cell",
        "slotted_enclosure",
    ],
)
def test_the_example_plans_without_a_warning(yeescope, name):
    checked = yeescope("check", yeescope.source / "examples" / f"{name}.json", "--json")
    assert json.loads(checked.stdout)["warnings"] == []


def test_the_patch_is_matched_in_its_band_and_radiates_upward(yeescope):
    coarse = {"cells_per_wavelength": 15, "edge_refinement": 3}
    scene = example(
        yeescope, "patch_antenna", grid=coarse, boundaries=THIN_LAYERS, run={"decay": 1e-5}
    )
    assert solve(yeescope, scene) == []
    best = min(yeescope.table("out", "s_parameters"), key=lambda row: row["db"])
    assert best["db"] < -15
    assert 2.4e9 < best["frequency"] < 2.5e9
    peak = max(yeescope.table("out", "pattern"), key=lambda row: row["directivity"])
    assert peak["theta"] <= 5
    assert 6 < 10 * np.log10(peak["directivity"]) < 8
    assert 0.7 < peak["efficiency"] < 0.97


def test_the_filter_follows_its_line_model_and_loses_a_little(yeescope):
    coarse = {"cells_per_wavelength": 12, "edge_refinement": 2}
    scene = example(yeescope, "microstrip_filter", grid=coarse, boundaries=THIN_LAYERS)
    assert solve(yeescope, scene) == []
    through = [row for row in yeescope.table("out", "s_parameters") if row["out"] > row["in"]]
    assert min(row["db"] for row in through if row["frequency"] <= 1.5e9) > -0.5
    assert max(row["db"] for row in through if row["frequency"] >= 4.2e9) < -20
    for row in yeescope.table("out", "s_quality"):
        assert 0.98 < row["passivity"] < 1
        assert row["reciprocity"] < 0.002
    model = yeescope.source / "examples/filter_line_model.s2p"
    gigahertz, _, _, db, degrees, *_ = np.loadtxt(model, comments=["!", "#"]).T
    modelled = 10 ** (db / 20) * np.exp(1j * np.radians(degrees))
    solved = (column(through, "re") + 1j * column(through, "im"))[::2]
    # The model leaves out how the stubs couple, so it holds in the pass band. Without the shift
    # of the reference planes, the two would differ by 0.5 there.
    assert abs(solved - modelled)[gigahertz <= 1].max() < 0.1
    differences = json.loads(yeescope("compare", "out", model, "--json").stdout)["differences"]
    largest = {each["quantity"]: each["largest"] for each in differences}
    assert largest["S(2,1)"] == pytest.approx(abs(solved - modelled).max())
    assert largest["|S(2,1)|"] == pytest.approx(abs(abs(solved) - abs(modelled)).max())
    own = yeescope("compare", "out", "out/s_parameters.s2p", "--json")
    assert max(each["largest"] for each in json.loads(own.stdout)["differences"]) < 1e-9


def flat_ring(yeescope):
    """In two dimensions, turned so that y is thin. A lower index makes it ring less."""
    scene = example(yeescope, "silicon_ring", frequencies={"count": 171}, run={"decay": 1e-5})
    scene["materials"]["silicon"]["permittivity"] = 5.5
    scene["boundaries"] = {"y": "periodic"}
    scene["grid"] = {"step": 0.07}
    scene["objects"][0]["transform"] = {"rotate": [90, 0, 0]}
    *planes, ringing, _ = scene["monitors"]
    for region in (scene["domain"], *scene["sources"], *planes):
        for corner, y in (("min", 0), ("max", 0.07)):
            region[corner] = [region[corner][0], y, region[corner][1]]
    ringing["position"] = [ringing["position"][0], 0, ringing["position"][1]]
    scene["monitors"] = [*planes, ringing]
    return scene


def test_the_ring_drops_light_at_each_resonance_over_the_width_that_its_q_gives(yeescope):
    solve(yeescope, flat_ring(yeescope))
    rows = yeescope.table("out", "drop")
    frequencies, drop = column(rows, "frequency"), column(rows, "backward")
    through = column(yeescope.table("out", "through"), "forward")
    peaks = [n for n in range(1, len(drop) - 1) if drop[n] >= max(0.3, *drop[n - 1 : n + 2])]
    spacing = np.diff(frequencies[peaks]).mean()
    group_index = rows[len(rows) // 2]["n_group"]
    # A bend moves the mode outward, by less than the guide's half width.
    assert 2e-6 < LIGHT_SPEED / (group_index * 2 * np.pi * spacing) < 2.225e-6
    assert through[peaks].max() < 0.1
    assert (drop + through).max() < 1.005
    peak = min(peaks, key=lambda n: abs(n - len(drop) / 2))
    near = abs(frequencies - frequencies[peak]) < spacing / 2
    width = (drop[near] > drop[peak] / 2).sum() * (frequencies[1] - frequencies[0])
    found = yeescope.table("out", "ringing")
    ringing = min(found, key=lambda row: abs(row["frequency"] - frequencies[peak]))
    assert ringing["frequency"] == pytest.approx(frequencies[peak], abs=width / 5)
    assert ringing["q"] == pytest.approx(frequencies[peak] / width, rel=0.2)


def test_the_gold_sphere_follows_mie(yeescope):
    scene = example(yeescope, "gold_sphere", parameters={"cell": 4}, run={"decay": 1e-5})
    assert solve(yeescope, scene) == []
    scattered, absorbed = yeescope.table("out", "scattered"), yeescope.table("out", "absorbed")
    frequencies = column(scattered, "frequency")
    series = subprocess.check_output(
        [sys.executable, yeescope.source / "examples/mie_series.py", "40e-9", "1.33"],
        input=yeescope("material", "coarse.json", "gold").stdout,
        text=True,
    )
    sampled, *sections = np.loadtxt(series.splitlines(), delimiter=",", skiprows=1).T
    exact = np.array([np.interp(frequencies, sampled, each) for each in sections]).T
    found = np.array([column(scattered, "cross_section"), -column(absorbed, "cross_section")]).T
    extinction = exact.sum(axis=1)
    assert found.sum(axis=1) == pytest.approx(extinction, abs=0.08 * extinction.max())
    assert (abs(found.argmax(axis=0) - exact.argmax(axis=0)) <= 1).all()
    # Cut cells resonate below the plasmon and absorb too much, as docs/materials.md says.
    error = abs(found - exact) / exact.max(axis=0)
    assert error.max() < 0.14
    assert error[frequencies > LIGHT_SPEED / 510e-9].max() < 0.03


def test_the_metasurface_cell_delays_the_light_and_refracts_it_as_snell_says(yeescope):
    fields = {}
    for radius, tilt in ((50, 0), (90, 0), (50, 10)):
        out = f"radius{radius}tilt{tilt}"
        values = {"radius": radius, "tilt": tilt, "resolution": 10}
        assert solve(yeescope, example(yeescope, "metasurface_cell", parameters=values), out) == []
        order = yeescope.table(out, "orders")[1]
        assert order["fraction"] > 0.9
        reflected = yeescope.table(out, "reflected")[1]["fraction"]
        assert order["fraction"] - reflected == pytest.approx(1, abs=2e-3)
        sine = np.sqrt(2.12) * np.sin(np.radians(tilt))
        assert order["theta"] == pytest.approx(np.degrees(np.arcsin(sine)), abs=0.1)
        fields[radius, tilt] = column([order], "p_forward")[0]
    assert 1 < np.angle(fields[90, 0] / fields[50, 0]) < 3


def test_the_enclosure_shields_as_openems_finds_and_leaks_at_its_resonance(yeescope):
    coarse = {"cells_per_wavelength": 10, "min_step": 9}
    scene = example(
        yeescope, "slotted_enclosure", grid=coarse, boundaries=THIN_LAYERS, run={"decay": 1e-8}
    )
    [warning] = solve(yeescope, scene)
    assert "becomes a sheet" in warning
    rows = yeescope.table("out", "centre")
    frequencies, field = column(rows, "frequency"), abs(column(rows, "Ez"))
    by_openems = [-40.8, -34.6, -29.3, -22.1, -12.0]  # from enclosure_by_openems.py
    at_hundreds = np.interp(np.arange(2, 7) * 1e8, frequencies, field)
    assert 20 * np.log10(at_hundreds) == pytest.approx(by_openems, abs=1.5)
    empty_box = LIGHT_SPEED / (0.3 * np.sqrt(2))
    assert frequencies[field.argmax()] == pytest.approx(empty_box, rel=0.05)
    assert field.max() > 1
    load = abs(column(yeescope.table("out", "receiver"), "v(pin)"))
    assert abs(load.argmax() - field.argmax()) <= 1
