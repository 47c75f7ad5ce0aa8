"""The rating that the player gave a puzzle, which is stored so that it can be shown again."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.model.session import Session
    from kabe_web.platform.storage import Storage


def ratings_path(session: Session) -> str:
    return f"puzzles/{session.puzzle.kind}/{session.code}/ratings"


def load_rating(storage: Storage, session: Session) -> dict[str, str]:
    """Return the level and the comment, or {} if the player has not rated the puzzle."""
    rating = storage.load(_name(session))
    if not (isinstance(rating, dict) and rating.get("level") in LEVELS):
        return {}
    return {"level": rating["level"], "comment": str(rating.get("comment", ""))}


def save_rating(storage: Storage, session: Session, rating: dict[str, str]) -> str:
    """Store the rating, and return the name of its record."""
    storage.save(_name(session), rating)
    return _name(session)


def _name(session: Session) -> str:
    return f"rating:{session.puzzle.kind}/{session.code}"
