"""The Make tab: its buttons and keys, and which draft is on the easel."""

from __future__ import annotations

from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.model.errors import KabeError
from kabe_rules.model.symmetry import MIRROR, QUARTER_TURN
from kabe_web import router as navigation
from kabe_web.features.editor import saved_drafts as shelf
from kabe_web.features.editor.board_view import Easel
from kabe_web.features.editor.draft import CLUES, Draft, blank
from kabe_web.features.new_puzzle.puzzle_spec import side
from kabe_web.features.printing import sheet as printing
from kabe_web.features.sharing import dialog as sharing
from kabe_web.model.session import Session
from kabe_web.platform import dom, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App

TAB = "make"
FIRST_SIDE = 6
ZOOM_STEP = 1.5
UNSAVED = "This browser cannot store your draft. Export it before you close the page."
KEY_VERBS = {
    "Ctrl+Z": "undo",
    "U": "undo",
    "Ctrl+Y": "redo",
    "Ctrl+Shift+Z": "redo",
    "R": "redo",
    "T": "turn",
    "M": "mirror",
    "P": "play",
    "S": "export",
    "+": "zoom-in",
    "=": "zoom-in",
    "-": "zoom-out",
}


class Desk:
    def __init__(self, app: App) -> None:
        self._app = app
        self._easel = Easel(self._changed)
        self._drafts: dict[str, Draft] = {}
        """Those opened during this visit, with their histories, by the name of their record."""
        self._name = ""
        self._saved: Puzzle | None = None
        self._warned = False
        app.key_takers[TAB] = self.take_key
        app.on("online", self._easel.judge_if_failed)
        storage.watch(self._follow_other_tab)
        for name in ("width", "height"):
            dom.element(f"draft-{name}").bind("change", lambda _: self.resize(0, 0))

    @property
    def _draft(self) -> Draft:
        return self._drafts[self._name]

    @property
    def puzzle(self) -> Puzzle:
        return self._draft.puzzle

    @property
    def _kind(self) -> str:
        return self._app.player.session.puzzle.kind

    def resume(self) -> None:
        """Take up the draft of this kind that was last open, or else the newest, or else an empty one."""
        names = shelf.names(self._kind)
        last = storage.load(f"drafting:{self._kind}")
        if self._name and self._draft.puzzle.kind == self._kind:
            self._list_drafts()
        elif not any(self.open(name) for name in ([last] if last in names else []) + names):
            self._begin(blank(puzzle_type_of(self._kind), FIRST_SIDE, FIRST_SIDE))

    def open(self, name: str) -> bool:
        puzzle = shelf.load(self._kind, name)
        if puzzle is not None:
            self._take_up(name, puzzle)
        return puzzle is not None

    def adopt(self, puzzle: Puzzle) -> None:
        """Open the draft that is this puzzle, or make one of it."""
        same = [name for name in shelf.names(puzzle.kind) if shelf.load(puzzle.kind, name) == puzzle]
        name = same[0] if same else shelf.new_name(puzzle.kind)
        self._save(name, puzzle)
        self._take_up(name, puzzle)

    def do(self, verb: str) -> None:
        draft, easel = self._draft, self._easel
        puzzle = draft.puzzle
        verbs: dict[str, Callable[[], None]] = {
            "undo": draft.undo,
            "redo": draft.redo,
            "turn": lambda: draft.transform(QUARTER_TURN),
            "mirror": lambda: draft.transform(MIRROR),
            "play": lambda: navigation.open_session(self._app, Session(puzzle)),
            "export": lambda: sharing.share(puzzle),
            "new": lambda: self._begin(blank(type(puzzle), puzzle.width, puzzle.height)),
            "delete": self._delete,
            "solution": lambda: self.show_solution(not easel.shows_solution),
            "judge": easel.judge,
            "zoom-in": lambda: easel.surface.zoom(ZOOM_STEP),
            "zoom-out": lambda: easel.surface.zoom(1 / ZOOM_STEP),
        }
        verbs[verb]()
        self._changed()

    def show_solution(self, is_shown: bool) -> None:
        self._easel.shows_solution = is_shown
        dom.element("draft-solution").setAttribute("aria-checked", str(is_shown).lower())

    def choose_layer(self, layer: int) -> None:
        self._easel.layer = layer
        dom.press("draft-layer", layer)

    def resize(self, wider: int, taller: int) -> None:
        """To the size in the fields, and this much more."""
        try:
            width, height = [side(name, dom.element(f"draft-{name}").value) for name in ("width", "height")]
            self._draft.resize(width + wider, height + taller)
        except KabeError as error:
            dom.toast(dom.sentence(error))
        self._changed()

    def take_key(self, name: str) -> bool:
        if name in KEY_VERBS:
            self.do(KEY_VERBS[name])
        elif self._draft.key(name, self._easel.layer):
            self._changed()
            self._easel.reveal_cursor()
            if "Arrow" in name:
                self._easel.surface.focus()
        else:
            return False
        return True

    def _begin(self, puzzle: Puzzle) -> None:
        """A new draft, which is stored with its first edit."""
        self._take_up(shelf.new_name(puzzle.kind), puzzle)

    def _take_up(self, name: str, puzzle: Puzzle) -> None:
        if name not in self._drafts:
            self._drafts[name] = Draft(puzzle)
        self._name, self._saved = name, puzzle
        self._draft.become(puzzle)
        storage.save(f"drafting:{puzzle.kind}", name)
        self.choose_layer(CLUES)
        self._changed()
        self._list_drafts()

    def _delete(self) -> None:
        """The draft stays on the easel, emptied, so that Undo can bring it back."""
        puzzle = self._draft.puzzle
        self._saved = blank(type(puzzle), puzzle.width, puzzle.height)
        self._draft.become(self._saved)
        storage.remove(self._name)
        self._list_drafts()
        dom.toast("Deleted. Undo brings it back.")

    def _changed(self) -> None:
        draft = self._draft
        puzzle = draft.puzzle
        self._easel.show(draft)
        dom.enable("draft-undo", draft.can_undo)
        dom.enable("draft-redo", draft.can_redo)
        dom.element("draft-width").value = str(puzzle.width)
        dom.element("draft-height").value = str(puzzle.height)
        dom.set_text("draft-spoken", draft.describe_cursor())
        if puzzle != self._saved:
            self._saved = puzzle
            self._save(self._name, puzzle)
            self._redraw_card()

    def _save(self, name: str, puzzle: Puzzle) -> None:
        if not shelf.save(name, puzzle) and not self._warned:
            self._warned = True
            dom.toast(UNSAVED)

    def _redraw_card(self) -> None:
        shown = dom.select('#drafts [aria-pressed="true"]')
        if shown and not shown[0].matches(":focus"):
            shown[0].parentElement.outerHTML = shelf.card(self._name, self._draft.puzzle, True)
        else:
            self._list_drafts()

    def _list_drafts(self) -> None:
        kind, holder = self._draft.puzzle.kind, dom.element("drafts")
        had_focus = holder.matches(":focus-within")
        stored = [(name, shelf.load(kind, name)) for name in shelf.names(kind)]
        cards = [
            shelf.card(name, puzzle, name == self._name) for name, puzzle in stored if puzzle is not None
        ]
        holder.innerHTML = "".join(cards)
        dom.enable("draft-delete", self._name in shelf.names(kind))
        if had_focus:
            self._easel.surface.reveal(0, 0)

    def _follow_other_tab(self, name: str) -> None:
        if self._name and name.startswith("draft:"):
            puzzle = shelf.load(self._draft.puzzle.kind, name) if name == self._name else None
            if puzzle is not None:
                self._saved = puzzle
                self._draft.become(puzzle)
                self._changed()
            self._list_drafts()


_desks: list[Desk] = []


def show(app: App, _: str) -> None:
    _desk(app).resume()


def edit_puzzle(app: App, _: str) -> None:
    puzzle = app.player.session.puzzle
    _desk(app).show_solution(app.player.session.is_solved)  # a stray key must not spoil the game
    _desk(app).adopt(puzzle)
    navigation.go(f"#/{TAB}/{puzzle.kind}")


def fill_sheet(app: App, _: str) -> None:
    puzzle = _desk(app).puzzle
    printing.lay_out(puzzle, puzzle.title, "")


def do(app: App, verb: str) -> None:
    _desk(app).do(verb)


def press_key(app: App, name: str) -> None:
    _desk(app).take_key(name)


def choose_layer(app: App, layer: str) -> None:
    _desk(app).choose_layer(int(layer))


def resize(app: App, change: str) -> None:
    wider, taller = change.split()
    _desk(app).resize(int(wider), int(taller))


def open_draft(app: App, name: str) -> None:
    _desk(app).open(name)


def _desk(app: App) -> Desk:
    if not _desks:
        _desks.append(Desk(app))
    return _desks[0]
