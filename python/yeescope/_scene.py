import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from yeescope import _core, spec
from yeescope._record import File, Number, to_json


def _overrides(parameters: Mapping[str, Number] | None) -> dict[str, str]:
    return {
        name: value if isinstance(value, str) else to_json(value)
        for name, value in (parameters or {}).items()
    }


class Scene:
    """A scene whose keys, types and ranges have been checked. It never changes."""

    def __init__(self, description: spec.Scene | Mapping[str, object], folder: File = ".") -> None:
        """Takes classes of `yeescope.spec`, dictionaries as in a scene file, or a mixture.

        The files that it names are relative to `folder`.
        """
        self._core = _core.Scene(to_json(description), {}, Path(folder).absolute())

    @classmethod
    def _wrap(cls, core: _core.Scene) -> Self:
        scene = cls.__new__(cls)
        scene._core = core
        return scene

    @classmethod
    def load(cls, file: File, parameters: Mapping[str, Number] | None = None) -> Self:
        """Reads a scene file, with new values for some of its parameters."""
        return cls._wrap(_core.Scene.load(Path(file).absolute(), _overrides(parameters)))

    def with_parameters(self, parameters: Mapping[str, Number]) -> Self:
        return self._wrap(_core.Scene(self.to_json(), _overrides(parameters), self.folder))

    @property
    def parameters(self) -> dict[str, float]:
        """Their values, with expressions worked out."""
        return self._core.parameters()

    @property
    def folder(self) -> Path:
        """What the paths in it are relative to."""
        return self._core.folder()

    def to_json(self) -> str:
        """The text of a scene file."""
        return self._core.json()

    def to_dict(self) -> dict[str, Any]:
        """A copy to edit, of which `Scene(edited, scene.folder)` makes a new scene."""
        document: dict[str, Any] = json.loads(self.to_json())
        return document

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Any], Path]]:
        return type(self), (self.to_dict(), self.folder)
