"""Deciding whether a newly opened puzzle gets its walkthrough. Every visit loads this, so it is small."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.model.session import Session


def opens_with_walkthrough(session: Session) -> bool:
    """A demo does, unless the player is in the middle of solving it."""
    is_under_way = session.game.board != session.game.start and not session.is_solved
    return session.is_demo and not is_under_way


def is_worth_returning_to(session: Session) -> bool:
    """An unsolved game is, if it has been started, or if its puzzle has no code to find it by."""
    return not session.is_solved and (session.code is None or session.game.moves_played > 0)
