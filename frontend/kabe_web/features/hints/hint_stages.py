"""What the hint panel says at each stage of a hint, and which buttons it offers."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED
from kabe_rules.text.message import Message
from kabe_web.features.explanation.steps import Scene, Step, cells_of, differences, marks_in, scene_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.game import Game
    from kabe_rules.model.puzzle import Puzzle

    Choice = tuple[Message, str]
    """A button's label and its verb."""

CLOSE = (Message("page.hints.close"), "close")
NEXT_HINT = (Message("page.hints.next-hint"), "hint")
TRY_AGAIN = (Message("page.explanation.try-again"), "retry")
GO_BACK = (Message("page.hints.go-back"), "rewind")
MOST_PLACES_NAMED = 3
WHERE, WHY = -1, 0
"""The stages of a step. Those above are the links of its chain."""


class HintStage:
    """One thing that the panel says, with the buttons under it. The first button is the natural one."""

    def __init__(
        self, title: Message | str, text: Message | str, *choices: Choice, helps: bool = False
    ) -> None:
        self.helps = helps
        """Whether it tells the player something of the solution, and so counts as a hint."""
        self.move: list[tuple[int, int]] = []
        """What the verbs "apply" and "fill" put on the board."""
        self.scene = Scene(title, text)
        self.choices = list(choices)

    def turn(self, verb: str) -> None:
        """Go to the next stage or, with the verb "back", to the one before, if there is any."""

    def on_board(self, board: Board) -> HintStage | None:
        """Return what to say now that the player's board is this one, or None if the hint no longer fits."""
        return None


class StepStages(HintStage):
    """A step, which is given away little by little: where to look, then why, then any chain."""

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

    def on_board(self, board: Board) -> HintStage | None:
        if not _differs_only_in(board, self._board, self.move):
            return None
        if all(board.marks[slot] == mark for slot, mark in self.move):
            done = HintStage(Message("page.hints.done"), Message("page.hints.done-text"), NEXT_HINT, CLOSE)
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
            self.scene = Scene(Message("page.hints.where"), Message("page.hints.where-text", place=place))
            self.scene.cells = {"premise": cells}
            self.choices = [(Message("page.hints.show-why"), "on")]
        elif stage == WHY:
            self.scene = step.scene()
            self.choices = [(Message("page.hints.apply"), "apply")] + (
                [(Message("page.explanation.follow-chain"), "on")] if chain else []
            )
        else:
            self.scene = scene_after(self._board, chain[:stage], supposing=True)
            self.scene.title = Message(
                "page.hints.link", title=self.scene.title, number=stage, count=len(chain)
            )
            onward = Message("page.hints.next") if stage < len(chain) else Message("page.hints.conclude")
            self.choices = [(onward, "on"), (Message("page.hints.back"), "back")]


class MistakeStages(HintStage):
    """The news that a mark is wrong. Which marks they are is shown only if the player asks."""

    def __init__(self, puzzle: Puzzle, board: Board, wrong: list[tuple[int, int]]) -> None:
        text = Message("page.hints.mistake-text")
        super().__init__(
            Message("page.hints.mistake"), text, (Message("page.hints.show-me"), "on"), GO_BACK, helps=True
        )
        self.move = [(slot, UNDECIDED) for slot, _ in wrong]
        self._puzzle = puzzle
        self._board = board
        self._wrong = wrong
        self._is_shown = False

    def turn(self, verb: str) -> None:
        self._is_shown = True
        self._show(self._left_on(self._board))

    def on_board(self, board: Board) -> HintStage | None:
        if not self._is_shown or not _differs_only_in(board, self._board, self._wrong):
            return None
        slots = self._left_on(board)
        if not slots:
            return HintStage(
                Message("page.hints.mended"), Message("page.hints.mended-text"), NEXT_HINT, CLOSE
            )
        self.move = [(slot, UNDECIDED) for slot in slots]
        self._show(slots)
        return self

    def _left_on(self, board: Board) -> list[int]:
        return [slot for slot, mark in self._wrong if board.marks[slot] == mark]

    def _show(self, slots: list[int]) -> None:
        places = [_slot_place(self._puzzle, slot) for slot in slots[:MOST_PLACES_NAMED]]
        where = places[0]
        for place in places[1:]:
            where = Message("page.hints.places", earlier=where, place=place)
        text = Message("page.hints.wrong-text", places=where, more=len(slots) - len(places))
        self.scene = Scene(Message("page.hints.wrong", count=len(slots)), text)
        self.scene.slots = {"wrong": slots}
        self.choices = [GO_BACK, (Message("page.hints.erase", count=len(slots)), "apply")]


