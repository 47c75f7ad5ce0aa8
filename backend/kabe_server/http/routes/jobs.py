"""The routes for generating, which takes too long to wait for and so is a job."""

import secrets
from typing import Any

from flask import Response, jsonify, url_for

from kabe_engine.generator.generate import SEED_LIMIT, checked_spec
from kabe_rules import KINDS
from kabe_server.http.clients import client_of_request
from kabe_server.http.language import reply_language
from kabe_server.http.openapi import LANG, new_blueprint
from kabe_server.http.routes.context import services
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.requests import GenerateRequest

EXAMPLE = {"kind": KINDS[0], "width": 6, "height": 6, "level": "beginner"}
LOCATION = {"Location": {"description": "The job's address.", "schema": {"type": "string"}}}

blueprint = new_blueprint("jobs", "Generate puzzles")


@blueprint.post("/generate")
@blueprint.arguments(GenerateRequest(), example=EXAMPLE)
@blueprint.response(202, replies.Job, headers=LOCATION)
def generate(fields: dict[str, Any]) -> tuple[Response, int, dict[str, str]]:
    """Order a new puzzle"""
    checked_spec(**{name: value for name, value in fields.items() if name != "seed"})
    # The seed is settled here, so that a job that has to start again makes the same puzzle.
    job = services().dispatcher.submit({"seed": secrets.randbelow(SEED_LIMIT), **fields}, client_of_request())
    return jsonify(job), 202, {"Location": url_for(".show", job_id=job["id"])}


@blueprint.get("/jobs/<job_id>", parameters=[LANG])
@blueprint.response(200, replies.Job)
def show(job_id: str) -> Response:
    """See a job's progress and result"""
    return jsonify(services().jobs.get(job_id, reply_language()))


@blueprint.delete("/jobs/<job_id>", parameters=[LANG])
@blueprint.response(200, replies.Job)
def cancel(job_id: str) -> Response:
    """Cancel a job, unless it has ended"""
    services().jobs.cancel(job_id)
    return jsonify(services().jobs.get(job_id, reply_language()))
