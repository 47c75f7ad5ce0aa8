"""Remembering which introductions the player has finished or skipped."""

from __future__ import annotations

from kabe_rules.kinds.registry import KINDS
from kabe_web.model.saved_games import items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.platform.storage import Storage


RECORD = "introduced"


def introduced_kinds(storage: Storage) -> list[str]:
    stored = items_of(storage.load(RECORD), str)
    return [kind for kind in KINDS if kind in stored]


def note_introduced(storage: Storage, kinds: list[str]) -> None:
    storage.save(RECORD, sorted({*introduced_kinds(storage), *kinds}))
