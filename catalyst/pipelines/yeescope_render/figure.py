"""The picture of one frame: panels with axes and outlines, a colour bar and a caption."""

import numpy as np
from numpy.typing import NDArray

from . import labels, layout
from .canvas import Canvas, Pixels, paint
from .layout import Layout, Panel
from .outline import outline
from .plane import DENSITY, Array

# Blue through white to red, so that a quiet region is blank.
SHADES = [(16, 52, 122), (44, 114, 190), (152, 196, 228), (255, 255, 255)]
SHADES += [(247, 178, 140), (212, 76, 56), (126, 10, 34)]
STEPS = 100  # on each side of zero: a GIF's palette holds them all, and the greys of the text
COLOURS = np.stack(
    [
        np.interp(np.linspace(-1, 1, 2 * STEPS + 1), np.linspace(-1, 1, len(SHADES)), channel)
        for channel in zip(*SHADES, strict=True)
    ],
    axis=-1,
).astype(np.uint8)
METAL = (150, 150, 150)
TICK, TICK_SPACING = 4, 48


class Figure:
    def __init__(self, page: Layout, length_unit: str) -> None:
        self._page = page
        self._length_unit = length_unit.replace("um", "µm")
        self._canvas = Canvas(page.width, page.height)
        self._metal = [_metal_pixels(panel) for panel in page.panels]
        self._images = [self._add_panel(panel) for panel in page.panels]
        middle = page.height - layout.HEADER / 2 - 4
        self._caption = self._canvas.add_text("", layout.LEFT, middle, 19, "left")
        self._limit = 1.0
        # What cannot be drawn should fail now, before the run.
        self._canvas.render()

    def add_colour_bar(self, field: str, limit: float) -> None:
        """Sets the scale as well: from -limit, or 0 for a density, to limit in SI units."""
        self._limit = limit
        lowest = 0 if field == DENSITY else -1
        left, width = self._page.width - layout.LEGEND + 24, 18
        room = self._page.height - layout.HEADER - layout.ABOVE - layout.BELOW
        height = min(room, 360)
        bottom = layout.BELOW + (room - height) // 2
        ramp = np.repeat(np.linspace(lowest * limit, limit, height)[:, np.newaxis], width, axis=1)
        self._canvas.add_image(left, bottom, self._coloured(ramp))
        self._add_frame(left, bottom, width, height)

        size, unit = labels.prefixed(limit, "V/m" if field[0] == "E" else "A/m")
        title = field if field == DENSITY else f"{field} ({unit})"
        self._canvas.add_text(title, left - 8, bottom + height + 20, 15, "left")
        for tick, fraction in enumerate(np.linspace(lowest, 1, 5)):
            x, y = left + width, bottom + round(tick / 4 * (height - 1)) + 0.5
            self._canvas.add_lines([(x, y), (x + TICK, y)])
            self._canvas.add_text(f"{fraction * limit / size:g}", x + TICK + 4, y, 13, "left")

    def draw(self, caption: str, fields: list[Array]) -> Pixels:
        """`fields` holds each panel's values at its pixels."""
        self._caption.SetInput(caption)
        for image, metal, values in zip(self._images, self._metal, fields, strict=True):
            pixels = self._coloured(values)
            pixels[metal] = METAL
            paint(image, pixels)
        return self._canvas.render()

    def close(self) -> None:
        self._canvas.close()

    def _coloured(self, values: Array) -> Pixels:
        steps = np.rint(np.clip(values, -self._limit, self._limit) / self._limit * STEPS)
        pixels: Pixels = COLOURS.take(steps.astype(int) + STEPS, axis=0)
        return pixels

    def _add_panel(self, panel: Panel) -> object:
        plane = panel.plane
        blank = np.zeros((panel.height, panel.width, 3), np.uint8)
        image = self._canvas.add_image(panel.left, panel.bottom, blank)
        if plane.has_materials:
            segments = outline(plane)
            across = _to_pixels(segments[..., 0], plane.across, panel.left, panel.width)
            up = _to_pixels(segments[..., 1], plane.up, panel.bottom, panel.height)
            self._canvas.add_lines(np.stack([across, up], axis=-1), width=2)
        self._add_frame(panel.left, panel.bottom, panel.width, panel.height)
        self._add_axes(panel)
        # Rounding drops the trace that the conversion of units leaves on a zero.
        title = f"{plane.normal_name} = {round(plane.position, 12) + 0:.4g} {self._length_unit}"
        top = panel.bottom + panel.height
        self._canvas.add_text(title, panel.left + panel.width / 2, top + 14, 15)
        return image

    def _add_axes(self, panel: Panel) -> None:
        canvas, plane, left, bottom = self._canvas, panel.plane, panel.left, panel.bottom
        for value, x in _ticks(plane.across, left, panel.width):
            canvas.add_lines([(x, bottom), (x, bottom - TICK)])
            canvas.add_text(f"{value:g}", x, bottom - TICK - 10, 13)
        for value, y in _ticks(plane.up, bottom, panel.height):
            canvas.add_lines([(left, y), (left - TICK, y)])
            canvas.add_text(f"{value:g}", left - TICK - 4, y, 13, "right")
        unit = self._length_unit
        canvas.add_text(f"{plane.across_name} ({unit})", left + panel.width / 2, bottom - 35, 14)
        canvas.add_text(
            f"{plane.up_name} ({unit})", left - 64, bottom + panel.height / 2, 14, angle=90
        )

    def _add_frame(self, left: int, bottom: int, width: int, height: int) -> None:
        x0, y0, x1, y1 = left - 0.5, bottom - 0.5, left + width + 0.5, bottom + height + 0.5
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        self._canvas.add_lines([(corners[n - 1], corners[n]) for n in range(4)])


def _metal_pixels(panel: Panel) -> NDArray[np.bool_]:
    if not panel.plane.has_materials:
        return np.zeros((panel.height, panel.width), np.bool_)
    metal = panel.plane.array("metal")[..., 0]
    return panel.plane.resample(metal, panel.width, panel.height) > 0.5


def _to_pixels(values: Array, line: Array, start: int, pixels: int) -> Array:
    placed: Array = np.interp(values, line[[0, -1]], [start, start + pixels])
    return placed


def _ticks(line: Array, start: int, pixels: int) -> list[tuple[float, float]]:
    """Round values along a line, each with the centre of its pixel."""
    values = labels.ticks(float(line[0]), float(line[-1]), max(1, pixels // TICK_SPACING))
    places = np.floor(_to_pixels(np.array(values), line, start, pixels)) + 0.5
    return list(zip(values, places.tolist(), strict=True))
