"""The parts of a Penpa+ drawing that matter to Kabe, taken from its lines and checked for their shape."""

from __future__ import annotations

from kabe_rules.formats.json_text import decode_json
from kabe_rules.formats.penpa.packing import damaged
from kabe_rules.formats.penpa.points import Points
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.grid import check_size
from kabe_rules.model.tables import is_whole_number, rows_of
from kabe_rules.notation.digits import is_digits, whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUESTION_LINE, ANSWER_LINE, CELLS_LINE, TAGS_LINE = 3, 4, 5, 17
TITLE_FIELD = 15
"""In the first line, the author, the source and the rules follow the title."""


class Layers:
    """What the setter or the solver drew. A reader takes out what it understands, so that the rest shows."""

    def __init__(self, data: Any) -> None:
        if not isinstance(data, dict):
            raise damaged()
        self._layers = {name: items for name, items in data.items() if not name.startswith("command_")}

    def layer(self, name: str) -> dict[str, Any]:
        items = self._layers.get(name)
        return items if isinstance(items, dict) else {}

    def take(self, name: str, key: object) -> Any:
        return self.layer(name).pop(str(key), None)

    def names_left(self) -> list[str]:
        """Name the layers that still have something. A deleted item may linger as null or an empty list."""
        return sorted([name for name, items in self._layers.items() if _has_items(items)])


def _has_items(items: Any) -> bool:
    return any(items.values()) if isinstance(items, dict) else isinstance(items, list) and any(items)


class Drawing:
    """`cells` has the point of each cell of the board, row by row as Penpa+ shows it."""

    def __init__(self, lines: list[str]) -> None:
        fields = lines[0].split(",") + [""] * (TITLE_FIELD + 4)
        if len(lines) <= CELLS_LINE:
            raise damaged()
        if is_digits(fields[0]):
            raise BadPuzzle(Message("format.penpa.first-layout"))
        if fields[0] != "square":
            raise BadPuzzle(Message("format.penpa.other-grid", grid=quoted(fields[0])))
        if not is_digits(fields[1]) or not is_digits(fields[2]):
            raise damaged()
        texts = [field.replace("%2C", ",") for field in fields[TITLE_FIELD : TITLE_FIELD + 4]]
        self.title = texts[0].removeprefix("Title:").strip()
        self.author = texts[1].removeprefix("Author:").strip()
        self.source, self.rules = texts[2:]
        self.points = Points(whole_number(fields[1]), whole_number(fields[2]))
        rows = _as_shown(self._board_rows(_json_line(lines, CELLS_LINE, [])), *fields[4:7])
        self.width, self.height = len(rows[0]), len(rows)
        self.cells = [cell for row in rows for cell in row]
        self.question = Layers(_json_line(lines, QUESTION_LINE, {}))
        self.answer = Layers(_json_line(lines, ANSWER_LINE, {}))
        self.tags = [tag for tag in _json_line(lines, TAGS_LINE, []) if _is_genre(tag)]

    def _board_rows(self, steps: Any) -> list[list[int]]:
        """Read the list of the board's cells: the first one, and then the step to each next one."""
        if not isinstance(steps, list) or not steps or not all(is_whole_number(step) for step in steps):
            raise damaged()
        cells = steps[:1]
        for step in steps[1:]:
            cells.append(cells[-1] + step)
        stride = self.points.stride
        columns = [cell % stride for cell in cells]
        width, height = max(columns) - min(columns) + 1, max(cells) // stride - min(cells) // stride + 1
        check_size(width, height)
        first = min(cells) // stride * stride + min(columns)
        box = [first + row * stride + column for row in range(height) for column in range(width)]
        if set(cells) != set(box):
            raise BadPuzzle(Message("format.penpa.holes"))
        return rows_of(box, width, height)


def _is_genre(tag: object) -> bool:
    return isinstance(tag, str) and tag not in ("noconflict", "non-alphanumeric", "puzzlehunt")


def _json_line(lines: list[str], number: int, default: object) -> Any:
    """Decode a line. Links for solving, and old ones, leave some lines empty or put a word there."""
    if number >= len(lines) or not lines[number].startswith(("[", "{")):
        return default
    try:
        return decode_json(lines[number])
    except ValueError:
        raise damaged() from None


def _as_shown(rows: list[list[int]], degrees: str, across: str, down: str) -> list[list[int]]:
    """Turn the rows clockwise, and then mirror them where a sign is negative."""
    for _ in range(whole_number(degrees) // 90 % 4 if is_digits(degrees) else 0):
        rows = [[row[column] for row in rows[::-1]] for column in range(len(rows[0]))]
    return [row[:: -1 if across == "-1" else 1] for row in rows[:: -1 if down == "-1" else 1]]