def stage_for_hint(puzzle: Puzzle, board: Board, reply: dict[str, Any]) -> HintStage:
    """Return the first stage for a reply of `/hint`."""
    status = reply["status"]
    if status == "step":
        return StepStages(puzzle, board, Step(puzzle, reply["step"]))
    if status == "mistake":
        return MistakeStages(puzzle, board, marks_in(puzzle, reply["mistakes"]))
    if status == "multiple":
        text = Message("page.hints.multiple-text")
        return HintStage(Message("page.explanation.multiple"), text, CLOSE)
    if status == "solved":
        return HintStage(Message("page.explanation.solved"), Message("page.hints.solved-text"), CLOSE)
    return _no_answer(status)


def stage_for_check(reply: dict[str, Any]) -> HintStage:
    """Return the answer to "Am I right so far?", for a reply of `/solve` that kept the player's marks."""
    if reply["solution"] is None:
        return _no_answer(reply["status"])
    text = Message("page.hints.right-text")
    if reply["status"] == "multiple":
        text = Message("page.hints.fits-text")
    return HintStage(
        Message("page.hints.right"), text, CLOSE, (Message("page.hints.give-hint"), "hint"), helps=True
    )


def stage_for_solution(puzzle: Puzzle, reply: dict[str, Any]) -> HintStage:
    """Return the stage that shows the solution in a reply of `/solve`."""
    if reply["solution"] is None:
        return _no_answer(reply["status"])
    title, text = {
        "unique": (Message("page.hints.solution"), Message("page.hints.solution-text")),
        "multiple": (Message("page.hints.one-of-several"), Message("page.hints.one-of-several-text")),
        "timeout": (Message("page.hints.unproved"), Message("page.hints.unproved-text")),
    }[reply["status"]]
    choices = ((Message("page.hints.back-to-board"), "close"), (Message("page.hints.fill"), "fill"))
    stage = HintStage(title, text, *choices, helps=True)
    solution = stage.scene.board = puzzle.board_from_dict(reply["solution"])
    stage.move = list(enumerate(solution.marks))
    if reply["other_solution"] is not None:
        other = puzzle.board_from_dict(reply["other_solution"])
        stage.scene.slots = {"conclusion": differences(solution, other)}
    return stage


def last_touched(game: Game) -> list[int] | None:
    """Return the row and column of the player's last mark, so that a hint can be near it."""
    changes = game.history[game.moves_played - 1].forward if game.moves_played else []
    if not changes:
        return None
    return game.puzzle.grid.coordinates(game.puzzle.slot_cells(changes[-1][0])[0])


def rewind(game: Game, solution: Board) -> int:
    """Undo until every mark agrees with the solution, and count the moves undone.

    Avoiding the present mistakes would not do: an earlier position may hold one that was mended since.
    """
    right, start = solution.marks, game.moves_played
    wrong = {slot for slot, mark in enumerate(game.board.marks) if mark not in (UNDECIDED, right[slot])}
    while wrong and game.moves_played:
        if not game.can_undo:
            game.keep_trial()
        game.undo()
        for slot, mark in game.history[game.moves_played].backward:
            if mark in (UNDECIDED, right[slot]):
                wrong.discard(slot)
            else:
                wrong.add(slot)
    return start - game.moves_played


def _no_answer(status: str) -> HintStage:
    if status == "none":
        return HintStage(Message("page.hints.none"), Message("page.hints.none-text"), CLOSE)
    return HintStage(
        Message("page.explanation.timeout"), Message("page.hints.timeout-text"), TRY_AGAIN, CLOSE
    )


def _differs_only_in(board: Board, before: Board, move: list[tuple[int, int]]) -> bool:
    return board.after(move) == before.after(move)


def _slot_place(puzzle: Puzzle, slot: int) -> Message:
    places = [puzzle.grid.place(cell) for cell in puzzle.slot_cells(slot)]
    if len(places) == 1:
        return Message("page.hints.at", place=places[0])
    return Message("page.hints.between", places=places)
