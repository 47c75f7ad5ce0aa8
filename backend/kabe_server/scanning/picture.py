"""A decoded picture, upright and no larger than reading it needs."""

import math

import cv2
import numpy as np
from PIL import Image, ImageOps

from kabe_rules import BadPuzzle
from kabe_rules.text.message import Message
from kabe_server.scanning.arrays import Array
from kabe_server.scanning.header import DECODING_ERRORS, open_picture

WORKING_PIXELS = 8_000_000
"""A picture with more pixels is shrunk by a whole factor."""
BEYOND_PICTURE = (120, 120, 120)
"""What lies outside the picture is gray, so that a grid cropped to its frame still has an edge there."""


class Picture:
    """Pixels, in gray and in colour. Points are (x, y), with (0, 0) at the middle of the first pixel."""

    def __init__(self, colour: Array, scale: float = 1.0) -> None:
        self.scale = scale
        """How many of the file's pixels make one of these."""
        self.height, self.width = colour.shape[:2]
        self._halvings = {True: [colour], False: [cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)]}

    def halved(self, times: int, in_colour: bool = False) -> Array:
        """Give the pixels with each side halved this many times."""
        halvings = self._halvings[in_colour]
        while len(halvings) <= times:
            halvings.append(cv2.pyrDown(halvings[-1]))
        return halvings[times]

    def sampled(self, points: Array, spacing: float, in_colour: bool = False) -> Array:
        """Give the pixel at each of a table of points, which are about `spacing` pixels apart."""
        times = math.floor(math.log2(max(spacing, 1)) + 0.2)
        return cv2.remap(
            self.halved(times, in_colour),
            points * np.float32(0.5**times),
            None,
            cv2.INTER_CUBIC if in_colour and spacing < 1 else cv2.INTER_LINEAR,
            borderValue=BEYOND_PICTURE,
        )


def decode(data: bytes) -> Picture:
    """Decode a file, turned as its EXIF data says. Raises BadPuzzle if it is damaged."""
    image: Image.Image = open_picture(data)
    factor = math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))
    full_side = max(image.size)
    try:
        image.draft(
            "RGB", (-(-image.width // factor), -(-image.height // factor))
        )  # JPEG shrinks as it decodes
        ImageOps.exif_transpose(image, in_place=True)
        image = _on_white(image)
    except DECODING_ERRORS:
        raise BadPuzzle(Message("scanning.damaged")) from None
    image = image.reduce(math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS)))
    return Picture(np.asarray(image), full_side / max(image.size))


def _on_white(image: Image.Image) -> Image.Image:
    """Convert to RGB. Exported puzzles are often black ink on nothing, so what is transparent turns white."""
    if image.mode.startswith("I"):  # 16 bits of gray, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    ink = image.convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(ink, mask=ink)
    return paper
