from collections.abc import Mapping
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yeescope import _core
from yeescope._named import complex_parts, missing


class Table(dict[str, NDArray[np.float64]]):
    """Columns of equal length, by name. `pandas.DataFrame(table)` takes it."""

    def __init__(
        self, columns: Mapping[str, NDArray[np.float64]], units: Mapping[str, str]
    ) -> None:
        super().__init__(columns)
        self.units = dict(units)

    @classmethod
    def _wrap(cls, columns: list[tuple[str, str, _core.Values]]) -> Self:
        return cls(
            {name: np.asarray(values) for name, _, values in columns},
            {name: unit for name, unit, _ in columns},
        )

    def __missing__(self, name: str) -> NDArray[np.float64]:
        raise missing("column", name, self)

    def complex(self, name: str = "") -> NDArray[np.complex128]:
        """The columns `NAME_re` and `NAME_im` together; without a name, `re` and `im`."""
        parts = complex_parts(name, self)
        if parts is None:
            raise missing("complex pair", name, self)
        return np.asarray(self[parts[0]] + 1j * self[parts[1]], np.complex128)

    def where(self, values: Mapping[str, float]) -> Self:
        """The rows in which some columns have these values, to nine digits."""
        rows = np.ones(len(next(iter(self.values()))), bool)
        for name, value in values.items():
            rows &= np.isclose(self[name], value, rtol=1e-9, atol=0)
        return type(self)({name: column[rows] for name, column in self.items()}, self.units)
