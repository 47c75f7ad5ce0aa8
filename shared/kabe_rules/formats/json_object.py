"""The JSON shape of a puzzle. Hosts decode the text; this reads the result and writes it back."""

from __future__ import annotations

from kabe_rules.kinds.registry import PUZZLE_TYPES, puzzle_type_of
from kabe_rules.model.errors import BadField, BadPuzzle, WrongKind
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import MAX_CLUE, NO_CLUE, UNKNOWN, bad_clue
from kabe_rules.model.tables import flatten, is_whole_number
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.puzzle import Puzzle


def read_object(data: dict[str, Any], expected: type[Puzzle] | None) -> Parsed:
    """Read a puzzle object. It may hold a `board`, as `write_json` puts it there."""
    puzzle_type = _puzzle_type(data, expected)
    grid = _grid(data)
    values = flatten(data["clues"], "clues", grid.width, grid.height, BadPuzzle)
    clues = [NO_CLUE if value is None else _clue(value, grid, cell) for cell, value in enumerate(values)]
    flags = [_flags(data, name, grid) for name in puzzle_type.flags]
    puzzle = puzzle_type(grid.width, grid.height, clues, *flags)
    marks = data.get("board")
    return Parsed(puzzle, None if marks is None else puzzle.board_from_dict(marks))


def write_json(puzzle: Puzzle, board: Board) -> str:
    data = puzzle.to_dict()
    if board != puzzle.start_board():
        data["board"] = puzzle.board_to_dict(board)
    return _json(data)


def _puzzle_type(data: dict[str, Any], expected: type[Puzzle] | None) -> type[Puzzle]:
    tables = tuple(name for other in PUZZLE_TYPES for name in other.flags if data.get(name) is not None)
    implied = next(other for other in PUZZLE_TYPES if other.flags == tables)
    try:
        named = (expected or implied) if data.get("kind") is None else puzzle_type_of(data["kind"])
    except BadField as error:
        raise BadPuzzle(str(error)) from None
    if expected not in (None, named):
        raise wrong_kind(named, expected or named)
    for name in named.flags:
        if name not in tables:
            raise BadPuzzle(f'a {named.title} puzzle needs "{name}", with a 0 or 1 for each cell')
    for name in tables:
        if name not in named.flags:
            raise WrongKind(f'a {named.title} puzzle has no "{name}"', implied.kind)
    return named


def wrong_kind(found: type[Puzzle], expected: type[Puzzle]) -> WrongKind:
    return WrongKind(f"this is a {found.title} puzzle, not {expected.title}", found.kind)


def _grid(data: dict[str, Any]) -> Grid:
    rows = data.get("clues")
    if not isinstance(rows, list | tuple) or not rows or not isinstance(rows[0], list | tuple):
        raise BadPuzzle('a puzzle object needs "clues": a list of rows, each a list')
    size = []
    for name, measured in (("width", len(rows[0])), ("height", len(rows))):
        value = measured if data.get(name) is None else data[name]
        if not is_whole_number(value):
            raise BadPuzzle(f'"{name}" must be a whole number, not {quoted(value)}')
        size.append(value)
    return grid_of(size[0], size[1])


def _clue(value: Any, grid: Grid, cell: int) -> int:
    if value == "?":
        return UNKNOWN
    if not is_whole_number(value) or not 1 <= value <= MAX_CLUE:
        raise bad_clue(value, grid.place(cell))
    return int(value)


def _flags(data: dict[str, Any], name: str, grid: Grid) -> list[int]:
    values = flatten(data[name], name, grid.width, grid.height, BadPuzzle)
    for cell, value in enumerate(values):
        if not isinstance(value, int) or value not in (0, 1):
            raise BadPuzzle(f'"{name}" has {quoted(value)} at {grid.place(cell)}; it takes 0 and 1')
    return values


def _json(value: object) -> str:
    """Enough of JSON for our own shapes, whose strings never need an escape."""
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}": {_json(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join([_json(item) for item in value]) + "]"
    return "null" if value is None else f'"{value}"' if isinstance(value, str) else str(value)
