"""What the hint panel says at each stage of a hint, and which buttons it offers."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONCLUSION, CONSEQUENCE, FAULT, REASON
from kabe_rules.model.board import UNDECIDED
from kabe_rules.text.message import Message
from kabe_web.features.explanation.proof import SEARCH, Proof
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.steps import cells_of, differences, marks_in, reason_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.game import Game
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.explanation.proof import ProofStyle
    from kabe_web.features.hints.way_back import WayBack

    Choice = tuple[Message, str]
    """A button's label and its verb."""

CLOSE = (Message("page.hints.close"), "close")
NEXT_HINT = (Message("page.hints.next-hint"), "hint")
TRY_AGAIN = (Message("page.explanation.try-again"), "retry")
MOST_PLACES_NAMED = 3
WHERE, WHY = -1, 0
"""The stages of a step. Those above are places in its proof."""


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
        self.technique = self.technique_name = ""
        """The id and the name of the technique that it uses, if a lesson teaches that."""

    @property
    def is_in_proof(self) -> bool:
        return False

    @property
    def has_overview(self) -> bool:
        """Whether the verb "up" leads to a choice of cases."""
        return False

    def turn(self, verb: str) -> None:
        """Go to another stage, if there is one: "on", "back", "up" to the cases or "down" to the next."""

    def go_to(self, place: int) -> None:
        """Go to this place in the proof, if there is one."""

    def on_board(self, board: Board) -> HintStage | None:
        """Return what to say now that the player's board is this one, or None if the hint no longer fits."""
        return None


class StepStages(HintStage):
    """A step, which is given away little by little: where to look, then why, then any proof."""

    def __init__(self, puzzle: Puzzle, board: Board, step: dict[str, Any], style: ProofStyle) -> None:
        super().__init__("", "", helps=True)
        self._proof = Proof(puzzle, board, step, style)
        self.move = self._proof.move
        self._puzzle = puzzle
        self._board = board
        self._because = reason_cells(puzzle, step)
        if step["technique"] != SEARCH:
            self.technique, self.technique_name = step["technique"], step["name"]
        self.go_to(WHERE)

    @property
    def is_in_proof(self) -> bool:
        return self._place > WHY

    @property
    def has_overview(self) -> bool:
        return self.is_in_proof and self._proof.overview_of(self._place) != WHY

    def turn(self, verb: str) -> None:
        proof, place = self._proof, self._place
        if verb == "up":
            self.go_to(proof.overview_of(place))
        elif verb == "down":
            self.go_to(proof.next_case(place))
        else:
            self.go_to((place + (-1 if verb == "back" else 1)) % len(proof.scenes))

    def on_board(self, board: Board) -> HintStage | None:
        if not _differs_only_in(board, self._board, self.move):
            return None
        if all(board.marks[slot] == mark for slot, mark in self.move):
            done = HintStage(Message("page.hints.done"), Message("page.hints.done-text"), NEXT_HINT, CLOSE)
            done.scene.annotations.highlights.append((CONCLUSION, [slot for slot, _ in self.move]))
            return done
        self.go_to(min(self._place, WHY))
        return self

    def go_to(self, place: int) -> None:
        self._place = place
        scenes = self._proof.scenes
        self.scene = self._where() if place == WHERE else scenes[place]
        if place == WHERE:
            self.choices = [(Message("page.hints.show-why"), "on")]
        elif place == WHY:
            self.choices = [(Message("page.hints.apply"), "apply")]
            if self._proof.has_cases:
                self.choices.append((Message("page.explanation.see-proof"), "on"))
        else:
            onward = Message("page.hints.next") if place < len(scenes) - 1 else Message("page.hints.conclude")
            self.choices = [(onward, "on"), (Message("page.hints.back"), "back")]

    def _where(self) -> Scene:
        cells = self._because or cells_of(self._puzzle, [slot for slot, _ in self.move])
        named = cells[len(cells) // 2]
        text = Message("page.hints.where-text", place=self._puzzle.grid.place(named))
        scene = Scene(Message("page.hints.where"), text)
        scene.annotations.add_region(REASON, cells)
        scene.annotations.rings.append((REASON, [named]))
        return scene


class MistakeStages(HintStage):
    """The news that a mark is wrong. Which marks they are is shown only if the player asks."""

    def __init__(self, puzzle: Puzzle, board: Board, wrong: list[tuple[int, int]]) -> None:
        show_me = (Message("page.hints.show-me"), "on")
        text = Message("page.hints.mistake-text")
        super().__init__(Message("page.hints.mistake"), text, show_me, CLOSE, helps=True)
        self.move = [(slot, UNDECIDED) for slot, _ in wrong]
        self.way_back: WayBack | None = None
        """Going back is offered only when its cost is known."""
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
        self.move, self.way_back = [(slot, UNDECIDED) for slot in slots], None
        self._show(slots)
        return self

    def _left_on(self, board: Board) -> list[int]:
        return [slot for slot, mark in self._wrong if board.marks[slot] == mark]

    def _show(self, slots: list[int]) -> None:
        places = [_slot_place(self._puzzle, slot) for slot in slots[:MOST_PLACES_NAMED]]
        where = places[0]
        for place in places[1:]:
            where = Message("page.hints.places", earlier=where, place=place)
        moves = self.way_back.moves if self.way_back else 0
        text = Message("page.hints.wrong-text", places=where, more=len(slots) - len(places), moves=moves)
        self.scene = Scene(Message("page.hints.wrong", count=len(slots)), text)
        self.scene.annotations.highlights.append((FAULT, slots))
        self.choices = [(Message("page.hints.erase", count=len(slots)), "apply")]
        if moves:
            self.choices.append((Message("page.hints.go-back", moves=moves), "rewind"))


def stage_for_hint(puzzle: Puzzle, board: Board, reply: dict[str, Any], style: ProofStyle) -> HintStage:
    """Return the first stage for a reply of `/hint`."""
    status = reply["status"]
    if status == "step":
        return StepStages(puzzle, board, reply["step"], style)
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
        stage.scene.annotations.highlights.append((CONSEQUENCE, differences(solution, other)))
    return stage


def last_touched(game: Game) -> list[int] | None:
    """Return the row and column of the player's last mark, so that a hint can be near it."""
    changes = game.history[game.moves_played - 1].forward if game.moves_played else []
    if not changes:
        return None
    return game.puzzle.grid.coordinates(game.puzzle.slot_cells(changes[-1][0])[0])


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
