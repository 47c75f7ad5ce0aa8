"""The hint panel: hints, "Am I right so far?" and the solution."""

from __future__ import annotations

from kabe_rules.text.words import counted
from kabe_web.features.explanation import show_scene as staging
from kabe_web.features.hints.hint_stages import (
    CLOSE,
    NEXT_HINT,
    TRY_AGAIN,
    Advice,
    check_advice,
    hint_advice,
    last_touched,
    rewind,
    solution_advice,
)
from kabe_web.platform import dom
from kabe_web.platform.latest_request import Enquiry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from kabe_rules.model.board import Board, Move
    from kabe_web.app import App
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

    Question = Callable[[Ask], Awaitable[Advice]]

PANEL = "hint"
ARROW_VERBS = {"ArrowLeft": "back", "ArrowRight": "on"}


class HintPanel:
    def __init__(self, app: App) -> None:
        self._app = app
        self._player = app.player
        self._enquiry = Enquiry()
        self._advice = Advice("", "")
        self._question: Question = self._hint
        self._erasure: Move = []
        """The move that would take the last mistake off the board."""
        self._board: Board | None = None
        """The player's board when the panel last spoke."""
        app.on("moved", self._follow_move)
        app.key_takers[PANEL] = self._take_key

    def choose(self, number: int) -> None:
        """Take the first choice on offer, or the second. The first is a hint while the panel is closed."""
        if self._app.panel != PANEL:
            if number == 0:
                self.do("hint")
        elif number < len(self._advice.choices):
            self.do(self._advice.choices[number][1])

    def do(self, verb: str) -> None:
        questions: dict[str, Question] = {
            "hint": self._hint,
            "check": self._check,
            "solution": self._solution,
            "retry": self._question,
        }
        if verb in questions:
            self._put(questions[verb])
        elif verb == "rewind":
            self._erasure = self._advice.move
            self._put(self._rewind)
        elif verb == "apply":
            self._player.play(self._advice.move)
            self._follow_move()
        elif verb == "fill":
            game = self._player.session.game
            game.jump_to(game.board.after(self._advice.move))
            self._app.close_panel()
            self._player.changed(earned=False)
        elif verb == "close":
            self._app.close_panel()
        else:
            self._advice.turn(verb)
            self._show(self._advice)

    def _put(self, question: Question) -> None:
        async def work(ask: Ask) -> None:
            asked_on = self._player.session.game.board
            advice = await question(ask)
            if advice.helps:
                self._player.note_help()
            self._show(advice)
            if advice.helps and self._board != asked_on:  # a move that the panel has yet to hear of
                self._app.close_panel()

        staging.open_panel(self._app, PANEL, self._enquiry.drop)
        self._question = question
        self._show(Advice("", "Thinking…"))
        self._enquiry.start(work, self._fail)

    async def _hint(self, ask: Ask) -> Advice:
        game = self._player.session.game
        board = game.board
        return hint_advice(
            game.puzzle, board, await ask("hint", {**self._about(board), "near": last_touched(game)})
        )

    async def _check(self, ask: Ask) -> Advice:
        reply = await ask("solve", self._about(self._player.session.game.board))
        return await self._hint(ask) if reply["status"] == "none" else check_advice(reply)

    async def _solution(self, ask: Ask) -> Advice:
        puzzle = self._player.session.puzzle
        return solution_advice(puzzle, await ask("solve", self._about(puzzle.start_board())))

    async def _rewind(self, ask: Ask) -> Advice:
        reply = await ask("solve", self._about(self._player.session.game.board.after(self._erasure)))
        if reply["solution"] is None:
            return check_advice(reply)
        game = self._player.session.game
        undone = counted(rewind(game, game.puzzle.board_from_dict(reply["solution"])), "move")
        self._player.changed()
        text = f"That took back {undone}, and every mark is right. Redo goes forward again."
        return Advice("A sound position", text, NEXT_HINT, CLOSE)

    def _about(self, board: Board) -> dict[str, Any]:
        puzzle = self._player.session.puzzle
        return {"puzzle": puzzle.to_dict(), "board": puzzle.board_to_dict(board)}

    def _fail(self, error: ApiError) -> None:
        self._show(Advice("No answer", f"Hints need the server. {dom.sentence(error)}", TRY_AGAIN, CLOSE))

    def _follow_move(self) -> None:
        if self._app.panel != PANEL:
            return
        session = self._player.session
        board = session.game.board
        advice = self._advice if board == self._board else self._advice.on_board(board)
        if advice is None or session.is_solved:
            self._app.close_panel()
        else:
            self._show(advice)

    def _take_key(self, name: str) -> bool:
        """The arrows walk along a chain. At other times they are the cursor's."""
        if name not in ARROW_VERBS or not self._advice.scene.supposed:
            return False
        self.do(ARROW_VERBS[name])
        return True

    def _show(self, advice: Advice) -> None:
        self._advice, self._board = advice, self._player.session.game.board
        staging.show_scene(self._app, advice.scene)
        labels = [label for label, _ in advice.choices]
        # The first button never goes away, so that it can keep the focus.
        dom.set_text("hint-first", labels[0] if labels else "One moment")
        dom.enable("hint-first", bool(labels))
        second = dom.element("hint-second")
        if len(labels) > 1:
            second.textContent = labels[1]
        elif second.matches(":focus"):
            dom.element("hint-first").focus()
        second.hidden = len(labels) < 2


_panels: list[HintPanel] = []


def first_choice(app: App, _: str) -> None:
    _panel(app).choose(0)


def second_choice(app: App, _: str) -> None:
    _panel(app).choose(1)


def check(app: App, _: str) -> None:
    _panel(app).do("check")


def show_solution(app: App, _: str) -> None:
    _panel(app).do("solution")


def _panel(app: App) -> HintPanel:
    if not _panels:
        _panels.append(HintPanel(app))
    return _panels[0]
