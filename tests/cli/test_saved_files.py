"""Every text format, as editors and spreadsheets save it."""

import json

import pytest

FACET = "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n"
TEXTS = {
    "STL": f"solid pièce\n{FACET}endfacet\nendsolid pièce\n",
    "S1P": "! 25 °C\n# GHZ S RI\n1 0.5 0\n",
    "CIR": "A choke\nV1 entrée 0 1\nL1 entrée 0 1µH\n",
    "CSV": "Wavelength (µm),n,k\n1,2,0\n2,3,0\n",
    "YML": "# Müller\nDATA:\n  - type: tabulated n\n    data: |\n      1 2\n      2 3\n",
}


@pytest.mark.parametrize("extension", TEXTS)
def test_a_data_file_reads_alike_unless_it_is_utf_16(yeescope, extension):
    path = yeescope.folder / f"mes données.{extension}"

    def inspect(encoding, newline, status=0):
        path.write_bytes(TEXTS[extension].replace("\n", newline).encode(encoding))
        return yeescope("inspect", path, "--json", status=status)

    plain = inspect("utf-8", "\n").stdout
    assert inspect("utf-8-sig", "\r\n").stdout == plain
    assert inspect("latin-1", "\r").stdout == plain
    assert "UTF-8 text" in inspect("utf-16", "\r\n", status=2).stderr


def test_a_scene_in_utf_16_is_refused_as_that(yeescope):
    scene = yeescope.scene()
    scene.write_text(scene.read_text(), encoding="utf-16")
    assert "UTF-16" in yeescope("check", scene, status=2).stderr


def test_a_layout_is_found_under_any_name(yeescope):
    layout = (yeescope.source / "examples/splitter.gds").read_bytes()
    (yeescope.folder / "séparateur 1.GDS").write_bytes(layout)
    facts = json.loads(yeescope("inspect", "séparateur 1.GDS", "--json").stdout)
    assert list(facts["top_cells"]) == ["splitter"]
