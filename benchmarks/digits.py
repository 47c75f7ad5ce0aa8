"""Compare the digit classifier with Tesseract: `python -m benchmarks.digits FOLDER...`.

The folders are those of `benchmarks.scan`. Both readers get the same clues, already found, cut out and made
dark on light. Tesseract must be on PATH, and is tried in each of the modes that suit one short number.
"""

import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from kabe_rules import read
from kabe_server.scanning.arrays import Array
from kabe_server.scanning.cells import Cells
from kabe_server.scanning.classifier import classify
from kabe_server.scanning.grids import find_grids
from kabe_server.scanning.picture import decode

TESSERACT_MODES = {"block": 6, "line": 7, "word": 8}


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--every", default=4, show_default=True, help="Take one picture in so many.")
def main(folders: tuple[Path, ...], every: int) -> None:
    cv2.setNumThreads(1)
    glyphs, labels = zip(*[clue for folder in folders for clue in clues_in(folder, every)], strict=True)

    def report(name: str, answers: list[str], seconds: float) -> None:
        right = sum(answer == label for answer, label in zip(answers, labels, strict=True))
        print(f"| {name} | {right} of {len(labels)} | {1000 * seconds / len(labels):.2f} |", flush=True)

    print("| Reader | Right | CPU ms for a clue |")
    start = time.process_time()
    report("Kabe", [guesses[0][0] for guesses in classify(glyphs)], time.process_time() - start)
    for name, mode in TESSERACT_MODES.items():
        start = _child_seconds()
        report(f"Tesseract, as a {name}", tesseract(glyphs, mode), _child_seconds() - start)


def clues_in(folder: Path, every: int) -> Iterator[tuple[Array, str]]:
    for entry in map(json.loads, (folder / "truth.jsonl").read_text().splitlines()[::every]):
        puzzle, picture = read(entry["puzzle"]), decode((folder / entry["file"]).read_bytes())
        for grid in find_grids(picture)[:1]:
            if (grid.lattice.width, grid.lattice.height) == (puzzle.width, puzzle.height):
                for cell, glyph in Cells(picture, grid.lattice).glyphs.items():
                    if puzzle.clues[cell] > 0:
                        yield glyph.pixels, str(puzzle.clues[cell])


def tesseract(glyphs: tuple[Array, ...], mode: int) -> list[str]:
    """Read every glyph in one run, at the size and with the margin that Tesseract's manual advises."""
    with tempfile.TemporaryDirectory() as folder:
        files = [str(Path(folder, f"{number}.png")) for number in range(len(glyphs))]
        for file, glyph in zip(files, glyphs, strict=True):
            large = cv2.resize(glyph, None, fx=1.7, fy=1.7, interpolation=cv2.INTER_CUBIC)
            cv2.imwrite(file, (255 - 255 * np.pad(large, 10).clip(0, 1)).astype(np.uint8))
        Path(folder, "list").write_text("\n".join(files))
        options = ["--psm", str(mode), "-c", "tessedit_char_whitelist=0123456789"]
        run = subprocess.run(
            ["tesseract", Path(folder, "list"), "-", *options],
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            capture_output=True,
            text=True,
            check=True,
        )
    return [page.strip() for page in run.stdout.split("\f")[: len(glyphs)]]


def _child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    main()
