"""The routes of the course, of practice, and of going over a player's own moves."""

from random import Random
from typing import Any

from flask import Response, jsonify

from kabe_engine.teaching.course import PUZZLES_TO_TRY, check_technique
from kabe_engine.teaching.exercise import LARGEST_PROOF
from kabe_engine.teaching.played_moves import read_moves
from kabe_engine.teaching.refutation import check_new_mark
from kabe_rules import CLEARED, FILLED, Puzzle
from kabe_server import catalogue
from kabe_server.http.clients import client_of_request, connection_of_request
from kabe_server.http.language import reply_language
from kabe_server.http.openapi import KIND, LANG, new_blueprint
from kabe_server.http.routes.context import engine_limits, known_kind, refuse_early, services
from kabe_server.http.routes.engine import answer
from kabe_server.http.schemas import learning
from kabe_server.workers import engine

MOST_PRACTICE_CELLS = 100

blueprint = new_blueprint("learning", "Lessons, practice and reviews")
blueprint.before_request(refuse_early)


@blueprint.get("/lessons/<kind>", parameters=[KIND, LANG])
@blueprint.response(200, learning.Course)
def lessons(kind: str) -> Response:
    """List a kind's lessons, with their exercises"""
    connection_of_request().end_turn()
    return jsonify(
        lessons=services().courses.lessons(known_kind(kind), reply_language(), client_of_request())
    )


@blueprint.post("/practice")
@blueprint.arguments(learning.PracticeRequest(), example={"kind": "nurikabe", "technique": "no-pool"})
@blueprint.response(200, learning.Exercise)
def practice(fields: dict[str, Any]) -> Response:
    """Get a position on which a technique is the easiest way forward"""
    kind, technique = fields["kind"], fields["technique"]
    check_technique(kind, technique)
    random = Random(fields.get("seed"))
    puzzles = _puzzles_that_use(kind, technique)
    chosen = random.sample(puzzles, min(len(puzzles), PUZZLES_TO_TRY))
    limits = engine_limits(services().settings.time_limit)
    exercise = engine.practice(services().pool, kind, technique, chosen, random.getrandbits(32), **limits)
    return jsonify(exercise.to_dict(reply_language()))


@blueprint.post("/refute")
@blueprint.arguments(learning.RefuteRequest(), example={"puzzle": "3x2:2e", "slot": 2, "mark": "cleared"})
@blueprint.response(200, learning.Refutation)
def refute(fields: dict[str, Any]) -> Response:
    """Show why one mark would be wrong"""
    mark = FILLED if fields["mark"] == "filled" else CLEARED
    check_new_mark(fields["puzzle"].fitted(fields["board"]), fields["slot"], mark)
    return answer(engine.refute, fields, fields["board"], fields["slot"], mark)


@blueprint.post("/review")
@blueprint.arguments(learning.ReviewRequest(), example={"puzzle": "3x2:2e", "moves": [{"cleared": [2]}]})
@blueprint.response(200, learning.Review)
def review(fields: dict[str, Any]) -> Response:
    """Find the moments of a played game that matter"""
    # Bad moves are refused here, without waiting for an engine process.
    read_moves(fields["puzzle"], fields["moves"])
    return answer(engine.review, fields, fields["moves"])


def _puzzles_that_use(kind: str, technique: str) -> list[Puzzle]:
    """List catalogue puzzles only, since the reserve holds daily puzzles that are still to come."""
    return [
        entry.puzzle
        for entry in catalogue.entries(kind)
        if entry.path
        and technique in entry.path.technique_ids
        and (entry.path.hardest or LARGEST_PROOF + 1) <= LARGEST_PROOF
        and entry.puzzle.grid.size <= MOST_PRACTICE_CELLS
    ]
