"""What the puzzle commands print."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.words import printable
from kabe_server.exits import Failure

VERDICTS = {
    "unique": "The puzzle has exactly one solution.",
    "multiple": "The puzzle has several solutions.",
    "none": "The puzzle has no solution.",
    "timeout": "Time ran out before a verdict.",
}
CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""Indexed by the lines that meet there: up 1, right 2, down 4, left 8."""
ASCII = str.maketrans("█░·│─" + "╵╶└╷┌├╴┘┴┐┤┬┼", "#:.|-" + "+" * 13)


def say(text: str = "") -> None:
    """Print, in plain ASCII where the terminal cannot show box drawing."""
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode("ascii", "backslashreplace").decode()
    click.echo(text)


def say_json(reply: dict[str, Any]) -> None:
    click.echo(json.dumps(reply))


def write_output(name: str, content: bytes) -> None:
    """To that file, or to standard output for -, whatever the terminal's encoding."""
    if name == "-":
        click.echo(content, nl=False)
        return
    try:
        Path(name).write_bytes(content)
    except OSError as error:
        raise Failure(f"cannot write {printable(name)}: {error.strerror}") from None


def finish(status: str) -> NoReturn:
    sys.exit(0 if status in ("unique", "solved") else 1)


def progress_bar() -> Progress:
    """On standard error, and only if that is a terminal."""
    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    shares_screen = sys.stdout.isatty()
    return Progress(*columns, console=console, redirect_stdout=shares_screen, disable=not console.is_terminal)


def picture(puzzle: Puzzle, board: Board | None = None) -> str:
    """The board in characters. A slot on one cell fills it, and a slot between two is a line."""
    marks = {puzzle.slot_cells(slot): mark for slot, mark in enumerate(puzzle.fitted(board).marks)}
    size = max([len(clue_text(clue)) for clue in puzzle.clues]) + 2
    shaded = [any(flags) for _, *flags in zip(*puzzle.layers(), strict=True)]

    def face(cell: int) -> str:
        mark = marks.get((cell,), UNDECIDED)
        clue = clue_text(puzzle.clues[cell]) if puzzle.clues[cell] else "·" if mark == CLEARED else ""
        return clue.center(size, "█" if mark == FILLED else "░" if shaded[cell] else " ")

    width, height = puzzle.width, puzzle.height
    faces = [[face(row * width + column) for column in range(width)] for row in range(height)]
    if any(len(cells) == 2 for cells in marks):
        return _with_walls(faces, lambda first, second: marks[first, second] == FILLED)
    frame = "─" * size * width
    return "\n".join([f"┌{frame}┐", *(f"│{''.join(row)}│" for row in faces), f"└{frame}┘"])


def _with_walls(faces: list[list[str]], is_wall: Callable[[int, int], bool]) -> str:
    width, height, size = len(faces[0]), len(faces), len(faces[0][0])

    def left_of(row: int, column: int) -> bool:
        cell = row * width + column
        return 0 <= row < height and (column in (0, width) or is_wall(cell - 1, cell))

    def above(row: int, column: int) -> bool:
        cell = row * width + column
        return 0 <= column < width and (row in (0, height) or is_wall(cell - width, cell))

    def corner(row: int, column: int) -> str:
        arms = left_of(row - 1, column), above(row, column), left_of(row, column), above(row, column - 1)
        return CORNERS[sum(arm << place for place, arm in enumerate(arms))]

    lines = []
    for row in range(height + 1):
        tops = [corner(row, column) + " ─"[above(row, column)] * size for column in range(width)]
        lines.append("".join(tops) + corner(row, width))
        if row < height:
            lines.append("".join(" │"[left_of(row, at)] + face for at, face in enumerate(faces[row])) + "│")
    return "\n".join(lines)
