"""The replies that tell how the server's work goes: jobs, health and errors."""

from marshmallow import fields, validate

from kabe_rules import LEVELS
from kabe_server.http.schemas.replies.base import Puzzle, Reply, always, one_of
from kabe_server.store.jobs import STATES


class Generated(Reply):
    """The result of a job that is done."""

    puzzle = fields.Nested(Puzzle, required=True)
    level = one_of(LEVELS)
    score = fields.Float(required=True)
    seed = fields.Integer(required=True)


class Job(Reply):
    """The reply of `/generate` and `/jobs`."""

    id = fields.String(required=True)
    state = one_of(STATES)
    progress = fields.Float(required=True, validate=validate.Range(0, 1))
    result = fields.Nested(Generated, required=True, allow_none=True)
    error = fields.String(**always("Why it failed.", allow_none=True))


class Health(Reply):
    """The reply of `/healthz` and `/readyz`."""

    status = one_of(("ok", "degraded"))
    checks = fields.Dict(values=fields.Boolean(), metadata={"description": "Which parts work."})


class Problem(Reply):
    """The reply for any error, as RFC 9457 defines it."""

    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = fields.String(**always("Stable, for programs."))
    detail = fields.String(**always("The cause and the place, for people."))
