"""The tool that opens the finishing panel again. Every game loads this, so it is small."""

from __future__ import annotations

from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.model.session import Session


def offer_result(session: Session) -> None:
    """On a board that the player has solved, Result takes the place of Hint, and its focus too."""
    has_result = session.is_solved and session.result is not None
    shown, hidden = [dom.element(name) for name in (("result", "hint") if has_result else ("hint", "result"))]
    if shown.hidden:
        had_focus = hidden.matches(":focus")
        shown.hidden, hidden.hidden = False, True
        if had_focus:
            shown.focus()
