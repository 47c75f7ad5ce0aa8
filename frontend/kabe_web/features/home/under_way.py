"""Telling from the saved games which ones are under way."""

from __future__ import annotations

from kabe_web.model.addresses import code_address
from kabe_web.model.saved_games import NO_CODE, amount, kind_and_code
from kabe_web.model.session import LATEST_TIME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def games_under_way(records: dict[str, Any]) -> list[tuple[str, str]]:
    """Return the name and the address of each game under way, the most recently played first.

    A puzzle with no code counts even with no moves, since there is no other way back to it.
    """
    found = []
    for name, record in records.items():
        if not isinstance(record, dict) or record.get("finished") or record.get("put_away"):
            continue
        kind, code = kind_and_code(name)
        has_code = not code.startswith(NO_CODE)
        address = code_address(kind, code) if has_code else record.get("address")
        if isinstance(address, str) and (record.get("started") or not has_code):
            found.append((-amount(record.get("changed_at"), LATEST_TIME), name, address))
    return [(name, address) for _, name, address in sorted(found)]
