"""What is said of a solve: to the player, and in a result to share."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.model.clock import time_text
from kabe_web.model.phrases import level_name, size_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.model.session import Session
    from kabe_web.model.solves import Group


def is_own_first_solve(session: Session) -> bool:
    return session.is_first_solve and not session.result_copied


def headline(session: Session, is_timed: bool) -> Message:
    if is_timed and not (session.is_first_solve and session.result_copied):
        return Message("page.finish.solved-in", time=time_text(session.clock.seconds))
    return Message("page.finish.solved")


def comparison(session: Session, others: Group, is_timed: bool) -> Message | str:
    """Set the solve against the player's other solves of its size and level."""
    if not session.is_first_solve:
        return Message("page.finish.again")
    if session.result_copied:
        return Message("page.finish.copied")
    if not is_timed:
        return ""
    if others.best is None or others.median is None:
        return Message("page.finish.first")
    seconds = int(session.clock.seconds)
    if seconds < others.best:
        return Message("page.finish.best", time=time_text(others.best - seconds))
    if seconds < int(others.median):
        return Message("page.finish.faster", time=time_text(int(others.median) - seconds))
    return Message("page.finish.usual", time=time_text(others.median))


def shared_lines(session: Session, is_timed: bool, streak: int, site: str = "Kabe") -> list[Message]:
    """Return the lines of a result. They say nothing of the marks, or of the techniques needed."""
    facts = size_name(session.puzzle)
    if session.level:
        facts = Message("page.model.size-and-level", size=facts, level=level_name(session.level))
    lines = [Message("page.finish.share-title", site=site, title=session.title, facts=facts)]
    if session.result_copied:
        lines.append(Message("page.finish.share-copied"))
    elif is_timed:
        time = time_text(session.result or 0)
        lines.append(Message("page.finish.share-time", time=time, hints=session.result_hints))
    else:
        lines.append(Message("page.finish.share-untimed", hints=session.result_hints))
    return [*lines, Message("page.finish.share-streak", days=streak)] if streak > 1 else lines
