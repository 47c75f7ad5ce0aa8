"""The screen of a lesson or of practice: a board, the words beside it, and a row of buttons."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.exercise.board import ExerciseBoard
from kabe_web.features.explanation.case_markup import case_ending, case_picture
from kabe_web.kinds.registry import CONTROLS
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from kabe_rules.model.board import Board, Move
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App
    from kabe_web.features.explanation.scene import CaseCard, Scene

    Choice = tuple[Message, Callable[[], object]]
    """A button's label and what it does."""

BUTTONS = 3


class Screen:
    """The screen is `#tab-NAME`, and its buttons have the action NAME. It pages through a proof by itself."""

    _puzzle: Puzzle

    def __init__(self, app: App, name: str) -> None:
        self._name = name
        self._board = ExerciseBoard(name, self._play)
        self._on_move: Callable[[Move], None] | None = None
        self._scenes: Sequence[Scene] = ()
        self._place = 0
        self._choices: Sequence[Choice] = ()
        self._buttons: Sequence[Choice] = ()
        self._tone = ""
        self._note: Message | str = ""
        self._kind = ""
        app.key_handlers[name] = self._handle_key

    def open(self, puzzle: Puzzle, board: Board, is_example: bool = False) -> None:
        """Show another position. An example takes no marks, so on a phone it leaves more room for words."""
        dom.element(f"tab-{self._name}").toggleAttribute("data-example-shown", is_example)
        self._puzzle = puzzle
        self._element("stage").removeAttribute("data-waiting")
        self._board.open(puzzle, board)
        if puzzle.kind != self._kind:
            self._kind = puzzle.kind
            pens = enumerate(CONTROLS[puzzle.kind].pens)
            self._element("pens").innerHTML = "".join(
                [f"<button {self._action('pen', n)}>{dom.escape(label)}</button>" for n, label in pens]
            )
        self._choose_pen(0)  # The note on how to mark speaks of this pen.

    def say(
        self,
        scenes: Sequence[Scene],
        choices: Sequence[Choice],
        tone: str = "",
        note: Message | str = "",
        on_move: Callable[[Move], None] | None = None,
    ) -> None:
        """Show a scene, and offer the others as its proof. With `on_move`, the board takes marks."""
        self._scenes, self._choices, self._tone, self._note = scenes, choices, tone, note
        self._on_move = on_move
        self._turn_to(0)

    def say_without_board(self, text: Message, choices: Sequence[Choice] = ()) -> None:
        """Say that a position is on its way, or why there is none."""
        self._scenes, self._place, self._on_move, self._board.takes_marks = (), 0, None, False
        self._element("stage").setAttribute("data-waiting", "")
        self._element("cases").innerHTML = ""
        self._write(dom.escape(text), "", "", choices)

    def do(self, command: str) -> None:
        """Do what a button's `data-arg` says, such as "choice 0"."""
        verb, _, number = command.partition(" ")
        if verb == "pen":
            self._choose_pen(int(number))
        elif verb == "case":
            self._turn_to(int(number))
        elif int(number) < len(self._buttons):
            self._buttons[int(number)][1]()

    def _play(self, move: Move) -> None:
        if self._on_move is not None:
            self._on_move(move)

    def _handle_key(self, name: str) -> bool:
        if name in ("Enter", "H"):
            # Enter must not give an answer away, so it does nothing while the board waits for a mark.
            if (name == "H") == self._board.takes_marks:
                self.do("choice 0")
        elif self._place and name in ("ArrowLeft", "ArrowRight", "Escape"):
            self._turn_to(0 if name == "Escape" else self._neighbour(1 if name == "ArrowRight" else -1))
        else:
            return self._board.handle_key(name)
        return True

    def _neighbour(self, direction: int) -> int:
        """Return the next place in the proof, or 0 at either end. The cases need no overview here."""
        place = (self._place + direction) % len(self._scenes)
        while self._scenes[place].is_overview:
            place = (place + direction) % len(self._scenes)
        return place

    def _turn_to(self, place: int) -> None:
        self._place, scene = place, self._scenes[place]
        self._board.takes_marks = self._on_move is not None and not place
        self._board.annotate(scene.annotations)
        self._show_cards(scene)
        title = dom.escape(Message("page.exercise.title", title=scene.title))
        words = (f"<b>{title}</b> " if scene.title else "") + dom.escape(scene.text)
        if place:
            self._write(words, "", Message("page.exercise.proof-legend"), self._proof_choices())
        else:
            proof = [(Message("page.exercise.see-proof"), self._turn_on)] if len(self._scenes) > 1 else []
            self._write(words, self._tone, self._note, [*self._choices, *proof])

    def _turn_on(self) -> None:
        self._turn_to(self._neighbour(1))

    def _proof_choices(self) -> list[Choice]:
        onward = Message("page.exercise.next") if self._neighbour(1) else Message("page.exercise.conclude")
        back = (Message("page.exercise.back"), lambda: self._turn_to(self._neighbour(-1)))
        return [
            (onward, self._turn_on),
            back,
            (Message("page.exercise.close-proof"), lambda: self._turn_to(0)),
        ]

    def _write(self, words: str, tone: str, note: Message | str, buttons: Sequence[Choice]) -> None:
        takes_marks, self._buttons = self._board.takes_marks, buttons
        self._element("words").innerHTML = words
        self._element("words").setAttribute("data-tone", tone)
        dom.set_text(f"{self._name}-note", note)
        dom.element(f"tab-{self._name}").toggleAttribute("data-marking", takes_marks)
        self._element("choice-0").classList.toggle("primary", not takes_marks)
        for number in range(BUTTONS):
            button = self._element(f"choice-{number}")
            if number < len(buttons):
                button.textContent = dom.text(buttons[number][0])
            elif button.matches(":focus"):
                self._board.focus()
            button.hidden = number >= len(buttons)

    def _show_cards(self, scene: Scene) -> None:
        holder = self._element("cases")
        if holder.matches(":focus-within"):
            self._board.focus()
        # A lone case that is being followed is on the board already.
        cards = scene.cards if len(scene.cards) > 1 or not self._place else []
        holder.innerHTML = "".join([self._card_markup(card, card.case is scene.case) for card in cards])

    def _card_markup(self, card: CaseCard, is_current: bool) -> str:
        content = case_picture(self._puzzle, card.board, card.case) + case_ending(card.case, card.rank)
        current = "true" if is_current else "false"
        action = self._action("case", card.place)
        return f'<button class="case" aria-current="{current}" {action}>{content}</button>'

    def _choose_pen(self, pen: int) -> None:
        self._board.pen = pen
        for number, button in enumerate(list(self._element("pens").children)):
            button.setAttribute("aria-pressed", "true" if number == pen else "false")

    def _action(self, verb: str, number: int) -> str:
        return f'data-action="{self._name}" data-arg="{verb} {number}"'

    def _element(self, part: str) -> Any:
        return dom.element(f"{self._name}-{part}")
