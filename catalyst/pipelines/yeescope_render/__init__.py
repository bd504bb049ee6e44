"""The Catalyst script behind `--render`: the scene's slices as PNG frames and an animation.

One colour scale suits a whole run only if its peak is known. So each frame is put aside as it
comes, already at the size of the picture, and all are drawn when the run ends.
"""

import json
from pathlib import Path
from typing import Any

from paraview import catalyst, simple

from .film import Film
from .layout import lay_out
from .plane import Plane

options = catalyst.Options()

_still, _settings_text = catalyst.get_args()
_settings = json.loads(_settings_text)
_producers = [simple.TrivialProducer(registrationName=name) for name in _settings["slices"]]


def _planes() -> list[Plane]:
    grids = (producer.GetClientSideObject().GetOutputDataObject(0) for producer in _producers)
    return [Plane(grid, _settings["metres_per_unit"]) for grid in grids]


_film = Film(lay_out(_planes()), _settings["field"], _settings["length_unit"], Path(_still))


def catalyst_execute(info: Any) -> None:
    _film.record(info.timestep, info.time, _planes())


def catalyst_finalize() -> None:
    _film.develop()
