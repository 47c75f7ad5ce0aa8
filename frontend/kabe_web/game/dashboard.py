"""The words and buttons around the board."""

from __future__ import annotations

from browser import document

from kabe_rules.text.words import counted
from kabe_web import catalogue
from kabe_web.model.addresses import code_address
from kabe_web.model.clock import time_text
from kabe_web.model.session import record_name
from kabe_web.platform import dom, storage
from kabe_web.settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.board.camera import Camera
    from kabe_web.model.assist import Assist
    from kabe_web.model.session import Session

OWN_GAME_TOOLS = ("restart", "discard", "trial", "keep")
WELCOME = "New to this puzzle? Read the Rules tab, or let Explain solve this one step by step."
VERIFICATION_TEXTS = {
    "": "Checking with the server…",
    "waiting": "It will be verified when the server is back.",
    "verified": "Verified by the server.",
    "refused": "The server did not accept this solution.",
}


def title_of(session: Session) -> str:
    """'Nurikabe 12', 'Nurikabe 2027-01-04', 'Nurikabe'."""
    return f"{session.puzzle.title} {session.code or ''}".strip()


def size_of(puzzle: Puzzle) -> str:
    return f"{puzzle.width} \N{MULTIPLICATION SIGN} {puzzle.height}"


def show_puzzle(session: Session, pens: tuple[str, ...], pen: int) -> None:
    puzzle, entry = session.puzzle, session.entry or {}
    dom.set_text("title", title_of(session))
    dom.set_text("size", size_of(puzzle))
    dom.set_text("level", "example" if entry.get("board") else session.level or "")
    dom.element("demo").hidden = not entry.get("demo")
    label = f"{puzzle.title} board, {puzzle.width} by {puzzle.height}"
    dom.element("board").setAttribute("aria-label", label)
    dom.element("pens").innerHTML = "".join(
        [f'<button data-action="pen" data-arg="{n}">{name}</button>' for n, name in enumerate(pens)]
    )
    dom.press("pen", pen)
    dom.press("kind", puzzle.kind)
    dom.set_text("spoken", "")
    for node in dom.select("[data-kind]"):
        node.hidden = node.getAttribute("data-kind") != puzzle.kind
    show_codes(session)


def show_codes(session: Session) -> None:
    total = catalogue.total(session.puzzle.kind)
    dom.set_text("codes", f" (0 to {total - 1})" if total else "")
    dom.element("next").href = next_address(session)


def next_address(session: Session) -> str:
    kind = session.puzzle.kind
    code = catalogue.next_code(kind, session.code, session.level)
    return code_address(kind, code) if code else f"#/puzzles/{kind}"


def show_game(session: Session, assist: Assist) -> None:
    game = session.game
    dom.enable("undo", game.can_undo)
    dom.enable("redo", game.can_redo)
    _show_trial(game.in_trial)
    dom.element("status").setAttribute("data-tone", session.report.status)
    dom.element("next").toggleAttribute("hidden", not session.is_solved)
    if session.is_solved:
        _show_solved(session)
    else:
        dom.set_text("headline", assist.headline)
        dom.set_text("detail", assist.detail or _reminder(session))


def _reminder(session: Session) -> str:
    if session.game.in_trial:
        return "Trial: keep or discard it."
    is_newcomer = not session.game.position and not storage.names(record_name(session.puzzle.kind, ""))
    return WELCOME if is_newcomer else ""


def end_preview() -> None:
    for name in OWN_GAME_TOOLS:
        dom.enable(name, True)


def show_preview() -> None:
    for name in ("undo", "redo", *OWN_GAME_TOOLS):
        dom.enable(name, False)
    dom.element("status").setAttribute("data-tone", "")
    dom.element("next").hidden = True
    dom.set_text("headline", "Your own game is kept as it was.")
    dom.set_text("detail", "Close the panel to go back to it.")


def _show_trial(in_trial: bool) -> None:
    for usual, other in (("restart", "discard"), ("trial", "keep")):
        shown, hidden = [dom.element(name) for name in ((other, usual) if in_trial else (usual, other))]
        if shown.hidden:
            had_focus = hidden.matches(":focus")
            shown.hidden, hidden.hidden = False, True
            if had_focus:
                shown.focus()


def _show_solved(session: Session) -> None:
    if session.result is None:
        is_example = session.entry is not None and session.entry.get("board")
        dom.set_text("headline", "A finished example." if is_example else "This board is solved.")
        dom.set_text("detail", "")
        return
    time = f" in {time_text(session.result)}" if setting("timer") else ""
    hints = f", with {counted(session.hints, 'hint')}" if session.hints else ""
    dom.set_text("headline", f"Solved{time}{hints}.")
    dom.set_text("detail", VERIFICATION_TEXTS[session.verification])


def show_time(session: Session) -> None:
    dom.set_text("time", time_text(session.clock.seconds))


def show_zoom(camera: Camera) -> None:
    dom.enable("zoom-in", camera.zoom < camera.deepest_zoom)
    dom.enable("zoom-out", camera.zoom > 1)


def show_settings() -> None:
    mode, theme = setting("assist"), setting("theme")
    dom.press("assist", mode)
    for node in dom.select("[data-assist]"):
        node.hidden = node.getAttribute("data-assist") != str(mode)
    dom.element("timer").setAttribute("aria-pressed", "true" if setting("timer") else "false")
    document.documentElement.setAttribute("data-theme", theme)
    dom.element("theme").setAttribute("aria-label", f"Theme: {theme}")
    dom.element("theme").setAttribute("title", f"Theme: {theme}")
