"""The request and the reply of `/repair`."""

from marshmallow import fields

from kabe_engine.setting.repair import GOALS
from kabe_rules import LEVELS
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.fields import cells, choice
from kabe_server.http.schemas.requests import EngineRequest


class RepairRequest(EngineRequest):
    """The request of `/repair`."""

    locked = cells("Cells that no suggestion may change, each as [row, column].")
    symmetry = choice(
        list(SYMMETRIES_BY_NAME), "A symmetry that the clues' positions must have; none by default."
    )
    goal = choice(
        GOALS, "`unique`, the default, mends a draft. `sparse` removes a unique one's needless clues."
    )


class Suggestion(replies.Reply):
    """A puzzle with exactly one solution."""

    puzzle = fields.Nested(replies.Puzzle, required=True)
    edits = replies.cell_list("The cells in which it differs from the draft")
    level = replies.one_of(LEVELS, **replies.always("Null if time ran out first.", allow_none=True))


class Repair(replies.Noted):
    """The reply of `/repair`."""

    status = replies.one_of(replies.VERDICTS, **replies.always("The verdict on the draft itself."))
    suggestions = fields.Nested(Suggestion, many=True, **replies.always("The fewest edits first."))
    timed_out = fields.Boolean(**replies.always("Whether time ran out before the list was ready."))
