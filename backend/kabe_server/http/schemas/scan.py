"""The query and the reply of `/scan`."""

from typing import Any

from marshmallow import fields, post_load, validate

from kabe_rules import KINDS, BadField
from kabe_rules.text.message import Message
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.fields import RequestSchema, choice, exactly, whole
from kabe_server.scanning.header import MAX_CELLS_ACROSS, MAX_SIDE


def _point() -> fields.List[float]:
    number = fields.Float(validate=validate.Range(-MAX_SIDE, 2 * MAX_SIDE))
    return exactly(2, number)


class ScanQuery(RequestSchema):
    """The query of `/scan`, whose body is the picture."""

    kind = choice(KINDS, "The kind, if it is known.")
    corners = exactly(
        4,
        _point(),
        metadata={
            "rule": Message("scanning.corners-rule"),
            "description": "Where the grid is, if it was not found: a reply's `corners`, written as JSON.",
        },
    )
    width = whole(1, MAX_CELLS_ACROSS, "With `corners` and `height`: the columns, if they were miscounted.")
    height = whole(1, MAX_CELLS_ACROSS, "With `corners` and `width`: the rows.")

    @post_load
    def _check_size(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        if data.keys() & {"width", "height"} and not data.keys() >= {"width", "height", "corners"}:
            raise BadField(Message("scanning.size-alone"))
        return data


class Scan(replies.Noted):
    """The reply of `/scan`. A point is [x, y] in pixels, once the picture is turned as its EXIF data says."""

    puzzle = fields.Nested(replies.Puzzle, required=True)
    board = fields.Nested(replies.Board, **replies.always("The marks in a screenshot.", allow_none=True))
    doubts = replies.cell_list("The cells that a person should confirm")
    corners = fields.List(_point(), **replies.always("The grid's four, clockwise from its top left."))
    crossings = fields.List(fields.List(_point()), **replies.always("Where its lines cross, row by row."))
