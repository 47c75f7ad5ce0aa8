"""Drawing cells with known contents, spoilt as screens, presses and cameras spoil them."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.classifier import MARK, QUESTION, SMUDGE
from kabe_server.scanning.glyphs import CELL, cut_glyph

SIDE = 96
"""Cells are drawn this large, and then shrunk."""
MIDDLE = SIDE // 2


def read_font_list(path: Path) -> list[str]:
    """Read a file that names one font file on each line."""
    return [str(path.parent / line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def labelled_glyphs(fonts: Sequence[str], seed: int) -> Iterator[tuple[Array, str]]:
    """Yield the pixels of glyphs, each with its label, without end."""
    for cell, label in labelled_cells(fonts, seed):
        if glyph := cut_glyph(cell):
            yield glyph.pixels, label


def labelled_cells(fonts: Sequence[str], seed: int) -> Iterator[tuple[Array, str]]:
    """Yield gray cells, each with its label, without end."""
    random = Random(seed)
    noise = np.random.default_rng(seed).standard_normal((512, 512)).astype(np.float32)
    while True:
        label = _random_label(random)
        yield _spoilt(_drawn(label, random.choice(fonts), random), noise, random), label


def _random_label(random: Random) -> str:
    ranges = [(1, 9), (10, 29), (10, 99), (100, 199), (100, 999)]
    numbers = [str(random.randint(*limits)) for limits in ranges]
    return random.choices([*numbers, QUESTION, MARK, SMUDGE], [42, 14, 17, 2, 1, 3, 6, 15])[0]


def _drawn(label: str, font: str, random: Random) -> Array:
    paper = random.choice([255, 255, random.uniform(140, 255)])
    ink = random.uniform(0, 0.4 * paper)
    cell = np.full((SIDE, SIDE), paper, np.float32)
    if paper < 230 and random.random() < 0.2:
        _add_halftone(cell, random)
    if label == SMUDGE and random.random() < 0.3:
        _blend(cell, _turned_number(font, random), ink)
    elif label == SMUDGE or random.random() < 0.06:
        strength = random.uniform(0.3, 1) if label == SMUDGE else random.uniform(0.1, 0.45)
        _blend(cell, _scribble(random) * strength, ink)
    if label == MARK:
        _blend(cell, _mark(random), ink)
    elif label != SMUDGE:
        shape = _placed(_text(font, label), random)
        if random.random() < 0.14:
            _blend(cell, _thickened(shape, random.choice([5, 5, 7, 9])), ink)
            _blend(cell, shape, random.choice([255, paper]))
        else:
            _blend(cell, _thickened(shape, random.choice([1, 1, 1, 1, 2, 3])), ink)
    for side in range(4):
        if random.random() < 0.3:
            np.rot90(cell, side)[: random.randint(2, 12)] = random.uniform(ink, paper)
    return 255 - cell if random.random() < 0.12 else cell


def _blend(cell: Array, cover: Array, level: float) -> None:
    cell += cover * (level - cell)


def _thickened(shape: Array, size: int) -> Array:
    return cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size)))


def _add_halftone(cell: Array, random: Random) -> None:
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32) * random.uniform(0.7, 1.5)
    if random.random() < 0.5:
        x, y = (x + y) * 0.7, (x - y) * 0.7
    cell[:] = np.where(np.cos(x) + np.cos(y) > random.uniform(0.3, 1), 60, 255)


@functools.cache
def _font(path: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 72)


@functools.lru_cache(maxsize=20_000)
def _text(font: str, text: str) -> Array:
    picture = Image.new("L", (200, 130))
    ImageDraw.Draw(picture).text((10, 10), text, fill=255, font=_font(font))
    return np.asarray(picture.crop(picture.getbbox()))


def _placed(text: Array, random: Random) -> Array:
    """Put text near the middle of a cell, at a random size and a little out of true."""
    height, width = text.shape
    tall = SIDE * random.uniform(0.3, 0.72) / height
    wide = min(tall * random.uniform(0.8, 1.2), SIDE * random.uniform(0.7, 0.88) / width)
    tall = min(tall, wide * 1.6)
    slant = random.gauss(0, 0.04) - (0.2 if random.random() < 0.05 else 0)
    linear = np.array([[wide, slant * tall], [random.gauss(0, 0.025) * wide, tall]])
    centre = np.array([random.gauss(MIDDLE, 2.5), random.gauss(MIDDLE, 3.5)])
    placing = np.column_stack([linear, centre - linear @ (width / 2, height / 2)])
    return cv2.warpAffine(text, placing, (SIDE, SIDE)).astype(np.float32) / 255


def _turned_number(font: str, random: Random) -> Array:
    """Draw a number that is not upright. Refusing these is how a picture on its side is noticed."""
    turns = random.choice([1, 2, 3])
    number = random.choice("347") if turns == 2 else str(random.randint(1, 12))
    return np.rot90(_placed(_text(font, number), random), turns)


def _mark(random: Random) -> Array:
    cover = np.zeros((SIDE, SIDE), np.uint8)
    x, y = round(random.gauss(MIDDLE, 3)), round(random.gauss(MIDDLE, 3))
    shape, pen = random.choice(["dot", "square", "ring", "cross"]), random.randint(2, 7)
    size = random.randint(3, 18) if shape in ("dot", "square") else random.randint(8, 34)
    if shape == "cross":
        cv2.line(cover, (x - size, y - size), (x + size, y + size), 255, pen)
        cv2.line(cover, (x - size, y + size), (x + size, y - size), 255, pen)
    elif shape == "square":
        cv2.rectangle(cover, (x - size, y - size), (x + size, y + size), 255, cv2.FILLED)
    else:
        cv2.circle(cover, (x, y), size, 255, cv2.FILLED if shape == "dot" else pen)
    return cover.astype(np.float32) / 255


def _scribble(random: Random) -> Array:
    """Draw hatching, a stray line, the edge of a shadow, or lines that join this cell to its neighbours."""
    cover = np.zeros((SIDE, SIDE), np.uint8)
    style, pen = random.choice(["hatching", "hatching", "stray", "joins", "shadow"]), random.randint(2, 7)
    if style == "joins":
        for end in random.sample([(0, MIDDLE), (SIDE, MIDDLE), (MIDDLE, 0), (MIDDLE, SIDE)], pen % 4 + 1):
            cv2.line(cover, (MIDDLE, MIDDLE), end, 255, pen)
        return cover.astype(np.float32) / 255
    if style == "shadow":
        cover[: random.randint(20, MIDDLE)] = 160
    elif style == "hatching":
        reach = random.randint(22, 55)
        rows = range(MIDDLE - reach, MIDDLE + reach, random.randint(3, 12))
        points = [(MIDDLE + (-1) ** turn * random.gauss(reach, 6), y) for turn, y in enumerate(rows)]
        cv2.polylines(cover, [np.array(points, np.int32)], False, 255, pen)
    else:
        points = [(x, random.randint(10, SIDE - 10)) for x in (0, random.uniform(20, 76), SIDE)]
        cv2.polylines(cover, [np.array(points, np.int32)], False, 255, pen)
    turn = cv2.getRotationMatrix2D((MIDDLE, MIDDLE), random.uniform(0, 360), 1)
    return cv2.warpAffine(cover, turn, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE).astype(np.float32) / 255


def _spoilt(cell: Array, noise: Array, random: Random) -> Array:
    """Shrink a cell to the pixels that a picture might give it, blur it and add noise."""
    size = random.choice([random.randint(17, 32), random.randint(24, 64)])
    small: Array = cv2.resize(cell, (size, size), interpolation=cv2.INTER_AREA)
    if random.random() < 0.55:
        small = cv2.GaussianBlur(small, (0, 0), random.uniform(0.3, size / 28))
        top, left = random.randrange(len(noise) - size), random.randrange(len(noise) - size)
        small = small * random.uniform(0.5, 1) + noise[top : top + size, left : left + size] * random.uniform(
            0, 7
        )
        small += np.linspace(0, random.gauss(0, 6), size, dtype=np.float32)
    return np.clip(cv2.resize(small, (CELL, CELL), interpolation=cv2.INTER_CUBIC), 0, 255).astype(np.uint8)
