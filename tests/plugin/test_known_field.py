"""Every way to read a result gives the same probes, contours and integrals."""

import numpy as np
import pytest
from driving import PLUGIN, XDMF_READERS, assert_close, job, run_paraview, stored, xdmf_file
from scenes import SHEET_X

IMPEDANCE = 376.730313
WAVENUMBER = 2 * np.pi * 1e9 / 299792458
MPI = ("mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2", "pvbatch")
WAYS = [(reader, shards) for reader in [PLUGIN, *XDMF_READERS] for shards in ("whole", "cut")]
WAYS += [("parallel", "whole"), ("parallel", "cut")]

# The second and the third lie in the cells just before the cuts.
SHEET_POINTS = [[x, 0.017, -0.031] for x in (0.06, 0.1150, 0.2750, 0.39)]
DIPOLE_POINTS = [[x * 1e-6, 0.43e-6, -0.33e-6] for x in (-0.2, 0.14, 0.54, 0.8)]


def plane_wave(x):
    return -IMPEDANCE / 2 * np.exp(1j * WAVENUMBER * (np.asarray(x) - SHEET_X * 1e-3))


def integral(values, axes):
    for axis in axes:
        values = ((values[..., 1:] + values[..., :-1]) / 2 * np.diff(axis)).sum(axis=-1)
    return values


@pytest.fixture(scope="module")
def measured(sheet, dipole):
    level = float(np.percentile(stored(dipole.whole, "volume", "Ez_re")[1], 80))
    cases = [
        (sheet, "wave", "1 GHz", {"array": "Ez_re", "level": 50, "points": SHEET_POINTS}),
        (dipole, "volume", "250 THz", {"array": "Ez_re", "level": level, "points": DIPOLE_POINTS}),
    ]

    def jobs(reader, shards):
        for results, monitor, frequency, measure in cases:
            result = getattr(results, shards)
            if reader in XDMF_READERS:
                yield job(
                    xdmf_file(result, monitor), {"frame": 1, "measure": measure}, reader=reader
                )
            else:
                choices = {"Frequency": frequency, "Quantities": ["Ez_re", "E_re", "Poynting"]}
                yield job(result, {"set": choices, "measure": measure})

    found = {}
    for readers, launcher in [
        ([PLUGIN], ["pvpython"]),
        (XDMF_READERS, ["pvpython"]),
        (["parallel"], MPI),
    ]:
        ways = [way for way in WAYS if way[0] in readers]
        answers = iter(run_paraview(*(j for way in ways for j in jobs(*way)), launcher=launcher))
        found |= {way: (next(answers)[0], next(answers)[0]) for way in ways}
    return found


@pytest.mark.parametrize("way", WAYS, ids="-".join)
def test_a_plane_wave_agrees_with_theory(measured, sheet, way):
    wave = measured[way][0]
    x = stored(sheet.whole, "wave", "x")
    area = 0.024 * 0.015
    assert wave.messages == ""
    assert_close(wave.probes, plane_wave([point[0] for point in SHEET_POINTS]).real, 0.01)
    assert wave.volume == pytest.approx((x[-1] - x[0]) * area, rel=1e-6)
    exact = (plane_wave(x[-1]) - plane_wave(x[0])) / (1j * WAVENUMBER) * area
    assert wave.integrals["Ez_re"][0] == pytest.approx(exact.real, rel=0.02)
    crossings = np.flatnonzero(np.diff(plane_wave(np.linspace(x[0], x[-1], 999)).real > 50))
    assert wave.contour_area == pytest.approx(len(crossings) * area, rel=1e-5)
    if way[0] not in XDMF_READERS:
        assert_close(wave.integrals["Poynting"][0] / wave.volume, [IMPEDANCE / 8, 0, 0], 0.01)


@pytest.mark.parametrize("way", WAYS, ids="-".join)
def test_a_dipole_field_has_no_seams(measured, dipole, way):
    found, reference = measured[way][1], measured[PLUGIN, "whole"][1]
    axes = [stored(dipole.whole, "volume", axis) for axis in "xyz"]
    expected = [integral(stored(dipole.whole, "volume", f"E{a}_re")[1], axes) for a in "xyz"]
    assert found.messages == ""
    assert_close(found.integrals["E_re"][0], expected, 1e-4)
    assert_close(found.probes, reference.probes)
    assert found.contour_bounds[0] < axes[0][5] and found.contour_bounds[1] > axes[0][13]
    assert_close(found.contour_area, reference.contour_area, 1e-5)


def test_ranks_share_the_shards(measured):
    assert measured["parallel", "cut"][1].cells == [12 * 13 * 9, 6 * 13 * 9]
    assert measured["parallel", "whole"][1].cells == [18 * 13 * 9, 0]
