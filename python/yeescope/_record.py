"""What the generated classes of `yeescope.spec` rest on."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from yeescope._errors import InputError

T = TypeVar("T")
# A string is an expression over the scene's parameters.
Number: TypeAlias = float | str
Integer: TypeAlias = int | str
File: TypeAlias = str | os.PathLike[str]
Items: TypeAlias = Sequence[T] | NDArray[Any]


def _key_of(attribute: str) -> str:
    face = re.fullmatch("([xyz])_(low|high)", attribute)
    return face[1] + ("-" if face[2] == "low" else "+") if face else attribute.removesuffix("_")


@dataclass(repr=False)
class Record:
    """A part of a scene. An attribute that is None is left to its default."""

    _tag: ClassVar[tuple[str, str] | None] = None

    def _given(self) -> dict[str, object]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value is not None}

    def to_dict(self) -> dict[str, object]:
        """Its keys, as a scene file spells them."""
        tag: dict[str, object] = dict([self._tag] if self._tag else [])
        return tag | {_key_of(name): value for name, value in self._given().items()}

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self._given().items())
        return f"{type(self).__name__}({given})"


def _plain(value: object) -> object:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    raise InputError(f"a scene cannot hold the {type(value).__name__} {value!r}")


def to_json(value: object) -> str:
    # NaN and infinities become text, so that the scene's parser can say where they are.
    return json.dumps(json.loads(json.dumps(value, default=_plain), parse_constant=str))
