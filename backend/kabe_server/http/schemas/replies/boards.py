"""The replies that check or convert a board."""

from marshmallow import fields

from kabe_rules.model.report import INCOMPLETE, INVALID, SOLVED
from kabe_server.http.schemas.replies.base import (
    Board,
    Noted,
    Puzzle,
    Reply,
    always,
    cell_list,
    maybe,
    one_of,
)

FINDING_CODES = """Stable, for programs. Later versions may add codes.

Errors in Nurikabe: `clue-shaded` and `pool`, a clue or a 2x2 square is black; `clues-joined`, an island has \
two clues; `island-too-large` and `island-too-small`; `island-without-clue`; `sea-split`, white cells cut \
the black ones apart.

Errors in Double Choco: `unbalanced`, walls enclose unequal white and gray; `wrong-size`, a room cannot fit \
its clue; `half-split`, a half is in pieces; `shapes-differ`; `wall-inside-room`.

Unfinished: `clue-open`, a clue's island or room; `area-open`, an area with no clue; `sea-open`, unmarked \
cells part the sea; `loose-wall`, a wall parts no two rooms yet.

Finished: `island` and `room`."""


class Finding(Reply):
    """One thing that the check found, such as a pool or a finished island."""

    code = fields.String(**always(FINDING_CODES))
    message = fields.String(**always("For people. Its words may change."))
    cells = cell_list("The cells concerned")


class Report(Reply):
    """All that the check says of a board."""

    status = one_of((SOLVED, INCOMPLETE, INVALID), **always("Undecided marks count as cleared for `solved`."))
    errors = fields.Nested(Finding, many=True, **always("What no further mark can mend."))
    unfinished = fields.Nested(Finding, many=True, **always("What is still to do."))
    finished = fields.Nested(Finding, many=True, **always("What already obeys the rules."))


class Validation(Report, Noted):
    """The reply of `/validate`."""


class Verification(Report):
    """The reply of `/verify`."""

    recorded = fields.Boolean(
        **always("Whether a solve was taken: the board is solved and the database works.")
    )


class Conversion(Noted):
    """The reply of `/convert`."""

    puzzle = fields.Nested(Puzzle, required=True)
    board = fields.Nested(Board, **maybe("The marks, if there are any."))
    title = fields.String(**maybe("The puzzle's title, if its text or the request gives one."))
    author = fields.String(**maybe("Likewise, its author."))
    text = fields.String(required=True)
