import operator
from collections.abc import Sequence
from functools import cached_property
from types import EllipsisType
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from yeescope import _core
from yeescope._named import Lazy, complex_parts

Index: TypeAlias = SupportsIndex | slice | EllipsisType


def _spelled_out(index: Index | tuple[Index, ...]) -> list[SupportsIndex | slice]:
    given = index if isinstance(index, tuple) else (index,)
    items = [item for item in given if not isinstance(item, EllipsisType)]
    if len(items) > 4 or len(given) > len(items) + 1:
        raise IndexError("a field has four indices: frame, x, y and z")
    gap = next((n for n, item in enumerate(given) if item is ...), len(items))
    return [*items[:gap], *[slice(None)] * (4 - len(items)), *items[gap:]]


class Field:
    """One quantity of an array monitor, indexed by [frame, x, y, z].

    Integers and slices read only the box round those points, from the shards that hold it.
    """

    def __init__(
        self,
        result: _core.Result,
        array: str,
        parts: Sequence[str],
        unit: str,
        shape: tuple[int, ...],
    ) -> None:
        self._result, self._array, self._parts = result, array, parts
        self.unit = unit
        self.shape = shape
        self.dtype = np.dtype(complex if len(parts) == 2 else float)

    def _line(self, axis: int) -> NDArray[np.float64]:
        end = [self.shape[1 + a] if a == axis else 1 for a in range(3)]
        return np.array(self._result.read(self._array, self._parts[0], 0, [0, 0, 0], end)[1][axis])

    @cached_property
    def x(self) -> NDArray[np.float64]:
        """The places of its points along x, in metres."""
        return self._line(0)

    @cached_property
    def y(self) -> NDArray[np.float64]:
        return self._line(1)

    @cached_property
    def z(self) -> NDArray[np.float64]:
        return self._line(2)

    def _read(self, part: str, frame: int, points: Sequence[range]) -> NDArray[np.float64]:
        begin = [min(along[0], along[-1]) for along in points]
        end = [max(along[0], along[-1]) + 1 for along in points]
        values, _ = self._result.read(self._array, part, frame, begin, end)
        box = np.asarray(values).reshape(np.subtract(end, begin), order="F")
        return box[tuple(slice(None, None, along.step) for along in points)]

    def __getitem__(self, index: Index | tuple[Index, ...]) -> NDArray[Any]:
        items = _spelled_out(index)
        ranges = []
        for item, size in zip(items, self.shape, strict=True):
            if isinstance(item, slice):
                ranges.append(range(size)[item])
            elif -size <= (at := operator.index(item)) < size:
                ranges.append(range(at % size, at % size + 1))
            else:
                raise IndexError(f"index {at} is outside a field of shape {self.shape}")
        values = np.empty([len(each) for each in ranges], self.dtype)
        for n, frame in enumerate(ranges[0] if values.size else []):
            for part, target in zip(self._parts, (values.real, values.imag), strict=False):
                target[n] = self._read(part, frame, ranges[1:])
        return values[tuple(slice(None) if isinstance(item, slice) else 0 for item in items)]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[...], dtype)

    def __len__(self) -> int:
        return self.shape[0]

    def __repr__(self) -> str:
        return f"<Field of shape {self.shape}, {self.dtype}, in {self.unit}>"


class Array(Lazy[Field]):
    """The fields of an array monitor, by name. Phasors are complex."""

    def __init__(
        self,
        result: _core.Result,
        name: str,
        frame_name: str,
        frame_unit: str,
        frames: Sequence[float],
        datasets: Sequence[tuple[str, str, list[int]]],
    ) -> None:
        stored = {part: (unit, shape) for part, unit, shape in datasets}
        parts: dict[str, Sequence[str]] = {}
        for part in stored:
            stem = part.rpartition("_")[0]
            pair = complex_parts(stem, stored)
            parts[stem if pair else part] = pair or [part]

        def make(field: str) -> Field:
            unit, shape = stored[parts[field][0]]
            return Field(result, name, parts[field], unit, (len(frames), *shape))

        super().__init__("field", parts, make)
        self.frames: NDArray[np.float64] = np.array(frames)
        """The frequency or time of each frame."""
        self.frame_name = frame_name
        self.frame_unit = frame_unit
