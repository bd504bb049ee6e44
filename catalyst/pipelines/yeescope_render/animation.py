"""PNG frames joined into a GIF, which plays anywhere without a codec."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from .figure import COLOURS

WHITE = len(COLOURS) // 2
MOST_FRAMES = 300  # the encoder holds them all in memory
MILLISECONDS_A_FRAME = 80


def write_animation(frames: list[Path], file: Path) -> None:
    # One palette for every frame, or the colours would flicker.
    greys = np.repeat(np.linspace(0, 240, 256 - len(COLOURS)).astype(np.uint8), 3)
    palette = Image.new("P", (1, 1))
    palette.putpalette(COLOURS.tobytes() + greys.tobytes())

    def indexed(frame: Path) -> Image.Image:
        with Image.open(frame) as image:
            result = image.quantize(palette=palette, dither=Image.Dither.NONE)
            # Pillow matches colours coarsely, which would tint the page.
            result.paste(WHITE, mask=image.convert("L").point(lambda grey: 255 * (grey == 255)))
            return result

    first, *rest = frames[:: math.ceil(len(frames) / MOST_FRAMES)]
    indexed(first).save(
        file,
        save_all=True,
        append_images=map(indexed, rest),
        duration=MILLISECONDS_A_FRAME,
        loop=0,
        optimize=False,
    )
