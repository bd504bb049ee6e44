"""Where each slice goes in the picture. Pixels count from the lower left corner."""

import math
from dataclasses import dataclass

from .plane import Plane

LARGEST_WIDTH, LARGEST_HEIGHT = 1280, 720
HEADER = 40  # for the time
LEGEND = 112  # for the colour bar
LEFT, RIGHT, BELOW, ABOVE = 84, 12, 52, 28  # around each panel, for its axes and title
THINNEST_PANEL = 64
SMALLEST_WIDTH, SMALLEST_HEIGHT = 400, 300  # for the caption and the colour bar


@dataclass(frozen=True)
class Panel:
    plane: Plane
    left: int
    bottom: int
    width: int
    height: int


@dataclass(frozen=True)
class Layout:
    panels: list[Panel]
    width: int
    height: int


def lay_out(planes: list[Plane]) -> Layout:
    """Rows of panels at one scale, in whichever number of columns makes them largest."""
    choices = [
        [planes[first : first + columns] for first in range(0, len(planes), columns)]
        for columns in range(len(planes), 0, -1)
    ]
    rows = max(choices, key=_scale)
    scale = _scale(rows)

    def pixels(length: float) -> int:
        return max(THINNEST_PANEL, round(length * scale))

    heights = [max(pixels(_height(plane)) for plane in row) for row in rows]
    needed = HEADER + sum(ABOVE + height + BELOW for height in heights)
    picture_height = max(needed, SMALLEST_HEIGHT)
    panels = []
    top = (picture_height + needed) // 2 - HEADER
    for row, height in zip(rows, heights, strict=True):
        left, bottom = LEFT, top - ABOVE - height
        for plane in row:
            panels.append(Panel(plane, left, bottom, pixels(_width(plane)), pixels(_height(plane))))
            left += panels[-1].width + RIGHT + LEFT
        top = bottom - BELOW
    right = max(panel.left + panel.width for panel in panels)
    picture_width = max(right + RIGHT + LEGEND, SMALLEST_WIDTH)
    # Video encoders want even sides.
    return Layout(panels, 2 * math.ceil(picture_width / 2), 2 * math.ceil(picture_height / 2))


def _width(plane: Plane) -> float:
    return float(plane.across[-1] - plane.across[0])


def _height(plane: Plane) -> float:
    return float(plane.up[-1] - plane.up[0])


def _scale(rows: list[list[Plane]]) -> float:
    """The most pixels per unit length at which these rows fit."""
    room_and_length = [
        (LARGEST_WIDTH - LEGEND - len(row) * (LEFT + RIGHT), sum(map(_width, row))) for row in rows
    ]
    room_and_length.append(
        (
            LARGEST_HEIGHT - HEADER - len(rows) * (ABOVE + BELOW),
            sum(max(map(_height, row)) for row in rows),
        )
    )
    return min((room / length for room, length in room_and_length if length > 0), default=0.0)
