"""Simulate photos of printed pages: `python -m benchmarks.photograph PAGES PHOTOS`.

PAGES is a folder of clean pictures in the form that `benchmarks.scan` reads, and PHOTOS is made in that form.
Each page is curled, tilted, laid on a desk, lit unevenly, shadowed, blurred, and saved as a noisy JPEG.
"""

import json
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from numpy.random import Generator
from PIL import ExifTags, Image

from kabe_server.scanning.arrays import Array

TURNED_CLOCKWISE = 6
"""The EXIF orientation of a picture that must be turned clockwise to be upright."""


@click.command()
@click.argument("pages", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("photos", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=1, show_default=True)
def main(pages: Path, photos: Path, seed: int) -> None:
    photos.mkdir(exist_ok=True)
    with (photos / "truth.jsonl").open("w") as truth:
        for number, line in enumerate((pages / "truth.jsonl").read_text().splitlines()):
            entry, random = json.loads(line), np.random.default_rng([seed, number])
            page = np.asarray(Image.open(pages / entry["file"]).convert("RGB"))
            if "box" in entry and random.random() < 0.4:
                page, entry["style"] = with_pencil_marks(page, entry, random), entry["style"] + ", pencilled"
            name = f"{Path(entry['file']).stem}.jpg"
            save_as_camera(photograph(page, random), photos / name, random)
            print(json.dumps({**entry, "file": name, "group": "photo", "board": None}), file=truth)


def with_pencil_marks(page: Array, entry: dict[str, Any], random: Generator) -> Array:
    """Add shading, walls, dots, crosses and figures to cells with no clue. `box` is the grid's x, y, w, h."""
    clues = entry["puzzle"]["clues"]
    pitch = np.array(entry["box"][2:]) / (len(clues[0]), len(clues))
    lead = np.zeros(page.shape[:2], np.uint8)
    share, pen = random.uniform(0.1, 0.45), max(1, round(pitch[0] / 28))
    for row, column in np.argwhere([[clue is None for clue in row] for row in clues]):
        if random.random() > share:
            continue
        centre = entry["box"][:2] + pitch * (np.array([column, row]) + random.normal(0.5, 0.05, 2))
        hatching = [(0.33 * (-1) ** turn, 0.06 * turn - 0.36) for turn in range(13)]
        dot, stroke = [(0, 0), (0.03, 0.02), (0, 0.04)], [(-0.2, 0.25), (0.2, -0.25)]
        cross = [(-0.2, -0.2), (0.2, 0.2), (0, 0), (0.2, -0.2), (-0.2, 0.2)]
        seven = [(-0.1, -0.15), (0.1, -0.15), (-0.03, 0.17)]
        # Where cells are printed gray, a player draws walls and does not shade whole cells.
        filling = [(0.45 * (-1) ** turn, 0.03 * turn - 0.45) for turn in range(31)]
        usual = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)] if "gray" in entry["puzzle"] else filling
        shape = np.array([usual, usual, usual, hatching, dot, dot, stroke, cross, seven][random.integers(9)])
        points = centre + pitch * (shape + random.normal(0, 0.02, shape.shape))
        cv2.polylines(lead, [points.astype(np.int32)], False, 255, pen, cv2.LINE_AA)
    grain = random.uniform(0.7, 1, lead.shape) * random.uniform(0.35, 0.65)
    marked: Array = page * (1 - lead / 255 * grain)[..., None]
    return marked.astype(np.uint8)


def photograph(page: Array, random: Generator) -> Array:
    side = int(random.choice([1200, 1600, 2000]))
    size = (side, side * 3 // 4) if page.shape[1] > page.shape[0] else (side * 3 // 4, side)
    paper = page.astype(np.float32) * random.uniform(0.75, 0.9) + random.uniform(15, 35)
    desk = random.uniform(30, 200, 3).tolist()
    photo = cv2.remap(paper, _seen_from(page, size, random), None, cv2.INTER_LINEAR, borderValue=desk)
    photo = photo * _light(size, random)[..., None] * random.uniform((0.95, 0.9, 0.75), 1).astype(np.float32)
    photo = cv2.GaussianBlur(photo, (0, 0), random.uniform(0.5, 1.5) * side / 1600)
    photo += random.standard_normal(photo.shape[:2], np.float32)[..., None] * random.uniform(2, 7)
    return np.clip(photo, 0, 255).astype(np.uint8)


def save_as_camera(photo: Array, path: Path, random: Generator) -> None:
    exif = Image.Exif()
    if random.random() < 0.3:
        photo, exif[ExifTags.Base.Orientation] = np.rot90(photo), TURNED_CLOCKWISE
    Image.fromarray(photo).save(path, quality=int(random.integers(60, 92)), exif=exif)


def _seen_from(page: Array, size: tuple[int, int], random: Generator) -> Array:
    """Give the point of the page that each pixel of the photo shows."""
    height, width = page.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    angle = np.radians(random.uniform(-18, 18))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners - corners.mean(axis=0) + random.uniform(-0.09, 0.09, (4, 2)) * (width, height)) @ turn
    seen -= (seen.max(axis=0) + seen.min(axis=0)) / 2
    seen = seen * (size / np.ptp(seen, axis=0)).min() * random.uniform(0.75, 1.02) + np.array(size) / 2
    pixels = np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), axis=-1).astype(np.float32)
    points = cv2.perspectiveTransform(pixels, cv2.getPerspectiveTransform(seen.astype(np.float32), corners))
    curl = np.sin(points[..., 0] / width * random.uniform(2, 5) + random.uniform(0, 6))
    points[..., 1] += curl * height * random.uniform(0, 0.02)
    return points


def _light(size: tuple[int, int], random: Generator) -> Array:
    """Make light that fades across the photo, half the time with the shadow of a hand or a phone."""
    light = cv2.resize(random.uniform(0.6, 1.05, (3, 3)), (200, 200), interpolation=cv2.INTER_CUBIC)
    if random.random() < 0.5:
        shadow = np.zeros((200, 200), np.float32)
        centre, axes = random.integers(0, 200, 2).tolist(), random.integers(30, 110, 2).tolist()
        cv2.ellipse(shadow, centre, axes, random.uniform(0, 180), 0, 360, 1, cv2.FILLED)
        light *= 1 - cv2.GaussianBlur(shadow, (0, 0), random.uniform(2, 10)) * random.uniform(0.15, 0.45)
    return cv2.resize(light.astype(np.float32), size)


if __name__ == "__main__":
    main()
