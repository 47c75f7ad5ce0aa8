"""The routes that wait for the engine."""

from collections.abc import Callable
from typing import Any

from flask import Response, jsonify, request

from kabe_rules import BadField
from kabe_rules.text.words import quoted
from kabe_server.http.openapi import KIND, new_blueprint
from kabe_server.http.routes.context import known_kind, services
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.requests import EXAMPLE, EngineRequest, HintRequest, SolveRequest
from kabe_server.workers import engine

blueprint = new_blueprint("engine", "Solve, hint, explain and grade")


@blueprint.before_request
def refuse_early() -> None:
    """In a flood, reading puzzles only to refuse them would slow the cheap routes."""
    if request.method == "POST":
        services().pool.check_room()


@blueprint.post("/solve")
@blueprint.arguments(SolveRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Solving)
def solve(asked: dict[str, Any]) -> Response:
    """Prove that a puzzle has one solution, several or none"""
    return _answer(engine.solve, asked, asked["board"], asked["certain"])


@blueprint.post("/hint")
@blueprint.arguments(HintRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Hint)
def hint(asked: dict[str, Any]) -> Response:
    """Find a player's mistakes, or else the easiest next step"""
    puzzle = asked["puzzle"]
    row, column = asked.get("near", (0, 0))
    if row >= puzzle.height or column >= puzzle.width:
        raise BadField(f'"near" must be a cell of this {puzzle.width}x{puzzle.height} board')
    return _answer(engine.hint, asked, asked["board"], row * puzzle.width + column)


@blueprint.post("/explain")
@blueprint.arguments(EngineRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Explanation)
def explain(asked: dict[str, Any]) -> Response:
    """Walk through a puzzle, step by step"""
    return _answer(engine.explain, asked)


@blueprint.post("/grade")
@blueprint.arguments(EngineRequest(), example=EXAMPLE)
@blueprint.response(200, replies.Grade)
def grade(asked: dict[str, Any]) -> Response:
    """Say how hard a puzzle is"""
    return _answer(engine.grade, asked)


@blueprint.get("/techniques/<kind>", parameters=[KIND])
@blueprint.response(200, replies.Guide)
def techniques(kind: str) -> Response:
    """List a kind's techniques, each with an example"""
    return jsonify(techniques=services().guide(known_kind(kind)))


def _answer(function: Callable[..., Any], asked: dict[str, Any], *arguments: Any) -> Response:
    # Work for a client that has left, such as an editor whose draft has changed, is dropped.
    is_connected = getattr(request.environ.get("gunicorn.socket"), "is_connected", lambda: True)
    result = function(
        services().pool,
        asked["puzzle"],
        *arguments,
        time_limit=_time_limit(asked),
        watch=lambda _: is_connected(),
    )
    return jsonify(**result.to_dict(), notes=asked["notes"])


def _time_limit(asked: dict[str, Any]) -> float:
    settings = services().settings
    most = settings.max_time_limit
    seconds: float = asked.get("time_limit", min(settings.time_limit, most))
    if seconds > most:
        raise BadField(f'"time_limit" may be at most {most:g} seconds, not {quoted(seconds)}')
    return seconds
