import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeAlias


@dataclass(frozen=True)
class Progress:
    steps: int
    energy_ratio: float
    """The stored energy over its peak so far."""
    cells_per_second: float
    seconds: float
    seconds_left: float
    """A guess."""


# True draws a line on standard error. A function that returns False ends the run.
Watcher: TypeAlias = bool | Callable[[Progress], bool | None]


class Watch:
    """Passes the solver's looks on to a `Watcher`."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._drawn_at = 0.0

    def __call__(
        self, steps: int, energy_ratio: float, rate: float, seconds: float, left: float
    ) -> bool:
        if callable(self._watcher):
            wish = self._watcher(Progress(steps, energy_ratio, rate, seconds, left))
            return wish is None or bool(wish)
        if self._watcher and seconds > self._drawn_at + (0.2 if sys.stderr.isatty() else 2):
            self._drawn_at = seconds
            line = f"step {steps}  {rate / 1e6:.0f} Mcell/s  energy {energy_ratio:.1e} of peak"
            print(f"\r{line}  about {left:.0f} s left  ", end="", file=sys.stderr, flush=True)
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn_at > 0:
            print(file=sys.stderr)
