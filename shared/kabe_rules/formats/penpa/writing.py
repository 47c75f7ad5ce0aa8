"""Writing a puzzle as a link that Penpa+ opens for solving."""

from __future__ import annotations

from kabe_rules.formats.json_object import encode_json
from kabe_rules.formats.penpa.packing import packed
from kabe_rules.formats.penpa.points import DARK_GRAY, DOT, JOIN, LIGHT_GRAY, WALL, Points
from kabe_rules.kinds.registry import kind_name
from kabe_rules.model.board import FILLED
from kabe_rules.model.errors import CannotExpress
from kabe_rules.model.parsed import one_line
from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
VERSION = "[3,2,3]"
CELL_PIXELS = 38
KEYED_LAYERS = "surface number numberS symbol freeline freelineE line lineE wall cage deletelineE"
LISTED_LAYERS = "thermo arrows direction squareframe polygon killercages nobulbthermo"


def write_penpa(puzzle: Puzzle, board: Board, title: str = "", author: str = "") -> str:
    if len(puzzle.flags) > 1:
        raise CannotExpress(Message("format.penpa.several-flags", title=kind_name(puzzle.kind)))
    points = Points(puzzle.width, puzzle.height)
    cells = [points.cell(*puzzle.grid.coordinates(cell)) for cell in range(puzzle.grid.size)]
    marks_cells = puzzle.slot_count > 0 and len(puzzle.slot_cells(0)) == 1
    # Solid lines and a tool for shading and dots, or dashed lines and a tool for walls and joins.
    grid_style, tool = (["1", "2", "1"], ["blpo", 3]) if marks_cells else (["2", "2", "1"], ["edgesub", 3])
    # A link for solving has no marks. One that copies a game under way has them, and its tool elsewhere.
    has_marks = board != puzzle.start_board()
    mode = {"grid": grid_style, "pu_a": {"edit_mode": "combi", "combi": tool}}
    lines = [
        _heading(puzzle, points, title, author),
        "[0,0,0,0]",
        _json(mode) if has_marks else f'{_json(grid_style)}~"combi"~{_json(tool)}',
        _json(_question(puzzle, cells)),
        _json(_answer(puzzle, board, points, cells)) if has_marks else "",
        _json([cells[0]] + [cells[at] - cells[at - 1] for at in range(1, len(cells))]),
        '["Surface","Composite"]',
        *["{}", '"x"', '"x"', VERSION],  # The checker's settings, the timer and the contest mode come first.
        *[""] * 6,  # Penpa+ has defaults for the other tools, the theme and the colours.
        _json([puzzle.title.lower()]),
    ]
    return f"{ADDRESS}#m={'edit&l=solvedup' if has_marks else 'solve'}&p={packed(lines)}"


def _heading(puzzle: Puzzle, points: Points, title: str, author: str) -> str:
    width, height = puzzle.width, puzzle.height
    # The point in the middle is a cell, a corner or a side, as the width and the height are odd or even.
    kind_of_point = ((1, 3), (2, 0))[width % 2][height % 2]
    centre = points.cell((height - 1) // 2, (width - 1) // 2) + kind_of_point * points.count
    canvas = [(width + 1) * CELL_PIXELS, (height + 1) * CELL_PIXELS]
    numbers = [width, height, CELL_PIXELS, 0, 1, 1, *canvas, centre, centre, 0, 0, 0, 0]
    texts = [
        text.replace(",", "%2C") for text in (f"Title: {one_line(title)}", f"Author: {one_line(author)}")
    ]
    return ",".join(["square", *[str(number) for number in numbers], *texts, "", "", "OFF", "false"])


def _empty_layers() -> dict[str, Any]:
    layers: dict[str, Any] = {name: {} for name in KEYED_LAYERS.split()}
    return {**layers, **{name: [] for name in LISTED_LAYERS.split()}}


def _question(puzzle: Puzzle, cells: list[int]) -> dict[str, Any]:
    layers = _empty_layers()
    layers["number"] = {str(cells[at]): [clue_text(puzzle.clues[at]), 1, "1"] for at in puzzle.clue_cells}
    for flag in puzzle.layers()[1:]:
        layers["surface"] = {str(cells[at]): LIGHT_GRAY for at, is_set in enumerate(flag) if is_set}
    return layers


def _answer(puzzle: Puzzle, board: Board, points: Points, cells: list[int]) -> dict[str, Any]:
    layers, start = _empty_layers(), puzzle.start_board()
    for slot, mark in enumerate(board.marks):
        ends = [cells[cell] for cell in puzzle.slot_cells(slot)]
        if mark == start.marks[slot]:
            continue
        if len(ends) == 1:
            layers["surface" if mark == FILLED else "symbol"][str(ends[0])] = (
                DARK_GRAY if mark == FILLED else DOT
            )
        elif mark == FILLED:
            layers["lineE"][points.wall(*ends)] = WALL
        else:
            layers["line"][points.join(*ends)] = JOIN
    return layers


def _json(value: object) -> str:
    return encode_json(value).replace(", ", ",").replace(": ", ":")
