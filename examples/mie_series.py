"""Prints the exact cross-sections of a sphere, as CSV, to set beside those of gold_sphere.json.

yeescope material examples/gold_sphere.json gold | python3 examples/mie_series.py 40e-9 1.33
"""

import argparse
import cmath
import csv
import math
import sys

ORDERS = 6  # enough for a sphere that is smaller than the wavelength


def riccati(z: complex, first: complex, second: complex) -> list[tuple[complex, complex]]:
    """A Riccati-Bessel function and its slope from order 1 on, given its orders -1 and 0."""
    values = [first, second]
    for n in range(ORDERS):
        values.append((2 * n + 1) / z * values[-1] - values[-2])
    return [(values[n + 1], values[n] - n / z * values[n + 1]) for n in range(1, ORDERS + 1)]


def cross_sections(index: complex, k: float, radius: float) -> tuple[float, float]:
    """For scattering and for absorption. `index` is over the medium's, and `k` is in the medium."""
    x, y = k * radius, index * k * radius
    regular = riccati(x, cmath.cos(x), cmath.sin(x))
    outgoing = riccati(x, cmath.exp(1j * x), -1j * cmath.exp(1j * x))
    inner = riccati(y, cmath.cos(y), cmath.sin(y))
    scattering = extinction = 0.0
    for n, ((psi, dpsi), (xi, dxi), (chi, dchi)) in enumerate(
        zip(regular, outgoing, inner, strict=True), start=1
    ):
        for m in (index, 1 / index):  # the electric multipole, and the magnetic
            part = (m * chi * dpsi - psi * dchi) / (m * chi * dxi - xi * dchi)
            weight = 2 * math.pi * (2 * n + 1) / k**2
            scattering += weight * abs(part) ** 2
            extinction += weight * part.real
    return scattering, extinction - scattering


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("radius", type=float, help="in metres")
    parser.add_argument("medium", type=float, help="the refractive index round the sphere")
    given = parser.parse_args()
    print("frequency,scattering,absorption")
    for row in csv.DictReader(sys.stdin):
        index = complex(float(row["data_n"]), float(row["data_k"])) / given.medium
        k = 2 * math.pi * given.medium / float(row["wavelength"])
        print(row["frequency"], *cross_sections(index, k, given.radius), sep=",")


if __name__ == "__main__":
    main()
