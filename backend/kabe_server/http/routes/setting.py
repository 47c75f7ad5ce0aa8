"""The route that helps a setter with a draft."""

from typing import Any

from flask import Response

from kabe_engine.setting.constraints import Constraints, locked_cells
from kabe_server.http.openapi import new_blueprint
from kabe_server.http.routes.context import refuse_early
from kabe_server.http.routes.engine import answer
from kabe_server.http.schemas import setting
from kabe_server.workers import engine

blueprint = new_blueprint("setting", "Repair a draft")
blueprint.before_request(refuse_early)


@blueprint.post("/repair")
@blueprint.arguments(setting.RepairRequest(), example={"puzzle": "3x3:3g2"})
@blueprint.response(200, setting.Repair)
def repair(fields: dict[str, Any]) -> Response:
    """Suggest the fewest edits that make a draft unique, or the clues that it can lose"""
    puzzle = fields["puzzle"]
    locked = locked_cells(puzzle, fields.get("locked", ()), origin=0)
    constraints = Constraints(puzzle, locked, fields.get("symmetry", "none"))
    return answer(engine.repair, fields, constraints, fields.get("goal", "unique"))
