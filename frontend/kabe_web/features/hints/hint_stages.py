"""What the hint panel says, stage by stage, and what it offers. No DOM here."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED
from kabe_rules.text.words import counted, listed
from kabe_web.features.explanation.steps import Scene, Step, cells_of, differences, marks_in, scene_after
from kabe_web.features.walkthrough.walkthrough_cursor import NO_SOLUTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.game import Game
    from kabe_rules.model.puzzle import Puzzle

    Choice = tuple[str, str]
    """A button's label and its verb."""

CLOSE = ("Close", "close")
NEXT_HINT = ("Next hint", "hint")
TRY_AGAIN = ("Try again", "retry")
GO_BACK = ("Go back", "rewind")
MOST_PLACES_NAMED = 3
WHERE, WHY = -1, 0
"""The stages of a step. Those above are the links of its chain."""


class Advice:
    """One thing to say. The first choice is the natural one."""

    def __init__(self, title: str, text: str, *choices: Choice, helps: bool = False) -> None:
        self.helps = helps
        """Whether it tells the player something of the solution, and so counts as a hint."""
        self.move: list[tuple[int, int]] = []
        """What the verbs "apply" and "fill" put on the board."""
        self.scene = Scene(title, text)
        self.choices = list(choices)

    def turn(self, verb: str) -> None:
        """Go to another stage, if there are any."""

    def on_board(self, board: Board) -> Advice | None:
        """What to say now that the player's board is this one. None if the player has moved on."""
        return None


