"""The Make tab's buttons and keys, and which draft is open."""

from __future__ import annotations

from browser import window

from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.model.errors import KabeError
from kabe_rules.model.symmetry import MIRROR, QUARTER_TURN
from kabe_rules.text.message import Message
from kabe_web import events, router
from kabe_web.features.editor.board_view import DraftView
from kabe_web.features.editor.deletions import Deletions
from kabe_web.features.editor.draft import CLUES, Draft, blank
from kabe_web.features.editor.draft_record import DraftRecord
from kabe_web.features.editor.repair_dialog import RepairDialog
from kabe_web.features.editor.saved_drafts import SavedDrafts, draft_card
from kabe_web.features.editor.suggestions import symmetry_of
from kabe_web.features.editor.viewer import Viewer
from kabe_web.features.new_puzzle.dialog import NewPuzzleDialog
from kabe_web.features.sharing.dialog import ShareDialog
from kabe_web.model.addresses import MAKE
from kabe_web.model.phrases import as_sentence
from kabe_web.model.session import Session
from kabe_web.model.sides import typed_side
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App
    from kabe_web.features.printing.sheet import PrintSheet


FIRST_SIDE = 6
CREDITS = ("title", "author")
KEY_VERBS = {
    "Ctrl+Z": "undo",
    "U": "undo",
    "Ctrl+Y": "redo",
    "Ctrl+Shift+Z": "redo",
    "R": "redo",
    "L": "lock",
    "T": "turn",
    "M": "mirror",
    "P": "play",
    "S": "export",
    "+": "zoom-in",
    "=": "zoom-in",
    "-": "zoom-out",
}


