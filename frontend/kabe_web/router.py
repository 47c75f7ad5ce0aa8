"""Following the address bar. Every puzzle and tab has an address, so back and forward work."""

from __future__ import annotations

from browser import document, window

from kabe_rules import parse
from kabe_rules.kinds.registry import KINDS, puzzle_type_of
from kabe_rules.model.errors import BadBoard, BadField, KabeError, WrongKind
from kabe_rules.text.words import quoted
from kabe_web import catalogue
from kabe_web import registry as features
from kabe_web.game.dashboard import title_of
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.addresses import PLAY, Route, read_marks
from kabe_web.model.codes import DAILY
from kabe_web.model.session import Session
from kabe_web.platform import api, dom, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_web.app import App

_latest = 0
"""Counts journeys, so that a slow one cannot land after a later one."""
_scrolled: dict[str, float] = {}


def go(address: str) -> None:
    window.location.hash = address


async def follow(app: App) -> None:
    """Show what the address bar names. A bad address leaves the game as it was."""
    journey = set_out(app)
    route = Route(window.location.hash)
    for dialog in dom.select("dialog[open]"):  # it is about the puzzle that is being left
        dialog.close()
    try:
        session, marks = await _destination(app, route)
    except (KabeError, api.ApiError) as error:
        if not app.player.is_ready:
            kind = route.name if route.name in KINDS else _last_kind()
            app.player.load(await _resume(kind))
        if is_latest(journey):
            _arrive(app, PLAY)
            complain(app, error)
        return
    if not is_latest(journey):
        return
    if session is not None:
        _load(app, session, marks)
    _arrive(app, route.name if route.name in features.TABS else PLAY, _split_kind(route.argument)[1])


def set_out(app: App) -> int:
    """Start a journey. If it is still the latest, it must end in `open_session` or `complain`."""
    global _latest
    app.player.set_busy(True)
    _latest += 1
    return _latest


def is_latest(journey: int) -> bool:
    return journey == _latest


def open_session(app: App, session: Session, marks: Board | None = None) -> None:
    """Play this puzzle, as a new step in the browser's history."""
    set_out(app)
    if window.location.hash != session.address:
        window.history.pushState("", "", session.address)
    _load(app, session, marks)
    _arrive(app, PLAY)


def switch_kind(app: App, kind: str) -> None:
    if kind != app.player.session.puzzle.kind or app.tab != PLAY:
        go(f"#/{kind}" if app.tab == PLAY else f"#/{app.tab}/{kind}")


def complain(app: App, error: Exception) -> None:
    """Say beside the entry box why a puzzle did not open."""
    app.player.set_busy(False)
    offer = dom.element("entry-offer")
    offer.hidden = not isinstance(error, WrongKind)
    if isinstance(error, WrongKind):
        offer.textContent = f"Open it as {puzzle_type_of(error.found).title}"
        offer.setAttribute("data-arg", error.found)
    dom.set_text("entry-error", dom.sentence(error))
    dom.element("entry-error").parentElement.scrollIntoView({"block": "nearest"})


async def session_at(route: Route) -> tuple[Session, Board | None]:
    """The puzzle at an address, with any marks that it holds. Raises KabeError and ApiError."""
    marks = None
    if route.name == PLAY:
        parsed = parse(_decoded(route.argument))
        session, marks = Session(parsed.puzzle), parsed.board
        if parsed.notes:
            dom.toast(" ".join(parsed.notes))
    elif route.name in KINDS:
        session = Session.of_entry(await catalogue.find(route.name, route.argument.rstrip("/")))
    else:
        raise BadField(f"the page has no address {quoted(route.name)}")
    if route.marks:
        try:
            marks = read_marks(session.puzzle, route.marks)
        except BadBoard as error:
            dom.toast(f"The puzzle is open, but {error}.")
    return session, marks


async def _destination(app: App, route: Route) -> tuple[Session | None, Board | None]:
    """The session to load, or None where the present one will do."""
    if route.name in features.TABS:
        kind = _split_kind(route.argument)[0]
    elif route.name in ("", PLAY, *KINDS) and not route.argument:
        kind = route.name if route.name in KINDS else ""
    elif app.player.is_ready and window.location.hash == app.player.session.address:
        return None, None
    else:
        return await session_at(route)
    if app.player.is_ready and kind in ("", app.player.session.puzzle.kind):
        return None, None
    return await _resume(kind or _last_kind()), None


async def _resume(kind: str) -> Session:
    """The puzzle of this kind that was last open, or else a first one. There is always something."""
    address = storage.load(f"last:{kind}")
    try:
        if isinstance(address, str):
            return (await session_at(Route(address)))[0]
    except (KabeError, api.ApiError) as error:
        dom.toast(f"Your last puzzle did not open: {error}.")
    try:
        return Session.of_entry(await catalogue.opening(kind))
    except api.ApiError:
        dom.toast("The catalogue cannot be reached, so here is a small puzzle that needs no server.")
        return Session(parse(CONTROLS[kind].spare_puzzle).puzzle)


def _load(app: App, session: Session, marks: Board | None) -> None:
    app.player.load(session, marks)
    dom.set_text("entry-error", "")
    dom.element("entry-offer").hidden = True
    storage.save("last", session.puzzle.kind)
    storage.save(f"last:{session.puzzle.kind}", session.address)


def _arrive(app: App, tab: str, rest: str = "") -> None:
    session = app.player.session
    kind, address = session.puzzle.kind, session.address
    _scrolled[app.tab] = window.scrollY
    app.tab = tab
    for section in dom.select("main > section"):
        section.hidden = section.id != f"tab-{tab}"
    window.scrollTo(0, 0 if tab == PLAY else _scrolled.get(tab, 0))
    for link in dom.select("nav [data-tab]"):
        name = link.getAttribute("data-tab")
        link.href = address if name == PLAY else f"#/{name}/{kind}"
        link.setAttribute("aria-current", "page" if name == tab else "false")
    document.title = f"{title_of(session) if tab == PLAY else tab.capitalize()} · Kabe"
    # The address then names just this puzzle, and a reload does not make a link's marks again.
    is_today = window.location.hash == f"#/{kind}/{DAILY}" and "-" in (session.code or "")
    if tab == PLAY and not is_today:
        window.history.replaceState("", "", address)
    if features.TABS.get(tab):
        app.call(features.TABS[tab], rest)
    app.player.surface.measure()
    app.player.set_busy(False)
    app.player.tick()
    app.emit("tab")


def _last_kind() -> str:
    kind = storage.load("last")
    return str(kind) if kind in KINDS else KINDS[0]


def _split_kind(argument: str) -> tuple[str, str]:
    first, _, rest = argument.partition("/")
    return (first, rest) if first in KINDS else ("", argument)


def _decoded(text: str) -> str:
    try:
        return str(window.decodeURIComponent(text))
    except Exception:  # a stray percent sign, which the reader can make more of
        return text
