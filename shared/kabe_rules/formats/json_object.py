"""A puzzle as a JSON object. The caller decodes JSON text, since the rules import no standard library."""

from __future__ import annotations

from kabe_rules.kinds.registry import all_puzzle_types, kind_name, puzzle_type_of
from kabe_rules.model.errors import BadField, BadPuzzle, WrongKind
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import MAX_CLUE, NO_CLUE, UNKNOWN, bad_clue, bad_flag
from kabe_rules.model.tables import flatten, is_whole_number
from kabe_rules.text.message import Message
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
    grid = _read_grid(data)
    values = flatten(data["clues"], "clues", grid.width, grid.height, BadPuzzle)
    clues = [NO_CLUE if value is None else _read_clue(value, grid, cell) for cell, value in enumerate(values)]
    flags = [_read_flag(data, name, grid) for name in puzzle_type.flags]
    puzzle = puzzle_type(grid.width, grid.height, clues, *flags)
    marks = data.get("board")
    board = None if marks is None else puzzle.board_from_dict(marks)
    return Parsed(puzzle, board, data.get("title"), data.get("author"))


def object_of_rows(rows: list[Any]) -> dict[str, Any]:
    """Make a puzzle object of bare rows of clues, in which 0 is an empty cell too."""
    if not rows or not all(isinstance(row, list | tuple) for row in rows):
        raise BadPuzzle(Message("format.not-text", value=quoted(rows)))
    grid_of(len(rows[0]), len(rows))
    return {"clues": [[None if clue == 0 else clue for clue in row] for row in rows]}


def write_json(puzzle: Puzzle, board: Board, title: str = "", author: str = "") -> str:
    data = puzzle.to_dict()
    if board != puzzle.start_board():
        data["board"] = puzzle.board_to_dict(board)
    return encode_json(
        {**data, **{name: text for name, text in (("title", title), ("author", author)) if text}}
    )


def _puzzle_type(data: dict[str, Any], expected: type[Puzzle] | None) -> type[Puzzle]:
    """Take the kind that the object or the caller names, or else the first kind with the object's flags."""
    known_flags = {flag for puzzle_type in all_puzzle_types() for flag in puzzle_type.flags}
    flags = sorted([flag for flag in known_flags if data.get(flag) is not None])
    implied = next((other for other in all_puzzle_types() if sorted(other.flags) == flags), None)
    try:
        chosen = (expected or implied) if data.get("kind") is None else puzzle_type_of(data["kind"])
    except BadField as error:
        raise BadPuzzle(error.cause) from None
    if chosen is None:
        raise BadPuzzle(Message("format.json.mixed-flags", flags=[quoted(flag) for flag in flags]))
    if expected is not None and expected is not chosen:
        raise wrong_kind(chosen, expected)
    for flag in chosen.flags:
        if flag not in flags:
            raise BadPuzzle(Message("format.json.missing-flag", title=kind_name(chosen.kind), flag=flag))
    for flag in flags:
        if flag not in chosen.flags:
            cause = Message("format.json.extra-flag", title=kind_name(chosen.kind), flag=flag)
            raise BadPuzzle(cause) if implied is None else WrongKind(cause, implied.kind)
    return chosen


def wrong_kind(found: type[Puzzle], expected: type[Puzzle]) -> WrongKind:
    return WrongKind(
        Message("format.wrong-kind", found=kind_name(found.kind), expected=kind_name(expected.kind)),
        found.kind,
    )


def _read_grid(data: dict[str, Any]) -> Grid:
    """Take the size from "width" and "height", or from the table of clues where they are left out."""
    rows = data.get("clues")
    if not isinstance(rows, list | tuple) or not rows or not isinstance(rows[0], list | tuple):
        raise BadPuzzle(Message("format.json.no-clues"))
    size = []
    for name, measured in (("width", len(rows[0])), ("height", len(rows))):
        value = measured if data.get(name) is None else data[name]
        if not is_whole_number(value):
            raise BadPuzzle(Message("format.json.bad-side", name=name, value=quoted(value)))
        size.append(value)
    return grid_of(size[0], size[1])


def _read_clue(value: Any, grid: Grid, cell: int) -> int:
    if value == "?":
        return UNKNOWN
    if not is_whole_number(value) or not 1 <= value <= MAX_CLUE:
        raise bad_clue(value, grid.place(cell))
    return int(value)


def _read_flag(data: dict[str, Any], name: str, grid: Grid) -> list[int]:
    values = flatten(data[name], name, grid.width, grid.height, BadPuzzle)
    for cell, value in enumerate(values):
        if not isinstance(value, int) or value not in (0, 1):
            raise bad_flag(name, value, grid.place(cell))
    return values


def encode_json(value: object) -> str:
    """Encode a value as JSON. This is enough only for our own shapes, whose strings are all printable."""
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}": {encode_json(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join([encode_json(item) for item in value]) + "]"
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return "null" if value is None else str(value)
