"""Finds the best antireflection coating for a substrate of index 3, by sweeping its thickness.

Theory says that a layer of index √3 reflects nothing when it is a quarter of a wavelength thick.
"""

import numpy as np

import yeescope
from yeescope import spec

WAVELENGTH = 1.55  # µm
INDEX = 3**0.5

scene = yeescope.Scene(
    spec.Scene(
        units=spec.Units(length="um", frequency="THz"),
        parameters={"thickness": 0.2},
        domain=spec.Domain(min=[-1.5, 0, 0], max=[1.5, 0.02, 0.02]),
        grid=spec.Grid(step=0.01),
        boundaries=spec.Boundaries(x="stable_pml", y="periodic", z="periodic"),
        frequencies=[299.792458 / WAVELENGTH],
        materials={
            "substrate": spec.Material(permittivity=9),
            "coating": spec.Material(permittivity=INDEX**2),
        },
        objects=[
            spec.BoxObject(min=[0, -1, -1], max=[2, 1, 1], material="substrate"),
            spec.BoxObject(min=["-thickness", -1, -1], max=[0, 1, 1], material="coating"),
        ],
        sources=[
            spec.PlaneWaveSource(
                min=[-1, 0, 0], max=[-1, 0.02, 0.02], direction="+x", polarization=[0, 1, 0]
            )
        ],
        monitors=[spec.FluxMonitor(name="passed", min=[1, 0, 0], max=[1, 0.02, 0.02])],
    )
)

result = yeescope.sweep(scene, {"thickness": np.arange(100, 351, 25) / 1000}, "results/coating")
passed = result.tables["passed"]
best = np.argmax(passed["fraction"])
print(f"a quarter wave is {WAVELENGTH / INDEX / 4:.3f} um")
print(f"{passed['thickness'][best]:.3f} um passes {passed['fraction'][best]:.4f}")
