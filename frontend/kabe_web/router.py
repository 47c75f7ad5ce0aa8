"""Following the address bar. Every puzzle and tab has an address, so Back and Forward work."""

from __future__ import annotations

from browser import document, window

from kabe_rules import parse
from kabe_rules.formats.short_forms import is_short_form
from kabe_rules.kinds.registry import KINDS
from kabe_rules.model.errors import BadBoard, BadField, KabeError
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_web import events
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.addresses import PLAY, Route, read_marks
from kabe_web.model.phrases import as_sentence, sentences
from kabe_web.model.session import Session
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.parsed import Parsed
    from kabe_web.app import App


def go(address: str) -> None:
    window.location.hash = address


async def follow(app: App) -> None:
    """Show what the address bar names. A bad address leaves the game as it was."""
    navigation = begin_navigation(app)
    route = Route(window.location.hash)
    if dom.IS_EMBEDDED and route.name in app.tabs:  # Another site may frame a puzzle, and nothing else.
        route = Route(f"#/{PLAY}")
    for dialog in dom.select("dialog[open]"):  # It is about the puzzle that is being left.
        dialog.close()
    try:
        if route.name in app.tab_features:
            await app.on_demand.fetch(app.tab_features[route.name])
        session, marks = await _destination(app, route)
    except (KabeError, api.ApiError) as error:
        if not app.state.is_ready:
            app.game.load(await _resume(app, route.name if route.name in KINDS else _last_kind(app)))
        if app.state.is_latest(navigation):
            _show_tab(app, PLAY)
            show_refusal(app, error)
        return
    if not app.state.is_latest(navigation):
        return
    if session is not None:
        _load(app, session, marks)
    _show_tab(app, route.name if route.name in app.tabs else PLAY)


def begin_navigation(app: App) -> int:
    """Lock the board until `open_session` or `show_refusal`. The result is for `AppState.is_latest`."""
    app.game.set_busy(True)
    return app.state.begin_navigation()


def open_session(app: App, session: Session, marks: Board | None = None) -> None:
    """Play this puzzle, as a new entry in the browser's history."""
    begin_navigation(app)
    dom.element("menu-dialog").close()  # On a phone, the entry box is in it.
    if window.location.hash != session.address:
        window.history.pushState("", "", session.address)
    _load(app, session, marks)
    _show_tab(app, PLAY)


def switch_kind(app: App, kind: str) -> None:
    tab = app.state.tab
    if kind != app.state.kind or tab != PLAY:
        go(f"#/{kind}" if tab == PLAY else f"#/{tab}/{kind}")


def show_refusal(app: App, error: KabeError | api.ApiError) -> None:
    """Say beside the entry box why a puzzle did not open."""
    app.game.set_busy(False)
    dom.set_text("entry-error", as_sentence(error.cause))
    if dom.element("entry-error").checkVisibility():
        dom.element("entry-error").parentElement.scrollIntoView({"block": "nearest"})
    else:  # The box is in the closed menu, or behind a panel.
        dom.toast(as_sentence(error.cause))


async def session_at(app: App, route: Route) -> tuple[Session, Board | None]:
    """Return the puzzle at an address, and any marks that it holds. Raises KabeError and ApiError."""
    marks = None
    if route.name == PLAY:
        text = _decoded(route.argument)
        if not is_short_form(text):
            await app.on_demand.fetch("formats")
        session, marks = session_of(parse(text))
    elif route.name in KINDS:
        session = Session.of_entry(await app.catalogue.find(route.name, route.argument.rstrip("/")))
    else:
        raise BadField(Message("page.router.no-address", name=quoted(route.name)))
    if route.marks:
        try:
            marks = read_marks(session.puzzle, route.marks)
        except BadBoard as error:
            dom.toast(Message("page.router.marks-refused", cause=error.cause))
    return session, marks


def session_of(parsed: Parsed) -> tuple[Session, Board | None]:
    """Return the session and the marks of a text that was read, and show the reader's notes on it."""
    if parsed.notes:
        dom.toast(sentences(parsed.note_messages))
    session = Session(parsed.puzzle)
    session.own_title, session.author = parsed.title, parsed.author
    return session, parsed.board


async def _destination(app: App, route: Route) -> tuple[Session | None, Board | None]:
    """Return the session to load, or None if the open one will do."""
    state = app.state
    if route.name in app.tabs:
        kind = route.argument.partition("/")[0]
    elif route.name in (PLAY, *KINDS) and not route.argument:
        kind = route.name
    elif state.is_ready and window.location.hash == state.session.address:
        return None, None
    else:
        return await session_at(app, route)
    if state.is_ready and (kind not in KINDS or kind == state.kind):
        return None, None
    return await _resume(app, kind if kind in KINDS else _last_kind(app)), None


async def _resume(app: App, kind: str) -> Session:
    """Return the puzzle of this kind that was last open, or else one to start with. This never fails."""
    address = app.storage.load(f"last:{kind}")
    try:
        if isinstance(address, str):
            return (await session_at(app, Route(address)))[0]
    except (KabeError, api.ApiError) as error:
        dom.toast(Message("page.router.last-refused", cause=error.cause))
    try:
        return Session.of_entry(await app.catalogue.first_puzzle(kind))
    except api.ApiError:
        dom.toast(Message("page.router.fallback"))
        return Session(parse(CONTROLS[kind].fallback_puzzle).puzzle)


def _load(app: App, session: Session, marks: Board | None) -> None:
    app.game.load(session, marks)
    dom.set_text("entry-error", "")
    app.storage.save("last", session.puzzle.kind)
    app.storage.save(f"last:{session.puzzle.kind}", session.address)


def _show_tab(app: App, tab: str) -> None:
    state, session = app.state, app.session
    state.scroll_positions[state.tab] = window.scrollY
    state.tab = tab
    dom.element("masthead").setAttribute("data-screen", tab)
    for section in dom.select("main > section"):
        section.hidden = section.id != f"tab-{tab}"
    window.scrollTo(0, 0 if tab == PLAY else state.scroll_positions.get(tab, 0))
    for link in dom.select("nav [data-tab]"):
        name = link.getAttribute("data-tab")
        link.href = session.address if name == PLAY else f"#/{name}/{state.kind}"
        link.setAttribute("aria-current", "page" if name == tab else "false")
    # With the kind in the address, going back to the rules shows the same ones again.
    dom.element("rules-link").href = f"#/rules/{state.kind}"
    subject = session.title if tab == PLAY else _tab_title(tab)
    document.title = dom.text(Message("page.router.title", subject=subject, site=dom.SITE_NAME))
    if tab == PLAY:
        # A reload must neither make a link's marks again, nor swap today's puzzle for tomorrow's.
        window.history.replaceState("", "", session.address)
        for link in dom.select("#embed-home"):
            link.href = f"{dom.ROOT}{window.location.search}{session.address}"
    else:
        app.tabs[tab](app)
    app.game.surface.measure()
    app.game.set_busy(False)
    app.game.timer.tick()
    app.events.emit(events.TAB_SHOWN)


def _tab_title(tab: str) -> str:
    """A tab that the header has no link to gives its own title."""
    links = dom.select(f'nav [data-tab="{tab}"]')
    return str(links[0].textContent if links else dom.element(f"tab-{tab}").getAttribute("data-title"))


def _last_kind(app: App) -> str:
    kind = app.storage.load("last")
    return str(kind) if kind in KINDS else KINDS[0]


def _decoded(text: str) -> str:
    try:
        return str(window.decodeURIComponent(text))
    except Exception:  # There is a stray percent sign, and the format's reader gives the clearer error.
        return text
