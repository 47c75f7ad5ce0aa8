"""What all replies are built from: helpers for their fields, and the shapes of a puzzle and a board."""

from collections.abc import Sequence
from typing import Any

from marshmallow import Schema, fields, validate

from kabe_rules import KINDS

EDGES = "`#` is a wall, `.` joins the two cells, and `-` is undecided."


class Reply(Schema):
    """The base of every reply. It allows unknown fields, since later versions may add some."""

    class Meta:
        unknown = "include"


def always(description: str, **options: Any) -> dict[str, Any]:
    """Give the options of a field that every reply has."""
    return {"required": True, "metadata": {"description": description}, **options}


def maybe(description: str) -> dict[str, Any]:
    """Give the options of a field that may be null or left out."""
    return {"allow_none": True, "metadata": {"description": description}}


def one_of(choices: Sequence[str], **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **(options or {"required": True}))


def _table(item: fields.Field[Any], **options: Any) -> fields.List[Any]:
    return fields.List(fields.List(item), **options)


def _rows(description: str, example: list[str]) -> fields.List[str]:
    row = fields.String(validate=validate.Regexp(r"^[-#.]*$"))
    return fields.List(row, metadata={"description": description, "examples": [example]})


def cell_list(description: str) -> fields.List[Any]:
    cell = fields.List(fields.Integer(), validate=validate.Length(equal=2))
    return fields.List(cell, **always(f"{description}, each as [row, column] from 0."))


class Puzzle(Reply):
    """A puzzle of any kind."""

    kind = one_of(KINDS, required=False)
    width = fields.Integer()
    height = fields.Integer()
    clues = _table(
        fields.Raw(
            allow_none=True, metadata={"anyOf": [{"type": "integer", "minimum": 1}, {"enum": ["?", None]}]}
        ),
        **always('Rows of numbers, "?" and null.'),
    )
    gray = _table(
        fields.Integer(validate=validate.OneOf([0, 1])),
        metadata={"description": "Double Choco: 1 is gray, 0 white."},
    )


class Board(Reply):
    """The marks on a puzzle, as a string for each row. `#` is filled, `.` is cleared and `-` is undecided.

    A Nurikabe board has `cells`. A Double Choco board has `right` and `down`, or in a request `rooms` alone.
    """

    cells = _rows(
        "Nurikabe: each cell is `#` sea (black), `.` land (white) or `-` undecided.", [".-#", "###"]
    )
    right = _rows(f"Double Choco: the edge right of each cell but the last of its row. {EDGES}", [".", "-"])
    down = _rows(f"Double Choco: the edge below each cell, for every row but the last. {EDGES}", ["##"])
    rooms = _table(fields.Integer(), metadata={"description": "Double Choco: a label for each cell's room."})


class Noted(Reply):
    """The base of the replies to a request that held a puzzle."""

    notes = fields.List(fields.String(), **always("What the user should know of how the puzzle was read."))
