"""The routes of the catalogue and the daily puzzles, with their solves and ratings."""

import logging
from collections.abc import Callable
from typing import Any

from flask import Response, jsonify

from kabe_rules import KINDS
from kabe_rules.model.board import FILLED
from kabe_rules.model.report import SOLVED
from kabe_server import catalogue
from kabe_server.errors import Unavailable
from kabe_server.http.clients import client_of_request
from kabe_server.http.language import reply_language
from kabe_server.http.openapi import CODE, KIND, LANG, new_blueprint
from kabe_server.http.routes.context import entry_at, known_kind, services
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.requests import CatalogueQuery, PageQuery, RatingRequest, VerifyRequest

ENTRY = "/puzzles/<kind>/<code>"
MOST_MARKS_A_SECOND = 25
"""Nobody is faster, even when dragging through a solution that they know."""
FILTERS: dict[str, Callable[[catalogue.Entry, Any], bool]] = {
    "level": lambda entry, level: entry.level == level,
    "width": lambda entry, width: entry.puzzle.width == width,
    "height": lambda entry, height: entry.puzzle.height == height,
    "collection": lambda entry, name: entry.credit.get("collection") == name,
    "technique": lambda entry, technique: entry.path is not None and technique in entry.path.technique_ids,
}
"""For each field of a query for `/puzzles`, this says whether an entry fits its value."""

blueprint = new_blueprint("puzzles", "The catalogue, daily puzzles and ratings")
log = logging.getLogger(__name__)


@blueprint.get("/puzzles")
@blueprint.arguments(CatalogueQuery(), location="query")
@blueprint.response(200, replies.CatalogueListing)
def listing(fields: dict[str, Any]) -> Response:
    """List the catalogue, and then the owner's collections"""
    collected = services().collections.listed()
    found: list[catalogue.Entry] = []
    for kind in [fields["kind"]] if "kind" in fields else KINDS:
        found += [*catalogue.entries(kind), *(entry for entry in collected if entry.kind == kind)]
    for name, fits in FILTERS.items():
        if name in fields:
            found = [entry for entry in found if fits(entry, fields[name])]
    language = reply_language()
    # A code names a puzzle only together with its kind.
    order = {"suggested": [entry.code for entry in catalogue.suggested(found)]} if "kind" in fields else {}
    return jsonify(
        puzzles=[entry.to_dict(language) for entry in found[fields["window"]]],
        total=len(found),
        **order,
    )


@blueprint.get(ENTRY, parameters=[KIND, CODE, LANG])
@blueprint.response(200, replies.Entry)
def show(kind: str, code: str) -> Response:
    """Get a catalogue or daily puzzle"""
    return jsonify(entry_at(kind, code).to_dict(reply_language()))


@blueprint.post(f"{ENTRY}/verify", parameters=[KIND, CODE])
@blueprint.arguments(VerifyRequest())
@blueprint.response(200, replies.Verification)
def verify(fields: dict[str, Any], kind: str, code: str) -> Response:
    """Check a board against the server's copy of the puzzle, and record a solve"""
    puzzle = entry_at(kind, code).puzzle
    board = puzzle.board_from_dict(fields["board"])
    report = puzzle.check(board)
    recorded = False
    if report.status == SOLVED:
        seconds = fields.get("seconds")
        if seconds is not None and seconds < max(1, board.marks.count(FILLED) / MOST_MARKS_A_SECOND):
            seconds = None
        try:
            services().feedback.add_solve(
                kind, code, client_of_request(), fields.get("player"), seconds, fields["hints"]
            )
            recorded = True
        except Unavailable:
            log.warning("a solve was verified, but not recorded")
    return jsonify(**report.to_dict(reply_language()), recorded=recorded)


@blueprint.get(f"{ENTRY}/ratings", parameters=[KIND, CODE])
@blueprint.response(200, replies.Ratings)
def ratings(kind: str, code: str) -> Response:
    """See how players rated a puzzle"""
    entry_at(kind, code)
    return jsonify(services().tallies.summary(kind, code))


@blueprint.post(f"{ENTRY}/ratings", parameters=[KIND, CODE])
@blueprint.arguments(RatingRequest())
@blueprint.response(200, replies.Ratings)
def rate(fields: dict[str, Any], kind: str, code: str) -> Response:
    """Rate a puzzle, after a verified solve with the same `player`"""
    entry_at(kind, code)
    rating = fields["player"], fields["level"], fields.get("comment", "")
    services().feedback.add_rating(kind, code, client_of_request(), *rating)
    return jsonify(services().tallies.summary(kind, code))


@blueprint.get("/ratings/<kind>", parameters=[KIND])
@blueprint.response(200, replies.RatingsByPuzzle)
def all_ratings(kind: str) -> Response:
    """See how players rated each puzzle of a kind"""
    return jsonify(ratings=services().tallies.counts_by_puzzle(known_kind(kind)))


@blueprint.get("/daily/<kind>", parameters=[KIND, LANG])
@blueprint.response(200, replies.Daily)
def daily(kind: str) -> Response:
    """Get today's puzzle, by UTC"""
    calendar = services().calendars[known_kind(kind)]
    days = calendar.days()
    return jsonify(**calendar.entry(days[-1]).to_dict(reply_language()), first=days[0].isoformat())


@blueprint.get("/daily/<kind>/archive", parameters=[KIND])
@blueprint.arguments(PageQuery(), location="query")
@blueprint.response(200, replies.Listing)
def archive(fields: dict[str, Any], kind: str) -> Response:
    """List the daily puzzles, today's first"""
    calendar = services().calendars[known_kind(kind)]
    days = calendar.days()[::-1]
    entries = [calendar.entry(day).to_dict(reply_language()) for day in days[fields["window"]]]
    return jsonify(puzzles=entries, total=len(days))