class EditorController:
    """The controller passes edits to the open draft, and then has the draft drawn and saved."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._view = DraftView(self._changed)
        self._saved_drafts = SavedDrafts(app.storage)
        self._drafts: dict[str, Draft] = {}
        """The drafts opened during this visit, with their histories, by the name of their record."""
        self._deletions = Deletions(self._drafts)
        self._pictures: dict[str, str] = {}
        self._name = ""
        self._last_saved: DraftRecord | None = None
        app.key_handlers[MAKE] = self._handle_key
        app.events.on(events.ONLINE, self._view.retry_failed_verdict)
        app.storage.watch(self._follow_other_tab)
        for name in ("width", "height"):
            dom.element(f"draft-{name}").bind("change", lambda _: self.resize(0, 0))
        for name in ("repair", "viewer"):
            dom.element(f"{name}-dialog").bind("close", lambda _: self._changed())
        for name in CREDITS:
            dom.element(f"draft-{name}").bind("input", lambda _: self._read_credits())

    @property
    def _draft(self) -> Draft:
        return self._drafts[self._name]

    def fill_sheet(self, sheet: PrintSheet) -> None:
        sheet.fill_with_draft(self._draft.puzzle, *self._draft.credits, self._view.verdict.level)

    @property
    def _kind(self) -> str:
        return self._app.state.kind

    def resume(self) -> None:
        """Open the draft of this kind that was last open, or else the newest, or else an empty one."""
        names = self._saved_drafts.names(self._kind)
        last = self._app.storage.load(f"drafting:{self._kind}")
        if self._name and self._draft.puzzle.kind == self._kind:
            self._list_drafts()
        elif not any(self._open(name) for name in ([last] if last in names else []) + names):
            self._begin(blank(puzzle_type_of(self._kind), FIRST_SIDE, FIRST_SIDE))

    def _open(self, name: str) -> bool:
        """Open a stored draft, and say whether it could be read."""
        record = self._saved_drafts.load(self._kind, name)
        if record is not None:
            self._switch_to(name, record)
        return record is not None

    def open_draft(self, name: str) -> None:
        self._open(name)

    def edit_open_puzzle(self) -> None:
        """Go to the draft that is the puzzle being played, and make that draft if there is none."""
        session, saved = self._app.session, self._saved_drafts
        puzzle = session.puzzle
        same = [(name, record) for name, record in saved.all_of(puzzle.kind) if record.puzzle == puzzle]
        name, record = (
            same[0]
            if same
            else (saved.new_name(puzzle.kind), DraftRecord(puzzle, session.own_title, session.author))
        )
        saved.save(name, record)
        saved.show_solution(name, session.is_solved)  # A stray key must not spoil the game.
        self._switch_to(name, record)
        router.go(f"#/{MAKE}/{puzzle.kind}")

    def trace(self, puzzle: Puzzle, picture: str) -> None:
        """Start a draft over the picture at this address. The picture lasts only for this visit."""
        name, record = self._saved_drafts.new_name(puzzle.kind), DraftRecord(puzzle)
        self._pictures[name] = picture
        self._saved_drafts.save(name, record)
        self._saved_drafts.show_solution(name, False)  # It would hide the picture.
        self._switch_to(name, record)
        router.go(f"#/{MAKE}/{puzzle.kind}")

    def press_keypad(self, name: str) -> None:
        self._handle_key(name)

    def do(self, verb: str) -> None:
        """Do what a button or a key stands for."""
        draft, view = self._draft, self._view
        puzzle = draft.puzzle
        verbs: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "redo": draft.redo,
            "turn": lambda: draft.transform(QUARTER_TURN),
            "mirror": lambda: draft.transform(MIRROR),
            "play": self._play,
            "export": lambda: self._app.feature(ShareDialog).open(puzzle, None, None, *draft.credits),
            "new": lambda: self._begin(blank(type(puzzle), puzzle.width, puzzle.height)),
            "delete": self._delete,
            "solution": lambda: self.show_solution(not view.shows_solution),
            "retry": view.retry_failed_verdict,
            "lock": draft.toggle_lock,
            "why": self._show_conflict,
            "hardest": self._show_hardest_step,
            "solutions": lambda: self._app.feature(Viewer).show_solutions(puzzle),
            "repair": lambda: self._app.feature(RepairDialog).open(draft, "unique", self._accept),
            "thin": lambda: self._app.feature(RepairDialog).open(draft, "sparse", self._accept),
            "finish": lambda: self._app.feature(NewPuzzleDialog).open_for_draft(
                puzzle, symmetry_of(puzzle), self._accept
            ),
            "zoom-in": view.surface.zoom_in,
            "zoom-out": view.surface.zoom_out,
        }
        verbs[verb]()
        self._changed()

    def show_solution(self, is_shown: bool) -> None:
        self._saved_drafts.show_solution(self._name, is_shown)
        self._view.shows_solution = is_shown
        dom.set_flag("draft-solution", "aria-checked", is_shown)

    def choose_layer(self, layer: int) -> None:
        self._view.layer = layer
        dom.press("draft-layer", layer)

    def resize(self, wider: int, taller: int) -> None:
        """Resize the draft to the size in the two fields, plus this many columns and rows."""
        try:
            width, height = [
                typed_side(name, dom.element(f"draft-{name}").value) for name in ("width", "height")
            ]
            notice = self._draft.resize(width + wider, height + taller)
            if notice is not None:
                dom.toast(notice)
        except KabeError as error:
            dom.toast(as_sentence(error.cause))
        self._changed()

    def _play(self) -> None:
        session = Session(self._draft.puzzle)
        session.own_title, session.author = self._draft.credits
        router.open_session(self._app, session)

    def _show_conflict(self) -> None:
        reply = self._view.verdict.explanation
        if reply is not None:
            title = Message("page.editor.why-title")
            self._app.feature(Viewer).show_steps(title, self._draft.puzzle, reply, len(reply["steps"]) + 1)

    def _show_hardest_step(self) -> None:
        solve = self._view.solve_view.map
        if solve is not None:
            title = Message("page.editor.solve-title")
            self._app.feature(Viewer).show_steps(title, solve.puzzle, solve.reply, solve.hardest)

    def _accept(self, puzzle: Puzzle) -> None:
        self._draft.replace(puzzle)
        self._changed()
        self._view.surface.focus()
        dom.element("draft").scrollIntoView({"block": "nearest"})
        dom.toast(Message("page.editor.accepted"))

    def _read_credits(self) -> None:
        self._draft.title, self._draft.author = [dom.element(f"draft-{name}").value for name in CREDITS]
        self._changed()

    def _handle_key(self, name: str) -> bool:
        if name in KEY_VERBS:
            self.do(KEY_VERBS[name])
        elif self._draft.key(name, self._view.layer, window.performance.now() / 1000):
            self._changed()
            self._view.reveal_cursor()
            if "Arrow" in name:
                self._view.surface.focus()
        else:
            return False
        return True

    def _begin(self, puzzle: Puzzle) -> None:
        """Start a new draft, which is stored with its first edit. It has the author of the one before."""
        author = self._draft.author if self._name else ""
        self._switch_to(self._saved_drafts.new_name(puzzle.kind), DraftRecord(puzzle, author=author))

    def _switch_to(self, name: str, record: DraftRecord) -> None:
        if name not in self._drafts:
            self._drafts[name] = Draft(record.puzzle, record.locked)
        self._name, self._last_saved = name, record
        self._view.lay_under(self._pictures.get(name, ""))
        self._draft.restore(record)
        self._app.storage.save(f"drafting:{record.puzzle.kind}", name)
        self.choose_layer(CLUES)
        self.show_solution(self._saved_drafts.shows_solution(name))
        self._changed()
        self._list_drafts()

    def _delete(self) -> None:
        puzzle = self._draft.puzzle
        self._deletions.add(self._name)
        self._app.storage.remove(self._name)
        self._begin(blank(type(puzzle), puzzle.width, puzzle.height))
        dom.toast(Message("page.editor.deleted"))

    def _undo(self) -> None:
        if not self._deletions.is_due(self._name):
            self._draft.undo()
            return
        name = self._deletions.take_last()
        record = self._drafts[name].record()
        self._saved_drafts.save(name, record)
        self._switch_to(name, record)
        if record.puzzle.kind != self._kind:
            router.go(f"#/{MAKE}/{record.puzzle.kind}")

    def _changed(self) -> None:
        draft = self._draft
        puzzle = draft.puzzle
        self._view.show(draft)
        dom.enable("draft-undo", draft.can_undo or self._deletions.is_due(self._name))
        dom.enable("draft-redo", draft.can_redo)
        dom.element("draft-width").value = str(puzzle.width)
        dom.element("draft-height").value = str(puzzle.height)
        dom.set_text("draft-spoken", draft.describe_cursor())
        dom.set_flag("draft-lock", "aria-checked", draft.cell in draft.locked)
        for name in CREDITS:
            field = dom.element(f"draft-{name}")
            if field.value != getattr(draft, name):  # Setting it would end an input method's composition.
                field.value = getattr(draft, name)
        record = draft.record()
        if record != self._last_saved:
            self._last_saved = record
            self._saved_drafts.save(self._name, record)
            self._redraw_card()

    def _redraw_card(self) -> None:
        shown = dom.select('#drafts [aria-pressed="true"]')
        if shown and not shown[0].matches(":focus"):
            shown[0].parentElement.outerHTML = draft_card(self._name, self._draft.record(), True)
        else:
            self._list_drafts()

    def _list_drafts(self) -> None:
        kind, holder = self._draft.puzzle.kind, dom.element("drafts")
        had_focus = holder.matches(":focus-within")
        cards = [draft_card(name, each, name == self._name) for name, each in self._saved_drafts.all_of(kind)]
        holder.innerHTML = "".join(cards)
        dom.enable("draft-delete", self._name in self._saved_drafts.names(kind))
        if had_focus:
            self._view.surface.reveal(0, 0)

    def _follow_other_tab(self, name: str) -> None:
        if self._name and name.startswith("draft:"):
            record = self._saved_drafts.load(self._draft.puzzle.kind, name) if name == self._name else None
            if record is not None:
                self._last_saved = record
                self._draft.restore(record)
                self._changed()
            self._list_drafts()
