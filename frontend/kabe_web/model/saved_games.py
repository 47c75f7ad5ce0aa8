"""The records in which games are stored: their names, their versions, and what can be told from one."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    class Storage(Protocol):
        """What this module needs of the browser's storage."""

        def load_up_to(self, name: str, newest: int) -> tuple[int, Any]: ...

        def save(self, name: str, value: object, version: int) -> bool: ...


GAMES = "game:"
VERSION = 2
NO_CODE = "~"
"""In the name of a pasted or generated puzzle's game, this and the fingerprint stand for the code."""


def record_name(kind: str, code: str) -> str:
    """Return the name under which a puzzle's game is stored."""
    return f"{GAMES}{kind}/{code}"


def kind_and_code(name: str) -> tuple[str, str]:
    """Return what `record_name` was given."""
    kind, _, code = name.removeprefix(GAMES).partition("/")
    return kind, code


def load_game(storage: Storage, name: str) -> Any:
    """Return a game's record in today's form, or None if there is none."""
    return upgraded(*storage.load_up_to(name, VERSION))


def save_game(storage: Storage, name: str, record: dict[str, Any]) -> bool:
    return storage.save(name, record, VERSION)


def upgraded(version: int, record: Any) -> Any:
    """Return a record of any earlier version in today's form. What it did not store is None."""
    if version != 1 or not isinstance(record, dict):
        return record
    is_solved = record.get("result") is not None
    # Restart set the clock of a solved puzzle to 0, so a clock that shows less is that of a new attempt.
    is_finished = is_solved and amount(record.get("seconds"), 1e9) >= amount(record["result"], 1e9)
    return {
        **record,
        **dict.fromkeys(("address", "size", "level", "changed_at", "solved_at")),
        "times": [],
        "copied_moves": [],
        "saw_solution": False,
        "helped_on": [],
        "finished": is_finished,
        "result_hints": record.get("hints") if is_solved else 0,
        "result_copied": False,
    }


def progress(record: object) -> str:
    """Return what a saved record says of its puzzle: 'solved', 'started' or ''."""
    if not isinstance(record, dict):
        return ""
    return "solved" if record.get("result") is not None else "started" if record.get("started") else ""


def amount(value: object, most: float) -> float:
    """Return a stored number within its limits, or 0 if it is damaged."""
    return min(value, most) if isinstance(value, int | float) and value > 0 else 0


def items_of(value: object, item_type: type) -> list[Any]:
    """Return the items of a stored list that have this type."""
    return [item for item in value if isinstance(item, item_type)] if isinstance(value, list) else []
