"""The requests and replies of the routes for lessons, practice and reviews."""

from marshmallow import fields

from kabe_engine.generator.generate import SEED_LIMIT
from kabe_engine.teaching.played_moves import MOST_MOVES
from kabe_rules import KINDS, TooLarge
from kabe_rules.model.grid import MAX_CELLS
from kabe_rules.text.message import Message
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.fields import RequestSchema, choice, text, unchecked, whole
from kabe_server.http.schemas.replies import Noted, Reply, always, one_of
from kabe_server.http.schemas.requests import BoardRequest, EngineRequest

MOST_SLOTS = 2 * MAX_CELLS
"""No board has as many."""
SLOTS = {"type": "array", "items": {"type": "integer", "minimum": 0}}
MOVE = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        **dict.fromkeys(("filled", "cleared", "erased"), SLOTS),
        "seconds": {"type": ["number", "null"], "minimum": 0},
    },
}


def _check_move_lengths(moves: object) -> None:
    """Refuse a list that no board could fill, without a look at its items. The engine checks the rest."""
    for move in moves[:MOST_MOVES] if isinstance(moves, list) else ():
        for slots in move.values() if isinstance(move, dict) else ():
            if isinstance(slots, list) and len(slots) > MOST_SLOTS:
                raise TooLarge(Message("http.field.many-slots", most=MOST_SLOTS))


class PracticeRequest(RequestSchema):
    """The request of `/practice`."""

    kind = choice(KINDS, "The kind of puzzle.", required=True)
    technique = text(1, 100, "An id from `/techniques/{kind}`.", required=True)
    seed = whole(0, SEED_LIMIT - 1, "The same seed gives the same position, within one version of Kabe.")


class RefuteRequest(EngineRequest, BoardRequest):
    """The request of `/refute`."""

    slot = whole(0, MOST_SLOTS, "An undecided slot of the board.", required=True)
    mark = choice(("filled", "cleared"), "The mark to try there.", required=True)


class ReviewRequest(EngineRequest):
    """The request of `/review`."""

    moves = unchecked(
        Message("http.rule.moves"),
        "Each move's slots, and the game's clock in `seconds` when it was made, if that is known.",
        [{"type": "array", "items": MOVE}],
        required=True,
        check=_check_move_lengths,
    )


class Exercise(Reply):
    """A position on which one technique is the easiest way forward."""

    technique = fields.String(**always("The technique's id."))
    puzzle = fields.Nested(replies.Puzzle, **always("It has exactly one solution."))
    board = fields.Nested(replies.Board, **always("The marks so far, all of them right."))
    step = fields.Nested(replies.Step, **always("The step that a hint would give."))
    other_steps = fields.Nested(replies.BriefStep, many=True, **always("The same plain technique elsewhere."))
    answers = fields.Nested(replies.Board, **always("Every mark that the technique justifies here."))
    solution = fields.Nested(
        replies.Board, **always("This tells a true mark for another reason from a false one.")
    )


class Idea(replies.Technique):
    """A technique as a lesson introduces it."""

    text = fields.String(**always("Two or three sentences, to go with the example."))


class Lesson(Reply):
    """A few ideas, exercises on each, and a whole puzzle."""

    id = fields.String(**always("The lesson's id."))
    title = fields.String(**always("The lesson's title."))
    techniques = fields.List(fields.String(), **always("The ids of what it teaches."))
    ideas = fields.Nested(Idea, many=True, **always("One for each technique."))
    exercises = fields.Nested(
        Exercise, many=True, **always("By technique, and then from small boards to large.")
    )
    puzzle = fields.Nested(replies.Puzzle, **always("It needs this lesson, and nothing from later ones."))


class Course(Reply):
    """The reply of `/lessons`."""

    lessons = fields.Nested(Lesson, many=True, **always("In the order in which to take them."))


class Refutation(Noted):
    """The reply of `/refute`."""

    status = one_of(("wrong", "possible", "none", "timeout"))
    step = fields.Nested(replies.Step, allow_none=True)


class Moment(Reply):
    """A move worth a second look."""

    move = fields.Integer(**always("Its index among the moves, from 0."))
    type = one_of(("mistake", "leap", "stall"))
    step = fields.Nested(
        replies.Step, **always("Why the mark was wrong, or else the step that was on offer.")
    )


class Review(Noted):
    """The reply of `/review`."""

    status = one_of(replies.VERDICTS)
    moments = fields.Nested(Moment, many=True, **always("In the order of the moves."))
