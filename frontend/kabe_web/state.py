"""The state that the whole page shares. It is plain data, with no DOM."""

from __future__ import annotations

from kabe_web.model.addresses import PLAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_web.model.session import Session


class AppState:
    """What is open and what is being shown. What only one feature needs is kept in that feature's object."""

    session: Session
    """The open puzzle. It exists once `is_ready` is true, which is before any action or listener runs."""

    def __init__(self) -> None:
        self.is_ready = False
        self.is_busy = False
        """Whether another puzzle is on its way. The board takes no input meanwhile."""
        self.tab = PLAY
        self.panel = ""
        """The name of the panel that is open beside the board, or ''."""
        self.pen = 0
        """The number of the chosen pen, among those that the kind has."""
        self.previewed: Board | None = None
        """A board that is shown in place of the player's own, such as a step of a walkthrough."""
        self.behind_demo: Session | None = None
        """The game that the open demo took the place of, if there was one."""
        self.scroll_positions: dict[str, float] = {}
        """How far each tab was scrolled when the player left it."""
        self._navigations = 0

    @property
    def kind(self) -> str:
        return self.session.puzzle.kind

    @property
    def is_previewing(self) -> bool:
        return self.previewed is not None

    def open_session(self, session: Session) -> None:
        """Make this the open puzzle. The pen is kept unless the kind changes."""
        if not self.is_ready or session.puzzle.kind != self.kind:
            self.pen = 0
        if not session.is_demo:
            self.behind_demo = None
        elif self.is_ready and not self.session.is_demo:
            self.behind_demo = self.session
        self.session, self.is_ready, self.previewed = session, True, None

    def begin_navigation(self) -> int:
        """Return a new number for `is_latest`, so that a slow puzzle cannot replace one asked for later."""
        self._navigations += 1
        return self._navigations

    def is_latest(self, navigation: int) -> bool:
        return navigation == self._navigations
