"""The replies that solve, hint, explain and grade."""

from typing import get_args

from marshmallow import fields

from kabe_engine.solver.solve import Verdict
from kabe_rules import LEVELS
from kabe_server.http.schemas.replies.base import Board, Noted, Puzzle, Reply, always, maybe, one_of
from kabe_server.http.schemas.replies.steps import Remark, Step

VERDICTS = get_args(Verdict)


class Solving(Noted):
    """The reply of `/solve`."""

    status = one_of(VERDICTS, **always("How many solutions there are, or `timeout` if that is not known."))
    solution = fields.Nested(Board, required=True, allow_none=True)
    other_solution = fields.Nested(Board, **maybe("A second solution, if there are several."))
    certain = fields.Nested(Board, **maybe("On request and if proved, the marks that all solutions share."))
    count = fields.Integer(**maybe("On request, the solutions found, up to the count asked for."))
    counted_all = fields.Boolean(**maybe("With `count`, whether it is proved that there are no more."))
    solutions = fields.Nested(Board, many=True, **maybe("On request, the solutions that were counted."))
    puzzle = fields.Nested(Puzzle, required=True)
    seconds = fields.Float(**always("The engine's time."))


class Hint(Noted):
    """The reply of `/hint`."""

    status = one_of(("step", "mistake", "solved", "none", "multiple", "timeout"))
    step = fields.Nested(Step, allow_none=True)
    mistakes = fields.Nested(Board, **maybe("The wrong marks."))


class Explanation(Noted):
    """The reply of `/explain`."""

    status = one_of(VERDICTS)
    steps = fields.Nested(
        Step, many=True, **always("From the empty board to the solution, or to the conflict.")
    )
    conflict = fields.Nested(Remark, **maybe("If there is no solution, what cannot hold after the steps."))


class Grade(Noted):
    """The reply of `/grade`."""

    status = one_of(VERDICTS)
    level = one_of(LEVELS, required=True, allow_none=True)
    score = fields.Float(**always("Grows with difficulty.", allow_none=True))
    techniques = fields.Dict(values=fields.Integer(), **always("Steps by technique.", allow_none=True))
    hardest = fields.Integer(**always("The largest proof's size; null if it needs search.", allow_none=True))


class Technique(Reply):
    """One technique, with an example of it at work."""

    technique = fields.String(required=True)
    name = fields.String(required=True)
    tier = fields.Integer(required=True)
    summary = fields.String(required=True)
    puzzle = fields.Nested(Puzzle, required=True)
    board = fields.Nested(Board, **always("A position in which the technique applies."))
    step = fields.Nested(Step, required=True)


class Guide(Reply):
    """The reply of `/techniques`."""

    techniques = fields.Nested(Technique, many=True, **always("The easiest first."))
