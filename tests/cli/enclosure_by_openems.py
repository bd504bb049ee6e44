"""Prints the reference in test_tutorials.py: the field in examples/slotted_enclosure.json, in dB.

It needs Debian's python3-openems, and is run by hand. The walls are perfect, the cable lies on a
grid line, and the receiver is its 50 ohms.
"""

import tempfile

import numpy as np

np.float = float  # openEMS 0.0.35 still uses this name
from CSXCAD import ContinuousStructure  # noqa: E402
from openEMS import openEMS  # noqa: E402

solver = openEMS(NrTS=14000, EndCriteria=1e-12)
solver.SetGaussExcite(500e6, 450e6)
solver.SetBoundaryCond(["PML_8"] * 6)
scene = ContinuousStructure()
solver.SetCSX(scene)
scene.GetGrid().SetDeltaUnit(1e-3)
outside = [150, 153, 157, 163, 172, 185, 200, *range(215, 351, 15)]
for axis, half in {
    "x": [0, 15, 30, 45, 60, 70, 76, 80, 84, 90, 100, 114, 128, 139, 146, *outside],
    "y": [0, 13, 27, 40, 55, 70, 85, 100, 115, 128, 137, 143, 147, *outside],
    "z": [0, 2.5, 5, 7.5, 11, 16, 24, 35, 44, 51, 56, 60, 63, 67, 73, 82, *range(95, 261, 15)],
}.items():
    scene.GetGrid().SetLines(axis, sorted({*half, *(-line for line in half)}))

scene.AddMetal("box").AddBox([-153, -153, -63], [153, 153, 63], priority=1)
air = scene.AddMaterial("air", epsilon=1)
air.AddBox([-149.9, -149.9, -59.9], [149.9, 149.9, 59.9], priority=2)
air.AddBox([-79.9, -154, -4.9], [79.9, -149, 4.9], priority=2)
scene.AddMetal("cable").AddBox([60, 40, -51], [60, 40, 60], priority=3)
load = scene.AddLumpedElement("load", ny=2, R=50, caps=False)
load.AddBox([60, 40, -60], [60, 40, -51], priority=4)
wave = scene.AddExcitation("wave", exc_type=10, exc_val=[0, 0, 1])
wave.SetPropagationDir([0, 1, 0])
wave.SetFrequency(400e6)
wave.AddBox([-185, -185, -95], [185, 185, 95])
scene.AddProbe("volts", p_type=0).AddBox([0, 0, -2.5], [0, 0, 2.5])

with tempfile.TemporaryDirectory() as folder:
    solver.Run(folder, verbose=0)
    times, volts = np.loadtxt(f"{folder}/volts", comments="%").T
    pulse = np.loadtxt(f"{folder}/et").T


def spectrum(t, values):
    return np.exp(2j * np.pi * np.outer(np.arange(2, 7) * 1e8, t)) @ values * (t[1] - t[0])


# The box still rings at the end, so the record fades out.
fade = np.cos(np.pi / 2 * np.clip((times / times[-1] - 0.3) / 0.7, 0, 1)) ** 2
print(20 * np.log10(abs(spectrum(times, fade * volts / 5e-3) / spectrum(*pulse))))