class StepAdvice(Advice):
    def __init__(self, puzzle: Puzzle, board: Board, step: Step) -> None:
        super().__init__("", "", helps=True)
        self.move = step.move
        self._puzzle = puzzle
        self._board = board
        self._step = step
        self._show(WHERE)

    def turn(self, verb: str) -> None:
        stage = self._stage + (-1 if verb == "back" else 1)
        self._show(stage if stage <= len(self._step.chain) else WHY)

    def on_board(self, board: Board) -> Advice | None:
        if not _differs_only_in(board, self._board, self.move):
            return None
        if all(board.marks[slot] == mark for slot, mark in self.move):
            done = Advice("Done", "That step is on the board. Undo takes it back.", NEXT_HINT, CLOSE)
            done.scene.conclude(self.move)
            return done
        self._show(min(self._stage, WHY))
        return self

    def _show(self, stage: int) -> None:
        self._stage = stage
        step, chain = self._step, self._step.chain
        if stage == WHERE:
            cells = step.because or cells_of(self._puzzle, [slot for slot, _ in self.move])
            place = self._puzzle.grid.place(cells[len(cells) // 2])
            self.scene = Scene("Where to look", f"Something follows from the marked area, at {place}.")
            self.scene.cells = {"premise": cells}
            self.choices = [("Show why", "on")]
        elif stage == WHY:
            self.scene = step.scene()
            self.choices = [("Apply", "apply")] + ([("Follow the chain", "on")] if chain else [])
        else:
            self.scene = scene_after(self._board, chain[:stage], supposing=True)
            self.scene.title += f" ({stage} of {len(chain)})"
            self.choices = [("Next" if stage < len(chain) else "Conclude", "on"), ("Back", "back")]


class MistakeAdvice(Advice):
    def __init__(self, puzzle: Puzzle, board: Board, wrong: list[tuple[int, int]]) -> None:
        text = "No solution keeps all your marks. You can see where, or go back to the last sound position."
        super().__init__("There is a mistake", text, ("Show me", "on"), GO_BACK, helps=True)
        self.move = [(slot, UNDECIDED) for slot, _ in wrong]
        self._puzzle = puzzle
        self._board = board
        self._wrong = wrong
        self._is_shown = False

    def turn(self, verb: str) -> None:
        self._is_shown = True
        self._show(self._left_on(self._board))

    def on_board(self, board: Board) -> Advice | None:
        if not self._is_shown or not _differs_only_in(board, self._board, self._wrong):
            return None
        slots = self._left_on(board)
        if not slots:
            return Advice("Mended", "The wrong marks are gone.", NEXT_HINT, CLOSE)
        self.move = [(slot, UNDECIDED) for slot in slots]
        self._show(slots)
        return self

    def _left_on(self, board: Board) -> list[int]:
        return [slot for slot, mark in self._wrong if board.marks[slot] == mark]

    def _show(self, slots: list[int]) -> None:
        places = [_slot_place(self._puzzle, slot) for slot in slots[:MOST_PLACES_NAMED]]
        more = len(slots) - len(places)
        where = "; ".join(places) + (f"; and {more} more" if more else "")
        text = f"{where[0].upper()}{where[1:]}. Going back undoes your moves to the last sound position."
        self.scene = Scene(counted(len(slots), "wrong mark"), text)
        self.scene.slots = {"wrong": slots}
        self.choices = [GO_BACK, ("Erase them" if len(slots) > 1 else "Erase it", "apply")]


def hint_advice(puzzle: Puzzle, board: Board, reply: dict[str, Any]) -> Advice:
    """For a reply of `/hint`."""
    status = reply["status"]
    if status == "step":
        return StepAdvice(puzzle, board, Step(puzzle, reply["step"]))
    if status == "mistake":
        return MistakeAdvice(puzzle, board, marks_in(puzzle, reply["mistakes"]))
    if status == "multiple":
        text = "Your marks are sound, but the solutions differ from here on. The next mark is your choice."
        return Advice("Several solutions", text, CLOSE)
    if status == "solved":
        return Advice("Solved", "There is nothing left to find.", CLOSE)
    return _no_answer(status)


def check_advice(reply: dict[str, Any]) -> Advice:
    """For a reply of `/solve` that kept the player's marks."""
    if reply["solution"] is None:
        return _no_answer(reply["status"])
    text = "All your marks are right."
    if reply["status"] == "multiple":
        text = "All your marks fit a solution. There is more than one way to finish."
    return Advice("Right so far", text, CLOSE, ("Give me a hint", "hint"), helps=True)


def solution_advice(puzzle: Puzzle, reply: dict[str, Any]) -> Advice:
    """For a reply of `/solve`."""
    if reply["solution"] is None:
        return _no_answer(reply["status"])
    title, text = {
        "unique": ("The solution", "There is no other."),
        "multiple": ("One of several solutions", "Another differs in the outlined places."),
        "timeout": ("A solution", "Time ran out before it was proved to be the only one."),
    }[reply["status"]]
    choices = (("Back to my board", "close"), ("Fill it in", "fill"))
    advice = Advice(title, f"{text} Your own marks are kept.", *choices, helps=True)
    solution = advice.scene.board = puzzle.board_from_dict(reply["solution"])
    advice.move = list(enumerate(solution.marks))
    if reply["other_solution"] is not None:
        other = puzzle.board_from_dict(reply["other_solution"])
        advice.scene.slots = {"conclusion": differences(solution, other)}
    return advice


def last_touched(game: Game) -> list[int] | None:
    """The cell of the player's last mark, as the API gives a cell."""
    changes = game.turns[game.position - 1].forward if game.position else []
    if not changes:
        return None
    return game.puzzle.grid.coordinates(game.puzzle.slot_cells(changes[-1][0])[0])


def rewind(game: Game, solution: Board) -> int:
    """Undo until every mark agrees with the solution, and count the moves undone.

    Avoiding the present mistakes would not do: an earlier position may hold one that was mended since.
    """
    right, start = solution.marks, game.position
    wrong = {slot for slot, mark in enumerate(game.board.marks) if mark not in (UNDECIDED, right[slot])}
    while wrong and game.position:
        if not game.can_undo:
            game.keep_trial()
        game.undo()
        for slot, mark in game.turns[game.position].backward:
            if mark in (UNDECIDED, right[slot]):
                wrong.discard(slot)
            else:
                wrong.add(slot)
    return start - game.position


def _no_answer(status: str) -> Advice:
    if status == "none":
        return Advice("No solution", f"{NO_SOLUTION} It is not your marks that are at fault.", CLOSE)
    return Advice("Out of time", "The solver found no answer in the time that it has.", TRY_AGAIN, CLOSE)


def _differs_only_in(board: Board, before: Board, move: list[tuple[int, int]]) -> bool:
    return board.after(move) == before.after(move)


def _slot_place(puzzle: Puzzle, slot: int) -> str:
    places = [str(puzzle.grid.place(cell)) for cell in puzzle.slot_cells(slot)]
    return f"{'at' if len(places) == 1 else 'between'} {listed(places)}"
