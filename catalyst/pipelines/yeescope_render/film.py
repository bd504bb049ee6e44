"""The frames of a run: put aside while it steps, and drawn when it ends."""

import math
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from . import labels
from .animation import write_animation
from .figure import Figure
from .layout import Layout
from .plane import DENSITY, Array, Plane

# The field beside a point source dwarfs the waves, so this share of the area may saturate.
SATURATED = 0.06


@dataclass(frozen=True)
class Exposure:
    step: int
    time: float
    level: float  # the magnitude that only SATURATED of the area exceeds


class Film:
    def __init__(self, page: Layout, field: str, length_unit: str, still: Path) -> None:
        self._page, self._field, self._still = page, field, still
        self._figure = Figure(page, length_unit)
        self._exposures: list[Exposure] = []
        still.parent.mkdir()
        # Beside the result rather than in /tmp, which may be memory. `develop` closes it.
        self._spool = tempfile.TemporaryFile(dir=still.parent)  # noqa: SIM115

    def record(self, step: int, time: float, planes: list[Plane]) -> None:
        fields = [
            plane.resample(_finite(plane.component(self._field)), panel.width, panel.height)
            for plane, panel in zip(planes, self._page.panels, strict=True)
        ]
        for values in fields:
            np.save(self._spool, np.ascontiguousarray(values))
        level = float(np.quantile(_magnitudes(fields), 1 - SATURATED))
        self._exposures.append(Exposure(step, time, level))

    def develop(self) -> None:
        try:
            if self._exposures:
                self._write_pictures()
        finally:
            self._spool.close()
            self._figure.close()

    def _write_pictures(self) -> None:
        erase = "\r\033[K" if os.isatty(2) else ""  # the progress line is still there
        print(f"{erase}frames to draw: {len(self._exposures)}", file=sys.__stderr__, flush=True)
        of_design = self._field == DENSITY
        peak = 0 if of_design else max(exposure.level for exposure in self._exposures)
        limit = labels.round_up(peak, (1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10)) if peak > 0 else 1.0
        self._figure.add_colour_bar(self._field, limit)

        self._spool.seek(0)
        files, colourfulness = [], []
        for number, caption in enumerate(self._captions()):
            fields = [np.load(self._spool) for _ in self._page.panels]
            files.append(self._still.with_name(f"frame-{number:05}.png"))
            pixels = self._figure.draw(caption, fields)
            Image.fromarray(pixels[::-1].copy()).save(files[-1], compress_level=3)
            # The root favours a wave that has spread over a bright spot at the source.
            colourfulness.append(np.sqrt(np.minimum(_magnitudes(fields), limit)).mean())
        shutil.copyfile(files[-1 if of_design else int(np.argmax(colourfulness))], self._still)
        write_animation(files, self._still.with_name("animation.gif"))

    def _captions(self) -> list[str]:
        if self._field == DENSITY:
            return [f"iteration {exposure.step}" for exposure in self._exposures]
        last = self._exposures[-1].time
        size, unit = labels.prefixed(last, "s")
        decimals = 3 - math.floor(math.log10(max(last / size, 1)))
        return [
            f"t = {exposure.time / size:.{decimals}f} {unit}    step {exposure.step}"
            for exposure in self._exposures
        ]


def _finite(values: Array) -> Array:
    """A run that diverges is drawn too."""
    return np.clip(np.nan_to_num(values), -1e30, 1e30)


def _magnitudes(fields: list[Array]) -> Array:
    sampled: Array = np.concatenate([values[::2, ::2].ravel() for values in fields])
    return np.abs(sampled)
