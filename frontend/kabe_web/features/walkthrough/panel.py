"""The walkthrough panel. It only ever previews boards, so the player's marks stay as they are."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web import events, router
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.scene_view import SceneView, proof_style
from kabe_web.features.play.on_open import is_worth_returning_to
from kabe_web.features.stored_steps.request import RequestWithStoredSteps
from kabe_web.features.walkthrough.walkthrough_cursor import PARTS, PROOF, START, WalkthroughCursor
from kabe_web.model.phrases import as_sentence
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask


PANEL = "walk"
KEY_VERBS = {
    "ArrowRight": "on",
    "ArrowLeft": "back",
    "ArrowDown": "down",
    "ArrowUp": "up",
    "Home": "first",
    "End": "last",
    "Space": "play",
    "P": "play",
}
LOOKING_SECONDS = 1.2
CHARACTERS_A_SECOND = 45


class WalkthroughPanel:
    """The panel fetches the open puzzle's steps, and shows them one at a time or plays through them."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._request = RequestWithStoredSteps(app)
        self._cursor: WalkthroughCursor | None = None
        self._explained = ""
        """The name of the session that the cursor is for, so that a reader can come back to their place."""
        self._timer = 0
        self._view = SceneView(app, PANEL)
        app.key_handlers[PANEL] = self._handle_key
        app.events.on(events.TAB_SHOWN, self._pause)
        dom.element("walk-slider").bind("input", lambda event: self._slide(int(event.target.value)))

    def toggle(self) -> None:
        if self._app.state.panel == PANEL:
            self._app.panels.close()
        else:
            self.open()
            dom.element("walk-on").focus({"preventScroll": True})

    def open_demo(self) -> None:
        self._app.panels.open(PANEL, self._closed, self._leave_demo)
        self.open()

    def _leave_demo(self) -> None:
        """Go back to a game that the demo interrupted. Otherwise the demo stays, to be played."""
        game = self._app.state.behind_demo
        if game is not None and is_worth_returning_to(game):
            router.go(game.address)

    def open(self) -> None:
        self._app.panels.open(PANEL, self._closed)
        session = self._app.session
        if self._explained == session.name:
            self._show()
            return
        self._cursor, self._explained = None, ""
        self._show_scene(Scene("", Message("page.walkthrough.working")))
        self._request.start(self._fetch, self._fail)

    def do(self, verb: str) -> None:
        """Do what a button or a key stands for."""
        cursor, was_playing = self._cursor, bool(self._timer)
        if cursor is None:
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
            "on": cursor.go_on,
            "back": cursor.go_back,
            "first": lambda: cursor.go_to(cursor.first),
            "last": lambda: cursor.go_to(cursor.last),
            "down": cursor.go_down,
            "up": cursor.go_up,
            PARTS: lambda: cursor.open(PARTS),
            PROOF: lambda: cursor.open(PROOF),
            "close": cursor.close,
        }[verb]()
        self._show()

    def follow_case(self, place: int) -> None:
        if self._cursor is not None:
            self._pause()
            self._cursor.follow_case(place)
            self._show()

    async def _fetch(self, ask: Ask) -> None:
        session = self._app.session
        reply = await ask("explain", {"puzzle": session.puzzle.to_dict()})
        self._cursor = WalkthroughCursor(session.puzzle, reply, proof_style())
        self._explained = "" if reply["status"] == "timeout" else session.name
        self._show()

    def _fail(self, error: ApiError) -> None:
        text = Message("page.walkthrough.needs-server", cause=as_sentence(error.cause))
        self._show_scene(Scene(Message("page.explanation.no-answer"), text))
        _offer("retry", Message("page.explanation.try-again"))

    def _closed(self) -> None:
        self._request.cancel()
        self._pause()

    def _handle_key(self, name: str) -> bool:
        if name not in KEY_VERBS:
            return False
        self.do(KEY_VERBS[name])
        return True

    def _slide(self, place: int) -> None:
        if self._cursor is not None:
            self._pause()
            self._cursor.go_to(place)
            self._show()

    def _play_on(self) -> None:
        """Each step stays for as long as it takes to read. From the end, play starts again."""
        cursor = self._cursor
        if cursor is None:
            return
        if cursor.can_go_on:
            cursor.go_on()
        else:
            cursor.go_to(0)
        self._show()
        seconds = LOOKING_SECONDS + len(dom.element("walk-words").textContent) / CHARACTERS_A_SECOND
        self._set_timer(dom.later(self._play_on, seconds) if cursor.can_go_on else 0)

    def _pause(self) -> None:
        window.clearTimeout(self._timer)
        self._set_timer(0)

    def _set_timer(self, timer: int) -> None:
        self._timer = timer
        dom.set_flag("walk-play", "aria-pressed", bool(timer))

    def _show(self) -> None:
        if self._cursor is not None:
            if self._cursor.number:
                self._app.game.note_help()
            self._show_scene(self._cursor.scene())

    def _show_scene(self, scene: Scene) -> None:
        self._view.show(scene)
        cursor, slider = self._cursor, dom.element("walk-slider")
        counter = cursor.counter() if cursor else START
        dom.set_text("walk-counter", counter if cursor else "")
        slider.setAttribute("aria-valuetext", dom.text(counter))
        slider.min, slider.max = (cursor.first, cursor.last) if cursor else (0, 0)
        slider.value = cursor.place if cursor else 0
        dom.enable("walk-back", cursor is not None and cursor.can_go_back)
        dom.enable("walk-on", cursor is not None and cursor.can_go_on)
        dom.enable("walk-play", cursor is not None and cursor.last > 0)
        parts = cursor.inside(PARTS) if cursor else 0
        _offer(PARTS, Message("page.walkthrough.open-parts", count=parts) if parts else "")
        _offer(PROOF, Message("page.explanation.see-proof") if cursor and cursor.inside(PROOF) else "")
        _offer(
            "close",
            Message("page.walkthrough.back-to-step", number=cursor.number)
            if cursor and cursor.opened
            else "",
        )
        _offer("retry", "")


def _offer(verb: str, label: Message | str) -> None:
    """Show the link with this label, or hide it if there is none."""
    link = dom.element(f"walk-{verb}")
    if not label and link.matches(":focus"):
        dom.element("walk-on").focus()
    link.textContent, link.hidden = dom.text(label), not label
