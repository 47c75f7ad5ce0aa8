"""Reading the player's solves from storage."""

from __future__ import annotations

from kabe_web.model.codes import is_code
from kabe_web.model.saved_games import kind_and_code, load_game, progress, record_name, save_game
from kabe_web.model.solves import Solve
from kabe_web.platform import api

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


def stored_solves(app: App, kind: str) -> list[Solve]:
    records = [(name, load_game(app.storage, name)) for name in app.storage.names(record_name(kind, ""))]
    return [Solve(name, record) for name, record in records if progress(record) == "solved"]


async def complete_old_solves(app: App, kind: str, solves: list[Solve]) -> bool:
    """Add the size and level that version 1 of a saved game lacks, and return True if any were added."""
    is_changed = False
    for solve in solves:
        code = kind_and_code(solve.name)[1]
        entry = await _entry(app, kind, code) if solve.size == (0, 0) and is_code(code) else None
        record = load_game(app.storage, solve.name) if entry else None
        if entry and isinstance(record, dict):
            size = [entry["puzzle"]["width"], entry["puzzle"]["height"]]
            save_game(app.storage, solve.name, {**record, "size": size, "level": entry["level"]})
            is_changed = True
    return is_changed


async def _entry(app: App, kind: str, code: str) -> dict[str, Any] | None:
    try:
        if code.isdigit():
            entries = await app.catalogue.entries(kind)
            return next((entry for entry in entries if entry["code"] == code), None)
        return await app.catalogue.find(kind, code)
    except api.ApiError:  # It is tried again on the next visit.
        return None
