"""Measure the reading of pictures: `python -m benchmarks.scan FOLDER...`.

Each folder has pictures and a `truth.jsonl`, with a line for each: its `file`; its `group`, `screenshot` or
`photo`; the `style` that it is reported under; its `puzzle`; and the `board` that it shows, or null. The exit
status is 1 if a goal is missed.
"""

import json
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import cv2

from kabe_rules import BadPuzzle, Puzzle, read
from kabe_server.scanning.result import ScanResult
from kabe_server.scanning.scan import scan

GOALS = {"screenshot": 0.98, "photo": 0.90}
MOST_SILENT = 0.01
MOST_SECONDS = 1.5


@dataclass(frozen=True)
class Trial:
    fault: str
    """What was wrong with the puzzle, or nothing."""
    has_doubts: bool
    is_refused: bool
    marks_are_right: bool
    seconds: float

    @property
    def is_silently_wrong(self) -> bool:
        return bool(self.fault) and not self.has_doubts and not self.is_refused


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--only", default="", help="Read only the files whose names contain this.")
def main(folders: tuple[Path, ...], only: str) -> None:
    cv2.setNumThreads(1)
    groups: dict[str, dict[str, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for folder in folders:
        for entry in map(json.loads, (folder / "truth.jsonl").read_text().splitlines()):
            if only in entry["file"]:
                trial = try_picture(folder / entry["file"], entry)
                groups[entry["group"]][entry["style"]].append(trial)
                if trial.fault or not trial.marks_are_right:
                    silence = " (no doubt)" if trial.is_silently_wrong else ""
                    print(f"{folder / entry['file']}: {trial.fault or 'wrong marks'}{silence}", flush=True)
    print("| Pictures | Count | Right | With marks | No doubt, wrong | Right, doubted | Median s | Most s |")
    are_met = []
    for group, styles in groups.items():
        trials = [trial for some in styles.values() for trial in some]
        for name, some in [*sorted(styles.items()), (f"every {group}", trials)]:
            print(table_row(name, some))
        are_met.append(meets_goals(trials, GOALS[group]))
    print("Every goal is met." if all(are_met) else "A goal is missed.")
    sys.exit(0 if all(are_met) else 1)


def try_picture(path: Path, entry: dict[str, Any]) -> Trial:
    puzzle, data = read(entry["puzzle"]), path.read_bytes()
    start = time.process_time()
    try:
        result = scan(data)
    except BadPuzzle as error:
        return Trial(str(error), False, True, False, time.process_time() - start)
    seconds = time.process_time() - start
    board = entry["board"] and puzzle.board_from_dict(entry["board"])
    fault = fault_of(result, puzzle)
    return Trial(fault, bool(result.doubts), False, not fault and result.board == board, seconds)


def fault_of(result: ScanResult, puzzle: Puzzle) -> str:
    found = result.puzzle
    if (found.kind, found.width, found.height) != (puzzle.kind, puzzle.width, puzzle.height):
        return f"{found!r} for {puzzle!r}"
    faults = [
        f"{name} {got} for {wanted} at {puzzle.grid.coordinates(cell)}"
        for name, *layers in zip(("clue", *puzzle.flags), found.layers(), puzzle.layers(), strict=True)
        for cell, (got, wanted) in enumerate(zip(*layers, strict=True))
        if got != wanted
    ]
    return f"{len(faults)} wrong: {', '.join(faults[:3])}" if faults else ""


def table_row(name: str, trials: list[Trial]) -> str:
    counts = [
        len(trials),
        sum(not trial.fault for trial in trials),
        sum(trial.marks_are_right for trial in trials),
        sum(trial.is_silently_wrong for trial in trials),
        sum(trial.has_doubts and not trial.fault for trial in trials),
    ]
    seconds = [trial.seconds for trial in trials]
    return (
        f"| {name} | {' | '.join(map(str, counts))} | {statistics.median(seconds):.2f} | {max(seconds):.2f} |"
    )


def meets_goals(trials: list[Trial], least_right: float) -> bool:
    return (
        statistics.mean(not trial.fault for trial in trials) >= least_right
        and statistics.mean(trial.is_silently_wrong for trial in trials) < MOST_SILENT
        and max(trial.seconds for trial in trials) < MOST_SECONDS
    )


if __name__ == "__main__":
    main()
