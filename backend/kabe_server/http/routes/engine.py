"""The routes that wait for an engine process."""

from collections.abc import Callable
from typing import Any

from flask import Response, jsonify

from kabe_engine import SolveResult
from kabe_rules import BadField
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.http.language import reply_language
from kabe_server.http.openapi import KIND, LANG, new_blueprint
from kabe_server.http.routes.context import engine_limits, known_kind, refuse_early, services
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.requests import EXAMPLE, EngineRequest, HintRequest, SolveRequest
from kabe_server.workers import engine

blueprint = new_blueprint("engine", "Solve, hint, explain and grade")
blueprint.before_request(refuse_early)


@blueprint.post("/solve")
@blueprint.arguments(SolveRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Solving)
def solve(fields: dict[str, Any]) -> Response:
    """Prove that a puzzle has one solution, several or none"""
    return answer(engine.solve, fields, fields["board"], fields["certain"], fields.get("count"))


@blueprint.post("/hint")
@blueprint.arguments(HintRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Hint)
def hint(fields: dict[str, Any]) -> Response:
    """Find a player's mistakes, or else the easiest next step"""
    puzzle = fields["puzzle"]
    row, column = fields.get("near", (0, 0))
    if row >= puzzle.height or column >= puzzle.width:
        raise BadField(Message("http.near-off-board", width=puzzle.width, height=puzzle.height))
    return answer(engine.hint, fields, fields["board"], row * puzzle.width + column)


@blueprint.post("/explain")
@blueprint.arguments(EngineRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Explanation)
def explain(fields: dict[str, Any]) -> Response:
    """Walk through a puzzle, step by step"""
    return answer(engine.explain, fields)


@blueprint.post("/grade")
@blueprint.arguments(EngineRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Grade)
def grade(fields: dict[str, Any]) -> Response:
    """Say how hard a puzzle is"""
    return answer(engine.grade, fields)


@blueprint.get("/techniques/<kind>", parameters=[KIND, LANG])
@blueprint.response(200, replies.Guide)
def techniques(kind: str) -> Response:
    """List a kind's techniques, each with an example"""
    limits = engine_limits(services().settings.max_time_limit)
    return jsonify(techniques=services().guide(known_kind(kind), reply_language(), **limits))


def answer(function: Callable[..., Any], fields: dict[str, Any], *arguments: Any) -> Response:
    """Run an engine function on the request's puzzle, and reply with its result."""
    result = function(services().pool, fields["puzzle"], *arguments, **engine_limits(_time_limit(fields)))
    if isinstance(result, SolveResult):
        reply = result.to_dict(with_solutions=fields["list_solutions"])
    else:
        reply = result.to_dict(reply_language())
    return jsonify(**reply, notes=fields["notes"])


def _time_limit(fields: dict[str, Any]) -> float:
    settings = services().settings
    most = settings.max_time_limit
    seconds: float = fields.get("time_limit", min(settings.time_limit, most))
    if seconds > most:
        raise BadField(Message("http.long-time-limit", most=f"{most:g}", value=quoted(seconds)))
    return seconds
