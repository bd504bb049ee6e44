"""The stock picture."""

import numpy as np
from catalyst_runs import FRAME_STEPS, SCENE
from PIL import Image

METAL = (150, 150, 150)


def pixels(file) -> np.ndarray:
    return np.asarray(Image.open(file).convert("RGB")).astype(int)


def tint(picture: np.ndarray) -> np.ndarray:
    """Positive where a picture is red and negative where it is blue, short of the colour bar."""
    return (picture[..., 0] - picture[..., 2])[:, :-112]


def test_render_leaves_frames_a_still_and_an_animation(workspace):
    workspace.write_scene(frames={"every": 20})
    assert "picture: result/render/still.png" in workspace.run("--render")

    folder = workspace.result / "render"
    names = [f"frame-{n:05}.png" for n in range(len(FRAME_STEPS))]
    assert {file.name for file in folder.iterdir()} == {*names, "still.png", "animation.gif"}
    frames = [pixels(folder / name) for name in names]
    still = pixels(folder / "still.png")
    assert any((still == frame).all() for frame in frames)
    assert (tint(still) > 30).sum() > 1000
    assert (tint(still) < -30).sum() > 1000
    assert (still == METAL).all(axis=-1).sum() > 1000

    # One scale: the bar never changes, and the pulse's faint start is not stretched to fill it.
    assert all((frame[:, -112:] == still[:, -112:]).all() for frame in frames)
    assert np.abs(tint(frames[0])).mean() < 0.05 * np.abs(tint(still)).mean()

    with Image.open(folder / "animation.gif") as animation:
        assert animation.n_frames == len(frames)
        animation.seek(len(frames) - 1)
        assert np.abs(np.asarray(animation.convert("RGB")) - frames[-1]).mean() < 4


def test_a_flat_scene_shows_its_polarisation_unless_it_names_a_field(workspace):
    flat = {
        "domain": {"min": [-7, 2, 0], "max": [17, 18, 1]},
        "grid": {"step": 1},
        "boundaries": SCENE["boundaries"] | {"z": "periodic"},
        "objects": [],
        "sources": [{"type": "dipole", "position": [2, 9, 0.5], "polarization": [0, -1, 0]}],
        "monitors": [],
    }
    workspace.write_scene(**flat, frames={"every": 60})
    workspace.run("--render")
    assert np.abs(tint(pixels(workspace.result / "render/still.png"))).max() > 80

    # This source excites no Ez. The DISPLAY is one that cannot be opened.
    workspace.write_scene(**flat, frames={"every": 60, "field": "Ez"})
    workspace.run("--render", "--force", DISPLAY="stale")
    assert np.abs(tint(pixels(workspace.result / "render/still.png"))).max() < 10
