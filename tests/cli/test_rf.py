"""Circuits in a field against ngspice, and Touchstone files against scikit-rf."""

import subprocess

import numpy as np
import pytest
import skrf

WIDTH = 376.730313 / 50
LENGTH = 60
PLACES = {"near": 0, "far": LENGTH, "tap": 20}

# Every kind of element, on the two ends of a line.
PARTS = """
.param cs=1.5p
.subckt coupler p s
L1 p 0 20n
L2 s 0 30n IC=0
K1 L1 L2 0.7
.ends
V1 src 0 PULSE(0 2 0.1n 0.3n 0.2n 0.6n)
R1 src near 35
I1 0 near SIN(0 10m 0.8G 0.2n 1G)
C1 near 0 {cs}
Vsense far m 0
R2 m pri 20
X1 pri sec coupler
R3 sec 0 80
C2 held 0 4p IC=1.5
Vgate gate 0 PWL(0 0 1.5n 0 1.6n 1)
S1 held tank gate 0 relay
.model relay SW(VT=0.5 RON=10 ROFF=1e9)
L3 tank far 12n
E1 amp 0 sec 0 2
R4 amp far 400
G1 near 0 sec 0 1m
F1 mirror 0 Vsense 0.5
R5 mirror 0 100
H1 copy 0 Vsense 30
R6 copy mirror 70
"""
PROBES = ["v(near)", "v(far)", "v(sec)", "v(held)", "v(mirror)", "i(vsense)"]


def line_scene(yeescope, impedances=(50, 50), **keys):
    """Two plates, with a port at each end, that are a line of 50 ohms."""
    ports = [
        {"name": name, "type": "lumped", "min": [x, 0, 0], "max": [x, WIDTH, 1], "direction": "+z"}
        | {"impedance": impedance}
        for (name, x), impedance in zip(PLACES.items(), impedances, strict=False)
    ]
    return yeescope.scene(
        units={"length": "mm", "frequency": "GHz", "time": "ns"},
        domain={"min": [0, 0, 0], "max": [LENGTH, WIDTH, 1]},
        grid={"step": [0.5, WIDTH, 1]},
        boundaries={"default": "pmc", "z": "pec"},
        sources=[],
        monitors=[],
        ports=ports,
        **keys,
    )


def ngspice(folder, analysis):
    (folder / "reference.cir").write_text(
        f"* reference\n{PARTS}T1 near 0 far 0 Z0=50 TD={LENGTH * 1e-3 / 299792458}\n"
        f".control\nset wr_singlescale\n{analysis}\nwrdata reference.txt {' '.join(PROBES)}\n"
        "quit\n.endc\n.end\n"
    )
    subprocess.run(["ngspice", "-b", "reference.cir"], cwd=folder, check=True, capture_output=True)
    return np.loadtxt(folder / "reference.txt").T


def test_a_circuit_on_a_line_follows_ngspice(yeescope):
    (yeescope.folder / "parts.cir").write_text(f"* parts\n{PARTS}")
    ends = [{"port": name, "positive": name} for name in ("near", "far")]
    circuit = {"name": "board", "file": "parts.cir", "ports": ends, "probes": PROBES}
    yeescope("run", line_scene(yeescope, circuits=[circuit], run={"time": 4}), "-o", "out")
    rows = yeescope.table("out", "board_time")
    times, *traces = ngspice(yeescope.folder, "tran 1p 4.1n 0 1p uic")
    for probe, trace in zip(PROBES, traces, strict=True):
        expected = np.interp([row["time"] for row in rows], times, trace)
        error = np.abs([row[probe] for row in rows] - expected).max()
        assert error < 0.01 * np.abs(trace).max(), probe


@pytest.mark.parametrize("impedances", [(75, 75), (100, 50, 30)])
def test_scikit_rf_reads_the_touchstone_file(yeescope, impedances):
    done = yeescope("run", line_scene(yeescope, impedances), "-o", "out")
    file = f"out/s_parameters.s{len(impedances)}p"
    assert f"S-parameters: {file}" in done.stderr
    network = skrf.Network(str(yeescope.folder / file))
    references = skrf.io.Touchstone(str(yeescope.folder / file)).reference
    assert list(map(float, references)) == list(impedances)
    for row in yeescope.table("out", "s_parameters"):
        entry = network.s[list(network.f).index(row["frequency"]), int(row["out"]) - 1]
        assert entry[int(row["in"]) - 1] == pytest.approx(row["re"] + 1j * row["im"], abs=1e-9)


def test_the_summary_says_who_owns_a_circuit_and_what_crosses(yeescope):
    (yeescope.folder / "link.cir").write_text("* link\n.subckt link a b\nR1 a b 10\n.ends\n")
    circuit = {"name": "link", "file": "link.cir", "ports": ["near", "far"]}
    scene = line_scene(yeescope, circuits=[circuit], run={"steps": 10})
    done = yeescope("run", scene, "-o", "out", "--shards", 3)
    assert "16 B a step between shards" in done.stderr
    [group] = yeescope.summary("out")["coupled"]
    assert group["parts"] == ["ports[0]", "ports[1]", "circuits[0]"]
    assert (group["owner"], group["shards"]) == (2, [0, 2])
