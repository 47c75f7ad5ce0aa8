"""Keeping the words and buttons around the board up to date."""

from __future__ import annotations

from browser import document

from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_web.game.extras import keep_extras_in_reach
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.addresses import code_address
from kabe_web.model.clock import time_text
from kabe_web.model.phrases import level_name, sentences, size_name
from kabe_web.model.saved_games import record_name
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.catalogue import Catalogue
    from kabe_web.model.assist import Assist
    from kabe_web.model.session import Session
    from kabe_web.platform.storage import Storage
    from kabe_web.settings import Settings
    from kabe_web.state import AppState


OWN_GAME_TOOLS = ("restart", "discard", "trial", "keep")
"""These buttons are disabled during a preview, as are Undo and Redo."""
VERIFICATION_MESSAGES = {
    "": Message("page.game.verifying"),
    "waiting": Message("page.game.verify-later"),
    "verified": Message("page.game.verified"),
    "refused": Message("page.game.refused"),
}


class Dashboard:
    """The title, the status lines, and the state of the tools and settings."""

    def __init__(self, state: AppState, storage: Storage, settings: Settings, catalogue: Catalogue) -> None:
        self._state = state
        self._storage = storage
        self._settings = settings
        self._catalogue = catalogue
        keep_extras_in_reach()
        self._tools: tuple[bool, bool, bool, str] | None = None
        self._headline: Message | str = ""
        self._detail: Message | str = ""

    def show_puzzle(self) -> None:
        """Show what stays the same while this puzzle is open, and its kind's parts of the markup."""
        session = self._state.session
        puzzle = session.puzzle
        # A long title is cut short, so the author stands among the facts.
        dom.set_text("title", session.own_title or session.title_by_code)
        dom.set_text("author", session.author and Message("page.game.author", author=session.author))
        dom.set_text("size", size_name(puzzle))
        level = level_name(session.level) if session.level else ""
        dom.set_text("level", Message("page.game.example") if session.is_example else level)
        dom.element("demo").hidden = not session.is_demo
        label = Message(
            "page.game.board-label", kind=kind_name(puzzle.kind), width=puzzle.width, height=puzzle.height
        )
        dom.element("board").setAttribute("aria-label", dom.text(label))
        dom.element("tab-play").style.setProperty("--board-aspect", str(max(1, puzzle.width / puzzle.height)))
        pens = enumerate(CONTROLS[puzzle.kind].pens)
        dom.element("pens").innerHTML = "".join(
            [f'<button data-action="pen" data-arg="{n}">{dom.escape(name)}</button>' for n, name in pens]
        )
        dom.press("pen", self._state.pen)
        dom.press("kind", puzzle.kind)
        dom.set_text("spoken", "")
        for node in dom.select("[data-kind]"):
            node.hidden = node.getAttribute("data-kind") != puzzle.kind
        self.show_codes()

    def show_codes(self) -> None:
        """Show the range of the catalogue's codes, and point the link to the next puzzle."""
        total = self._catalogue.total(self._state.kind)
        dom.set_text("codes", Message("page.game.codes", last=total - 1) if total else "")
        dom.element("next").href = self.next_address()

    def next_address(self) -> str:
        """Return the address of the next unsolved puzzle, or of the Puzzles tab if there is none."""
        kind, session = self._state.kind, self._state.session
        code = self._catalogue.next_code(kind, session.code, session.level)
        return code_address(kind, code) if code else f"#/puzzles/{kind}"

    def show_game(self, assist: Assist) -> None:
        session = self._state.session
        game = session.game
        tools = (game.can_undo, game.can_redo, game.in_trial, session.report.status)
        if tools != self._tools:  # Most moves change none of these, and each call of the DOM is slow.
            self._tools = tools
            dom.enable("undo", game.can_undo)
            dom.enable("redo", game.can_redo)
            _show_trial_buttons(game.in_trial)
            dom.element("status").setAttribute("data-tone", session.report.status)
            dom.element("next").toggleAttribute("hidden", not session.is_solved)
        if session.is_solved:
            self._show_solved(session)
        else:
            self._show_status(assist.headline, sentences(assist.details) or self._reminder(session))

    def show_preview(self) -> None:
        self._tools = None
        for name in ("undo", "redo", *OWN_GAME_TOOLS):
            dom.enable(name, False)
        dom.element("status").setAttribute("data-tone", "")
        dom.element("next").hidden = True
        self._show_status(Message("page.game.game-kept"), Message("page.game.close-panel"))

    def end_preview(self) -> None:
        for name in OWN_GAME_TOOLS:
            dom.enable(name, True)

    def show_settings(self) -> None:
        mode, theme = self._settings.get("assist"), self._settings.get("theme")
        dom.press("assist", mode)
        for node in dom.select("[data-assist]"):
            node.hidden = node.getAttribute("data-assist") != str(mode)
        dom.set_flag("timer", "aria-pressed", self._settings.get("timer"))
        dom.element("clock").hidden = not self._settings.get("timer")
        document.documentElement.setAttribute("data-theme", theme)
        label = dom.text(Message("page.game.theme", theme=theme))
        for attribute in ("aria-label", "title"):
            dom.element("theme").setAttribute(attribute, label)

    def _show_status(self, headline: Message, detail: Message | str) -> None:
        """Most moves change neither message, and comparing them is quicker than rendering them."""
        if headline != self._headline:
            dom.set_text("headline", headline)
        if detail != self._detail:
            dom.set_text("detail", detail)
        self._headline, self._detail = headline, detail

    def _reminder(self, session: Session) -> Message | str:
        if session.game.in_trial:
            return Message("page.game.in-trial")
        if session.game.moves_played or self._storage.names(record_name(session.puzzle.kind, "")):
            return ""
        return "" if dom.IS_EMBEDDED else Message("page.game.welcome")

    def _show_solved(self, session: Session) -> None:
        if session.result is None:
            self._show_status(
                Message("page.game.finished-example")
                if session.is_example
                else Message("page.game.came-solved"),
                "",
            )
            return
        if self._settings.get("timer"):
            headline = Message(
                "page.game.solved-in", time=time_text(session.clock.seconds), hints=session.hints
            )
        else:
            headline = Message("page.game.solved", hints=session.hints)
        self._show_status(headline, VERIFICATION_MESSAGES[session.verification])


def _show_trial_buttons(in_trial: bool) -> None:
    """In a trial, Discard and Keep take the places of Explain and Trial, and the focus too."""
    for usual, other in (("explain", "discard"), ("trial", "keep")):
        shown, hidden = [dom.element(name) for name in ((other, usual) if in_trial else (usual, other))]
        if shown.hidden:
            had_focus = hidden.matches(":focus")
            shown.hidden, hidden.hidden = False, True
            if had_focus:
                shown.focus()
