import numpy as np
from driving import assert_close, job, run_paraview, solve
from test_view import picture_of

WAVENUMBER = 2
ROOM = {
    "solver": "helmholtz",
    "frequencies": [f"{WAVENUMBER} * 343 / (2 * pi)"],
    "room": {"shape": "sphere", "radius": 1, "source": [0, 0, 0], "patches": 1, "order": 8},
    "grid": {"step": 0.11},
    "monitors": [{"name": "plane", "type": "fields", "min": [-1, -1, 0], "max": [1, 1, 0]}],
}


def from_the_centre(r, k=WAVENUMBER, beta=0.1):
    """u = (exp(ikr) + a sin kr) / 4πr, with ∂u/∂r = ikβu at r = 1."""
    loss = 1 + 1j * k * beta
    a = -np.exp(1j * k) * (1j * k - loss) / (k * np.cos(k) - loss * np.sin(k))
    return (np.exp(1j * k * r) + a * np.sin(k * r)) / (4 * np.pi * r)


def test_the_wall_is_a_surface_and_the_inside_a_lattice(tmp_path):
    result = solve(ROOM, tmp_path, "result", "--shards", "2")
    both = {"set": {"Monitors": ["wall", "plane"], "Quantities": ["u", "u_im"]}}
    ((fields, scene),) = run_paraview(job(result, both, {"port": 1}))
    assert fields.messages == scene.messages == ""
    (wall,), (plane,) = fields.data["wall"], fields.data["plane"]
    radii = np.linalg.norm(wall.points, axis=1)
    assert_close(radii, np.ones_like(radii), 1e-3)
    assert_close(wall.arrays["u"] + 1j * wall.arrays["u_im"], from_the_centre(radii), 2e-3)
    radii = np.hypot(*np.meshgrid(*plane.axes[:2]))
    values = plane.arrays["u"][0]
    np.testing.assert_array_equal(np.isnan(values), radii > 1)
    assert_close(values[radii < 1], from_the_centre(radii[radii < 1]).real, 1e-3)
    assert_close(scene.data["Objects"]["wall"], [-1, 1] * 3, 1e-2)


def test_the_first_picture_has_the_field(tmp_path):
    picture = picture_of(ROOM, tmp_path)
    assert picture["arrays"] == ["u"]
    assert picture["red"] + picture["blue"] > 0.03
