"""The walkthrough panel. It only ever previews boards, so the player's marks stay as they are."""

from __future__ import annotations

from browser import window

from kabe_web.features.explanation import show_scene as staging
from kabe_web.features.explanation.steps import Scene
from kabe_web.features.walkthrough.walkthrough_cursor import CHAIN, PARTS, Tour
from kabe_web.platform import dom
from kabe_web.platform.latest_request import Enquiry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

PANEL = "walk"
KEY_VERBS = {
    "ArrowRight": "on",
    "ArrowLeft": "back",
    "ArrowDown": "open",
    "ArrowUp": "close",
    "Home": "first",
    "End": "last",
    "Space": "play",
    "P": "play",
}
LOOKING_SECONDS = 1.2
CHARACTERS_A_SECOND = 45


class WalkthroughPanel:
    def __init__(self, app: App) -> None:
        self._app = app
        self._enquiry = Enquiry()
        self._tour: Tour | None = None
        self._toured = ""
        """The name of the session whose tour that is. It is kept, so that a reader can come back to it."""
        self._timer = 0
        app.key_takers[PANEL] = self._take_key
        app.on("tab", self._pause)
        dom.element("walk-slider").bind("input", lambda event: self._slide(int(event.target.value)))

    def open(self) -> None:
        staging.open_panel(self._app, PANEL, self._closed)
        session = self._app.player.session
        if self._toured == session.name:
            self._show()
            return
        self._tour, self._toured = None, ""
        self._say(Scene("", "Working through the puzzle…"))
        self._enquiry.start(self._fetch, self._fail)

    def do(self, verb: str) -> None:
        tour, was_playing = self._tour, bool(self._timer)
        if tour is None:
            if verb == "retry":
                dom.element("walk-on").focus()
                self.open()
            return
        self._pause()
        if verb == "play":
            if not was_playing:
                self._play_on()
            return
        {
            "on": tour.go_on,
            "back": tour.go_back,
            "first": lambda: tour.go_to(tour.first),
            "last": lambda: tour.go_to(tour.last),
            "open": lambda: tour.open(CHAIN if tour.inside(CHAIN) else PARTS),
            PARTS: lambda: tour.open(PARTS),
            CHAIN: lambda: tour.open(CHAIN),
            "close": tour.close,
        }[verb]()
        self._show()

    async def _fetch(self, ask: Ask) -> None:
        session = self._app.player.session
        reply = await ask("explain", {"puzzle": session.puzzle.to_dict()})
        self._tour = Tour(session.puzzle, reply)
        self._toured = "" if reply["status"] == "timeout" else session.name
        self._show()

    def _fail(self, error: ApiError) -> None:
        self._say(Scene("No answer", f"A walkthrough needs the server. {dom.sentence(error)}"))
        _offer("retry", "Try again")

    def _closed(self) -> None:
        self._enquiry.drop()
        self._pause()

    def _take_key(self, name: str) -> bool:
        if name not in KEY_VERBS:
            return False
        self.do(KEY_VERBS[name])
        return True

    def _slide(self, place: int) -> None:
        if self._tour is not None:
            self._pause()
            self._tour.go_to(place)
            self._show()

    def _play_on(self) -> None:
        """Each step stays for as long as it takes to read. From the end, play starts again."""
        tour = self._tour
        if tour is None:
            return
        if tour.can_go_on:
            tour.go_on()
        else:
            tour.go_to(0)
        self._show()
        seconds = LOOKING_SECONDS + len(dom.element("walk-words").textContent) / CHARACTERS_A_SECOND
        self._set_timer(dom.later(self._play_on, seconds) if tour.can_go_on else 0)

    def _pause(self) -> None:
        window.clearTimeout(self._timer)
        self._set_timer(0)

    def _set_timer(self, timer: int) -> None:
        self._timer = timer
        dom.element("walk-play").setAttribute("aria-pressed", "true" if timer else "false")

    def _show(self) -> None:
        if self._tour is not None:
            if self._tour.number:
                self._app.player.note_help()
            self._say(self._tour.scene())

    def _say(self, scene: Scene) -> None:
        staging.show_scene(self._app, scene)
        tour, slider = self._tour, dom.element("walk-slider")
        counter = tour.counter() if tour else "Start"
        dom.set_text("walk-counter", counter if tour else "")
        slider.setAttribute("aria-valuetext", counter)
        slider.min, slider.max = (tour.first, tour.last) if tour else (0, 0)
        slider.value = tour.place if tour else 0
        dom.enable("walk-back", tour is not None and tour.can_go_back)
        dom.enable("walk-on", tour is not None and tour.can_go_on)
        dom.enable("walk-play", tour is not None and tour.last > 0)
        parts = len(tour.inside(PARTS)) if tour else 0
        _offer(PARTS, f"Open its {parts} parts" if parts else "")
        _offer(CHAIN, "Follow the chain" if tour and tour.inside(CHAIN) else "")
        _offer("close", f"Back to step {tour.number}" if tour and tour.opened else "")
        _offer("retry", "")


def _offer(verb: str, label: str) -> None:
    """Show the link with this label, or hide it if there is none."""
    link = dom.element(f"walk-{verb}")
    if not label and link.matches(":focus"):
        dom.element("walk-on").focus()
    link.textContent, link.hidden = label, not label


_panels: list[WalkthroughPanel] = []


def toggle(app: App, _: str) -> None:
    if app.panel == PANEL:
        app.close_panel()
    else:
        show(app, "")
        dom.element("walk-on").focus({"preventScroll": True})


def show(app: App, _: str) -> None:
    if not _panels:
        _panels.append(WalkthroughPanel(app))
    _panels[0].open()


def do(_app: App, verb: str) -> None:
    _panels[0].do(verb)
